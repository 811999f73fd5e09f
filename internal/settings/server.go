package settings

import (
	"github.com/spf13/pflag"

	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// FromMap reads maps with the keys of sentinel.yaml, each over those before it, and nothing of this machine: no file and no variable.
// Its error is testcase.Problems.
func FromMap(maps ...*tree.Node) (*Resolved, error) {
	l := newLayers()
	for _, node := range maps {
		for _, key := range []string{"ca", "openapi", "headed"} {
			if node.Get(key) != nil {
				l.fail("settings", "%s cannot be set on a server, whose files and screen are not a run's", key)
				return nil, l.problems
			}
		}
		l.read(testcase.NewFile("settings", "", "", testcase.FileOptions{}), node)
	}
	return (&Resolved{}).complete(l, func(string) string { return "" })
}

// ForServer is Resolve for a run that is sent to a server, whose environment need not be in sentinel.yaml. That environment, once it
// is known, lies over the file and under the variables and flags, and the file's addresses then count for nothing.
func ForServer(folder string, getenv func(string) string, flags *pflag.FlagSet, environment *tree.Node) (*Resolved, error) {
	l := newLayers()
	l.forServer = true
	return gather(l, folder, getenv, flags, environment)
}

// InEnvironment names the environment that the settings came from, for the record and the test data.
func (r *Resolved) InEnvironment(name string) {
	r.environment, r.rerun = name, append(r.rerun, "--env", name)
}
