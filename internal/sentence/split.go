package sentence

import "slices"

// splitter cuts a sentence into clauses. A clause ends at punctuation or a joining
// word only if the grammar agrees: "and" may be in a list, and a comma in a request.
type splitter struct {
	matcher
	readings map[int]*match // by first token; nil where nothing is understood
	steps    []step
	previous int // where the steps of the latest clause begin
}

const kindBreak = kindComma | kindStop

func (m *matcher) isBreak(at int) bool {
	return at == len(m.tokens) || m.tokens[at].kind&kindBreak != 0
}

func (s *splitter) isJoiner(at int) bool {
	return at < len(s.tokens) && s.tokens[at].marks&joiner != 0 && !s.tokens[at].inside
}

func (s *splitter) skipBreaks(at int) int {
	for at < len(s.tokens) && s.isBreak(at) {
		at++
	}
	return at
}

// skipGlue passes everything that only links clauses.
func (s *splitter) skipGlue(at int) int {
	for at < len(s.tokens) && (s.isBreak(at) || s.tokens[at].marks&joiner != 0) {
		at++
	}
	return at
}

// reading returns the clause that starts at a token, or nil.
func (s *splitter) reading(at int) *match {
	best, known := s.readings[at]
	if known || at == len(s.tokens) {
		return best
	}
	matches, bestRank := s.matchesAt(at), 0
	for i := range matches {
		if rank := s.rank(&matches[i]); rank > bestRank {
			best, bestRank = &matches[i], rank
		}
		if bestRank == endsCleanly {
			break
		}
	}
	s.readings[at] = best
	return best
}

// How a clause can end, from worst to best.
const (
	endsMidway = iota
	endsBeforeUnknown
	endsWithoutJoiner
	endsCleanly
)

func (s *splitter) rank(m *match) int {
	if !s.isBreak(m.end) && !s.isJoiner(m.end) {
		// An action may run straight into the next clause: "GET /x returns 404".
		if isAssertion(m.steps[0].Type) {
			return endsMidway
		}
		if next := s.reading(m.end); next != nil && next.steps[0].inherits == "" &&
			(isAssertion(next.steps[0].Type) || !m.bare) && s.tokens[m.end].kind != kindQuoted {
			return endsWithoutJoiner
		}
		return endsMidway
	}
	rest := s.skipGlue(m.end)
	if rest == len(s.tokens) || s.reading(s.skipBreaks(m.end)) != nil {
		return endsCleanly
	}
	if s.isBreak(m.end) {
		return endsBeforeUnknown
	}
	// What follows the joiner may belong to this clause: click Save and close, click "A" and "B" together.
	if t := &s.tokens[rest]; t.kind == kindQuoted || m.bare && t.kind == kindWord && t.marks&reserved == 0 {
		return endsMidway
	}
	return endsBeforeUnknown
}

func (s *splitter) split() {
	for at := s.skipBreaks(0); at < len(s.tokens); at = s.skipBreaks(at) {
		m := s.reading(at)
		if m == nil {
			at = s.giveUp(at)
			continue
		}
		if m.steps[0].inherits == "" { // otherwise it goes on with the clause before
			s.previous = len(s.steps)
		}
		for _, found := range m.steps {
			found.Start, found.End = s.tokens[m.start].start, s.tokens[m.end-1].end
			s.steps = append(s.steps, found)
		}
		at = m.end
	}
}

// giveUp makes a manual check of the clause at a token and of what depends on it, and returns where to go on.
func (s *splitter) giveUp(at int) int {
	from := s.skipGlue(at)
	end := s.unknownEnd(from)
	clause := s.tokens[from:end]
	if len(clause) == 0 {
		return end
	}
	qualifies := s.continuesPrevious(at, clause)
	if anyMarked(clause, condition) || clause[0].marks&opener != 0 {
		// With nothing after it to govern, it can only be about what came before.
		qualifies = qualifies || s.skipBreaks(end) == len(s.tokens) && !hasConsequence(clause)
		for end = len(s.tokens); s.isBreak(end - 1); {
			end--
		}
	}
	start := s.tokens[from].start
	if n := len(s.steps); n > 0 && (qualifies || s.steps[n-1].Type == manualCheck && at > 0 && s.tokens[at-1].kind == kindComma) {
		start, s.steps = s.steps[s.previous].Start, s.steps[:s.previous]
	}
	s.previous = len(s.steps)
	s.steps = append(s.steps, manual(s.text, start, s.tokens[end-1].end))
	return end
}

// continuesPrevious reports a clause that is not understood and may change the meaning of the one before it.
func (s *splitter) continuesPrevious(at int, clause []token) bool {
	if len(s.steps) == 0 {
		return false
	}
	switch previous := s.steps[len(s.steps)-1]; {
	case clause[0].marks&qualifier != 0 || clause[0].kind == kindAside:
		return true
	case previous.Type == "API_REQUEST": // it must not be sent without its body or a header
		return clause[0].marks&detail != 0 || anyOfKind(clause, kindObject|kindOpen)
	case previous.negated: // should not see "A" and the "B" button
		return !s.isBreak(at-1) || s.tokens[at-1].kind == kindComma && anyOfKind(clause[:min(2, len(clause))], kindQuoted)
	}
	return false
}

// hasConsequence reports a condition that says in the same breath what to do.
func hasConsequence(clause []token) bool {
	return anyMarked(clause[1:], consequence) && anyOfKind(clause, kindQuoted)
}

func anyOfKind(tokens []token, kinds tokenKind) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind&kinds != 0 })
}

// unknownEnd finds where a clause that is not understood ends: at punctuation, or at a joiner after which
// the sentence makes sense again, unless a word has come by that may reach past the joiner.
func (s *splitter) unknownEnd(from int) int {
	reaches := false
	at := from
	for ; !s.isBreak(at); at++ {
		if !reaches && s.isJoiner(at) {
			// In `the banner and "A" are shown`, "A" does not start a clause.
			if m := s.reading(at); m != nil && m.steps[0].inherits == "" && s.tokens[m.start].kind != kindQuoted {
				break
			}
		}
		reaches = reaches || s.tokens[at].marks&(negation|qualifier|condition) != 0
	}
	return at
}
