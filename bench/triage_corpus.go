package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"sentinel/internal/quality"
)

// application is one file of the corpus: a small product, its cases, and ways to make them fail.
type application struct {
	Data   map[string][]row     `yaml:"data"`
	Routes map[string]string    `yaml:"routes"` // templates by their ServeMux pattern; a name with no space is a part for the others
	Cases  map[string]yaml.Node `yaml:"cases"`  // by name: the steps, or a whole case
	Beside []string             `yaml:"beside"` // the healthy cases of a run, unless its inducement names others
	Induce []inducement         `yaml:"induce"`

	batch, name string
}

// inducement is one fault, tried in a run of its own. Its cause is the label of every failure in that run.
type inducement struct {
	Cause  quality.Cause `yaml:"cause"`
	Fault  string        `yaml:"fault"`
	Fails  []string      `yaml:"fails"`
	Beside []string      `yaml:"beside"`

	Edit     []string         `yaml:"edit"`     // pairs of old and new text in the routes: another build of the product
	Outage   *outage          `yaml:"outage"`   // in front of the product
	Leftover map[string][]row `yaml:"leftover"` // from an earlier run
	Order    []string         `yaml:"order"`    // the first requests that hold these texts are answered in this order
	Serial   bool             `yaml:"serial"`   // the healthy cases run first, one at a time
}

// outage begins with the first request that holds At, and for a while hits all that hold Only. In 1ns it hits just that one.
type outage struct {
	Kind string        `yaml:"kind"`
	At   string        `yaml:"at"`
	Only string        `yaml:"only"`
	For  time.Duration `yaml:"for"`
}

func readApplications(pattern string) ([]*application, error) {
	paths, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	if len(paths) == 0 {
		return nil, fmt.Errorf("no application matches %s; run this from the repository's root", pattern)
	}
	var apps []*application
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		app := &application{batch: filepath.Base(filepath.Dir(path)), name: strings.TrimSuffix(filepath.Base(path), ".yaml")}
		decoder := yaml.NewDecoder(bytes.NewReader(source))
		decoder.KnownFields(true)
		if err := decoder.Decode(app); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		apps = append(apps, app)
	}
	return apps, nil
}

// cases lists those of the inducement's run, the healthy ones first. With no fault, that is all of them.
func (a *application) cases(in inducement) []string {
	if in.Cause == "" {
		return slices.Sorted(maps.Keys(a.Cases))
	}
	healthy := in.Beside
	if healthy == nil {
		healthy = slices.DeleteFunc(slices.Clone(a.Beside), func(name string) bool { return slices.Contains(in.Fails, name) })
	}
	return slices.Concat(healthy, in.Fails)
}

// writeCases gives each case a file, so that they run side by side.
func (a *application) writeCases(dir string, names []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for i, name := range names {
		node, known := a.Cases[name]
		if !known {
			return fmt.Errorf("there is no case %q", name)
		}
		node.Style = 0 // a line for each step or key
		body, err := yaml.Marshal(&node)
		if err != nil {
			return err
		}
		if node.Kind == yaml.SequenceNode {
			body = append([]byte("steps:\n"), body...)
		}
		path := filepath.Join(dir, fmt.Sprintf("%02d.case.yaml", i+1))
		if err := os.WriteFile(path, fmt.Appendf(nil, "name: %s\n%s", literal(name), body), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// build returns the routes with the edits made.
func (a *application) build(edits []string) (map[string]string, error) {
	routes := maps.Clone(a.Routes)
	for pair := range slices.Chunk(edits, 2) {
		if len(pair) < 2 || !slices.ContainsFunc(slices.Collect(maps.Values(routes)), func(s string) bool { return strings.Contains(s, pair[0]) }) {
			return nil, fmt.Errorf("the edit %q changes no route", pair)
		}
		for pattern, source := range routes {
			routes[pattern] = strings.ReplaceAll(source, pair[0], pair[1])
		}
	}
	return routes, nil
}
