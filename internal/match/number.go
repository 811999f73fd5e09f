package match

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// decimal is sign × 0.digits × 10^exponent. It is never multiplied out, so that 1e999999999 costs no more than 1.
type decimal struct {
	sign     int
	digits   string // no zero at either end
	exponent int64
}

// Compare orders two numbers exactly, as cmp.Compare would. It reports false if either is not a number.
func Compare(a, b json.Number) (order int, ok bool) {
	x, okX := parseDecimal(string(a))
	y, okY := parseDecimal(string(b))
	if !okX || !okY {
		return 0, false
	}
	if x.sign != y.sign {
		return cmp.Compare(x.sign, y.sign), true
	}
	return x.sign * cmp.Or(cmp.Compare(x.exponent, y.exponent), strings.Compare(x.digits, y.digits)), true
}

func parseDecimal(text string) (decimal, bool) {
	d := decimal{sign: 1}
	text, negative := strings.CutPrefix(text, "-")
	if negative {
		d.sign = -1
	}
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		// 62 bits leave room to add the number's length.
		exponent, err := strconv.ParseInt(text[i+1:], 10, 62)
		if err != nil {
			return decimal{}, false
		}
		text, d.exponent = text[:i], exponent
	}
	whole, fraction, dotted := strings.Cut(text, ".")
	if !allDigits(whole) || dotted && !allDigits(fraction) {
		return decimal{}, false
	}
	significant := strings.TrimLeft(whole+fraction, "0")
	if significant == "" {
		return decimal{}, true
	}
	d.exponent += int64(len(significant) - len(fraction))
	d.digits = strings.TrimRight(significant, "0")
	return d, true
}

func allDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

// asNumber reads a number, or a number spelled as text, which is what a data cell is.
func asNumber(value any) (json.Number, bool) {
	text := strings.TrimSpace(AsText(value))
	_, ok := parseDecimal(text)
	return json.Number(text), ok
}

var (
	amount = sync.OnceValue(func() *regexp.Regexp {
		const sign, currency = `([-−+]?)`, `(?:(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CNY|RMB|JPY|HKD) ?)?`
		const number, unit = `([1-9]\d{0,2}(?:,\d{3})+|\d+)(\.\d+)?`, ` ?([\pL\p{Sc}%‰°℃][\pL/²³]*)?`
		return regexp.MustCompile(`^` + sign + currency + sign + number + unit + `$`)
	})
	// A word such as 万 or k changes the number before it, so it is no unit.
	multiplier = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[kKMBwW]|bn|千元?|[百千]?[万萬亿億].*|(?i:hundred|thousand|[mb]illion|trillion)s?)$`)
	})
)

// readAmount reads text that is plainly one number, such as "¥1,299.00" or "3 items".
func readAmount(text string) (json.Number, bool) {
	text = Fold(text)
	if number, ok := asNumber(text); ok {
		return number, true
	}
	parts := amount().FindStringSubmatch(text)
	if parts == nil || parts[1] != "" && parts[2] != "" || multiplier().MatchString(parts[5]) {
		return "", false
	}
	number := strings.ReplaceAll(parts[3], ",", "") + parts[4]
	if sign := parts[1] + parts[2]; sign != "" && sign != "+" {
		number = "-" + number
	}
	return json.Number(number), true
}
