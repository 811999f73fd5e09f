package requirement

import (
	"slices"
	"strings"
)

var (
	scenarioTitle = lazyRegexp(`^(?:Scenario(?: Outline)?|场景)\s*\d*\s*[:：]`)
	givenStep     = lazyRegexp(`^(?:Given|GIVEN)\s|^(?:假如|假设|假定)`)
	whenStep      = lazyRegexp(`^(?:When|WHEN)\s|^当[\s我用]`)
	thenStep      = lazyRegexp(`^(?:Then|THEN)\s|^那么`)
	andStep       = lazyRegexp(`^(?:And|AND|But|BUT)\s|^(?:而且|并且|但是)`)
	anyThen       = lazyRegexp(`(?i)\bthen\b|那么|则`)
)

func startsScenario(text string) bool {
	return scenarioTitle().MatchString(text) || givenStep().MatchString(text)
}

func continuesScenario(text string) bool {
	return whenStep().MatchString(text) || thenStep().MatchString(text) || andStep().MatchString(text)
}

// groupScenarios makes one item of a Gherkin scenario that is written a step to a line: no step means anything alone.
func groupScenarios(blocks []block) []block {
	var grouped []block
	for at := 0; at < len(blocks); {
		b := blocks[at]
		steps := blocks[at+1 : at+1+countSteps(b, blocks[at+1:])]
		if len(steps) > 0 {
			b.kind, b.children = item, slices.Concat(b.children, steps)
			if at > 0 && blocks[at-1].kind == heading && scenarioTitle().MatchString(blocks[at-1].ownText()) {
				b.known.text = titleOfScenario(blocks[at-1])
			}
		}
		if len(b.children) > 0 && scenarioTitle().MatchString(b.ownText()) {
			b.known.text = titleOfScenario(b)
		}
		grouped = append(grouped, b)
		at += 1 + len(steps)
	}
	return grouped
}

// countSteps says how many of the following blocks belong to the scenario that first starts, if it starts one.
func countSteps(first block, following []block) int {
	if first.kind != item && first.kind != prose {
		return 0
	}
	answered := len(following) > 0 && whenStep().MatchString(first.ownText()) && !anyThen().MatchString(first.fullText()) &&
		(thenStep().MatchString(following[0].ownText()) || andStep().MatchString(following[0].ownText()))
	if !answered && !startsScenario(first.ownText()) {
		return 0
	}
	titled := scenarioTitle().MatchString(first.ownText()) && len(first.children) == 0
	concluded := !titled && anyThen().MatchString(first.fullText())
	for i, b := range following {
		text := b.ownText()
		belongs := andStep().MatchString(text) || continuesScenario(text) && (titled || !concluded) || givenStep().MatchString(text) && titled && !concluded
		if !belongs || b.kind != item && b.kind != prose || b.kind != following[0].kind {
			return i
		}
		concluded = concluded || anyThen().MatchString(text)
	}
	return len(following)
}

func titleOfScenario(b block) string {
	return strings.TrimSpace(scenarioTitle().ReplaceAllString(b.ownText(), ""))
}

var stepWord = lazyRegexp(`(?:^|[,;.，；。]\s*)(?i:(given\s|假如|假设|假定|给定)|(when\s|当)|(then\s|那么))|\s(?:(When|WHEN)|(Then|THEN))\s|` +
	`[;；]\s*(?:And\s|AND\s|But\s|BUT\s|而且|并且|但是)`)

// scenarioParts reads Given, When and Then in that order. It gives nil for anything else, such as a rule that says SHALL.
func scenarioParts(text string) []Part {
	if scenarioTitle().MatchString(text) {
		text = text[strings.IndexAny(text, ";；")+1:]
		text = strings.TrimLeft(strings.ToValidUTF8(text, ""), " ")
	}
	if !givenStep().MatchString(text) && !whenStep().MatchString(text) && !strings.HasPrefix(text, "给定") || strings.Contains(text, "SHALL") {
		return nil
	}
	var parts []Part
	words := stepWord().FindAllStringSubmatchIndex(withoutLiterals(text), -1)
	role := Precondition
	for i, word := range words {
		next := role
		switch {
		case word[2] >= 0:
			next = Precondition
		case word[4] >= 0 || word[8] >= 0:
			next = Action
		case word[6] >= 0 || word[10] >= 0:
			next = Expectation
		}
		joins := slices.Max(word[2:]) < 0
		if i == 0 && word[0] > 0 || i > 0 && next <= role && !joins {
			return nil
		}
		end := len(text)
		if role = next; i+1 < len(words) {
			end = words[i+1][0]
		}
		parts = append(parts, Part{role, strings.TrimSpace(text[word[1]:end])})
	}
	if role != Expectation {
		return nil
	}
	return parts
}
