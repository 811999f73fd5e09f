package cli

import (
	"maps"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/load"
	"sentinel/internal/reqcase"
	"sentinel/internal/requirement"
)

func (g *generation) fromRequirements(data []byte) ([]draft.File, error) {
	read, err := requirement.Read(g.source, data, g.Load.Reading())
	if err != nil {
		return nil, g.unreadable(err)
	}
	g.now.Listing = reqcase.Import(g.earlier.Listing, read.Requirements)
	again, err := g.sameDocument(g.now.Changes.Verbatim, g.now.Changes.Reworded, len(g.earlier.Criteria()))
	if err != nil {
		return nil, err
	}
	if err := g.correctSecurity(); err != nil {
		return nil, err
	}
	for _, warning := range read.Warnings {
		g.now.Warnings = append(g.now.Warnings, listedWarning{warning.Place.Describe().In(g.Language), warning.Message.In(g.Language)})
	}
	options := reqcase.Options{Source: g.source, Language: g.Language}
	options.HasFlow = load.FlowFinder(g.out, g.Load)
	if again {
		options.Edited = g.editedFiles()
	}
	files := reqcase.Draft(g.now.Listing, options)
	if g.summariseCriteria(); len(g.earlier.Requirements) > 0 {
		g.summariseChanges()
	}
	return files, nil
}

func (g *generation) correctSecurity() error {
	for i, id := range slices.Concat(g.security, g.notSecurity) {
		if slices.Contains(g.security, id) && slices.Contains(g.notSecurity, id) {
			return failure.New(failure.Data, "usage", "%s is given to both --security and --not-security",
				"%s 同时出现在 --security 和 --not-security 中", id)
		}
		if err := g.now.MarkSecurity(id, i < len(g.security)); err != nil {
			return err
		}
	}
	return nil
}

// editedFiles lists all the files of each requirement that has an edited one.
func (g *generation) editedFiles() map[string][]string {
	edited := map[string][]string{}
	for _, req := range g.earlier.Requirements {
		var files []string
		for _, criterion := range req.Criteria {
			files = append(files, criterion.File)
		}
		if files = slices.Compact(files); slices.ContainsFunc(files, g.folder.Edited) {
			edited[req.ID] = files
		}
	}
	return edited
}

func (g *generation) summariseCriteria() {
	criteria := g.now.Criteria()
	var manual, pageless []lang.Text
	security := 0
	for _, criterion := range criteria {
		if criterion.Security {
			security++
		}
		if !criterion.Automated {
			first := criterion.Obstacles[0]
			line := lang.Textf("%s (%s) %s: %s", "%s（%s）%s：%s", criterion.ID, criterion.Place.Describe(),
				first.Cause.Describe(), reqcase.Shorten(first.Clause))
			if more := len(criterion.Obstacles) - 1; more > 0 {
				line = lang.Textf("%s (and %d more)", "%s（另有 %d 处）", line, more)
			}
			manual = append(manual, line)
		}
		if criterion.OpensNoPage {
			pageless = append(pageless, lang.Plain(criterion.Case))
		}
		g.needs = append(g.needs, criterion.Needs...)
	}
	g.say("%s: %s, %s; %d automated, %d with a manual check, %d about security",
		"%s：%s，%s；已自动化 %d 条，含人工检查 %d 条，涉及安全 %d 条", g.source,
		lang.Count(len(g.now.Requirements), "%d requirement", "%d requirements", "%d 项需求"), lang.Count(len(criteria), "%d criterion", "%d criteria", "%d 条验收标准"),
		len(criteria)-len(manual), len(manual), security)
	g.list("Left to a person:", "需要人工检查：", manual)
	g.list("These open no page, so add a first step such as `Open /login`:",
		"以下用例没有打开任何页面，请补上第一步，例如“打开 /login”：", pageless)
}

func (g *generation) summariseChanges() {
	changes := g.now.Changes
	if changes.IsZero() {
		g.say("\nNo criterion has changed since the last import.", "\n与上次导入相比，验收标准没有变化。")
		return
	}
	g.say("\nSince the last import: %d added, %d changed, %d removed", "\n与上次导入相比：新增 %d 条，修改 %d 条，删除 %d 条",
		len(changes.Added), len(changes.Changed), len(changes.Removed))
	for i, group := range [][]reqcase.Change{changes.Added, changes.Changed, changes.Removed} {
		var lines []lang.Text
		for _, change := range group {
			lines = append(lines, describeChange("+~-"[i], change))
		}
		g.items(lines)
	}
}

func describeChange(sign byte, change reqcase.Change) lang.Text {
	// Two versions of a long criterion often differ only at the end, so both are shown from near the first difference.
	text, was := []rune(change.Text), []rune(change.Was["text"])
	same := 0
	for same < min(len(text), len(was)) && text[same] == was[same] {
		same++
	}
	from := func(runes []rune) string {
		if lead := 20; same > 2*lead {
			return reqcase.Shorten("…" + string(runes[same-lead:]))
		}
		return reqcase.Shorten(string(runes))
	}
	line := lang.Textf("%c %s %s", "%c %s %s", sign, change.ID, from(text))
	for _, field := range slices.Sorted(maps.Keys(change.Was)) {
		value := field + " " + reqcase.Shorten(change.Was[field])
		if field == "text" {
			value = from(was)
		}
		line = lang.Textf("%s\n      was %s", "%s\n      原为 %s", line, strings.TrimSpace(value))
	}
	return line
}
