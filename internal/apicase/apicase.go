// Package apicase works out an API's resources from its OpenAPI document, and drafts cases for each operation.
package apicase

import (
	"cmp"
	"maps"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/openapi"
	"sentinel/internal/sample"
	"sentinel/internal/tree"
)

const (
	// budget is about how many variants a whole document gets: nobody reviews or runs more.
	budget = 20_000
	// surveyed is how many operations are looked at to share it out.
	surveyed = 64
)

// Options say how cases are written.
type Options struct {
	Language lang.Code // of names and comments
	Variants *int      // the most that one operation gets; nil shares out the budget
}

// Result is the drafted files, and what became of each operation.
type Result struct {
	Files      []draft.File
	Operations []Listed
	Share      *int // the most variants of one operation, if the budget left some out
}

// Listed is one operation's entry in generated.json.
type Listed struct {
	Method, Path string
	Cases        []string
	Writes       int       // how many of them write
	Skipped      lang.Text // why its cases do not run as they are, or why it has none
	Needs        []string  // templates that a person may have to give a value, such as var:pet_id and secret:PASSWORD
}

// generator is the state of one call of Generate.
type generator struct {
	document *openapi.Document
	language lang.Code
	sampler  *sample.Sampler
	limit    *int // of one operation's variants; nil is the sampler's own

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
	if g.limit = options.Variants; g.limit == nil {
		g.limit = share(document)
		result.Share = g.limit
	}
	cases := make([]draft.File, len(g.routes))
	var rendering errgroup.Group
	rendering.SetLimit(4 * runtime.GOMAXPROCS(0))
	for i, r := range g.routes {
		listed, file := g.draft(r)
		result.Operations = append(result.Operations, listed)
		rendering.Go(func() error { cases[i] = file.Rendered(); return nil })
		for _, key := range []callKey{{r, made}, {r, found}} { // their inputs are large, and seldom wanted again
			if c := g.calls[key]; c != nil && c.flow == "" {
				delete(g.calls, key)
			}
		}
	}
	_ = rendering.Wait() // it does not fail
	for _, c := range g.flows {
		g.files = append(g.files, g.validFlow(c))
	}
	result.Files = slices.Concat(cases, g.files, []draft.File{{Name: "contract.openapi.json", Bytes: document.Bundle()}})
	return result
}

// share is the most variants that each operation can have within the budget, or nil if all can have all of theirs.
func share(document *openapi.Document) *int {
	operations := document.Operations
	if len(operations) <= surveyed {
		return nil
	}
	sampler := sample.New(document)
	wanted := make([]int, surveyed)
	for i := range wanted { // by the golden ratio, since an even stride may meet only the GETs of a regular document
		_, at := math.Modf(float64(i) * math.Phi)
		wanted[i] = len(sampler.Inputs(operations[int(at*float64(len(operations)))], nil).Variants(0))
	}
	for limit := 1; limit <= slices.Max(wanted); limit++ {
		sum := 0
		for _, n := range wanted {
			sum += min(n, limit)
		}
		if sum*len(operations) > budget*surveyed {
			return new(limit - 1)
		}
	}
	return nil
}

// offered lists the variants of a call that are within the limit.
func (g *generator) offered(c *call) []sample.Variant {
	switch {
	case g.limit == nil:
		return c.inputs.Variants(0)
	case *g.limit <= 0:
		return nil
	}
	return c.inputs.Variants(*g.limit)
}

// draft makes one operation's file.
func (g *generator) draft(r *route) (Listed, draft.File) {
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
		if one.writes {
			listed.Writes++
		}
		g.addUploads(path.Dir(file.Name)+"/", one.uploads)
		listed.Needs = slices.Concat(listed.Needs, one.needs, needsOf(node))
	}
	slices.Sort(listed.Needs)
	listed.Needs = slices.Compact(listed.Needs)
	return listed, file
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
	if d.alone {
		node.Set("alone", tree.NewBool(true))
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
