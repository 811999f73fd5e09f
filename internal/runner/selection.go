package runner

import (
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/testcase"
)

// Selection narrows a run. A case must satisfy each kind of filter that is given, by any one of its values.
type Selection struct {
	Tags  []string
	Names []string
	Row   int
}

func (s Selection) apply(cases []*testcase.Case) []*testcase.Case {
	return slices.DeleteFunc(cases, func(c *testcase.Case) bool {
		tagged := slices.ContainsFunc(s.Tags, func(tag string) bool { return slices.Contains(c.Tags, tag) || strings.EqualFold(c.Priority, tag) })
		named := slices.ContainsFunc(s.Names, func(name string) bool { return isCalled(c, name) })
		if s.Row != 0 {
			c.Rows = slices.DeleteFunc(slices.Clone(c.Rows), func(row testcase.Row) bool { return row.Number != s.Row })
		}
		return (len(s.Tags) > 0 && !tagged) || (len(s.Names) > 0 && !named) || (s.Row != 0 && len(c.Rows) == 0)
	})
}

// isCalled also knows a case by the masked name that a report's rerun command gives.
func isCalled(c *testcase.Case, name string) bool {
	if first, rest, masked := strings.Cut(name, guard.Mask); masked {
		pieces := strings.Split(rest, guard.Mask)
		return strings.HasPrefix(c.Name, first) && strings.HasSuffix(c.Name[len(first):], pieces[len(pieces)-1])
	}
	return c.Name == name || slices.Contains(c.Covers, name)
}

// flowFlags keeps the flows that were found under a named folder within reach of a rerun command, which names only the case's file.
func flowFlags(cases []*testcase.Case, named []string) (flags []string) {
	var distant []string
	for _, c := range cases {
		for _, step := range slices.Concat([]testcase.Step{{Flow: c.Login}}, c.Setup, c.Steps, c.Cleanup) {
			if step.Flow != nil && !liesIn(filepath.Dir(c.File), step.Flow.File) {
				distant = append(distant, step.Flow.File)
			}
		}
	}
	for _, folder := range named {
		if slices.ContainsFunc(distant, func(file string) bool { return liesIn(folder, file) }) {
			flags = append(flags, "--flows", folder)
		}
	}
	return flags
}

func liesIn(folder, file string) bool {
	folder, _ = filepath.Abs(folder) // the working folder is known by now
	file, _ = filepath.Abs(file)
	rest, err := filepath.Rel(folder, file)
	return err == nil && filepath.IsLocal(rest)
}
