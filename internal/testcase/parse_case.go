package testcase

import (
	"cmp"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// format is the newest version of the case language that this build reads.
const format = 1

// DefaultPriority is that of a case which names none.
const DefaultPriority = "P2"

type caseKeys struct {
	Format    int           `arg:"format" min:"1" doc:"The version of the case language, which is 1."`
	Name      string        `arg:"name,required" doc:"What reports call the case."`
	Priority  string        `arg:"priority" enum:"P0 P1 P2 P3" doc:"P0 matters most. By default, what a sentence's [P0] says, or else P2."`
	Tags      []string      `arg:"tags" doc:"Words that --tag selects by."`
	Scenario  string        `arg:"scenario" doc:"The group that the case belongs to."`
	Covers    []string      `arg:"covers" doc:"The acceptance criteria that the case checks."`
	Data      DataFile      `arg:"data" is:"data" doc:"A CSV or XLSX file. Each row is one instance."`
	Vars      *tree.Node    `arg:"vars" doc:"Variables, which may hold templates."`
	Timeout   time.Duration `arg:"timeout" doc:"How long one step may wait; by default, the run's timeout."`
	Locks     []string      `arg:"locks" doc:"Cases that share a lock never overlap."`
	Alone     bool          `arg:"alone" doc:"Runs at the end of the run, with no other case of that run beside it."`
	Login     string        `arg:"login" is:"flow" doc:"The flow whose signed-in state the case starts from."`
	Skip      string        `arg:"skip" doc:"Why the case is not run."`
	Waive     []Pair        `arg:"waive" is:"waivers" doc:"Faults that may survive a proof, by their IDs, each with the reason."`
	Generated bool          `arg:"generated" doc:"Marks a generated case."`
	Writes    bool          `arg:"writes" doc:"Marks a generated case that changes data, which runs only with --allow-writes."`
	Viewport  Viewport      `arg:"viewport" is:"viewport" doc:"The page's size."`
	Locale    string        `arg:"locale" is:"locale" doc:"The browser's language, such as zh-CN."`
	Timezone  string        `arg:"timezone" is:"timezone" doc:"The browser's time zone, such as Asia/Shanghai."`
	Headers   []Pair        `arg:"headers" is:"headers" doc:"Default headers of API requests. Values may hold templates."`
	Proxy     string        `arg:"proxy" is:"proxy" doc:"An http, https or socks5 proxy."`
	CA        []string      `arg:"ca" is:"ca" doc:"PEM files of private certificate authorities."`
	Setup     []Step        `arg:"setup" doc:"Runs first. If it fails, the instance is BLOCKED."`
	Steps     []Step        `arg:"steps,required" doc:"The test. Only assertions here count as asserting."`
	Cleanup   []Step        `arg:"cleanup" doc:"Runs last, after a pass, a failure and a stop."`
}

type flowKeys struct {
	Format int        `arg:"format" min:"1" doc:"The version of the case language, which is 1."`
	Name   string     `arg:"name" doc:"What USE and login call the flow; by default, its file's name up to .flow."`
	Vars   *tree.Node `arg:"vars" doc:"Defaults for the flow's variables."`
	Steps  []Step     `arg:"steps,required" doc:"The shared steps."`
}

// DataFile is where a case's rows lie.
type DataFile struct {
	File     string `arg:"file,required" doc:"A CSV or XLSX file, relative to the case file."`
	Encoding string `arg:"encoding" doc:"A CSV file's encoding, such as gbk."`
	Sheet    string `arg:"sheet" doc:"A workbook's sheet; needed if several have rows."`
}

// Draft is a case whose flows and data rows have yet to be found.
type Draft struct {
	*Case
	Node                    *tree.Node // as it was written
	LoginName               string
	Data                    DataFile
	LoginSource, DataSource Source
}

// Cases reads the file as a case file.
func (f *File) Cases() []Draft {
	documents := f.documents("case")
	drafts := make([]Draft, len(documents))
	for i, node := range documents {
		var keys caseKeys
		r := reader{file: f, static: true}
		r.fill(reflect.ValueOf(&keys), node, "a case")
		drafts[i] = Draft{
			Node: node, LoginName: keys.Login, Data: keys.Data, LoginSource: f.sourceOf(node.Get("login")), DataSource: f.sourceOf(node.Get("data")),
		}
		drafts[i].Case = &Case{
			Name: keys.Name, File: f.Name, Line: node.Line, Priority: cmp.Or(keys.Priority, r.priority, DefaultPriority),
			Tags: keys.Tags, Scenario: keys.Scenario, Covers: keys.Covers, Vars: keys.Vars, Timeout: keys.Timeout, Locks: keys.Locks,
			Skip: skipReason(keys.Skip), Generated: keys.Generated, Writes: keys.Writes, Alone: keys.Alone, Waivers: keys.Waive,
			Overrides: Overrides{
				Viewport: keys.Viewport, Locale: keys.Locale, Timezone: keys.Timezone, Headers: keys.Headers, Proxy: keys.Proxy, CAFiles: keys.CA,
			},
			Setup: keys.Setup, Steps: keys.Steps, Cleanup: keys.Cleanup,
		}
	}
	return drafts
}

// skipReason understands skip: true and skip: false, which are no reasons.
func skipReason(written string) string {
	switch strings.ToLower(written) {
	case "false", "no", "off":
		return ""
	case "true", "yes", "on":
		return "no reason given"
	}
	return written
}

// Flows reads the file as a flow file. The flows that its steps name have yet to be found.
func (f *File) Flows() []*Flow {
	var flows []*Flow
	for _, node := range f.documents("flow") {
		var keys flowKeys
		(&reader{file: f, static: true}).fill(reflect.ValueOf(&keys), node, "a flow")
		flows = append(flows, &Flow{Name: cmp.Or(keys.Name, FlowFileName(f.Name)), File: f.Name, Vars: keys.Vars, Steps: keys.Steps})
	}
	return flows
}

// FlowFileName is the name that a flow takes from its file: sign-in for flows/sign-in.flow.yaml.
func FlowFileName(path string) string {
	name := filepath.Base(path)
	for range 2 {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

func (f *File) sourceOf(node *tree.Node) Source {
	if node == nil {
		return Source{}
	}
	return f.Source(node.Position, 0)
}

// roots parses the file, and reports its faults.
func (f *File) roots() []*tree.Node {
	roots, err := parseTrees(f.Name, f.Text, f.options.Limits)
	faults, _ := errors.AsType[tree.Errors](err)
	for _, fault := range faults {
		f.Report(f.Source(fault.Position, 0), "%s", fault.Message)
	}
	return roots
}

// documents returns the file's maps: one a document, or one an item where a document is a list.
func (f *File) documents(what string) []*tree.Node {
	var documents []*tree.Node
	for _, root := range f.roots() {
		nodes := root.Items
		if len(nodes) == 0 || !slices.ContainsFunc(nodes, func(n *tree.Node) bool { return n.Get("steps") != nil }) {
			nodes = []*tree.Node{root}
		}
		for _, node := range nodes {
			if node.Kind != tree.Map {
				f.Report(f.sourceOf(node), "a %s is a map with the keys name and steps", what)
			} else if f.readable(node.Get("format")) {
				documents = append(documents, meaningful(node))
			}
		}
	}
	if len(documents) == 0 && len(f.Problems) == 0 {
		f.Report(Source{File: f.Name, Line: 1}, "the file holds no %s", what)
	}
	return documents
}

// readable refuses a newer format by name, rather than each key that it does not know.
func (f *File) readable(version *tree.Node) bool {
	if version == nil {
		return true
	}
	number, _ := strconv.Atoi(version.Text)
	if number > format {
		f.Report(f.sourceOf(version), "this is format %d, and this version of Sentinel reads format %d; use a newer Sentinel", number, format)
	}
	return number <= format
}

// meaningful drops x- keys, which hold anchors and notes, the $schema that editors read, and keys with no value.
func meaningful(node *tree.Node) *tree.Node {
	kept := *node
	kept.Members = slices.DeleteFunc(slices.Clone(node.Members), func(member tree.Member) bool {
		return strings.HasPrefix(member.Key, "x-") || member.Key == "$schema" ||
			member.Value.Kind == tree.Null && member.Value.Comment == "" && node.Style != tree.Flow
	})
	return &kept
}

func (r *reader) data(f *field, node *tree.Node) any {
	if node.Kind == tree.Map {
		return r.nested(f, node)
	}
	file, _ := r.text(f, node, template.Plain)
	return DataFile{File: file}
}

func (r *reader) waivers(_ *field, node *tree.Node) any {
	if node.Kind != tree.Map {
		r.fail(node.Position, "waive is a map, such as {click-save.error-500: the reason}")
	}
	var waivers []Pair
	for _, member := range node.Members {
		reason := strings.TrimSpace(member.Value.Text)
		if member.Value.Kind != tree.String || reason == "" {
			r.fail(member.Position, "a waiver needs a reason, in words")
		}
		waivers = append(waivers, Pair{member.Key, reason})
	}
	return waivers
}

func (r *reader) viewport(f *field, node *tree.Node) any {
	if node.IsScalar() {
		sides := strings.FieldsFunc(node.Text, func(r rune) bool { return strings.ContainsRune("xX×* ", r) })
		if len(sides) != 2 {
			r.fail(node.Position, "write viewport like 1280x720, or as {width: 1280, height: 720}")
			return nil
		}
		side := func(text string) *tree.Node {
			return &tree.Node{Kind: tree.String, Text: text, Position: node.Position}
		}
		node = tree.NewMap().Set("width", side(sides[0])).Set("height", side(sides[1]))
	}
	return r.nested(f, node)
}
