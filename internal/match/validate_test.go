package match

import (
	"strconv"
	"testing"
)

func TestOnlyTheLatestPatternsAreKept(t *testing.T) {
	for n := range 2 * patternsKept {
		text := "order-" + strconv.Itoa(n)
		if expression, err := compiled("^" + text + "$"); err != nil || !expression.MatchString(text) {
			t.Fatalf("%s: got %v, %v", text, expression, err)
		}
	}
	if kept := patterns.Len(); kept != patternsKept {
		t.Errorf("%d are kept", kept)
	}
}
