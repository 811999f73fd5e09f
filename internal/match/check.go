// Package match compares what was observed with what was expected. Every verdict is made here.
package match

// Matchers maps a matcher's name to its operand; all of them must hold.
// An operand is a JSON value (nil, bool, json.Number, string, []any, map[string]any); that of "each" is a map of matchers.
type Matchers map[string]any

// Mode says how the observed value compares.
type Mode string

// The modes.
const (
	JSON   Mode = "json"   // values keep their types, and numbers are exact
	Text   Mode = "text"   // everything compares as text: a header, a body, a field's value
	Page   Mode = "page"   // as Text, with white space folded on both sides
	URL    Mode = "url"    // as Text, on path, query and fragment
	Number Mode = "number" // a count or milliseconds; an operand may be a number spelled as text
	Status Mode = "status" // equals takes a code, a class such as 2xx, or a list of either
)

// Check is one comparison, complete enough to be repeated from a record.
type Check struct {
	Mode     Mode     `json:"mode"`
	Expected Matchers `json:"expected"`
	Observed any      `json:"observed"`
	// Missing says that nothing could be observed, which differs from having observed null.
	Missing bool `json:"missing,omitempty"`
}
