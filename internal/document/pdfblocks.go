package document

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// pdfBodySize gives the size of ordinary text. Tables may be set smaller, and may be nearly all that there is.
func pdfBodySize(lines []*pdfLine) float64 {
	all, prose := map[float64]int{}, map[float64]int{}
	for _, line := range lines {
		all[line.size] += len(line.text)
		if !line.bold && (strings.ContainsAny(line.text, "，。,") || strings.HasSuffix(line.text, ".")) {
			prose[line.size] += len(line.text)
		}
		if line.table == nil {
			continue
		}
		for _, row := range line.table.rows {
			for _, cell := range row.cells {
				if !cell.empty() {
					all[cell.lines[0].size] += len(cell.lines[0].text)
				}
			}
		}
	}
	return max(pdfCommonest(all), pdfCommonest(prose))
}

// pdfLeading gives the usual distance between the lines of a paragraph, in font sizes.
func pdfLeading(lines []*pdfLine) float64 {
	var pitches []float64
	for i := 1; i < len(lines); i++ {
		if a, b := lines[i-1], lines[i]; a.text != "" && b.text != "" && a.page == b.page && a.size == b.size && b.y1 > a.y1 && a.wraps(b) {
			pitches = append(pitches, (b.y1-a.y1)/a.size)
		}
	}
	if len(pitches) == 0 {
		return 1.5
	}
	slices.Sort(pitches)
	return min(pitches[(len(pitches)-1)/2], 2.6)
}

// pdfParagraphs groups the lines that wrapping made of one text. Tables and marks stand alone.
func pdfParagraphs(lines []*pdfLine, body float64) [][]*pdfLine {
	leading := pdfLeading(lines)
	var paragraphs [][]*pdfLine
	from := 0
	for i, line := range lines {
		if i+1 < len(lines) && line.text != "" && lines[i+1].text != "" {
			next := lines[i+1]
			turned := next.page != line.page || next.y0 < line.y0
			indent := next.x0 - next.frame.x0 - (line.x0 - line.frame.x0)
			alike := math.Abs(next.size-line.size) <= line.size/10 && (next.bold == line.bold || line.size <= body && len(next.text) < 20 && !line.bold)
			pitch := (next.y1 - line.y1) / line.size // Chinese fonts may space their lines wider than the rest
			near := turned || pitch < leading+0.3 || pitch < 2 && !line.ended()
			// Only a first line may be followed by an indent, which then hangs; after a full stop an indent starts a paragraph.
			marker, _ := pdfMarker(line.text)
			hangs := i == from && (marker != "" || len(line.segments(nil)) > 1 || !strings.ContainsRune(".。", pdfLast(line.text)))
			if alike && near && (indent < line.size || hangs || line.size > body) && line.wraps(next) {
				continue
			}
		}
		paragraphs, from = append(paragraphs, lines[from:i+1]), i+1
	}
	return paragraphs
}

// pdfRank orders headings: by size, then by the depth of their numbers.
type pdfRank struct {
	size  float64
	depth int
}

const pdfUnnumbered = 99

func pdfDepth(text string) int {
	if number := pdfPatterns().section.FindStringSubmatch(text); number != nil {
		return 1 + strings.Count(number[1], ".")
	}
	switch chapter := pdfPatterns().chapter.FindString(text); {
	case chapter == "":
		return pdfUnnumbered
	case strings.ContainsAny(chapter, "节（"):
		return 2
	}
	return 1
}

// pdfIsHeading goes by size, then by weight, and last by a number that no sibling follows at once, as one would in a list of clauses.
func pdfIsHeading(text string, first, next *pdfLine, body float64) bool {
	marker, _ := pdfMarker(text)
	width, depth := uniseg.StringWidth(text), pdfDepth(text)
	sentence := strings.ContainsRune(".。;；,，", pdfLast(text))
	switch {
	case !strings.ContainsFunc(text, unicode.IsLetter), marker != "" && depth == pdfUnnumbered && first.size < 1.3*body:
		return false
	case first.size > 1.12*body:
		return width < 200 && (!sentence || first.bold)
	case sentence || strings.ContainsRune(":：", pdfLast(text)) || first.size < 0.9*body:
		return false
	case first.bold:
		return width < 100
	}
	if next.table != nil && width <= 40 && pdfPatterns().caption.MatchString(text) {
		return true
	}
	follows := pdfDepth(next.text)
	return depth != pdfUnnumbered && width <= 40 && !strings.ContainsAny(text, "，,：:") &&
		(follows == depth+1 || marker == "" && follows > depth && (depth > 1 || pdfPatterns().chapter.MatchString(text)))
}

func pdfBlocks(lines []*pdfLine, vocabulary pdfVocabulary) []Block {
	body := pdfBodySize(lines)
	paragraphs := pdfParagraphs(lines, body)
	var blocks []Block
	var indents []float64 // of the open lists
	ranks := map[int]pdfRank{}
	for i, paragraph := range paragraphs {
		first, next := paragraph[0], &pdfLine{}
		if i+1 < len(paragraphs) {
			next = paragraphs[i+1][0]
		}
		block := Block{Text: vocabulary.join(paragraph), Place: Place{Page: first.page}}
		indent := first.x0 - first.frame.x0
		switch marker, rest := pdfMarker(block.Text); {
		case first.unread != "":
			block.Kind, block.Text = Unread, first.unread
		case first.table != nil:
			block, indents = first.table.block(vocabulary), nil
		case pdfIsHeading(block.Text, first, next, body):
			block.Kind, indents = Heading, nil
			ranks[len(blocks)] = pdfRank{first.words[0].size, pdfDepth(block.Text)}
		case marker != "" && rest != "":
			slack := 0.8 * first.size // numbers may be set flush right
			indents = append(slices.DeleteFunc(indents, func(open float64) bool { return open > indent-slack }), indent)
			block.Kind, block.Level, block.Text = Item, len(indents), rest
		case len(indents) > 0 && indent > indents[len(indents)-1]+first.size/2 && blocks[len(blocks)-1].Kind == Item:
			blocks[len(blocks)-1].Text += "\n" + block.Text
			continue
		case len(indents) > 0 && indent <= indents[0]+first.size/2:
			indents = nil
		}
		blocks = append(blocks, block)
	}
	levelPDFHeadings(blocks, ranks)
	return blocks
}

// levelPDFHeadings gives each heading its level. One without a number ranks with the numbered ones of its size, unless they differ.
func levelPDFHeadings(blocks []Block, ranks map[int]pdfRank) {
	depths := map[float64][]int{}
	smallest := math.Inf(1) // bold text of the body's size ranks below every number
	for _, rank := range ranks {
		smallest = min(smallest, rank.size)
		if rank.depth != pdfUnnumbered && !slices.Contains(depths[rank.size], rank.depth) {
			depths[rank.size] = append(depths[rank.size], rank.depth)
		}
	}
	var order []pdfRank
	for at, rank := range ranks {
		if len(depths[rank.size]) == 1 && rank.size > smallest {
			rank.depth = depths[rank.size][0]
		}
		ranks[at], order = rank, append(order, rank)
	}
	slices.SortFunc(order, func(a, b pdfRank) int { return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.depth, b.depth)) })
	order = slices.Compact(order)
	for at, rank := range ranks {
		blocks[at].Level = 1 + slices.Index(order, rank)
	}
}
