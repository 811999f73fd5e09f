package reqcase

import (
	"sentinel/internal/document"
	"sentinel/internal/failure"
	"sentinel/internal/requirement"
)

// Listing is an imported document, as generated.json holds it and the next import needs it.
type Listing struct {
	Changes      Changes       `json:"changes,omitzero"`
	Requirements []Requirement `json:"requirements,omitempty"`
	// Retired holds the IDs that are no longer in use, each with a digest of what it named: only that may have it again.
	Retired map[string]string `json:"retired_ids,omitempty"`
}

// Requirement is one imported requirement.
type Requirement struct {
	ID       string         `json:"id"`
	MadeUpID bool           `json:"made_up_id,omitempty"`
	Title    string         `json:"title"`
	Module   string         `json:"module,omitempty"`
	Priority string         `json:"priority"`
	Story    string         `json:"story,omitempty"`
	Place    document.Place `json:"place"`
	Criteria []Criterion    `json:"criteria"`
}

// Criterion is one imported criterion.
type Criterion struct {
	ID       string         `json:"id"`
	MadeUpID bool           `json:"made_up_id,omitempty"`
	Title    string         `json:"title,omitempty"`
	Text     string         `json:"text"`
	Priority string         `json:"priority"`
	Place    document.Place `json:"place"`
	// Security is a person's word if it differs from SecurityDetected, or ever has.
	Security          bool `json:"security"`
	SecurityDetected  bool `json:"security_detected"`
	SecurityCorrected bool `json:"security_corrected,omitempty"`

	Parts []requirement.Part `json:"-"`

	// Draft fills in the rest.
	Automated   bool       `json:"automated"`
	Obstacles   []Obstacle `json:"obstacles,omitempty"`
	OpensNoPage bool       `json:"opens_no_page,omitempty"` // it is understood, and fails until a person says where it starts
	Case        string     `json:"case"`
	File        string     `json:"file"`
	Needs       []string   `json:"needs,omitempty"`
}

// Changes is how the criteria differ from those of the import before.
type Changes struct {
	Added   []Change `json:"added,omitempty"`
	Changed []Change `json:"changed,omitempty"`
	Removed []Change `json:"removed,omitempty"`
	// These count the earlier criteria that are still there word for word, and those that are reworded under the same heading.
	// They tell a new version from another document.
	Verbatim int `json:"-"`
	Reworded int `json:"-"`
}

// IsZero reports whether nothing changed.
func (c Changes) IsZero() bool { return len(c.Added)+len(c.Changed)+len(c.Removed) == 0 }

// Change is one criterion. Of a changed one, Was holds the earlier value of each field that differs.
type Change struct {
	ID   string            `json:"id"`
	Text string            `json:"text"`
	Was  map[string]string `json:"was,omitempty"`
}

// Criteria lists every criterion in order.
func (l Listing) Criteria() (all []*Criterion) {
	for _, req := range l.Requirements {
		for i := range req.Criteria {
			all = append(all, &req.Criteria[i])
		}
	}
	return all
}

// MarkSecurity corrects the mark of a criterion, or else of all of a requirement's.
func (l Listing) MarkSecurity(id string, security bool) error {
	var own, within []*Criterion
	for _, req := range l.Requirements {
		for i := range req.Criteria {
			if criterion := &req.Criteria[i]; criterion.ID == id {
				own = append(own, criterion)
			} else if req.ID == id {
				within = append(within, criterion)
			}
		}
	}
	if len(own) == 0 {
		own = within
	}
	for _, criterion := range own {
		criterion.Security, criterion.SecurityCorrected = security, true
	}
	if len(own) == 0 {
		return failure.New(failure.Data, "unknown_id", "no criterion or requirement has the ID %q", "没有 ID 为 %q 的验收标准或需求", id).
			Try("generated.json lists the IDs", "generated.json 中列出了所有 ID")
	}
	return nil
}
