package record

// Scope says what there was to test, so that a partial run is seen to be one.
type Scope struct {
	Requirements []Requirement `json:"requirements,omitempty"`
	LeftOut      []LeftOut     `json:"left_out,omitempty"`
}

// Requirement is one that was known when a run began, whether or not the run has a case for it.
type Requirement struct {
	ID       string      `json:"id"`
	Title    string      `json:"title,omitempty"`
	Module   string      `json:"module,omitempty"`
	Priority string      `json:"priority" enum:"P0,P1,P2,P3"`
	File     string      `json:"file"` // the document that was run, or the generated.json that lists it
	Criteria []Criterion `json:"criteria"`
}

// Criterion is one checkable statement of a requirement.
type Criterion struct {
	ID       string `json:"id"`
	Text     string `json:"text,omitempty"` // kept only if no case covers it
	Priority string `json:"priority" enum:"P0,P1,P2,P3"`
	Security bool   `json:"security,omitempty"`
}

// LeftOut is a case that was loaded and, in whole or in some rows, not selected.
type LeftOut struct {
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Priority string   `json:"priority" enum:"P0,P1,P2,P3"`
	Tags     []string `json:"tags,omitempty"`
	Scenario string   `json:"scenario,omitempty"`
	Covers   []string `json:"covers,omitempty"` // its steps' too
	// Fingerprint is that of the case with all its rows.
	Fingerprint string `json:"fingerprint"`
	// Rows is set if the case is among the planned ones, and numbers the rows that are not.
	Rows []int `json:"rows,omitempty"`

	// Whole is what the writer fills in the labels from: only the steps show what to mask in a name.
	Whole  *Case `json:"-"`
	Before int   `json:"-"` // how many planned cases were loaded before it
}

// Labels describes a case without its steps or its fingerprint.
func (c *Case) Labels() LeftOut {
	return LeftOut{Name: c.Name, File: c.File, Line: c.Line, Priority: c.Priority, Tags: c.Tags, Scenario: c.Scenario, Covers: c.AllCovers()}
}
