package report

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/match"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// explanation is why an attempt did not pass, ready for any layout. Its texts are not yet inert.
type explanation struct {
	code    string // such as locator/covered
	summary string
	where   string
	step    *record.Step // nil if the cause lies in no step
	effect  string
	facts   []fact // what was observed
	hint    string
}

type fact struct{ label, text string }

func (w words) explain(plan *record.Plan, result *record.CaseResult, attempt *record.AttemptResult) explanation {
	f := attempt.Failure.Full
	e := explanation{
		code: strings.TrimSuffix(strings.ToLower(string(f.Class))+"/"+f.Code, "/"), summary: f.Summary.In(w.code),
		where: w.where(plan, result, attempt.Culprit), effect: f.Effect.In(w.code), hint: f.Hint.In(w.code),
	}
	if attempt.Culprit != nil {
		e.step = attempt.Culprit.Step
	}
	if e.effect != "" && (e.step == nil || e.step.Source.Text == "") {
		e.facts = append(e.facts, fact{w.t("effect", "影响"), e.effect})
	}
	for _, detail := range f.Details {
		e.facts = append(e.facts, fact{detail.Label.In(w.code), detail.Text.In(w.code)})
	}
	if len(f.Attempts) > 0 {
		e.facts = append(e.facts, fact{w.t("attempts", "尝试"), w.attempts(f.Attempts)})
	}
	if len(result.Cells) > 0 {
		e.facts = append(e.facts, fact{w.t("data", "数据"), clip(cellsOf(result.Cells), 400)})
	}
	if warning := w.cleanup(attempt); warning != "" && (e.step == nil || e.step.Phase != record.PhaseCleanup) {
		e.facts = append(e.facts, fact{w.phase(record.PhaseCleanup), warning})
	}
	return e
}

func cellsOf(cells map[string]string) string {
	var pairs []string
	for name, value := range cells {
		pairs = append(pairs, name+"="+match.Show(value))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "  ")
}

func (w words) where(plan *record.Plan, result *record.CaseResult, step *record.StepResult) string {
	if step == nil {
		return place(result.File, result.Line, 0)
	}
	parts := []string{place(result.File, result.Line, 0)}
	if source := step.Step.Source; source.File != "" {
		parts[0] = place(source.File, source.Line, source.Column)
	}
	if step.Number > 0 {
		parts = append(parts, w.f("step %d of %d", "第 %d 步（共 %d 步）", step.Number, len(result.Case.Steps)))
	}
	if phase := w.phase(step.Phase); phase != "" {
		parts = append(parts, w.f("during %s", "%s阶段", phase))
	}
	if step.Event != nil && step.Event.Page != "" {
		parts = append(parts, w.f("on %s", "页面 %s", clip(shortURL(step.Event.Page, plan.Settings.WebURL), 200)))
	}
	return w.list(parts...)
}

func place(file string, line, column int) string {
	for _, n := range []int{line, column} {
		if n <= 0 {
			break
		}
		file += ":" + strconv.Itoa(n)
	}
	return file
}

// shortURL leaves out an origin that is the base URL's.
func shortURL(address, base string) string {
	if parsed, err := url.Parse(base); err == nil && parsed.Host != "" {
		if rest, ok := strings.CutPrefix(address, parsed.Scheme+"://"+parsed.Host+"/"); ok {
			return "/" + rest
		}
	}
	return address
}

func (w words) attempts(attempts []failure.Attempt) string {
	spans, widest := make([]string, len(attempts)), 0
	for i, attempt := range attempts {
		if spans[i] = seconds(attempt.FromMS); seconds(attempt.ToMS) != spans[i] && attempt.ToMS > attempt.FromMS {
			spans[i] += "-" + seconds(attempt.ToMS)
		}
		widest = max(widest, len(spans[i]))
	}
	for i, attempt := range attempts {
		spans[i] = padded(spans[i], widest+2) + guard.Inert(attempt.Obstacle.In(w.code))
		if attempt.Times > 1 {
			spans[i] += w.f(" (%d times)", "（%d 次）", attempt.Times)
		}
	}
	return strings.Join(spans, "\n")
}

// sourceWindow splits a step's line into what lies before, under and after its underline, within so many columns.
func sourceWindow(step *record.Step, columns int) (before, span, after string) {
	characters, at := []rune(step.Source.Text), step.Span()
	start := min(max(at.Column-1, 0), len(characters))
	end := start + min(max(at.Length, 0), len(characters)-start)
	before, span, after = guard.Inert(string(characters[:start])), guard.Inert(string(characters[start:end])), guard.Inert(string(characters[end:]))
	if uniseg.StringWidth(before+span+after) <= columns {
		return before, span, after
	}
	if clipped := clip(span, columns*3/4); clipped != span {
		span, after = clipped, ""
	}
	room := columns - uniseg.StringWidth(span)
	before = clipStart(before, max(room/2, room-uniseg.StringWidth(after)))
	return before, span, clip(after, room-uniseg.StringWidth(before))
}

// evidenceOf lists an attempt's evidence of one kind, in order.
func evidenceOf(attempt *record.AttemptResult, kind string) []record.Evidence {
	var found []record.Evidence
	for _, event := range attempt.Events {
		for _, evidence := range event.Evidence {
			if evidence.Kind == kind && evidence.Inside() {
				found = append(found, evidence)
			}
		}
	}
	return found
}

