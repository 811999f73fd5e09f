package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest finds the name that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, names []string) string {
	fold := strings.NewReplacer("_", "", "-", "", " ", "")
	word = strings.ToLower(fold.Replace(word))
	length := utf8.RuneCountInString(word)
	if length == 0 || length > 100 {
		return ""
	}
	// Costs count half slips, so that a name which merely holds the word ranks between one slip and two.
	best, bestCost := "", 2*(length/4+1)+1
	for _, name := range names {
		folded := strings.ToLower(fold.Replace(name))
		slips := levenshtein.ComputeDistance(word, folded)
		cost := 2 * slips
		switch {
		case slips >= max(length, utf8.RuneCountInString(folded)):
			continue
		case slips == 2 && isSwap(word, folded):
			cost = 2
		case min(len(word), len(folded)) >= 4 && (strings.Contains(folded, word) || strings.Contains(word, folded)):
			cost = min(cost, 3)
		}
		if cost < bestCost {
			best, bestCost = name, cost
		}
	}
	return best
}

// isSwap reports whether two neighbouring letters changed places.
func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
