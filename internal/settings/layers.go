package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// FileName is that of a project's settings.
const FileName = "sentinel.yaml"

type setting struct {
	key, flag, doc string
	kind           reflect.Kind
}

func declared() (all []setting) {
	for field := range reflect.TypeFor[Keys]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("arg"), ",")
		all = append(all, setting{key: key, flag: field.Tag.Get("flag"), doc: field.Tag.Get("doc"), kind: field.Type.Kind()})
	}
	return all
}

func (s setting) repeats() bool { return s.kind == reflect.Slice || s.kind == reflect.Pointer }

// AddFlags adds the flags of the settings with these keys, or of all settings if none is named.
func AddFlags(flags *pflag.FlagSet, keys ...string) {
	flags.String("env", "", "the environment of sentinel.yaml to use")
	for _, s := range declared() {
		switch {
		case s.flag == "" || (len(keys) > 0 && !slices.Contains(keys, s.key)):
		case s.kind == reflect.Bool:
			flags.Bool(s.flag, false, s.doc)
		case s.repeats():
			flags.StringArray(s.flag, nil, s.doc+"; may be repeated")
		default:
			flags.String(s.flag, "", s.doc)
		}
	}
}

// layers reads one source after another over the defaults.
type layers struct {
	keys     Keys
	vars     map[string]string
	problems testcase.Problems
	// forServer says that the environment need not be in sentinel.yaml.
	forServer bool
	// protected has the addresses of the file's protected environments, whose origins are so under any name.
	protected []string
}

func newLayers() *layers { return &layers{keys: defaults(), vars: map[string]string{}} }

// read applies one map. Headers, variables, origins and limits add to what is there; all else replaces it.
func (l *layers) read(file *testcase.File, node *tree.Node) {
	before, known := l.keys, len(file.Problems)
	l.keys.Headers, l.keys.AllowOrigins, l.keys.Vars = nil, nil, nil
	file.Read(node, &l.keys, "the settings")
	l.check(file, node)
	l.problems = append(l.problems, file.Problems[known:]...)

	if node.Get("openapi") != nil && l.keys.OpenAPI != "" {
		l.keys.OpenAPI = testcase.Resolve(file.Dir, l.keys.OpenAPI)
	}
	l.keys.Protected = l.keys.Protected || before.Protected
	l.keys.Headers = testcase.OverrideHeaders(before.Headers, l.keys.Headers)
	l.keys.AllowOrigins = append(before.AllowOrigins, l.keys.AllowOrigins...)
	limits, earlier := reflect.ValueOf(&l.keys.Limits).Elem(), reflect.ValueOf(before.Limits)
	for i := range limits.NumField() {
		if limits.Field(i).IsZero() {
			limits.Field(i).Set(earlier.Field(i))
		}
	}
	if l.keys.Vars != nil {
		for _, member := range l.keys.Vars.Members {
			if !member.Value.IsScalar() || strings.Contains(member.Value.Text, "{{") && node.Line > 0 {
				l.failAt(file, member.Position, "a variable of the settings is plain text; put lists, maps and templates under a case's vars")
			}
			l.vars[member.Key] = member.Value.Text
		}
	}
}

