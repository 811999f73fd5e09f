package document

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

const listDepth = 9

// wordList is one list as paragraphs refer to it. Lists made from one definition count on from each other.
type wordList struct {
	levels   [listDepth]*element
	restarts [listDepth]*element // where this list begins a level afresh, until it has done so
	counts   *[listDepth]listCount
}

type listCount struct {
	value int
	begun bool
}

// wordNumbering renders the numbers that Word adds to paragraphs.
type wordNumbering map[string]*wordList

func newWordNumbering(root *element) wordNumbering {
	definitions, byStyle, counts := map[string]*element{}, map[string]*element{}, map[*element]*[listDepth]listCount{}
	for definition := range root.all("abstractNum") {
		definitions[definition.attribute("abstractNumId")] = definition
		byStyle[definition.child("styleLink").value()] = definition
	}
	lists := wordNumbering{}
	for use := range root.all("num") {
		definition := definitions[use.child("abstractNumId").value()]
		if link := definition.child("numStyleLink").value(); link != "" {
			definition = byStyle[link]
		}
		if counts[definition] == nil {
			counts[definition] = new([listDepth]listCount)
		}
		list := &wordList{counts: counts[definition]}
		for level := range definition.all("lvl") {
			list.levels[depthOf(level.attribute("ilvl"))] = level
		}
		for override := range use.all("lvlOverride") {
			depth := depthOf(override.attribute("ilvl"))
			list.restarts[depth] = override.child("startOverride")
			if level := override.child("lvl"); level != nil {
				list.levels[depth] = level
			}
		}
		lists[use.attribute("numId")] = list
	}
	return lists
}

func depthOf(text string) int { return min(max(numberOr(text, 0), 0), listDepth-1) }

// listMark is what stands before a paragraph of a list.
type listMark struct {
	list   *wordList // nil outside a list
	depth  int
	label  string // empty for a bullet
	naming bool   // the label has letters of its own, as FR-1 has
}

// next counts a paragraph.
func (n wordNumbering) next(paragraph formatting, style string) listMark {
	list := n[paragraph.find("pPr", "numPr", "numId").value()]
	if list == nil {
		return listMark{}
	}
	stated := paragraph.find("pPr", "numPr", "ilvl")
	depth := depthOf(stated.value())
	for i, level := range list.levels {
		if stated == nil && style != "" && level.child("pStyle").value() == style {
			depth = i
		}
	}
	list.count(depth)
	mark, pattern := listMark{list: list, depth: depth}, list.levels[depth].child("lvlText").value()
	switch format := list.levels[depth].child("numFmt").value(); {
	case format == "none" && strings.Trim(pattern, "%123456789 ") == "":
		return listMark{}
	case format != "bullet":
		mark.label = list.label(pattern[:min(len(pattern), 255)], depth) // Word allows no more
		mark.naming = strings.ContainsFunc(pattern, unicode.IsLetter)
	}
	return mark
}

func (l *wordList) count(depth int) {
	for i := range l.counts {
		count := &l.counts[i]
		switch {
		case i > depth:
			count.begun = count.begun && depth >= l.levels[i].child("lvlRestart").number(listDepth)
		case l.restarts[i] != nil && (i == depth || !count.begun):
			*count, l.restarts[i] = listCount{l.restarts[i].number(1), true}, nil
		case !count.begun:
			*count = listCount{l.levels[i].child("start").number(0), true}
		case i == depth:
			count.value++
		}
	}
}

func (l *wordList) label(pattern string, depth int) string {
	for i := range depth + 1 {
		format := numberFormat(l.levels[i])
		if l.levels[depth].child("isLgl").isOn() && format != "decimalZero" {
			format = "decimal"
		}
		pattern = strings.ReplaceAll(pattern, "%"+strconv.Itoa(i+1), spellNumber(l.counts[i].value, format))
	}
	return strings.TrimSpace(pattern)
}

// numberFormat is a level's format, or for a custom one its sample, such as "001, 002, 003, ...".
func numberFormat(level *element) string {
	if custom := level.child("AlternateContent", "Choice", "numFmt"); custom != nil {
		return custom.attribute("format")
	} else if format := level.child("numFmt"); format.value() == "custom" {
		return format.attribute("format")
	}
	return level.child("numFmt").value()
}

func spellNumber(n int, format string) string {
	switch sample, _, _ := strings.Cut(format, ","); {
	case format == "none" || format == "bullet":
		return ""
	case format == "decimalZero":
		return fmt.Sprintf("%02d", n)
	case strings.HasPrefix(sample, "0"):
		return fmt.Sprintf("%0*d", min(len(sample), 9), n)
	case n < 1 || n > 999:
	case format == "upperLetter" || format == "lowerLetter" || format == "upperRoman" || format == "lowerRoman":
		spelled := strings.Repeat(string(rune('A'+(n-1)%26)), (n-1)/26+1)
		if strings.HasSuffix(format, "Roman") {
			spelled = romanNumber(n)
		}
		if strings.HasPrefix(format, "lower") {
			return strings.ToLower(spelled)
		}
		return spelled
	case strings.Contains(format, "Counting") || format == "ideographDigital":
		return chineseNumber(n)
	case strings.HasPrefix(format, "decimalEnclosedCircle") && n <= 20:
		return string(rune('①' + n - 1))
	}
	return strconv.Itoa(n)
}

func romanNumber(n int) string {
	units := []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}
	hundreds, tens := strings.NewReplacer("I", "C", "V", "D", "X", "M"), strings.NewReplacer("I", "X", "V", "L", "X", "C")
	return hundreds.Replace(units[n/100]) + tens.Replace(units[n/10%10]) + units[n%10]
}

func chineseNumber(n int) string {
	digits := []string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	text := ""
	if n >= 100 {
		text = digits[n/100] + "百"
	}
	switch tens := n / 10 % 10; {
	case n/10 == 1:
		text = "十"
	case tens > 0:
		text += digits[tens] + "十"
	case n > 100 && n%10 > 0:
		text += "零"
	}
	return text + digits[n%10]
}
