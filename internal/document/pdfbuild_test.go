package document

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"
)

// pdfSheet is the content of a page of 600 by 800 points, measured from the top.
// Its fonts, 1 regular and 2 bold, draw Latin letters half as wide as they are tall, and font 3 names no characters.
type pdfSheet struct{ strings.Builder }

func (s *pdfSheet) set(font int, size, x, y float64, lines ...string) *pdfSheet {
	for i, line := range lines {
		fmt.Fprintf(s, "BT /F%d %g Tf %g %g Td <", font, size, x, 800-y-1.2*size*float64(i))
		for _, unit := range utf16.Encode([]rune(line)) {
			fmt.Fprintf(s, "%04X", unit)
		}
		s.WriteString("> Tj ET\n")
	}
	return s
}

func (s *pdfSheet) text(x, y float64, lines ...string) *pdfSheet { return s.set(1, 10, x, y, lines...) }

func (s *pdfSheet) draw(operators string) *pdfSheet {
	s.WriteString(operators + "\n")
	return s
}

// cell draws a box with text in it.
func (s *pdfSheet) cell(x, y, width, height float64, lines ...string) *pdfSheet {
	return s.draw(fmt.Sprintf("%g %g %g %g re S", x, 800-y-height, width, height)).text(x+4, y+13, lines...)
}

// row draws three cells, whose lines "|" parts. The middle one has room for 40 letters.
func (s *pdfSheet) row(y float64, id, text, priority string) *pdfSheet {
	return s.cell(50, y, 60, 30, id).cell(110, y, 208, 30, strings.Split(text, "|")...).cell(318, y, 60, 30, priority)
}

func (s *pdfSheet) bareRow(y float64, id, text, priority string) *pdfSheet {
	return s.text(50, y, id).text(110, y, strings.Split(text, "|")...).text(330, y, priority)
}

const pdfPicture = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"

func pdfStream(entries, content string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(content), content)
}

func buildPDF(sheets ...*pdfSheet) []byte { return buildPDFWith("", "", nil, sheets...) }

// buildPDFWith adds entries to the trailer and to each page's resources, and objects that are numbered from 7.
func buildPDFWith(trailer, resources string, extra []string, sheets ...*pdfSheet) []byte {
	font := func(name, mapping string) string {
		return fmt.Sprintf("<</Type/Font/Subtype/Type0/BaseFont/%[1]s/Encoding/Identity-H%s/DescendantFonts[<</Type/Font/Subtype/CIDFontType2"+
			"/BaseFont/%[1]s/DW 1000/W[0 255 500]/FontDescriptor<</Flags 32/Ascent 850/Descent -150/FontBBox[0 -150 1000 850]>>>>]>>", name, mapping)
	}
	var ranges, kids string
	for high := range 256 {
		ranges += fmt.Sprintf("1 beginbfrange <%02[1]X00> <%02[1]XFF> <%02[1]X00> endbfrange\n", high)
	}
	objects := append([]string{"<</Type/Catalog/Pages 2 0 R>>", "", pdfStream("", ranges),
		font("Helvetica", "/ToUnicode 3 0 R"), font("Helvetica-Bold", "/ToUnicode 3 0 R"), font("Helvetica", "")}, extra...)
	for _, sheet := range sheets {
		objects = append(objects, pdfStream("", sheet.String()), fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents %d 0 R"+
			"/Resources<<%s/Font<</F1 4 0 R/F2 5 0 R/F3 6 0 R>>>>>>", len(objects)+1, resources))
		kids += fmt.Sprintf("%d 0 R ", len(objects))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(sheets))
	file, index := bytes.NewBufferString("%PDF-1.7\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R%[3]s>>\nstartxref\n%d\n%%%%EOF\n", len(objects)+1, index, trailer, file.Len())
	return file.Bytes()
}

// pdfOutline spells blocks one to a line, each after its page. "^" and "<" mark merged cells.
func pdfOutline(blocks []Block) []string {
	var lines []string
	for _, block := range blocks {
		mark := map[Kind]string{Heading: strings.Repeat("#", block.Level) + " ", Item: strings.Repeat("-", block.Level) + " ", Table: "table", Unread: "? "}
		lines = append(lines, fmt.Sprint(block.Place.Page, " ", mark[block.Kind], block.Text))
		for _, row := range block.Rows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, map[bool]string{true: "^"}[cell.FromAbove]+map[bool]string{true: "<"}[cell.FromLeft]+cell.Text)
			}
			lines = append(lines, fmt.Sprint(row.Place.Page, " ", strings.Join(cells, "|")))
		}
	}
	return lines
}
