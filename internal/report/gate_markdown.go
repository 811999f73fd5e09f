package report

import (
	"fmt"
	"strings"
	"unicode"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
)

// Markdown is the gate for a pull request. Its lists are cut, so that it fits a comment at any size.
func (j Judgement) Markdown(language lang.Code) string {
	m, gate := &markdown{words: words{language}}, j.Gate
	m.put("## "+signalMark(gate.Signal)+" Sentinel: %s · %s\n\n", string(gate.Signal), m.f("%s (%s)", "%s（%s）", gate.Advice.Name().In(language), gate.Advice))
	m.put("%s\n\n%s\n", m.scope(j), gate.Summary.In(language))
	if gate.Override != nil {
		m.put("\n> %s\n", m.decided(gate.Override))
	}
	for _, finding := range gate.Findings {
		m.put("\n#### "+signalMark(finding.Signal)+" %s\n", m.headline(finding))
		rows := [][]string{{m.t("Priority", "优先级"), m.t("Case", "用例"), m.t("File", "文件"), m.t("Result", "结果")}}
		for _, c := range first(finding.Cases, listedPerFinding) {
			rows = append(rows, []string{c.Priority, c.Name, c.File, dotted(m.result(c.Result), m.cause(c))})
		}
		if len(finding.Criteria) > 0 {
			rows = [][]string{{m.t("Criterion or requirement", "验收标准或需求")}}
		}
		for _, code := range first(finding.Criteria, listedPerFinding) {
			rows = append(rows, []string{code})
		}
		m.table(rows, finding.Count)
	}
	m.table(m.coverageTable(j.Coverage), 0)
	if j.Against != nil {
		m.put("\n#### %s\n", m.against(j.Against))
		rows := [][]string{{m.t("Change", "变化"), m.t("Priority", "优先级"), m.t("Case", "用例"), m.t("File", "文件")}}
		for _, change := range first(j.Against.Changes, explained) {
			rows = append(rows, []string{m.change(change.Kind), change.Case.Priority, change.Case.Name, change.Case.File})
		}
		m.table(rows, j.Against.changes())
	}
	return m.out.String()
}

func signalMark(signal quality.Signal) string {
	return map[quality.Signal]string{quality.Pass: "✅", quality.Warn: "⚠️", quality.Block: "⛔"}[signal]
}

type markdown struct {
	words
	out strings.Builder
}

// put writes a pattern whose values are always text.
func (m *markdown) put(pattern string, values ...string) {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = markdownText(value)
	}
	fmt.Fprintf(&m.out, pattern, escaped...)
}

// table takes the headings as its first row, and writes nothing if there is no other.
func (m *markdown) table(rows [][]string, total int) {
	if len(rows) < 2 {
		return
	}
	m.put("\n")
	for i, row := range rows {
		for _, cell := range row {
			m.put("| %s ", clip(cell, 120))
		}
		if m.put("|\n"); i == 0 {
			m.put(strings.Repeat("| --- ", len(row)) + "|\n")
		}
	}
	if more := total - (len(rows) - 1); more > 0 {
		m.put("\n%s\n", m.more(more))
	}
}

// wordJoiner shows as nothing. Forges find mentions, references, emoji and bare links after they have undone escapes, and this stops them.
const wordJoiner = '\u2060'

// markdownText is text that stays text, on one line, in a paragraph, a heading or a table's cell.
func markdownText(text string) string {
	characters := []rune(guard.Inert(strings.Join(strings.Fields(text), " ")))
	var out strings.Builder
	for i, r := range characters {
		before, after := string(characters[max(i-3, 0):i]), string(characters[i+1:min(i+2, len(characters))])
		startsBlock := i == 0 && strings.ContainsRune("-+=/", r) || (r == '.' || r == ')') && after == " " && i < 10 && isNumber(characters[:i])
		if startsBlock {
			out.WriteRune(wordJoiner)
		}
		if entity, found := map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}[r]; found {
			out.WriteString(entity)
		} else if strings.ContainsRune("\\`*_[]|~#$", r) {
			out.WriteString(`\` + string(r))
		} else {
			out.WriteRune(r)
		}
		refers := strings.ContainsRune("@#!~%$&:", r) || r == '.' && strings.EqualFold(before, "www") || r == '-' && strings.HasSuffix(strings.ToUpper(before), "GH")
		if refers && after != "" && after != " " && after != ")" {
			out.WriteRune(wordJoiner)
		}
	}
	return out.String()
}

func isNumber(characters []rune) bool {
	return !strings.ContainsFunc(string(characters), func(r rune) bool { return !unicode.IsDigit(r) })
}
