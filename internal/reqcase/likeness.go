package reqcase

import (
	"cmp"
	"slices"
	"unicode"
)

type candidate struct {
	old, now *entry
	score    float64
	distance int // from where it would be if nothing had moved
}

func pairBest(candidates []candidate) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.distance-b.distance, a.now.index-b.now.index, a.old.index-b.old.index)
	})
	for _, c := range candidates {
		if c.old.partner == nil && c.now.partner == nil {
			pair(c.old, c.now)
		}
	}
}

// A criterion is compared only with the few nearest that share one of its rarest terms, so time grows in step with the document.
const (
	rarestTerms = 4
	nearby      = 3 // on each side
)

// pairAlike pairs reworded criteria whose IDs are made up.
func pairAlike(before, after []*entry) {
	open := func(e *entry) bool { return e.partner == nil && e.madeUp }
	if !slices.ContainsFunc(before, open) || !slices.ContainsFunc(after, open) {
		return
	}
	x := newIndex(before, open)
	var candidates []candidate
	anchor, expected := -1, -1 // among the earlier criteria: the partner last passed, and where this one would be
	for _, now := range after {
		if expected++; now.partner != nil {
			anchor, expected = now.partner.index, now.partner.index
		}
		if !open(now) {
			continue
		}
		terms := x.terms(now.text)
		for _, at := range x.near(terms, expected) {
			own, plain := x.likeness(at, terms)
			if old := before[at]; isAlike(old, now, own, plain, x.anchors[at] == anchor) {
				candidates = append(candidates, candidate{old: old, now: now, score: own + plain, distance: max(at-expected, expected-at)})
			}
		}
	}
	pairBest(candidates)
}

// isAlike asks for less likeness the more the places agree.
func isAlike(old, now *entry, own, plain float64, sameGap bool) bool {
	together := old.parent.partner == now.parent
	switch {
	case !together && (old.parent.partner != nil || now.parent.partner != nil):
		return own >= 0.75
	case sameGap:
		return own >= 0.45 || plain >= 0.9
	case together:
		return own >= 0.5
	}
	return own >= 0.6
}

// index holds the earlier criteria as sets of terms.
type index struct {
	numbers map[string]int
	sets    [][]int       // sorted
	weights [][]float64   // of each open criterion's terms
	holders map[int][]int // by term, the open criteria that have it
	open    []int
	anchors []int // the nearest criterion before each that has a partner
}

func newIndex(before []*entry, open func(*entry) bool) *index {
	x := &index{numbers: map[string]int{}, holders: map[int][]int{}, weights: make([][]float64, len(before))}
	anchor := -1
	for _, old := range before {
		x.sets, x.anchors = append(x.sets, x.terms(old.text)), append(x.anchors, anchor)
		if old.partner != nil {
			anchor = old.index
		} else if open(old) {
			x.open = append(x.open, old.index)
		}
	}
	for _, at := range x.open {
		for _, term := range x.sets[at] {
			// What the neighbours say too, such as how to sign in, does not tell this criterion from a new one.
			has := func(set []int) bool { _, found := slices.BinarySearch(set, term); return found }
			weight := 1.0
			if slices.ContainsFunc(x.sets[max(at-nearby, 0):at], has) || slices.ContainsFunc(x.sets[at+1:min(at+1+nearby, len(before))], has) {
				weight = 0.1
			}
			x.weights[at], x.holders[term] = append(x.weights[at], weight), append(x.holders[term], at)
		}
	}
	return x
}

// terms are a text's words. Chinese has no spaces, so there they are its characters and their pairs.
func (x *index) terms(text string) (set []int) {
	add := func(term string) {
		if _, known := x.numbers[term]; !known {
			x.numbers[term] = len(x.numbers)
		}
		set = append(set, x.numbers[term])
	}
	word, previous := -1, -1 // where the current word and the ideograph before start
	for at, r := range text + " " {
		ideograph := r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r)
		inWord := !ideograph && (unicode.IsLetter(r) || unicode.IsDigit(r))
		if inWord && word < 0 {
			word = at
		} else if !inWord && word >= 0 {
			add(text[word:at])
			word = -1
		}
		if !ideograph {
			previous = -1
			continue
		}
		end := at + len(string(r))
		if add(text[at:end]); previous >= 0 {
			add(text[previous:end])
		}
		previous = at
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (x *index) near(terms []int, expected int) (found []int) {
	var lists [][]int
	for _, term := range terms {
		if holders := x.holders[term]; len(holders) > 0 {
			lists = append(lists, holders)
		}
	}
	slices.SortStableFunc(lists, func(a, b []int) int { return len(a) - len(b) })
	for _, list := range append(lists[:min(rarestTerms, len(lists))], x.open) {
		middle, _ := slices.BinarySearch(list, expected)
		found = append(found, list[max(middle-nearby, 0):min(middle+nearby, len(list))]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// likeness is Dice's coefficient, from 0 to 1: by the weights of the earlier criterion's terms, and with all terms equal.
func (x *index) likeness(at int, terms []int) (own, plain float64) {
	var shared, sharedWeight, weight float64
	for i, term := range x.sets[at] {
		weight += x.weights[at][i]
		if _, has := slices.BinarySearch(terms, term); has {
			shared, sharedWeight = shared+1, sharedWeight+x.weights[at][i]
		}
	}
	if shared == 0 {
		return 0, 0
	}
	return 2 * sharedWeight / (weight + sharedWeight + float64(len(terms)) - shared), 2 * shared / float64(len(x.sets[at])+len(terms))
}
