package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"sentinel/internal/guard"
	"sentinel/internal/testcase"
)

// sourceBytes is the longest source line that is kept. Each step holds its line, and minified JSON is all one line.
const sourceBytes = 8 << 10

type sourceLine struct {
	file string
	line int
}

// plan masks a plan in two passes. The arguments come first, as they show which words of a source line,
// and which variables and columns, are sensitive.
func (s *scrubber) plan(plan *Plan) *Plan {
	s.typed = map[sourceLine][]string{}
	frozen := *plan
	frozen.Format, frozen.CreatedAt = Format, instant(plan.CreatedAt)
	frozen.Cases = make([]Case, len(plan.Cases))
	everywhere := &literals{scrubber: s}
	frozen.LeftOut = slices.Clone(plan.LeftOut)
	pending := frozen.LeftOut
	for i := range plan.Cases {
		pending = s.leftOutValues(pending, i, everywhere)
		frozen.Cases[i] = s.caseValues(plan.Cases[i], everywhere)
	}
	s.leftOutValues(pending, len(plan.Cases), everywhere)
	frozen.Settings = everywhere.settings(plan.Settings)
	frozen.Contracts = mapped(plan.Contracts, func(contract Contract) Contract {
		contract.File, contract.Title = valid(contract.File), s.text(contract.Title)
		return contract
	})
	for i := range frozen.Cases {
		s.caseSources(&frozen.Cases[i])
	}
	s.scope(&frozen)
	return &frozen
}

func (s *scrubber) caseValues(c Case, everywhere *literals) Case {
	l := &literals{scrubber: s}
	c.Login, c.Steps = l.steps(append([]Step(nil), c.Login...)), l.steps(slices.Clone(c.Steps))
	c.Vars = l.value(plain(c.Vars), false)
	c.Rows = mapped(c.Rows, func(row Row) Row { return Row{Number: row.Number, Cells: l.named(row.Cells)} })
	for name := range l.names {
		everywhere.markName(name)
	}
	return c
}

// steps masks the arguments of steps in place. It goes backwards, so that a flow's steps have named its sensitive
// variables by the time its USE gives them values.
func (l *literals) steps(steps []Step) []Step {
	for i := range slices.Backward(steps) {
		l.hidden = nil
		steps[i].Args = l.args(steps[i].Type, plain(steps[i].Args))
		for _, value := range l.hidden {
			l.masker.Learn(value) // a page or a response may repeat it
			l.noteTyped(steps[i].Source, value)
			// A wrapped sentence may have the value on the line where its next clause begins.
			if i+1 < len(steps) && !strings.Contains(steps[i].Source.Text, value) {
				l.noteTyped(steps[i+1].Source, value)
			}
		}
	}
	return steps
}

func (s *scrubber) noteTyped(source testcase.Source, value string) {
	line := sourceLine{source.File, source.Line}
	if len(source.Text) <= sourceBytes && !slices.Contains(s.typed[line], value) {
		s.typed[line] = append(s.typed[line], value)
	}
}

func (s *scrubber) caseSources(c *Case) {
	for _, steps := range [][]Step{c.Login, c.Steps} {
		for i := range steps {
			step := &steps[i]
			clause := step.Source.Clause
			s.source(step, s.typed[sourceLine{step.Source.File, step.Source.Line}])
			// A criterion's name may quote its sentence.
			if step.Source.Clause != clause && step.Source.Clause != "" {
				c.Name = strings.ReplaceAll(c.Name, clause, step.Source.Clause)
			}
		}
	}
	c.Name, c.File, c.Scenario, c.Skip = s.text(c.Name), valid(c.File), s.text(c.Scenario), s.text(c.Skip)
	c.Tags, c.Covers, c.Locks = mapped(c.Tags, s.text), mapped(c.Covers, s.text), mapped(c.Locks, s.text)
}

func (s *scrubber) unplanned(step Step) Step {
	l := &literals{scrubber: s}
	step.Args = l.args(step.Type, plain(step.Args))
	s.source(&step, append(l.hidden, s.typed[sourceLine{step.Source.File, step.Source.Line}]...))
	return step
}

// source masks a step's line, and keeps its underline beneath the same words.
func (s *scrubber) source(step *Step, typed []string) {
	source := &step.Source
	step.Covers, source.File = mapped(step.Covers, s.text), valid(source.File)
	mask := func(text string) string { return s.text(replaceAll(text, typed)) }
	line := source.Text
	if len(line) > sourceBytes {
		source.Text, source.Clause = "", ""
		return
	}
	source.Clause = mask(source.Clause)
	// With an escape in the line, a sensitive value may be there in a spelling that would not be found.
	if len(typed) > 0 && (strings.Contains(line, `\`) || strings.Contains(line, "''")) {
		source.Text = ""
		return
	}
	if source.Text = mask(line); source.Text == line {
		return
	}
	characters := []rune(line)
	start := min(max(source.Column-1, 0), len(characters))
	end := min(start+max(source.Length, 0), len(characters))
	before, span, after := mask(string(characters[:start])), mask(string(characters[start:end])), mask(string(characters[end:]))
	if before+span+after != source.Text {
		before, span = "", source.Text
	}
	step.Underline = Span{Column: utf8.RuneCountInString(before) + 1, Length: utf8.RuneCountInString(span)}
}

// replaceAll masks each of values in text, the longest first.
func replaceAll(text string, values []string) string {
	for _, value := range slices.SortedFunc(slices.Values(values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		text = strings.ReplaceAll(text, value, guard.Mask)
	}
	return text
}

func (l *literals) settings(settings Settings) Settings {
	settings.Environment = l.text(settings.Environment)
	settings.WebURL, settings.APIURL = l.url(settings.WebURL), l.url(settings.APIURL)
	settings.AllowedOrigins = mapped(settings.AllowedOrigins, l.url)
	settings.Headers, settings.Vars = l.named(settings.Headers), l.named(settings.Vars)
	previous := ""
	settings.RerunFlags = mapped(settings.RerunFlags, func(word string) string {
		flag, prefix, value := previous, "", word
		if name, rest, ok := strings.Cut(word, "="); ok && strings.HasPrefix(word, "--") {
			flag, prefix, value = name, name+"=", rest
		}
		previous = word
		return prefix + l.flag(flag, value)
	})
	return settings
}

func (l *literals) flag(flag, value string) string {
	separator, pair := map[string]string{"--header": ":", "-H": ":", "--var": "="}[flag]
	name, rest, ok := strings.Cut(value, separator)
	switch {
	case pair && ok:
		return l.text(name) + separator + l.scalar(rest, l.sensitive(strings.TrimSpace(name)))
	case strings.Contains(value, "://"):
		return l.url(value)
	default:
		return l.text(value)
	}
}

// named masks a table of names and values, such as a data row.
func (l *literals) named(table map[string]string) map[string]string {
	if len(table) == 0 {
		return nil
	}
	masked := make(map[string]string, len(table))
	for name, value := range table {
		masked[l.text(name)] = l.scalar(value, l.sensitive(name))
	}
	return masked
}
