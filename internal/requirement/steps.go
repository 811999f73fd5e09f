package requirement

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// point is one item of a list that was typed into a cell. Its number is 0 if it has none.
type point struct {
	number int
	text   string
}

var (
	pointNumber = lazyRegexp(`(?i)^(?:(?:step|步骤|预期|结果)\s*(\d{1,3})\s*[:：.、]?|[(（\[【](\d{1,3})[)）\]】]|(\d{1,3})\s*[、)）．]|(\d{1,3})\.(\D|$)|([①-⑳]))\s*`)
	bullet      = lazyRegexp(`^(?:[-*+]\s|[•·●▪◦])\s*(?:\[[ xX]\]\s*)?`)
	systemActs  = lazyRegexp(`(?i)^(?:(?:the )?(?:system|app|application)\s|系统[^管]|提示)`)
)

func cutNumber(line string) point {
	found := pointNumber().FindStringSubmatchIndex(line)
	if found == nil {
		return point{text: line}
	}
	if found[12] >= 0 {
		circled, _ := utf8.DecodeRuneInString(line)
		return point{int(circled-'①') + 1, line[found[1]:]}
	}
	end := found[1]
	if found[10] >= 0 { // the pattern had to look past the full stop
		end = found[10]
	}
	digits := strings.TrimFunc(line[:end], func(r rune) bool { return !unicode.IsDigit(r) })
	number, _ := strconv.Atoi(digits)
	return point{number, strings.TrimSpace(line[end:])}
}

// pointsOf splits a cell into its items. In a numbered list, a line with no number goes on from the one above.
func pointsOf(text string) []point {
	var points []point
	var wrapped [][]string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		marker := bullet().FindString(line)
		switch p := cutNumber(line[len(marker):]); {
		case line == "":
		case p.number == 0 && len(points) > 0 && points[len(points)-1].number > 0:
			wrapped[len(points)-1] = append(wrapped[len(points)-1], p.text)
		default:
			for _, p := range splitRunOn(p) {
				points, wrapped = append(points, p), append(wrapped, []string{p.text})
			}
		}
	}
	for i := range points {
		points[i].text = strings.TrimRight(strings.Join(wrapped[i], "\n"), ";； ")
	}
	return points
}

func isList(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); bullet().MatchString(line) || cutNumber(line).number > 0 {
			return true
		}
	}
	return false
}

// splitRunOn parts "1. a 2. b", which was typed on one line, wherever the next number follows a pause outside quotation marks.
func splitRunOn(p point) []point {
	if p.number == 0 || !strings.Contains(p.text, strconv.Itoa(p.number+1)) && !strings.ContainsRune(p.text, '①'+rune(p.number)) {
		return []point{p}
	}
	var points []point
	text, start, paused := p.text, 0, false
	for at, r := range withoutLiterals(text) {
		if paused && at > start && !unicode.IsLetter(r) {
			if next := cutNumber(text[at:]); next.number == p.number+1 && next.text != "" {
				points = append(points, point{p.number, strings.TrimRight(text[start:at], " ,，")})
				p.number, start = next.number, len(text)-len(next.text)
			}
		}
		paused = strings.ContainsRune(" ;；。,，_", r)
	}
	return append(points, point{p.number, text[start:]})
}

func appendParts(parts []Part, role Role, points ...point) []Part {
	for _, p := range points {
		if !isBlank(p.text) {
			parts = append(parts, Part{role, p.text})
		}
	}
	return parts
}

// appendPaired puts each result after the step with its number. Results that only count from 1,
// and are fewer or more than the steps, follow them all.
func appendPaired(parts []Part, steps, results []point) []Part {
	byStep, paired := map[int]point{}, len(results) > 0
	for i, result := range results {
		byStep[result.number] = result
		paired = paired && result.number > 0 && result.number <= len(steps) && steps[result.number-1].number == result.number &&
			(i == 0 || result.number > results[i-1].number)
	}
	paired = paired && (len(results) == len(steps) || results[len(results)-1].number > len(results))
	for i, step := range steps {
		role := Action
		if systemActs().MatchString(step.text) { // a use case lists what the system does among its steps
			role = Expectation
		}
		parts = appendParts(parts, role, step)
		if paired {
			parts = appendParts(parts, Expectation, byStep[i+1])
		}
	}
	if paired {
		return parts
	}
	return appendParts(parts, Expectation, results...)
}

// partsOf lays out the fields of one flow: what must hold first, and then each run of steps with its results.
func partsOf(fields []field) []Part {
	var before, parts []Part
	var steps, results []point
	var data []field
	for _, f := range fields {
		switch f.meaning {
		case preconditionField:
			before = appendParts(before, Precondition, pointsOf(f.text)...)
		case dataField:
			data = append(data, f)
		case triggerField, stepField:
			if len(results) > 0 && len(steps) > 0 {
				parts, steps, results = appendPaired(parts, steps, results), nil, nil
			}
			steps = append(steps, pointsOf(f.text)...)
		case expectedField, outputField:
			results = append(results, pointsOf(f.text)...)
		}
	}
	parts = appendPaired(parts, steps, results)
	for _, f := range data {
		if !spelledOut(f.text, parts) {
			before = append(before, Part{Precondition, f.labelled(f.text)})
		}
	}
	return append(before, parts...)
}

// spelledOut reports test data whose every value is also quoted in a step, so that it adds nothing.
func spelledOut(data string, parts []Part) bool {
	const most = 50 // parts and values; longer cases just keep their data
	values := strings.FieldsFunc(data, func(r rune) bool { return strings.ContainsRune("\n,，;；", r) })
	if len(parts) > most || len(values) > most {
		return false
	}
	for _, value := range values {
		value = strings.Trim(value[strings.LastIndexAny(strings.ReplaceAll(value, "：", "  :"), ":=")+1:], ` "“”`)
		quotes := func(p Part) bool {
			return strings.Contains(p.Text, `"`+value+`"`) || strings.Contains(p.Text, "“"+value+"”")
		}
		if !slices.ContainsFunc(parts, quotes) {
			return false
		}
	}
	return true
}

// joinClauses makes one line of several, with the punctuation of their language.
func joinClauses(clauses []string) string {
	var text strings.Builder
	for _, clause := range clauses {
		writeJoint(&text, "; ", "；")
		text.WriteString(clause)
	}
	return text.String()
}
