package testcase

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"sentinel/internal/guard"
)

// Problem is one fault in a file. Its Line is 0 if it concerns the file as a whole.
type Problem struct {
	Source
	Message string
}

// Problems is every fault that keeps a run from starting.
type Problems []Problem

// Sorted orders the problems by place and drops repeats, such as those that an alias brings.
func (p Problems) Sorted() Problems {
	slices.SortStableFunc(p, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(p)
}

// Error lays the problems out for a terminal, each with its source line.
func (p Problems) Error() string {
	texts := make([]string, len(p))
	for i, problem := range p {
		texts[i] = problem.String()
	}
	return strings.Join(texts, "\n\n")
}

func (p Problem) String() string {
	place := p.File
	for _, number := range []int{p.Line, p.Column} {
		if number > 0 {
			place += ":" + strconv.Itoa(number)
		}
	}
	head := guard.Inert(place + ": " + p.Message)
	if strings.TrimSpace(p.Text) == "" {
		return head
	}
	const context = 100 // characters shown on each side of the fault's start
	line := []rune(p.Text)
	start := min(max(p.Column-1, 0), len(line))
	from, to := max(start-context, 0), min(start+context, len(line))
	before := ellipsis(from > 0) + guard.Inert(string(line[from:start]))
	marked := guard.Inert(string(line[start:min(start+p.Length, to)]))
	number := strconv.Itoa(p.Line)
	return fmt.Sprintf("%s\n  %s | %s\n  %s | %s%s", head,
		number, before+guard.Inert(string(line[start:to]))+ellipsis(to < len(line)),
		strings.Repeat(" ", len(number)), strings.Repeat(" ", uniseg.StringWidth(before)), strings.Repeat("^", max(uniseg.StringWidth(marked), 1)))
}

func ellipsis(cut bool) string {
	if cut {
		return "…"
	}
	return ""
}