// findFile looks for sentinel.yaml in a folder and above it, up to the top of a git repository.
func findFile(folder string) string {
	for {
		if _, err := os.Stat(filepath.Join(folder, FileName)); err == nil {
			return filepath.Join(folder, FileName)
		}
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil || filepath.Dir(folder) == folder {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

// readFile applies sentinel.yaml and then the named one of its environments. It returns the paths that the file lists.
func (l *layers) readFile(path, shown, environment string) (paths []string) {
	text, err := textfile.ReadText(path, testcase.FileOptions{}.SizeLimit(), "")
	if err != nil {
		l.problems = append(l.problems, testcase.Problem{Source: testcase.Source{File: shown}, Message: err.Error()})
		return nil
	}
	file := testcase.NewFile(shown, filepath.Dir(path), text, testcase.FileOptions{})
	root := file.Settings()
	environments, own, rest := root.Get("environments"), tree.NewMap(), *root
	rest.Members = nil
	for _, member := range root.Members {
		switch member.Key {
		case "environments":
		case "paths", "format":
			own.Members = append(own.Members, member)
		default:
			rest.Members = append(rest.Members, member)
		}
	}
	var project struct {
		Format int      `arg:"format" min:"1"`
		Paths  []string `arg:"paths"`
	}
	file.Read(own, &project, FileName)
	l.problems = append(l.problems, file.Problems...)
	l.read(file, &rest)

	l.readEnvironments(file, cmp.Or(environments, tree.NewMap()), environment)
	return project.Paths
}

// readEnvironments applies the chosen environment, and checks the others so that a slip does not wait for the day they are used.
func (l *layers) readEnvironments(file *testcase.File, environments *tree.Node, chosen string) {
	if environments.Kind != tree.Map && !environments.IsBlank() {
		l.failAt(file, environments.Position, "environments is a map of names, each with its settings")
	}
	var names []string
	for _, member := range environments.Members {
		names = append(names, member.Key)
		switch {
		case member.Value.Kind != tree.Map:
			l.failAt(file, member.Position, "an environment is a map of settings, such as {web_url: …}")
		case member.Key == chosen:
			l.read(file, member.Value)
		default:
			// Its certificate files need not be on this machine.
			other, unused := *member.Value, newLayers()
			other.Members = slices.DeleteFunc(slices.Clone(other.Members), func(key tree.Member) bool { return key.Key == "ca" })
			unused.read(file, &other)
			l.problems = append(l.problems, unused.problems...)
			if unused.keys.Protected {
				l.protected = append(l.protected, unused.keys.WebURL, unused.keys.APIURL)
			}
		}
	}
	if chosen != "" && !l.forServer && !slices.Contains(names, chosen) {
		l.fail(file.Name, "there is no environment %q under environments, which has: %s", chosen, cmp.Or(strings.Join(names, ", "), "none"))
	}
}

// readWords applies one flag or variable.
func (l *layers) readWords(source, folder string, s setting, words []string) {
	value := tree.NewString(words[0])
	switch {
	case s.key == "headers" || s.key == "vars":
		separator, shape := ":", "'Name: value'"
		if value = tree.NewMap(); s.key == "vars" {
			separator, shape = "=", "NAME=VALUE"
		}
		for _, word := range words {
			name, text, ok := strings.Cut(word, separator)
			if !ok {
				l.fail(source, "write it as %s", shape) // not quoted, since it may be a credential
				continue
			}
			if s.key == "headers" {
				text = strings.TrimSpace(text)
			}
			value.Set(strings.TrimSpace(name), tree.NewString(text))
		}
	case s.repeats():
		value = tree.NewList()
		for _, word := range words {
			value.Items = append(value.Items, tree.NewString(word))
		}
	}
	l.read(testcase.NewFile(source, folder, "", testcase.FileOptions{}), tree.NewMap().Set(s.key, value))
}

func (l *layers) readVariables(folder string, getenv func(string) string) {
	for _, s := range declared() {
		name := "SENTINEL_" + strings.ToUpper(s.key)
		value := getenv(name)
		switch {
		case value == "" || s.key == "limits":
		case s.key == "allow_origins":
			l.readWords(name, folder, s, strings.Split(strings.ReplaceAll(value, " ", ""), ","))
		case s.repeats():
			l.readWords(name, folder, s, strings.Split(strings.TrimSpace(value), "\n"))
		default:
			l.readWords(name, folder, s, []string{value})
		}
	}
}

// readFlags also returns the words that repeat those flags that bear on a verdict.
func (l *layers) readFlags(folder string, flags *pflag.FlagSet) (rerun []string) {
	for _, s := range declared() {
		flag := flags.Lookup(s.flag)
		if flag == nil || !flag.Changed {
			continue
		}
		words := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			words = list.GetSlice()
		}
		l.readWords("--"+s.flag, folder, s, words)
		switch {
		case slices.Contains([]string{"workers", "parallel", "retries", "seed", "build"}, s.key):
		case s.kind == reflect.Bool:
			rerun = append(rerun, strings.TrimSuffix("--"+s.flag+"="+words[0], "=true"))
		default:
			for _, word := range words {
				rerun = append(rerun, "--"+s.flag, word)
			}
		}
	}
	return rerun
}
