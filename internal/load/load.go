// Package load turns the paths on a command line into cases, with their flows and data rows resolved.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/datafile"
	"sentinel/internal/document"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// Limits bound the input. Zero is the default.
type Limits struct {
	CaseFileBytes int64 // limits.case_file: a case, flow or schema file; 10 MB
	DocumentBytes int64 // limits.document: a requirement document or a data file; 64 MB
	UnpackedBytes int64 // limits.unpacked: what a workbook unpacks to; 512 MB
	Depth         int   // limits.depth: levels of lists and maps, and of flows; 100
	Nodes         int   // limits.nodes: a case file with its aliases and flows expanded; 1,000,000
	DataRows      int   // limits.data_rows: 100,000
}

// Options are the settings that bear on reading files.
type Options struct {
	Encoding string
	Limits   Limits
	Root     string // the project's folder, where flows are also looked for; may be empty
	// FlowFolders are further folders to look for flows in.
	FlowFolders []string
	// OpenAPI is the path of the project's OpenAPI document, if it has one.
	OpenAPI string
	// Confined is an absolute folder. Paths are taken and shown from it, nothing outside it is looked at, and it is the default Root.
	Confined string
	// Files, if set, stands in for the Confined folder.
	Files fs.FS
	// Opened, if set, hears of each file that is read, by its absolute path and from any goroutine.
	Opened func(path string)
	// Contracts, if set, saves parsing the same OpenAPI document at each load.
	Contracts *ContractCache
}

type loader struct {
	settings     Options
	disk         testcase.Disk
	options      testcase.FileOptions
	data         datafile.Options
	documentSize textfile.Limit
	folders      []string // absolute: the named ones and the root
	generated    []string // the walked folders that have a generated.json
	workDir      string
	problems     testcase.Problems
	flowFiles    map[string]*flowFile // by absolute path
	listings     map[listing][]string
	sizes        map[*testcase.Flow]int
	using        []*testcase.Flow // the flows that are being linked, outermost first
	tables       map[testcase.DataFile][]testcase.Row
	contracts    map[string]*testcase.Contract // by folder, and by file
	checkedSteps map[checkedStep]bool
}

// Cases loads case files, folders of them and requirement documents, in the order given.
// Its error is testcase.Problems, and holds the faults of every file. Finding no case is not an error.
func Cases(paths []string, options Options) ([]*testcase.Case, error) {
	cases, _, err := complete(read(paths, options, false))
	return cases, err
}

func complete(drafts []testcase.Draft, known []Known, problems testcase.Problems) ([]*testcase.Case, []Known, error) {
	if len(problems) > 0 {
		return nil, nil, problems
	}
	var cases []*testcase.Case
	for _, draft := range drafts {
		cases = append(cases, draft.Case)
	}
	return cases, known, nil
}

// Drafts is Cases for an editor: it returns what could be read beside the faults.
func Drafts(paths []string, options Options) ([]testcase.Draft, testcase.Problems) {
	drafts, _, problems := read(paths, options, false)
	return drafts, problems
}

func read(paths []string, options Options, withRequirements bool) (drafts []testcase.Draft, known []Known, _ testcase.Problems) {
	l, err := newLoader(options)
	if err != nil {
		return nil, nil, testcase.Problems{{Source: testcase.Source{File: "."}, Message: err.Error()}}
	}
	inputs := l.gather(paths)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, in := range inputs {
		group.Go(func() error { l.parse(in); return nil })
	}
	_ = group.Wait() // faults are kept as problems

	for _, in := range inputs {
		l.problems = append(l.problems, in.file.Problems...)
		room := l.options.Limits.Nodes
		for _, draft := range in.drafts {
			l.linkCase(draft, in.file.Dir, &room)
			draft.Rows = l.rows(draft, in.file.Dir)
			draft.Contract = l.contractFor(in.file.Dir)
			l.checkOperations(draft.Case)
			drafts = append(drafts, draft)
		}
		if in.kind == flowKind {
			l.checkFlowFile(l.disk.Real(in.path))
		}
	}
	if withRequirements {
		known = l.known(inputs)
	}
	return drafts, known, l.problems.Sorted()
}

// DocumentLimit is how large a requirement or OpenAPI document, or a data file, may be.
func (o Options) DocumentLimit() textfile.Limit {
	return textfile.Limit{Bytes: cmp.Or(o.Limits.DocumentBytes, 64<<20), Setting: "limits.document"}
}

// Reading is how documents are read, with the defaults filled in.
func (o Options) Reading() document.Options {
	return document.Options{Encoding: o.Encoding, UnpackedBytes: cmp.Or(o.Limits.UnpackedBytes, 512<<20), Rows: cmp.Or(o.Limits.DataRows, 100_000)}
}

