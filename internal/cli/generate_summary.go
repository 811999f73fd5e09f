package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/report"
)

// longestList is how many lines of one list the terminal shows.
const longestList = 10

// summaryPrinter gathers what the command prints once the folder is written.
type summaryPrinter struct {
	language lang.Code
	printed  strings.Builder
	needs    []string // such as var:pet_id and secret:PASSWORD
	writes   int      // cases that run only with --allow-writes
}

func (p *summaryPrinter) say(en, zh string, args ...any) {
	p.printed.WriteString(lang.Textf(en, zh, args...).In(p.language) + "\n")
}

func (p *summaryPrinter) list(en, zh string, lines []lang.Text) {
	if len(lines) > 0 {
		p.say("\n%s", "\n%s", lang.Text{EN: en, ZH: zh})
		p.items(lines)
	}
}

func (p *summaryPrinter) items(lines []lang.Text) {
	for _, line := range lines[:min(len(lines), longestList)] {
		p.say("  %s", "  %s", line)
	}
	if more := len(lines) - longestList; more > 0 {
		p.say("  … and %d more, in generated.json", "  ……另有 %d 项，见 generated.json", more)
	}
}

// summarise ends the summary with what is the same for every kind of document.
func (g *generation) summarise(files int, outcome draft.Outcome) {
	var warnings []lang.Text
	for _, warning := range g.now.Warnings {
		warnings = append(warnings, lang.Plain(strings.TrimPrefix(warning.Place+": "+warning.Message, ": ")))
	}
	g.list("Warnings:", "警告：", warnings)
	g.summariseNeeds()

	// A person has to act on each of these, and generated.json does not name them, so the list is never cut.
	if len(outcome.Kept)+len(outcome.Left) > 0 {
		g.say("\nYour own and edited files are untouched:", "\n以下文件由你编写或修改过，未作改动：")
	}
	for _, kept := range outcome.Kept {
		if kept.Beside != "" {
			g.say("  %s: compare it with the new draft, %s", "  %s：请与新草稿 %s 对比", kept.Name, filepath.Base(kept.Beside))
		} else {
			g.say("  %s: its draft has not changed", "  %s：对应的草稿没有变化", kept.Name)
		}
	}
	for _, name := range outcome.Left {
		g.say("  %s: no longer comes from the document; delete it if it is not needed",
			"  %s：文档中已没有对应内容，如不再需要请删除", name)
	}

	g.say("\nDrafted %s in %s; %s lists what was read.", "\n已在 %[2]s 中生成 %[1]s，读取结果见 %[3]s。",
		lang.Count(files, "%d file", "%d files", "%d 个文件"), g.out, draft.ListingName)
	if n := len(outcome.Removed); n > 0 {
		g.say("Removed %s that the document no longer gives.", "已删除 %s。",
			lang.Count(n, "%d unedited file", "%d unedited files", "%d 个不再生成且未被修改的文件"))
	}
	next := "sentinel run " + report.ShellWord(g.out)
	if g.Engine.APIURL == nil {
		next += " --web-url URL"
	}
	g.say("Next: %s", "下一步：%s", next)
	if g.writes > 0 {
		g.say("Add --allow-writes to run the cases that write, and --header 'Authorization: …' if the API needs credentials.",
			"加上 --allow-writes 才会运行写入数据的用例；接口需要凭据时请加上 --header 'Authorization: …'。")
	}
}

func (p *summaryPrinter) summariseNeeds() {
	var secrets, variables []string
	slices.Sort(p.needs)
	for _, need := range slices.Compact(p.needs) {
		if name, isSecret := strings.CutPrefix(need, "secret:"); isSecret {
			secrets = append(secrets, secretPrefix+name)
		} else {
			variables = append(variables, strings.TrimPrefix(need, "var:"))
		}
	}
	p.list("Secrets to set in the environment:", "需要在环境变量中设置的密钥：", inRows(secrets))
	p.list("Values to give with --var NAME=VALUE, unless the test-data store has them:",
		"需要用 --var 名称=值 提供的变量（测试数据中已有的除外）：", inRows(variables))
}

func inRows(names []string) (rows []lang.Text) {
	for row := range slices.Chunk(names, 5) {
		rows = append(rows, lang.Plain(strings.Join(row, ", ")))
	}
	return rows
}
