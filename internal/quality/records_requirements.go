package quality

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"sentinel/internal/record"
)

// requirementsOf lists what the runs knew of, each file as it was last read, and then the criteria that only cases name.
// Labels goes with cases, whose Covers it may change.
func requirementsOf(runs []Recorded, cases []Case, labels []record.LeftOut) []Requirement {
	var listed []record.Requirement
	for _, run := range runs {
		reread := map[string]bool{}
		for _, requirement := range run.Plan.Requirements {
			reread[requirement.File] = true
		}
		listed = append(slices.DeleteFunc(listed, func(r record.Requirement) bool { return reread[r.File] }), run.Plan.Requirements...)
	}
	files := codeFiles{}
	for _, requirement := range listed {
		for _, criterion := range requirement.Criteria {
			if !slices.Contains(files[criterion.ID], requirement.File) {
				files[criterion.ID] = append(files[criterion.ID], requirement.File)
			}
		}
	}
	requirements := make([]Requirement, len(listed))
	for i, r := range listed {
		requirements[i] = Requirement{Code: r.ID, Title: r.Title, Module: r.Module, Priority: r.Priority}
		for _, k := range r.Criteria {
			criterion := Criterion{Code: files.code(k.ID, r.File), Text: k.Text, Priority: k.Priority, Security: k.Security}
			requirements[i].Criteria = append(requirements[i].Criteria, criterion)
		}
	}
	named := map[string]int{}
	for i := range cases {
		c := &cases[i]
		c.Covers = []string{}
		for _, code := range labels[i].Covers {
			if c.Covers = append(c.Covers, files.meant(code, c.File)); len(files[code]) > 0 {
				continue
			}
			if _, seen := named[code]; !seen {
				named[code] = len(requirements)
				requirements = append(requirements, Requirement{Code: code, Title: c.Scenario, Priority: c.Priority, Criteria: []Criterion{{Code: code}}})
			}
			requirement := &requirements[named[code]]
			requirement.Priority = min(requirement.Priority, c.Priority)
			criterion := &requirement.Criteria[0]
			criterion.Priority, criterion.Security = requirement.Priority, criterion.Security || slices.Contains(labels[i].Tags, "security")
		}
	}
	if unlisted := requirements[len(listed):]; len(unlisted) > 1 {
		numeric := collate.New(language.Und, collate.Numeric) // 1.2 before 1.10
		slices.SortStableFunc(unlisted, func(a, b Requirement) int { return numeric.CompareString(a.Code, b.Code) })
	}
	return requirements
}

// codeFiles has the files that list each criterion. Two documents may use one code, and a case of one must not cover the other's.
type codeFiles map[string][]string

func (f codeFiles) code(id, file string) string {
	if len(f[id]) > 1 {
		return id + " (" + file + ")"
	}
	return id
}

// meant is the criterion of the file that lies nearest to a case's.
func (f codeFiles) meant(id, caseFile string) string {
	if len(f[id]) < 2 {
		return id
	}
	own := strings.Split(filepath.ToSlash(caseFile), "/")
	nearness := func(file string) (shared int) {
		parts := strings.Split(filepath.ToSlash(file), "/")
		for shared < min(len(own), len(parts)) && own[shared] == parts[shared] {
			shared++
		}
		return shared
	}
	return f.code(id, slices.MaxFunc(f[id], func(a, b string) int { return nearness(a) - nearness(b) }))
}
