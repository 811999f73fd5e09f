package load

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/reqcase"
	"sentinel/internal/requirement"
	"sentinel/internal/testcase"
)

// Known is the requirements of one file: a document that is run, or a generated.json.
type Known struct {
	File         string
	Requirements []reqcase.Requirement
}

// WithRequirements is Cases, with the requirements of its documents and of each generated.json in a named folder or beside a case file.
func WithRequirements(paths []string, options Options) ([]*testcase.Case, []Known, error) {
	return complete(read(paths, options, true))
}

func listed(requirements []requirement.Requirement) []reqcase.Requirement {
	all := make([]reqcase.Requirement, len(requirements))
	for i, r := range requirements {
		all[i] = reqcase.Requirement{ID: r.ID, Title: r.Title, Module: r.Module, Priority: r.Priority}
		for _, k := range r.Criteria {
			all[i].Criteria = append(all[i].Criteria, reqcase.Criterion{ID: k.ID, Title: k.Title, Text: k.Text, Priority: k.Priority, Security: k.Security})
		}
	}
	return all
}

func (l *loader) known(inputs []*input) (all []Known) {
	var folders []string
	for _, in := range inputs {
		if in.kind == caseKind {
			folders = append(folders, filepath.Dir(in.name))
		} else if len(in.requirements) > 0 {
			all = append(all, Known{in.name, in.requirements})
		}
	}
	seen := map[string]bool{}
	for _, folder := range slices.Concat(l.generated, slices.Compact(folders)) {
		if dir := l.disk.Real(l.absolute(folder)); !seen[dir] {
			seen[dir] = true
			name := filepath.Join(folder, draft.ListingName)
			if requirements, err := l.readListing(name); err != nil {
				l.problems = append(l.problems, unreadable(name, err))
			} else if len(requirements) > 0 {
				all = append(all, Known{name, requirements})
			}
		}
	}
	for _, known := range all {
		l.prioritise(known)
	}
	return all
}

// readListing passes over another tool's file of that name. A damaged one is an error, or its uncovered criteria would go unnoticed.
func (l *loader) readListing(name string) ([]reqcase.Requirement, error) {
	if _, err := l.disk.Stat(l.absolute(name)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := l.disk.ReadText(l.absolute(name), l.documentSize, "")
	if err != nil || !strings.Contains(text, `"criteria"`) && json.Valid([]byte(text)) {
		return nil, err
	}
	var listing struct {
		Format       int                   `json:"format"`
		Requirements []reqcase.Requirement `json:"requirements"`
	}
	if err := json.Unmarshal([]byte(text), &listing); listing.Format > draft.Format {
		return nil, fmt.Errorf("it has format %d, and this Sentinel reads format %d; upgrade it", listing.Format, draft.Format)
	} else if err != nil {
		return nil, fmt.Errorf("it is damaged (%w); it lists the criteria that the gate counts, so repair or restore it", err)
	}
	return listing.Requirements, nil
}

// prioritise gives each criterion the priority that its case would have.
func (l *loader) prioritise(known Known) {
	for i := range known.Requirements {
		r := &known.Requirements[i]
		r.Priority = cmp.Or(r.Priority, testcase.DefaultPriority)
		for k := range r.Criteria {
			criterion := &r.Criteria[k]
			if criterion.Priority = cmp.Or(criterion.Priority, r.Priority); !isPriority(criterion.Priority) || !isPriority(r.Priority) {
				l.report(testcase.Source{File: known.File}, fmt.Sprintf("the priority of %s, or of its requirement, is none of P0, P1, P2 and P3", criterion.ID))
			}
		}
	}
}

func isPriority(text string) bool { return slices.Contains([]string{"P0", "P1", "P2", "P3"}, text) }