// keyEvidence is what to look at first: the evidence of the step that failed, or else the last before it.
func keyEvidence(attempt *record.AttemptResult) []record.Evidence {
	var found []record.Evidence
	for _, event := range attempt.Events {
		// The logs that came with a step are only its share of the page's.
		own := slices.DeleteFunc(slices.Clone(event.Evidence), func(evidence record.Evidence) bool {
			return event.Kind == record.StepFinished && (evidence.Kind == record.ConsoleEvidence || evidence.Kind == record.NetworkEvidence)
		})
		if len(own) > 0 {
			found = own
		}
		if attempt.Culprit != nil && event == attempt.Culprit.Event && found != nil {
			break
		}
	}
	return slices.DeleteFunc(found, func(evidence record.Evidence) bool { return !evidence.Inside() })
}

// textLayout writes explanations as plain or coloured text.
type textLayout struct {
	words
	run   *record.Run
	dir   string // the run's folder, as the reader would type it
	width int
	paint painter

	diagnoses map[int]quality.Diagnosis
}

// detailLines is how many lines of one fact are shown.
const detailLines = 20

func (l textLayout) failure(result *record.CaseResult, attempt *record.AttemptResult, others []*record.CaseResult) string {
	e := l.explain(l.run.Plan, result, attempt)
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s %s\n", l.paint.status(attempt.Status, l.badge(attempt.Status)), l.paint.dim("["+guard.Inert(e.code)+"]"),
		l.paint.bold(strings.Join(guard.InertLines(e.summary), "\n  ")))
	fmt.Fprintf(&out, "  %s\n  %s\n", guard.Inert(l.title(result.Name, result.Row)), l.paint.dim(guard.Inert(e.where)))
	if e.step != nil && e.step.Source.Text != "" {
		number := strconv.Itoa(e.step.Source.Line)
		before, span, after := sourceWindow(e.step, max(l.width-len(number)-5, 20))
		carets := strings.TrimSpace(strings.Repeat("^", max(uniseg.StringWidth(span), 1)) + " " + guard.Inert(e.effect))
		fmt.Fprintf(&out, "\n  %s %s%s%s\n", l.paint.dim(number+" |"), before, span, after)
		fmt.Fprintf(&out, "  %s %s%s\n", l.paint.dim(spaces(len(number))+" |"), spaces(uniseg.StringWidth(before)), l.paint.status(attempt.Status, carets))
	}
	if len(others) > 0 {
		e.facts = append(e.facts, fact{l.t("also", "同样"+l.status(attempt.Status)), l.names(others)})
	}
	var moves []fact
	if diagnosis, known := l.diagnoses[result.Instance]; known && result.Status == record.Failed {
		moves = append(moves, fact{l.t("cause", "原因"), guard.Inert(l.likelyCause(diagnosis) + l.t(": ", "：") + clip(diagnosis.Summary.In(l.code), 200))})
	}
	if e.hint != "" {
		moves = append(moves, fact{l.t("try", "建议"), e.hint})
	}
	var places []string
	for _, evidence := range keyEvidence(attempt) {
		places = append(places, guard.Inert(path.Join(l.dir, evidence.Place())))
	}
	if len(places) > 0 {
		moves = append(moves, fact{l.t("evidence", "证据"), strings.Join(places, "\n")})
	}
	for _, line := range l.curlLines(l.run, attempt) {
		moves = append(moves, fact{"curl", strings.TrimSpace(line.command + "\n" + guard.Inert(line.note))})
	}
	moves = append(moves, fact{l.t("rerun", "重跑"), rerunCommand(l.run.Plan, result)})
	l.table(&out, e.facts, moves)
	return out.String()
}

func (l textLayout) names(results []*record.CaseResult) string {
	const shown = 5
	var names []string
	for _, result := range results[:min(len(results), shown)] {
		names = append(names, guard.Inert(l.title(result.Name, result.Row)))
	}
	if len(results) > shown {
		names = append(names, l.f("and %d more", "以及另外 %d 个", len(results)-shown))
	}
	return strings.Join(names, "\n")
}

// table aligns groups of facts in two columns, with an empty line before each group.
func (l textLayout) table(out *strings.Builder, groups ...[]fact) {
	const widestLabel = 24
	column := 0
	for _, f := range slices.Concat(groups...) {
		column = max(column, min(uniseg.StringWidth(guard.Inert(f.label)), widestLabel))
	}
	for _, group := range groups {
		if len(group) > 0 {
			out.WriteByte('\n')
		}
		for _, f := range group {
			lines := guard.InertLines(f.text)
			if more := len(lines) - detailLines; more > 1 {
				lines = append(lines[:detailLines], l.f("… %d more lines", "… 还有 %d 行", more))
			}
			fmt.Fprintf(out, "  %s  %s\n", l.paint.dim(padded(guard.Inert(f.label), column)), strings.Join(lines, "\n"+spaces(column+4)))
		}
	}
}

// badge is a status at the start of a line.
func (w words) badge(status record.Status) string {
	switch status {
	case record.Passed:
		return w.t("PASS", "通过")
	case record.PassedWithRecovery:
		return w.t("RETRIED", "重试通过")
	case record.Failed:
		return w.t("FAIL", "失败")
	default:
		return strings.ToUpper(w.status(status))
	}
}
