package requirement

import "slices"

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
		}
		grouped = append(grouped, b)
		at += 1 + len(steps)
	}
	return grouped
}

// countSteps says how many of the following blocks belong to the scenario that first starts, if it starts one.
func countSteps(first block, following []block) int {
	if first.kind == heading || !startsScenario(first.ownText()) {
		return 0
	}
	titled := scenarioTitle().MatchString(first.ownText()) && len(first.children) == 0
	concluded := !titled && anyThen().MatchString(first.fullText())
	for i, b := range following {
		text := b.ownText()
		belongs := andStep().MatchString(text) || continuesScenario(text) && (titled || !concluded) || givenStep().MatchString(text) && titled && !concluded
		if !belongs || b.kind == heading || b.kind != following[0].kind {
			return i
		}
		concluded = concluded || anyThen().MatchString(text)
	}
	return len(following)
}
