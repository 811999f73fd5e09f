package load

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"sentinel/internal/document"
	"sentinel/internal/failure"
	"sentinel/internal/reqcase"
	"sentinel/internal/requirement"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// criteria makes one case of each criterion in a requirement document.
func criteria(
	name, dir string, data []byte, options testcase.FileOptions, reading document.Options,
) (*testcase.File, []testcase.Draft, []reqcase.Requirement) {
	extension := strings.ToLower(filepath.Ext(name))
	// These are written to be run, so a fault in a sentence is reported. In other formats it becomes a manual check.
	typed := slices.Contains([]string{".md", ".markdown", ".txt"}, extension)
	var text string
	var err error
	if typed || extension == ".feature" {
		text, err = textfile.Decode(data, reading.Encoding)
	}
	file := testcase.NewFile(name, dir, text, options)
	read := &requirement.Document{}
	switch {
	case err != nil:
	case extension == ".txt":
		read.Requirements = requirement.ParseText(file.Text)
	case typed:
		read.Requirements = requirement.ParseMarkdown(file.Text)
	default:
		read, err = requirement.Read(name, data, reading)
	}
	if err != nil {
		file.Problems = append(file.Problems, unreadableDocument(name, err))
		return file, nil, nil
	}
	var drafts []testcase.Draft
	for _, req := range read.Requirements {
		for _, criterion := range req.Criteria {
			drafts = append(drafts, testcase.Draft{Case: criterionCase(file, options, req, criterion, typed)})
		}
	}
	if len(drafts) == 0 {
		file.Report(testcase.Source{File: file.Name},
			"the document holds no criteria; write each as a list item, under a heading such as \"## AUTH-1 Sign in\"")
	}
	for i, warning := range slices.DeleteFunc(read.Warnings, func(w requirement.Warning) bool { return w.OnPurpose }) {
		drafts = append(drafts, testcase.Draft{Case: warningCase(file, i+1, warning)})
	}
	return file, drafts, listed(read.Requirements)
}

// warningCase keeps a run from passing when a part of its document was not read.
func warningCase(file *testcase.File, number int, warning requirement.Warning) *testcase.Case {
	message := strings.TrimPrefix(warning.Place.Describe().EN+": "+warning.Message.EN, ": ")
	return &testcase.Case{
		Name: fmt.Sprintf("warning %d, %s", number, reqcase.Shorten(message)), File: file.Name, Line: warning.Place.Line,
		Priority: testcase.DefaultPriority,
		Steps: []testcase.Step{{
			Type: "MANUAL_CHECK", Args: tree.NewMap().Set("message", tree.NewString(template.Escape(message))),
			Dir: file.Dir, Source: testcase.Source{File: file.Name, Line: warning.Place.Line},
		}},
	}
}

func unreadableDocument(name string, err error) testcase.Problem {
	problem := unreadable(name, err)
	if cause, ok := errors.AsType[*failure.Failure](err); ok {
		if problem.Message = cause.Summary.EN; !cause.Hint.IsZero() {
			problem.Message += "; " + cause.Hint.EN
		}
	}
	return problem
}

func criterionCase(
	file *testcase.File, options testcase.FileOptions, req requirement.Requirement, criterion requirement.Criterion, typed bool,
) *testcase.Case {
	start := tree.Position{Line: criterion.Place.Line, Column: 1}
	if typed {
		start, criterion.Title = tree.Position{Line: criterion.Lines[0].Number, Column: criterion.Lines[0].Column}, ""
	}
	var setup, steps []testcase.Step
	if typed && len(criterion.Parts) == 0 {
		steps = file.Sentence(criterion.Text, start)
	} else {
		// A flow that is missing is reported when the case is linked.
		script := reqcase.Compile(criterion, reqcase.Surroundings{Dir: file.Dir, Options: options, HasFlow: func(string) bool { return true }})
		places := locator{file: file, next: start, lastLine: start.Line + len(criterion.Parts) + len(criterion.Lines)}
		setup, steps = places.locate(script.Setup), places.locate(script.Steps)
	}
	described := reqcase.Describe(req.Title, req.Priority, criterion, slices.Concat(setup, steps))
	described.File, described.Line, described.Setup, described.Steps = file.Name, start.Line, setup, steps
	return described
}

// locator points a criterion's steps, in order, at the lines that hold their clauses.
type locator struct {
	file     *testcase.File
	next     tree.Position
	lastLine int
}

func (l *locator) locate(items []reqcase.Item) []testcase.Step {
	steps := reqcase.Flatten(items)
	for i := range steps {
		steps[i].Source = l.find(steps[i].Source.Clause)
	}
	return steps
}

func (l *locator) find(clause string) testcase.Source {
	if l.file.Text == "" { // a format whose lines, if it has any, are not what a person sees
		return testcase.Source{File: l.file.Name, Line: l.next.Line, Clause: clause}
	}
	length := 0
	for at := l.next; at.Line <= l.lastLine && length == 0; at = (tree.Position{Line: at.Line + 1, Column: 1}) {
		line := []rune(l.file.Source(at, 1).Text)
		if before, _, found := strings.Cut(string(line[min(at.Column-1, len(line)):]), clause); found {
			at.Column += utf8.RuneCountInString(before)
			l.next, length = at, utf8.RuneCountInString(clause)
		}
	}
	source := l.file.Source(l.next, length)
	source.Length, source.Clause = cmp.Or(length, source.Length), clause
	return source
}

// FlowFinder returns a function that reports whether the cases of a folder would find a flow. It is safe for concurrent use.
func FlowFinder(folder string, options Options) func(name string) bool {
	options.FlowFolders = append(slices.Clip(options.FlowFolders), folder)
	l, err := newLoader(options)
	var mutex sync.Mutex
	known := map[string]bool{}
	return func(name string) bool {
		mutex.Lock()
		defer mutex.Unlock()
		if _, asked := known[name]; !asked {
			// A path would count from each case file's own folder.
			known[name] = err == nil && !strings.ContainsAny(name, `/\`) && kindOf(name) != flowKind &&
				l.findFlow(name, l.absolute(folder), testcase.Source{}) != nil
		}
		return known[name]
	}
}