func newLoader(options Options) (*loader, error) {
	limits, reading := options.Limits, options.Reading()
	workDir, err := filepath.Abs(cmp.Or(options.Confined, "."))
	var disk testcase.Disk
	if options.Confined != "" {
		disk, options.Root = testcase.Disk{Confined: workDir, Files: options.Files}, cmp.Or(options.Root, workDir)
	}
	if options.Opened != nil {
		disk.Opened = &options.Opened
	}
	l := &loader{
		options: testcase.FileOptions{
			Encoding: options.Encoding,
			Bytes:    limits.CaseFileBytes,
			Limits:   tree.Limits{Depth: limits.Depth, Nodes: limits.Nodes}.OrDefault(),
			Disk:     disk,
		},
		settings:     options,
		disk:         disk,
		data:         datafile.Options{UnpackedBytes: reading.UnpackedBytes, Rows: reading.Rows},
		documentSize: options.DocumentLimit(),
		workDir:      workDir,
		flowFiles:    map[string]*flowFile{},
		listings:     map[listing][]string{},
		sizes:        map[*testcase.Flow]int{},
		contracts:    map[string]*testcase.Contract{},
		checkedSteps: map[checkedStep]bool{},
		tables:       map[testcase.DataFile][]testcase.Row{},
	}
	if options.Root != "" {
		l.folders = []string{l.absolute(options.Root)}
	}
	for _, folder := range options.FlowFolders {
		l.folders = append(l.folders, l.absolute(folder))
	}
	return l, err
}

// parse runs beside other calls, so it changes nothing but its input.
func (l *loader) parse(in *input) {
	defer func() { // no caller can recover for this goroutine, and one file must not end a server
		if cause := recover(); cause != nil {
			in.file, in.drafts = &testcase.File{Problems: testcase.Problems{unreadable(in.name, fmt.Errorf("%v", cause))}}, nil
		}
	}()
	switch in.kind {
	case caseKind:
		var readable bool
		if in.file, readable = l.open(in.name, l.options.SizeLimit()); readable {
			in.drafts = in.file.Cases()
		}
	case documentKind:
		data, err := l.disk.Read(in.path, l.documentSize)
		if err != nil {
			in.file = &testcase.File{Problems: testcase.Problems{unreadable(in.name, err)}}
			return
		}
		in.file, in.drafts, in.requirements = criteria(in.name, filepath.Dir(in.path), data, l.options, l.settings.Reading())
	default:
		in.file = &testcase.File{}
	}
}

func (l *loader) open(name string, limit textfile.Limit) (file *testcase.File, readable bool) {
	text, err := l.disk.ReadText(l.absolute(name), limit, l.options.Encoding)
	file = testcase.NewFile(name, filepath.Dir(l.absolute(name)), text, l.options)
	if err != nil {
		file.Problems = append(file.Problems, unreadable(name, err))
	}
	return file, err == nil
}

func unreadable(name string, err error) testcase.Problem {
	if fault, ok := errors.AsType[*textfile.Error](err); ok {
		return testcase.Problem{Source: testcase.Source{File: name, Line: fault.Line}, Message: fault.Message}
	}
	return testcase.Problem{Source: testcase.Source{File: name}, Message: "cannot be read: " + textfile.Cause(err).Error()}
}

func (l *loader) report(source testcase.Source, message string) {
	l.problems = append(l.problems, testcase.Problem{Source: source, Message: message})
}

// rows reads a data file once, however many cases share it.
func (l *loader) rows(draft testcase.Draft, dir string) []testcase.Row {
	data := draft.Data
	if data.File == "" {
		return nil
	}
	var err error
	if data.File, err = l.disk.Resolve(dir, data.File); err != nil {
		l.report(draft.DataSource, "the data file "+draft.Data.File+" cannot be used: "+err.Error())
		return nil
	}
	draft.DataPath = data.File
	if rows, read := l.tables[data]; read {
		return slices.Clip(rows)
	}
	options := l.data
	options.Encoding, options.Sheet = cmp.Or(data.Encoding, l.options.Encoding), data.Sheet
	table, err := l.table(data.File, options)
	if _, inRow := errors.AsType[*textfile.Error](err); inRow {
		l.problems = append(l.problems, unreadable(l.shown(data.File), err))
	} else if err != nil {
		l.report(draft.DataSource, "the data file "+l.shown(data.File)+" cannot be used: "+err.Error())
	}
	rows := make([]testcase.Row, len(table))
	for i, cells := range table {
		rows[i] = testcase.Row{Number: i + 1, Cells: cells}
	}
	l.tables[data] = rows
	return rows
}

func (l *loader) table(path string, options datafile.Options) ([]map[string]string, error) {
	if l.disk.Files != nil { // of a folder that is only stood in for, the rows are not read: a run may give their encoding
		_, err := l.disk.Stat(path)
		return nil, err
	}
	data, err := l.disk.Read(path, l.documentSize)
	if err != nil {
		return nil, err
	}
	return datafile.Parse(path, data, options)
}
