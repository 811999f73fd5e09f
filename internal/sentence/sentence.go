// Package sentence compiles plain Chinese and English sentences into steps.
// What it does not understand whole becomes a MANUAL_CHECK.
package sentence

import (
	"slices"
	"strings"
	"unicode"

	"sentinel/internal/tree"
)

// Clause is one step of a sentence.
type Clause struct {
	Type       string     // the step's name, such as UI_CLICK
	Args       *tree.Node // always a map, in the long form of the case format
	Start, End int        // byte offsets in the sentence; the steps of one list share theirs
}

// Sentence is what a line of text compiles to.
type Sentence struct {
	Priority string // P0 to P3, or empty
	Clauses  []Clause
}

// Compile never fails. Text with no words gives no clauses.
// Clauses are in the order of the text, but for a UI_DIALOG, which goes before the action that it answers.
func Compile(text string) Sentence {
	priority, tokens := takePriority(tokenize(text))
	if !slices.ContainsFunc(tokens, saysSomething) {
		return Sentence{Priority: priority}
	}
	loadGrammar().markPhrases(tokens)
	s := splitter{matcher: matcher{text: text, tokens: tokens}, readings: map[int]*match{}}
	s.split()
	if len(s.steps) == 0 { // only words such as "and then"
		s.steps = []step{manual(text, tokens[0].start, tokens[len(tokens)-1].end)}
	}
	return Sentence{priority, resolve(text, s.steps)}
}

func saysSomething(t token) bool {
	return t.kind&kindBreak == 0 && strings.ContainsFunc(t.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// takePriority removes a priority from either end. At the end it must follow
// a finished clause, because in 选择【P1】 it is the value.
func takePriority(tokens []token) (string, []token) {
	first := 0
	for first < len(tokens) && tokens[first].kind == kindStop {
		first++
	}
	if first == len(tokens) {
		return "", nil
	}
	if priority := priorityOf(tokens[first]); priority != "" {
		rest := tokens[first+1:]
		if len(rest) > 0 && rest[0].word == ":" {
			rest = rest[1:]
		}
		return priority, rest
	}
	last := len(tokens) - 1
	if priority := priorityOf(tokens[last]); priority != "" && tokens[last].kind != kindWord &&
		(tokens[last].kind == kindAside || tokens[last-1].kind&(kindQuoted|kindStop|kindURL) != 0) {
		return priority, tokens[:last]
	}
	return "", tokens
}

func priorityOf(t token) string {
	if len(t.text) > len("（P0）") {
		return ""
	}
	if t.kind == kindQuoted && !strings.ContainsRune("[［【", t.opener) {
		return ""
	}
	text := strings.Trim(fold(t.text), "()")
	if len(text) == 2 && text[0] == 'p' && text[1] >= '0' && text[1] <= '3' {
		return strings.ToUpper(text)
	}
	return ""
}

// PriorityOf is Compile(text).Priority without the work of compiling.
func PriorityOf(text string) string {
	priority, _ := takePriority(tokenize(text))
	return priority
}
