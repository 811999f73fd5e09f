package library

import (
	"context"
	"path"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/store"
)

// Drafted counts what a generator did to the project's cases.
type Drafted struct {
	Created   int         `json:"created"`
	Updated   int         `json:"updated" doc:"Unedited cases that got a new draft version."`
	Unchanged int         `json:"unchanged"`
	Kept      int         `json:"kept" doc:"Cases that a person has edited, archived or imported, which stay as they are."`
	Archived  int         `json:"archived" doc:"Unedited cases that the document no longer gives."`
	Outdated  []NamedCase `json:"outdated" doc:"Edited cases whose draft has changed or is gone: look them over."`
}

// NamedCase points at a case.
type NamedCase struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// offer is a generator's draft of one case.
type offer struct {
	incoming
	origin, hash string

	stored  *store.Case // reconcile fills these in
	outcome string
}

// readAll loads and separates files in which there must be no fault.
func (l *Library) readAll(ctx context.Context, projectID int64, files contents) ([]incoming, error) {
	drafts, problems, err := l.read(ctx, projectID, files)
	if err != nil {
		return nil, err
	} else if len(problems) > 0 {
		const mostShown = 200
		return nil, problems[:min(len(problems), mostShown)]
	}
	return separate(drafts, files), nil
}

func isEdited(c *store.Case) bool { return c.Version != c.OriginVersion }

// reconcile stores the offers that are new or whose cases are still the generator's. With a prefix, they are all whose origin has it.
func reconcile(ctx context.Context, tx *store.Tx, by store.Actor, offers []*offer, prefix string) (result Drafted, err error) {
	cases, err := tx.AllCases(ctx, by.ProjectID, store.CaseFilter{Status: store.AnyStatus})
	if err != nil {
		return result, err
	}
	taken, err := layoutOf(ctx, tx.Reader, by.ProjectID, 0)
	if err != nil {
		return result, err
	}
	known := byOrigin(cases)
	result.Outdated = []NamedCase{}
	var edits []store.CaseEdit
	for _, o := range offers {
		c := known[o.origin]
		delete(known, o.origin)
		switch {
		case c == nil:
			c, o.outcome, result.Created = &store.Case{}, "created", result.Created+1
		case isEdited(c) || c.Status == store.Archived && c.OriginHash != "":
			o.outcome, result.Kept = "kept", result.Kept+1
			if c.OriginHash != o.hash && c.Origin != "" && c.Status != store.Archived {
				result.Outdated = append(result.Outdated, NamedCase{c.ID, c.Name})
			}
		case c.OriginHash == o.hash:
			o.outcome, result.Unchanged = "unchanged", result.Unchanged+1
		default:
			o.outcome, result.Updated = "updated", result.Updated+1
		}
		if o.stored = c; o.outcome == "created" || o.outcome == "updated" {
			o.Path = taken.respelled(o.Path)
			c.Origin, c.OriginHash, c.OriginVersion, c.Position = o.origin, o.hash, c.Version+1, o.position
			edits, err = append(edits, store.CaseEdit{Case: c, Facts: o.CaseFacts, Text: o.text}), taken.claim(o.Path)
		} else if c.Position != o.position && c.Path == o.Path {
			c.Position = o.position
			err = tx.MarkCase(ctx, c)
		}
		if err != nil {
			return result, err
		}
	}
	if err := tx.SaveCases(ctx, by, edits); err != nil {
		return result, err
	}
	var gone []*store.Case
	for _, c := range cases {
		if prefix != "" && strings.HasPrefix(c.Origin, prefix) && known[c.Origin] != nil {
			gone = append(gone, c)
		}
	}
	archived, left, err := retire(ctx, tx, by, gone)
	result.Archived, result.Outdated = archived, append(result.Outdated, left...)
	return result, err
}

// byOrigin also knows the cases that `sentinel generate` drafted and a person imported, so that they are not drafted twice.
func byOrigin(cases []*store.Case) map[string]*store.Case {
	known := map[string]*store.Case{}
	for _, c := range cases {
		switch {
		case c.Origin != "" || !c.Generated:
		case len(c.Covers) == 1:
			known[criterionOrigin+c.Covers[0]] = c
		default:
			known[contractOrigin(path.Dir(path.Dir(c.Path)))+c.Name] = c
		}
	}
	for _, c := range cases {
		if c.Origin != "" {
			known[c.Origin] = c
		}
	}
	return known
}

// respelled writes a path's folders and file in the letter case that the project already has them in.
func (l layout) respelled(name string) string {
	if other := l[draft.Folded(name)]; other != "" {
		return strings.TrimSuffix(other, "/")
	} else if !strings.Contains(name, "/") {
		return name
	}
	return l.respelled(path.Dir(name)) + "/" + path.Base(name)
}

// retire archives the unedited ones of cases that their document no longer gives, and lists the others.
func retire(ctx context.Context, tx *store.Tx, by store.Actor, gone []*store.Case) (archived int, left []NamedCase, err error) {
	var unedited []*store.Case
	for _, c := range gone {
		switch {
		case c.Status == store.Archived:
		case isEdited(c):
			left = append(left, NamedCase{c.ID, c.Name})
		default:
			c.OriginHash, unedited = "", append(unedited, c) // so it comes back if the document gives it again
			if err := tx.MarkCase(ctx, c); err != nil {
				return 0, nil, err
			}
		}
	}
	return len(unedited), left, tx.SetCaseStatus(ctx, by, unedited, store.Archived)
}
