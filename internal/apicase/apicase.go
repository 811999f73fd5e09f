// Package apicase works out an API's resources from its OpenAPI document, and drafts cases for each operation.
package apicase

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/openapi"
	"sentinel/internal/sample"
	"sentinel/internal/tree"
)

// Options say how cases are written.
type Options struct {
	Language lang.Code // of names and comments
}

// Result is the drafted files, and what became of each operation.
type Result struct {
	Files      []draft.File
	Operations []Listed
}

// Listed is one operation's entry in generated.json.
type Listed struct {
	Method, Path string
	Cases        []string
	Skipped      lang.Text // why its cases do not run as they are, or why it has none
	Needs        []string  // templates that a person may have to give a value, such as var:pet_id and secret:PASSWORD
}

// generator is the state of one call of Generate.
type generator struct {
	document *openapi.Document
	language lang.Code
	sampler  *sample.Sampler

	routes      []*route
	byOperation map[*openapi.Operation]*route
	byKey       map[string]*route   // by method and key
	lists       map[string][]*route // by noun

	resources                          map[string]*resource // by key
	byNoun, byCollection, byParameters map[string][]*resource
	byGroup                            map[string][]*resource // by the path above the collection: /wiki for /wiki/page/{name}
	bySchema                           map[*tree.Node][]*resource
	values                             map[string]*value // by variable

	calls    map[callKey]*call
	flows    []*call
	removals map[*route]string
	files    []draft.File
	uploaded map[string]bool

	fileNames                               draft.Names
	caseNames, resourceNames, variableNames names
	shapes                                  map[*tree.Node]shape
	nouns, squashes                         map[string]string
}

// Generate drafts cases for every operation of a document.
func Generate(document *openapi.Document, options Options) Result {
	g := &generator{
		document: document, language: options.Language, sampler: sample.New(document),
		byOperation: map[*openapi.Operation]*route{}, byKey: map[string]*route{}, lists: map[string][]*route{},
		resources: map[string]*resource{}, byNoun: map[string][]*resource{}, byCollection: map[string][]*resource{},
		byParameters: map[string][]*resource{}, bySchema: map[*tree.Node][]*resource{}, values: map[string]*value{},
		byGroup: map[string][]*resource{},
		calls:   map[callKey]*call{}, removals: map[*route]string{}, caseNames: names{}, resourceNames: names{}, variableNames: names{},
		shapes: map[*tree.Node]shape{}, nouns: map[string]string{}, squashes: map[string]string{}, uploaded: map[string]bool{},
	}
	g.fileNames.Take(flowFolder + "-") // a tag called Flows shares this spelling
	g.discover()
	var result Result
	for _, r := range g.routes {
		result.Operations = append(result.Operations, g.draft(r))
	}
	for _, c := range g.flows {
		g.files = append(g.files, g.validFlow(c))
	}
	result.Files = slices.Concat(g.files, []draft.File{{Name: "contract.openapi.json", Bytes: document.Bundle()}})
	return result
}

// draft writes one operation's file.
func (g *generator) draft(r *route) Listed {
	listed := Listed{Method: r.Method, Path: r.Path, Skipped: g.whySkipped(r)}
	folder := cmp.Or(slices.Concat(r.Tags, strings.Split(r.key, "/"), []string{"api"})...)
	file := draft.File{
		Name:    g.fileNames.Take(draft.FileName(folder) + "/" + stem(r) + ".case.yaml"),
		Comment: strings.TrimSpace(r.Name() + "\n" + r.Summary),
	}
	for _, one := range g.casesOf(r) {
		name := g.caseNames.unique(r.Name()+" "+one.title.In(g.language), " #")
		node := one.node(name, r, listed.Skipped.In(g.language))
		listed.Cases, file.Documents = append(listed.Cases, name), append(file.Documents, node)
		g.addUploads(path.Dir(file.Name)+"/", one.uploads)
		listed.Needs = slices.Concat(listed.Needs, one.needs, needsOf(node))
	}
	slices.Sort(listed.Needs)
	listed.Needs = slices.Compact(listed.Needs)
	g.files = append(g.files, file)
	return listed
}

// addUploads puts the files that requests send beside the cases or flows that send them.
func (g *generator) addUploads(folder string, uploads map[string][]byte) {
	for _, name := range slices.Sorted(maps.Keys(uploads)) {
		if !g.uploaded[folder+name] {
			g.uploaded[folder+name] = true
			g.files = append(g.files, draft.File{Name: folder + name, Bytes: uploads[name]})
		}
	}
}

// stem is the name of an operation's file, such as get-pets-id.
func stem(r *route) string { return draft.FileName(strings.ToLower(r.Method) + " " + r.Path) }

func (d drafted) node(name string, r *route, skip string) *tree.Node {
	node := tree.NewMap().Set("name", tree.NewString(name))
	if d.kind == "valid" || d.kind == "chain" || d.kind == "no-credentials" {
		node.Set("priority", tree.NewString("P1"))
	}
	node.Set("tags", texts("api", d.kind)).Set("scenario", tree.NewString(r.Name())).Set("generated", tree.NewBool(true))
	if d.writes {
		node.Set("writes", tree.NewBool(true))
	}
	if d.lock != "" {
		node.Set("locks", texts(d.lock))
	}
	if skip != "" {
		node.Set("skip", tree.NewString(skip))
	}
	if len(d.vars.Members) > 0 {
		node.Set("vars", d.vars)
	}
	for i, steps := range [][]*tree.Node{d.setup, d.steps, d.cleanup} {
		if len(steps) > 0 {
			node.Set([]string{"setup", "steps", "cleanup"}[i], tree.NewList(steps...))
		}
	}
	return node
}
