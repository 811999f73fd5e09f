package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"sentinel/internal/apicase"
	"sentinel/internal/draft"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/load"
)

const largeDocument = 4 << 20

type listedOperation struct {
	Method  string   `json:"method"`
	Path    string   `json:"path"`
	Cases   []string `json:"cases"`
	Skipped string   `json:"skipped,omitempty"`
	Needs   []string `json:"needs,omitempty"`
}

func (g *generation) fromOpenAPI(data []byte) ([]draft.File, error) {
	if len(g.security)+len(g.notSecurity) > 0 {
		return nil, failure.New(failure.Data, "usage", "--security and --not-security are for requirement documents",
			"--security 和 --not-security 只用于需求文档")
	}
	if len(data) > largeDocument && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(90) // the command's usual setting is for small heaps
	}
	read, err := load.OpenAPI(g.source, data, g.Load)
	if err != nil {
		return nil, g.unreadable(err)
	}
	result := apicase.Generate(read, apicase.Options{Language: g.Language, Variants: g.variants})
	for _, listed := range result.Operations {
		g.now.Operations = append(g.now.Operations, listedOperation{
			Method: listed.Method, Path: listed.Path, Cases: append([]string{}, listed.Cases...),
			Skipped: listed.Skipped.In(g.Language), Needs: listed.Needs,
		})
		if listed.Skipped.IsZero() {
			g.needs = append(g.needs, listed.Needs...)
		}
	}
	for _, warning := range read.Warnings {
		place := warning.File
		if warning.Line > 0 {
			place += " " + lang.Textf("line %d", "第 %d 行", warning.Line).In(g.Language)
		}
		g.now.Warnings = append(g.now.Warnings, listedWarning{strings.TrimSpace(place + " " + warning.Pointer), warning.Message.In(g.Language)})
	}
	if g.summariseOperations(result) == 0 {
		problem := failure.New(failure.Data, "no_cases", "no case could be drafted from %s", "无法从 %s 生成任何用例", g.source)
		if len(result.Operations) > 0 {
			first := result.Operations[0]
			problem.Summary = lang.Textf("%s; %s %s: %s", "%s；%s %s：%s", problem.Summary, first.Method, first.Path, first.Skipped)
		}
		return nil, problem
	}
	added, removed := missingFrom(g.earlier.Operations, g.now.Operations, "+"), missingFrom(g.now.Operations, g.earlier.Operations, "-")
	again, err := g.sameDocument(len(g.earlier.Operations)-len(removed), 0, len(g.earlier.Operations))
	if again && len(added)+len(removed) > 0 {
		g.say("\nOperations since the last import: %d added, %d removed", "\n与上次导入相比：新增 %d 个接口，删除 %d 个", len(added), len(removed))
		g.items(added)
		g.items(removed)
	}
	return result.Files, err
}

// missingFrom lists, after a sign, the operations that others lacks.
func missingFrom(others, operations []listedOperation, sign string) (lines []lang.Text) {
	known := map[string]bool{}
	for _, other := range others {
		known[other.Method+" "+other.Path] = true
	}
	for _, operation := range operations {
		if name := operation.Method + " " + operation.Path; !known[name] {
			lines = append(lines, lang.Plain(sign+" "+name))
		}
	}
	return lines
}

// summariseOperations returns how many cases there are.
func (g *generation) summariseOperations(result apicase.Result) (cases int) {
	skips := 0
	for _, listed := range result.Operations {
		if cases += len(listed.Cases); listed.Skipped.IsZero() {
			g.writes += listed.Writes
		} else {
			skips += len(listed.Cases)
		}
	}
	g.say("%s: %s, %s; %d only read, %d write, %d are skipped", "%s：%s，%s；只读 %d 个，写入 %d 个，跳过 %d 个", g.source,
		lang.Count(len(g.now.Operations), "%d operation", "%d operations", "%d 个接口"), lang.Count(cases, "%d case", "%d cases", "%d 个用例"),
		cases-g.writes-skips, g.writes, skips)
	if result.Share != nil {
		g.say("The document is large, so each operation gets at most %d boundary, invalid and odd requests; --variants N changes that.",
			"文档较大，每个接口最多只生成 %d 个边界、非法或异常请求；可用 --variants N 调整。", *result.Share)
	}

	var reasons []string
	byReason := map[string][]listedOperation{}
	for _, operation := range g.now.Operations {
		if reason := operation.Skipped; reason != "" {
			if byReason[reason] == nil {
				reasons = append(reasons, reason)
			}
			byReason[reason] = append(byReason[reason], operation)
		}
	}
	var lines []lang.Text
	for _, reason := range reasons {
		operations := byReason[reason]
		names := lang.Plain(fmt.Sprint(operations[0].Method, " ", operations[0].Path))
		if len(operations) > 1 {
			names = lang.Textf("%s and %d more", "%s 及另外 %d 个", names, len(operations)-1)
		}
		lines = append(lines, lang.Textf("%s: %s", "%s：%s", names, reason))
	}
	g.list("Skipped:", "已跳过：", lines)
	return cases
}
