package engine

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

// aroundMatch is how many characters an excerpt keeps on each side of what it is about.
const aroundMatch = 40

// pointInText adds to a mismatch the part of a long text that matters: around what was unwanted, or nearest to what was wanted.
// The text must be masked already, since cutting it could split a secret.
func pointInText(problem *failure.Failure, text string, matchers match.Matchers) {
	unwanted, _ := matchers["not_contains"].(string)
	wanted, _ := matchers["contains"].(string)
	folded := match.Fold(text)
	if at := match.Find(folded, match.Fold(unwanted)); at >= 0 {
		problem.With("found in", "出现在", lang.Plain(match.Show(excerpt(folded, at, at+len(match.Fold(unwanted))))))
	} else if line := nearestLine(text, match.Fold(wanted)); line != "" {
		problem.With("nearest", "最接近的是", lang.Plain(match.Show(line)))
	}
}

func excerpt(text string, from, to int) string {
	before, after := []rune(text[:from]), []rune(text[to:])
	if len(before) > aroundMatch {
		before = append([]rune("…"), before[len(before)-aroundMatch:]...)
	}
	if len(after) > aroundMatch {
		after = append(after[:aroundMatch], '…')
	}
	return string(before) + text[from:to] + string(after)
}

// nearestLine returns the line that is likeliest to be a misspelling or another value of what was wanted, if any is near.
func nearestLine(text, wanted string) (nearest string) {
	if wanted == "" {
		return ""
	}
	wanted = strings.ToLower(wanted)
	length := len([]rune(wanted))
	best := length/2 + 1
	for line := range strings.Lines(text) {
		line = match.Fold(line)
		lower := strings.ToLower(line)
		if at := strings.Index(lower, wanted); at >= 0 && len(lower) == len(line) {
			return excerpt(line, at, at+len(wanted))
		}
		if len([]rune(line)) >= length+best {
			continue
		}
		if distance := levenshtein.ComputeDistance(lower, wanted); distance < best {
			nearest, best = line, distance
		}
	}
	return nearest
}

// listMatches adds the texts of a target's matches to a failure, since a match may be only partial.
func (in *Instance) listMatches(problem *failure.Failure, shown []string) {
	const most = 8
	var quoted []string
	for _, text := range shown[:min(len(shown), most)] {
		if text != "" {
			quoted = append(quoted, match.Show(match.Fold(in.engine.host.Masker.Text(text))))
		}
	}
	if len(quoted) > 0 {
		problem.With("matched", "匹配到", lang.Plain(strings.Join(slices.Compact(quoted), ", ")))
	}
}
