package load

import (
	"slices"

	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// NamedFile is a file that a step opens as it runs, such as a schema or an upload. It need not exist.
type NamedFile struct {
	Dir, Path string // absolute: the step's folder, and the file
}

// NamedFiles lists those of a case, through all its rows and with a run's variables. A name that only the run can know leads to none.
func NamedFiles(c *testcase.Case, vars map[string]string) (files []NamedFile) {
	namesAny := false
	for step := range testcase.Reached(c.AllSteps()) {
		namesAny = namesAny || len(fileNames(step)) > 0 || len(step.Until) > 0
	}
	if !namesAny {
		return nil
	}
	rows := c.Rows
	if len(rows) == 0 {
		rows = []testcase.Row{{}}
	}
	for _, row := range rows {
		files = append(files, filesRead(c.AllSteps(), template.NewScope(template.Sources{Row: row.Cells, Overrides: vars, Vars: c.Vars}))...)
	}
	return slices.Compact(files)
}

func filesRead(steps []testcase.Step, scope *template.Scope) (files []NamedFile) {
	for _, step := range steps {
		for _, named := range fileNames(step) {
			if written, err := scope.Text(named); err == nil {
				files = append(files, NamedFile{step.Dir, testcase.Resolve(step.Dir, written)})
			}
		}
		files = append(files, filesRead(step.Until, scope)...)
		if step.Flow == nil {
			continue
		}
		with := map[string]any{}
		if given := step.Args.Get("with"); given != nil {
			for _, member := range given.Members {
				if value, err := scope.Node(member.Value); err == nil {
					with[member.Key] = value.Value()
				}
			}
		}
		files = append(files, filesRead(step.Flow.Steps, scope.Flow(step.Flow.Vars, with))...)
	}
	return files
}

func fileNames(step testcase.Step) (names []string) {
	named := []*tree.Node{step.Args.Get("files")}
	if schema := step.Args.Get("schema"); schema != nil && schema.IsScalar() {
		named = append(named, schema)
	}
	if parts := step.Args.Get("multipart"); parts != nil {
		parts.Walk(func(part *tree.Node) {
			if part != parts { // where "file" is only the name of a part
				named = append(named, part.Get("file"))
			}
		})
	}
	for _, node := range named {
		if node != nil {
			node.Walk(func(item *tree.Node) {
				if item.IsScalar() {
					names = append(names, item.Text)
				}
			})
		}
	}
	return names
}
