package cli

import (
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/testcase"
)

// selection narrows a run. A case must satisfy each kind of filter that is given, by any one of its values.
type selection struct {
	tags  []string
	names []string
	row   int
}

func (s selection) apply(cases []*testcase.Case) []*testcase.Case {
	return slices.DeleteFunc(cases, func(c *testcase.Case) bool {
		tagged := slices.ContainsFunc(s.tags, func(tag string) bool { return slices.Contains(c.Tags, tag) || strings.EqualFold(c.Priority, tag) })
		named := slices.ContainsFunc(s.names, func(name string) bool { return isCalled(c, name) })
		if s.row != 0 {
			c.Rows = slices.DeleteFunc(slices.Clone(c.Rows), func(row testcase.Row) bool { return row.Number != s.row })
		}
		return (len(s.tags) > 0 && !tagged) || (len(s.names) > 0 && !named) || (s.row != 0 && len(c.Rows) == 0)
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
