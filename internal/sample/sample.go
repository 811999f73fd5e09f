// Package sample makes the inputs of an operation's requests: a valid one, and variants that each change one thing.
//
// Every key and text in what it returns is ready for a case: a template, or text that has been through template.Escape.
// The same document always gives the same values. Nodes are shared between requests, so copy one before changing it.
package sample

import (
	"sentinel/internal/jsonquery"
	"sentinel/internal/lang"
	"sentinel/internal/openapi"
	"sentinel/internal/tree"
)

// Sampler makes requests for one document's operations. It is not safe for concurrent use.
type Sampler struct {
	document   *openapi.Document
	known      map[*tree.Node][]*shape
	validators map[*tree.Node]*jsonquery.Schema
	keywords   map[[2]string]*jsonquery.Schema
}

// New returns a sampler for a document.
func New(document *openapi.Document) *Sampler {
	return &Sampler{document, map[*tree.Node][]*shape{}, map[*tree.Node]*jsonquery.Schema{}, map[[2]string]*jsonquery.Schema{}}
}

// Field is one place in a request.
type Field struct {
	In       string // path, query, header, cookie or body
	Place    string // such as limit or items[0].product_id; empty for the whole body
	Name     string // the last name in Place: product_id. An item has its list's name.
	Parent   string // the name before that: items
	Type     string // string, integer, number, boolean, array or object
	Required bool   // the document requires it in the object that holds it
}

// Refer supplies the values that refer to records. It is asked about each path parameter that has no enum, and about each
// other text or number that is about to be sent, has no enum and is not sensitive; it may be asked more than once.
// It returns a template such as {{order_id}}, or "" to have a value made from the schema. For an optional field it may return Omit.
//
// A whole template in a JSON body gets |number or |text added, as the field's type needs.
type Refer func(Field) string

// Omit is what Refer returns for an optional field that is better left out than made up.
const Omit = "\x00omit"

// Request is the inputs of one call.
type Request struct {
	Operation  *openapi.Operation
	Parameters []Value    // those that are sent, in the document's order
	MediaType  string     // the body's; empty if none is sent
	Body       *tree.Node // nil if none is sent
	Malformed  bool       // Body is text that is sent as it is, whatever MediaType says

	xmlName string
}

// Value is what is sent for one parameter.
type Value struct {
	Parameter *openapi.Parameter
	Node      *tree.Node
}

// Need is a required value that a person has to give.
type Need struct {
	Field    Field
	Template string // what stands in for it: {{secret:NAME}} or {{var:NAME}}
	Why      lang.Text
}

// Kind is what a variant expects of the server.
type Kind uint8

// The kinds of variant.
const (
	Accepted Kind = iota // valid by the schema: the documented success
	Refused              // has exactly one fault: a 4xx
	Survived             // odd, and the schema promises nothing: anything but a 5xx
)

// Variant is the valid request with one thing changed.
type Variant struct {
	Kind    Kind
	Rule    string    // what is tried, such as minimum, missing, type, enum, nul or all-fields
	Field   Field     // what is changed; zero if it is the whole request
	Label   lang.Text // "quantity is 0, below the minimum 1"; plain text, unique within the operation
	Request Request
}

// Inputs is what can be sent to one operation.
type Inputs struct {
	// Valid is the request that a real server is most likely to accept. Names that must be unique in it are {{mock:…}}.
	Valid Request
	Needs []Need // of Valid

	maker *maker
	roots []root
}
