package sample

import (
	"math"
	"math/big"
	"strconv"

	"sentinel/internal/tree"
)

// bound is a minimum (side 1: values lie above it) or a maximum (side -1).
type bound struct {
	at        *big.Rat // nil if there is none
	exclusive bool
}

func (b bound) admits(number *big.Rat, side int) bool {
	if b.at == nil {
		return true
	}
	order := number.Cmp(b.at) * side
	return order > 0 || order == 0 && !b.exclusive
}

func (b bound) tighter(other bound, side int) bound {
	if other.at != nil && b.admits(other.at, side) {
		return other
	}
	return b
}

// ratOf is a number's exact value; nil for anything else, and for what no server could hold.
func ratOf(n *tree.Node) *big.Rat {
	if n.Kind != tree.Number {
		return nil
	}
	rough, err := strconv.ParseFloat(n.Text, 64)
	if err != nil || len(n.Text) > 400 {
		return nil
	}
	if rough == 0 {
		return new(big.Rat)
	}
	exact, _ := new(big.Rat).SetString(n.Text)
	return exact
}

func numberNode(number *big.Rat) *tree.Node {
	digits, _ := number.FloatPrec()
	return tree.NewNumber(number.FloatString(digits))
}

func whole(n int64) *big.Rat          { return big.NewRat(n, 1) }
func quotient(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }

// moved is from, plus a number of steps.
func moved(from, step *big.Rat, steps int) *big.Rat {
	distance := new(big.Rat).Mul(step, whole(int64(steps)))
	return distance.Add(distance, from)
}

func commonMultiple(a, b *big.Rat) *big.Rat {
	if b == nil || b.Sign() <= 0 {
		return a
	}
	if a == nil {
		return b
	}
	return new(big.Rat).Mul(a, new(big.Rat).SetInt(quotient(a, b).Denom()))
}

// step is the distance between neighbouring values that are worth telling apart.
func (sh *shape) step(kind string) *big.Rat {
	switch {
	case kind == "integer":
		return commonMultiple(whole(1), sh.multiple)
	case sh.multiple != nil:
		return sh.multiple
	}
	return big.NewRat(1, 100)
}

// edge returns the allowed value nearest to a bound, and the nearest one beyond it.
func (sh *shape) edge(kind string, b bound, side int) (inside, outside *big.Rat) {
	step := sh.step(kind)
	inside = b.at
	if kind == "integer" || sh.multiple != nil {
		inside = roundedDown(b.at, step)
	}
	if !b.admits(inside, side) {
		inside = moved(inside, step, side)
	}
	return inside, moved(inside, step, -side)
}

func roundedDown(number, step *big.Rat) *big.Rat {
	steps := quotient(number, step)
	return steps.Mul(steps.SetInt(new(big.Int).Div(steps.Num(), steps.Denom())), step)
}

// numbers lists made-up numbers for a spot, the likeliest first.
func numbers(sh *shape, at spot) (candidates []*tree.Node) {
	step, wanted := sh.step(at.Type), whole(numberFor(at.Name))
	if at.record {
		wanted = whole(math.MaxInt32 - 1000) // no real record's
	}
	if at.Type == "integer" || sh.multiple != nil {
		if wanted = roundedDown(wanted, step); wanted.Sign() == 0 && numberFor(at.Name) != 0 {
			wanted = step
		}
	}
	if !sh.low.admits(wanted, 1) {
		wanted, _ = sh.edge(at.Type, sh.low, 1)
	} else if !sh.high.admits(wanted, -1) {
		wanted, _ = sh.edge(at.Type, sh.high, -1)
	}
	candidates = append(candidates, numberNode(moved(wanted, step, at.nth)))
	if sh.high.at != nil {
		highest, _ := sh.edge(at.Type, sh.high, -1)
		candidates = append(candidates, numberNode(moved(highest, step, -at.nth)))
		if sh.low.at != nil {
			candidates = append(candidates, numberNode(quotient(moved(sh.low.at, sh.high.at, 1), whole(2))))
		}
	}
	return candidates
}
