package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rivo/uniseg"
)

// sectionNumber matches what may begin a heading: 第一章, 一、, （一）, 1.2, FR-1 and 1.
var sectionNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(第[一二三四五六七八九十\d]+[章节部]|[一二三四五六七八九十]+、|[（(][一二三四五六七八九十]+[)）])|` +
		`(\d+(?:\.\d+)+|[A-Z][A-Za-z-]*[-_]?\d+)|\d{1,2}[.、．\s]|[（(]\d+[)）])`)
})

func isSentence(text string) bool {
	return uniseg.StringWidth(text) > 80 || strings.TrimRight(text, "。；;，,！!.") != text
}

// inferHeadings finds the headings that have no style, and ranks them in the order in which their looks first appear.
func inferHeadings(lines []wordLine) {
	type look struct {
		shape string
		size  int
	}
	styled := slices.ContainsFunc(lines, func(line wordLine) bool { return line.Kind == Heading && !line.title })
	body, base := bodySize(lines), 0
	var open []look
	for i := range lines {
		line := &lines[i]
		if line.Kind == Heading && !line.title {
			base, open = line.Level, nil
		}
		number, isHeading := line.looksLikeHeading(body, styled)
		if !isHeading {
			continue
		}
		own := look{shapeOf(number), line.size}
		if at := slices.IndexFunc(open, func(outer look) bool {
			return outer == own || own.shape != "" && outer.shape == own.shape && outer.size <= own.size || outer.size < own.size
		}); at >= 0 {
			open = open[:at]
		}
		open = append(open[:min(len(open), listDepth-1)], own)
		line.Kind, line.Level = Heading, base+len(open)
	}
}

// looksLikeHeading asks more of a line where the author does use heading styles.
func (l wordLine) looksLikeHeading(bodySize int, styled bool) (number string, is bool) {
	larger, text := l.size >= bodySize+4 || l.bold && l.size > bodySize, l.labelled()
	if l.Kind != Paragraph || l.mark.list != nil && l.mark.label == "" || strings.Contains(text, "\n") {
		return "", false
	}
	found := sectionNumber().FindStringSubmatch(text)
	switch {
	case found == nil:
		marker, _ := cutTypedMarker(text)
		is = !styled && l.mark.list == nil && marker == "" && (larger || l.bold) && !strings.ContainsAny(text, ":：")
		return "", is && !isSentence(text)
	case found[1] != "":
		is = larger || l.bold || !styled && uniseg.StringWidth(text) <= 24
	case found[2] != "":
		is = larger || l.bold
	default:
		is = larger || l.bold && !styled
	}
	return found[0], is && !isSentence(text)
}

// bodySize is the size in which most of the text is set.
func bodySize(lines []wordLine) int {
	amounts, most := map[int]int{}, 0
	for _, line := range lines {
		if line.Kind == Paragraph && !line.bold {
			if amounts[line.size] += len(line.Text); amounts[line.size] > amounts[most] {
				most = line.size
			}
		}
	}
	return most
}
