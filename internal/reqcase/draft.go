package reqcase

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/requirement"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// casesPerFile keeps a file within the limits that a run reads it under.
const casesPerFile = 500

// Options say how drafts are written.
type Options struct {
	Surroundings
	Source   string    // the document's name, for comments
	Language lang.Code // of comments
	// Edited gives, by a requirement's ID, its files that a person has edited. They keep their names when it is renamed or moved.
	Edited map[string][]string
}

// Draft makes a file for each requirement and a case for each criterion, and notes in the listing what became of each.
func Draft(listing Listing, options Options) []draft.File {
	var names draft.Names
	for _, req := range listing.Requirements {
		for _, name := range options.Edited[req.ID] {
			names.Take(name)
		}
	}
	var files []draft.File
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, req := range listing.Requirements {
		edited := options.Edited[req.ID]
		for criteria := range slices.Chunk(req.Criteria, casesPerFile) {
			file := draft.File{Comment: options.heading(req), Documents: make([]*tree.Node, len(criteria))}
			if len(edited) > 0 {
				file.Name, edited = edited[0], edited[1:]
			} else {
				file.Name = names.Take(fileName(req))
			}
			files = append(files, file)
			group.Go(func() error {
				for i := range criteria {
					criteria[i].File = file.Name
					file.Documents[i] = options.draftCase(req, &criteria[i])
				}
				return nil
			})
		}
	}
	_ = group.Wait() // drafting does not fail
	return files
}

func fileName(req Requirement) string {
	name := draft.FileName(req.ID+" "+req.Title) + ".case.yaml"
	if req.Module != "" {
		return path.Join(draft.FileName(req.Module), name)
	}
	return name
}

func (o Options) heading(req Requirement) string {
	lines := []string{req.ID + " " + req.Title, req.Story, lang.Textf(
		"Drafted from %s. Once you edit this file, `sentinel generate` leaves it alone.",
		"根据 %s 生成的草稿。修改此文件后，`sentinel generate` 不会再覆盖它。", filepath.Base(o.Source)).In(o.Language)}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (o Options) draftCase(req Requirement, listed *Criterion) *tree.Node {
	criterion := requirement.Criterion{
		ID: listed.ID, Title: listed.Title, Text: listed.Text, Priority: listed.Priority, Security: listed.Security, Parts: listed.Parts,
	}
	script := Compile(criterion, o.Surroundings)
	steps := Flatten(slices.Concat(script.Setup, script.Steps))
	described := Describe(req.Title, req.Priority, criterion, steps)
	listed.Case, listed.Automated, listed.Obstacles, listed.Needs = described.Name, len(script.Obstacles) == 0, script.Obstacles, needs(steps)

	node := tree.NewMap().Set("name", tree.NewString(described.Name)).Set("priority", tree.NewString(described.Priority))
	node.Comment = listed.Place.Describe().In(o.Language)
	if listed.OpensNoPage = listed.Automated && opensNoPage(steps); listed.OpensNoPage {
		node.Comment += lang.Text{
			EN: "\nThe document does not say which page this starts on. Add a first step such as: Open /login",
			ZH: "\n文档没有说明从哪个页面开始。请补上第一步，例如：打开 /login",
		}.In(o.Language)
	}
	if len(described.Tags) > 0 {
		node.Set("tags", words(described.Tags))
	}
	if strings.TrimSpace(described.Scenario) != "" {
		node.Set("scenario", tree.NewString(described.Scenario))
	}
	node.Set("covers", words(described.Covers)).Set("generated", tree.NewBool(true))
	if len(script.Setup) > 0 {
		node.Set("setup", itemList(script.Setup))
	}
	return node.Set("steps", itemList(script.Steps))
}

func words(texts []string) *tree.Node {
	list := &tree.Node{Kind: tree.List, Style: tree.Flow}
	for _, text := range texts {
		list.Items = append(list.Items, tree.NewString(text))
	}
	return list
}

func itemList(items []Item) *tree.Node {
	list := tree.NewList()
	for _, item := range items {
		list.Items = append(list.Items, item.Node)
	}
	return list
}

// opensNoPage reports steps that would act on a blank page.
func opensNoPage(steps []testcase.Step) bool {
	for _, step := range steps {
		if step.Type == "UI_GOTO" || step.FlowName() != "" {
			return false
		}
		if step.UsesPage() {
			return true
		}
	}
	return false
}

// needs lists the secrets, and the variables that no earlier step sets.
func needs(steps []testcase.Step) (all []string) {
	extracted := map[string]bool{}
	for _, step := range steps {
		for _, name := range step.Secrets() {
			all = append(all, "secret:"+name)
		}
		for _, name := range append(template.Names(step.Args), template.StoredNames(step.Args)...) {
			if !extracted[name] {
				all = append(all, "var:"+name)
			}
		}
		if step.Type == "EXTRACT_VARIABLE" {
			extracted[step.Args.Get("name").Text] = true
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
