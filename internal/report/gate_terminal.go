package report

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"sentinel/internal/guard"
	"sentinel/internal/quality"
)

// listedPerFinding is how many of the cases or criteria that break a rule are named for people.
const listedPerFinding = 10

// Gate shows a build's gate, its reasons and its coverage.
func (t *Terminal) Gate(j Judgement) {
	t.mu.Lock()
	defer t.mu.Unlock()
	out, gate := &t.pending, j.Gate
	fmt.Fprintf(out, "%s  %s  %s\n\n%s\n", t.paint.status(shadeOf(gate.Signal), string(gate.Signal)),
		t.paint.bold(t.f("%s (%s)", "%s（%s）", gate.Advice.Name().In(t.code), gate.Advice)), t.paint.dim(guard.Inert(t.scope(j))), guard.Inert(gate.Summary.In(t.code)))
	if gate.Override != nil {
		fmt.Fprintf(out, "\n%s\n", t.paint.bold(guard.Inert(t.decided(gate.Override))))
	}
	for _, finding := range gate.Findings {
		fmt.Fprintf(out, "\n%s %s\n", t.paint.status(shadeOf(finding.Signal), string(finding.Signal)), guard.Inert(t.headline(finding)))
		var rows [][]string
		for _, c := range first(finding.Cases, listedPerFinding) {
			rows = append(rows, []string{c.Priority, clip(c.Name, 60), c.File, t.cause(c)})
		}
		for _, code := range first(finding.Criteria, listedPerFinding) {
			rows = append(rows, []string{code})
		}
		t.columns("  ", rows, finding.Count)
	}
	if rows := t.coverageTable(j.Coverage); len(rows) > 0 {
		out.WriteByte('\n')
		t.columns("", rows, 0)
	}
	if j.Against != nil {
		fmt.Fprintf(out, "\n%s\n", guard.Inert(t.against(j.Against)))
		var rows [][]string
		for _, change := range first(j.Against.Changes, explained) {
			rows = append(rows, []string{t.change(change.Kind), change.Case.Priority, clip(change.Case.Name, 60), change.Case.File})
		}
		t.columns("  ", rows, j.Against.changes())
	}
	t.flush(nil)
}

// Selection ranks the cases that are worth running.
func (t *Terminal) Selection(selection quality.Selection, budgetMS int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	rows := map[bool][][]string{}
	for _, pick := range selection.Picks {
		var reasons []string
		for _, reason := range pick.Reasons {
			reasons = append(reasons, reason.In(t.code))
		}
		rows[pick.Chosen] = append(rows[pick.Chosen], []string{
			pick.Case.Priority, clip(pick.Case.Name, 50), duration(pick.EstimateMS), strings.Join(reasons, t.t("; ", "；")),
		})
	}
	fmt.Fprintln(&t.pending, t.paint.bold(t.f("%s to run, in about %s", "建议运行 %s，预计用时 %s", t.cases(len(rows[true])), duration(selection.EstimateMS))))
	t.columns("  ", rows[true], 0)
	if budgetMS > 0 && selection.EstimateMS > budgetMS {
		fmt.Fprintln(&t.pending, t.f("The P0 cases alone exceed the budget of %s.", "仅 P0 用例就已超出 %s 的预算。", duration(budgetMS)))
	}
	if left := rows[false]; len(left) > 0 {
		fmt.Fprintf(&t.pending, "\n%s\n", t.paint.bold(t.f("%s worth running, with no room in the budget", "另有 %s值得运行，但超出预算", t.cases(len(left)))))
		t.columns("  ", first(left, explained), len(left))
	}
	if len(selection.Untouched) > 0 {
		fmt.Fprintf(&t.pending, "\n%s\n", guard.Inert(t.f("No case is known to reach: %s", "没有已知用例涉及：%s", t.list(selection.Untouched...))))
	}
	t.flush(nil)
}

// columns aligns rows, and counts those of a total that are not among them.
func (t *Terminal) columns(indent string, rows [][]string, total int) {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range row {
			row[i] = guard.Inert(row[i])
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += padded(cell, widths[i]+2)
		}
		fmt.Fprintln(&t.pending, strings.TrimRight(line, " "))
	}
	if total > len(rows) {
		fmt.Fprintln(&t.pending, indent+t.paint.dim(t.more(total-len(rows))))
	}
}
