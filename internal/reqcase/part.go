package reqcase

import (
	"slices"
	"strings"
	"unicode"

	"sentinel/internal/requirement"
	"sentinel/internal/sentence"
	"sentinel/internal/testcase"
)

// reading is a part with the clauses that it compiles to.
type reading struct {
	requirement.Part
	compiled string // the text that the clauses' offsets count in: the part's own, perhaps after a label
	clauses  []sentence.Clause
	refused  Cause // why the whole part is left to a person, if it is
}

// words is the part's own text for some of its clauses.
func (r reading) words(clauses []sentence.Clause) string {
	if len(clauses) == len(r.clauses) && !isManual(clauses[0]) {
		return r.Text
	}
	start, end := len(r.compiled), 0
	for _, clause := range clauses {
		start, end = min(start, clause.Start), max(end, clause.End)
	}
	from := len(r.compiled) - len(r.Text)
	if isManual(clauses[0]) {
		return r.compiled[max(from, start):end]
	}
	// An understood clause starts after words such as "expect", which a reader needs.
	for _, clause := range r.clauses {
		if clause.End <= start {
			from = max(from, clause.End)
		}
	}
	return strings.TrimLeft(r.compiled[from:end], " \t\n,;.，；。、")
}

// readParts compiles each part by itself, unless it means something else beside the one before.
func readParts(parts []requirement.Part) []reading {
	var readings []reading
	for _, part := range parts {
		if part.Text = strings.TrimSpace(part.Text); part.Text == "" {
			continue
		}
		next := read(part)
		if last := len(readings) - 1; last >= 0 && leansOn(next, readings[last]) {
			if readings[last].Role == part.Role {
				part.Text = readings[last].Text + "; " + part.Text
				readings[last] = read(part)
				continue
			}
			if !isManual(next.clauses[0]) {
				next.refused = NotUnderstood
			}
		}
		readings = append(readings, next)
	}
	return readings
}

// leansOn reports an answer to the dialog that the step before has raised, the page that it leads to, or what may be its request's body.
func leansOn(next, before reading) bool {
	if next.refused != "" || before.refused != "" {
		return false
	}
	first, last := next.clauses[0], before.clauses[len(before.clauses)-1].Type
	if first.Type == "UI_GOTO" && next.Role == before.Role && (last == "UI_CLICK" || last == "UI_PRESS") {
		return asserts(sentence.Compile(asExpected(next.Text)).Clauses[0]) // "I am on /home", but not "Open /home"
	}
	answers := first.Type == "UI_DIALOG" && !slices.ContainsFunc(next.clauses, func(c sentence.Clause) bool { return c.Start < first.Start })
	return answers || isManual(first) && last == "API_REQUEST"
}

func read(part requirement.Part) reading {
	r := reading{Part: part, compiled: part.Text, clauses: sentence.Compile(part.Text).Clauses}
	if len(r.clauses) == 0 {
		r.refused = NotUnderstood
	}
	if part.Role != requirement.Expectation || count(r.clauses, asserts) == len(r.clauses) {
		return r
	}
	labelled := reading{Part: part, compiled: asExpected(part.Text)}
	labelled.clauses = sentence.Compile(labelled.compiled).Clauses
	if len(labelled.clauses) > 0 && asserts(labelled.clauses[0]) {
		r = labelled
	}
	// Doing what was meant to be observed would make it true.
	if count(r.clauses, asserts)+count(r.clauses, isManual) < len(r.clauses) {
		r.refused = ActionExpected
	}
	return r
}

// asExpected puts the label before a text by which the grammar knows an expected result.
func asExpected(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return "预期：" + text
	}
	return "Expected: " + text
}

func asserts(clause sentence.Clause) bool { return testcase.Step{Type: clause.Type}.Asserts() }

func count(clauses []sentence.Clause, is func(sentence.Clause) bool) (n int) {
	for _, clause := range clauses {
		if is(clause) {
			n++
		}
	}
	return n
}
