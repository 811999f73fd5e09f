package document

import (
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// pdfBox is a rectangle in points. Once a page is upright, y grows downwards from its top.
type pdfBox struct{ x0, y0, x1, y1 float64 }

func pdfBoxOf(x0, y0, x1, y1 float64) pdfBox {
	return pdfBox{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)}
}

func (b pdfBox) width() float64  { return b.x1 - b.x0 }
func (b pdfBox) height() float64 { return b.y1 - b.y0 }
func (b pdfBox) midX() float64   { return (b.x0 + b.x1) / 2 }
func (b pdfBox) midY() float64   { return (b.y0 + b.y1) / 2 }

func (b pdfBox) with(o pdfBox) pdfBox {
	return pdfBox{min(b.x0, o.x0), min(b.y0, o.y0), max(b.x1, o.x1), max(b.y1, o.y1)}
}

func (b pdfBox) touches(o pdfBox, slack float64) bool {
	return b.x0 <= o.x1+slack && o.x0 <= b.x1+slack && b.y0 <= o.y1+slack && o.y0 <= b.y1+slack
}

// upright gives a box of PDF's own space as seen by someone who reads text set at so many quarter turns anticlockwise.
func (b pdfBox) upright(turns int) pdfBox {
	for range turns {
		b = pdfBox{b.y0, -b.x1, b.y1, -b.x0}
	}
	return pdfBox{b.x0, -b.y1, b.x1, -b.y0}
}

func (b pdfBox) through(m structs.FPDF_FS_MATRIX) pdfBox {
	x := func(x, y float64) float64 { return float64(m.A)*x + float64(m.C)*y + float64(m.E) }
	y := func(x, y float64) float64 { return float64(m.B)*x + float64(m.D)*y + float64(m.F) }
	return pdfBoxOf(x(b.x0, b.y0), y(b.x0, b.y0), x(b.x1, b.y1), y(b.x1, b.y1))
}

func pdfRect(r structs.FPDF_FS_RECTF) pdfBox {
	return pdfBoxOf(float64(r.Left), float64(r.Bottom), float64(r.Right), float64(r.Top))
}

// pdfPage is what is drawn on one page.
type pdfPage struct {
	pdfBox
	number int
	words  []pdfWord // in the order drawn
	rules  []pdfBox  // thin, level or plumb
	unread string
}

// pdfArt collects what a page draws besides text.
type pdfArt struct {
	engine      pdfium.Pdfium
	rules, dots []pdfBox
	pictured    float64 // the area of pictures
	shapes      int     // paths that are neither rules nor dots, as text turned into outlines is
}

const pdfThin = 3.2 // the thickest line that is a rule, and the widest miss at which rules still meet

func readPDFPage(engine pdfium.Pdfium, handle requests.Page, number int) *pdfPage {
	art := pdfArt{engine: engine}
	for index := range pdfMust(engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: handle})).Count {
		art.add(pdfMust(engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: handle, Index: index})).PageObject, nil)
	}
	words, garbled := readPDFWords(engine, handle, art.rules)
	// The text itself says which way is up, whether the page is marked as rotated or merely drawn so.
	var letters [4]int
	for _, word := range words {
		letters[word.turns] += len(word.text)
	}
	turns := slices.Index(letters[:], slices.Max(letters[:]))
	paper := pdfRect(pdfMust(engine.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: handle})).Rect).upright(turns)
	place := func(b pdfBox) pdfBox {
		b = b.upright(turns)
		return pdfBox{b.x0 - paper.x0, b.y0 - paper.y0, b.x1 - paper.x0, b.y1 - paper.y0}
	}
	page := &pdfPage{pdfBox: pdfBox{0, 0, paper.width(), paper.height()}, number: number}
	for _, rule := range art.rules {
		page.rules = append(page.rules, place(rule))
	}
	for i, dot := range art.dots {
		art.dots[i] = place(dot)
	}
	for _, word := range words {
		word.pdfBox = place(word.pdfBox)
		if word.touches(page.pdfBox, 0) {
			page.addWord(word, art.dots)
		}
	}
	page.restoreSpaces()
	const stamp = 120 // bytes of text that a scanner, a page number or a running header may add to a picture
	switch area := paper.width() * paper.height(); {
	case garbled:
		page.unread = pdfUnmappable
	case len(page.words) == 0 && (art.pictured > 0 || art.shapes > 20), letters[turns] < stamp && (art.pictured > area/2 || art.shapes > 200):
		page.unread = pdfScanned
	}
	return page
}

// addWord also spells the bullet before a word, which browsers draw as a shape.
func (p *pdfPage) addWord(word pdfWord, dots []pdfBox) {
	if n := len(p.words); n == 0 || !p.words[n-1].touches(word.pdfBox, word.size) || p.words[n-1].midY() < word.y0 {
		for _, dot := range dots {
			if dot.x1 < word.x0 && word.x0-dot.x1 < 1.5*word.size && math.Abs(dot.midY()-word.midY()) < word.size/3 {
				p.words = append(p.words, pdfWord{pdfBox: pdfBox{dot.x0, word.y0, dot.x1, word.y1}, text: "•", size: word.size, order: word.order})
				break
			}
		}
	}
	p.words = append(p.words, word)
}

// restoreSpaces settles the narrow gaps between Chinese and other letters. Word processors leave one where nothing was typed,
// and PDFium loses a space that is drawn alone, so the author's habit on the rest of the page decides.
func (p *pdfPage) restoreSpaces() {
	var gaps []*pdfWord
	typed := 0
	for i := 1; i < len(p.words); i++ {
		before, word := p.words[i-1], &p.words[i]
		if pdfWide(pdfLast(before.text)) == pdfWide(pdfFirst(word.text)) || word.x0-before.x1 < word.size/6 || word.x0-before.x1 > word.size/2 {
			continue
		}
		if word.spaced {
			typed++
		} else {
			gaps = append(gaps, word)
		}
	}
	for _, word := range gaps {
		word.spaced = 3*typed >= len(gaps)
	}
}

// add takes one object, given the matrices of the forms around it, innermost first.
func (a *pdfArt) add(object references.FPDF_PAGEOBJECT, forms []structs.FPDF_FS_MATRIX) {
	kind := pdfMust(a.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})).Type
	if kind != enums.FPDF_PAGEOBJ_FORM && kind != enums.FPDF_PAGEOBJ_IMAGE && kind != enums.FPDF_PAGEOBJ_PATH {
		return
	}
	own := pdfMust(a.engine.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})).Matrix
	matrices := append([]structs.FPDF_FS_MATRIX{own}, forms...)
	onPage := func(b pdfBox) pdfBox {
		for _, matrix := range matrices {
			b = b.through(matrix)
		}
		return b
	}
	switch kind {
	case enums.FPDF_PAGEOBJ_FORM:
		for index := range uint64(max(0, pdfMust(a.engine.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})).Count)) {
			a.add(pdfMust(a.engine.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: index})).PageObject, matrices)
		}
	case enums.FPDF_PAGEOBJ_IMAGE:
		picture := onPage(pdfBox{0, 0, 1, 1})
		a.pictured += picture.width() * picture.height()
	default:
		a.addPath(object, onPage)
	}
}

// addPath finds rules, which are stroked lines to some producers and thin filled shapes to others.
func (a *pdfArt) addPath(path references.FPDF_PAGEOBJECT, onPage func(pdfBox) pdfBox) {
	stroked := pdfMust(a.engine.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})).Stroke
	var figures []pdfBox
	var last pdfBox
	curved := false
	for index := range pdfMust(a.engine.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})).Count {
		segment := pdfMust(a.engine.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: path, Index: index})).PathSegment
		at := pdfMust(a.engine.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: segment}))
		point := onPage(pdfBoxOf(float64(at.X), float64(at.Y), float64(at.X), float64(at.Y)))
		switch kind := pdfMust(a.engine.FPDFPathSegment_GetType(&requests.FPDFPathSegment_GetType{PathSegment: segment})).Type; {
		case kind == enums.FPDF_SEGMENT_MOVETO || index == 0:
			figures = append(figures, point)
		case kind == enums.FPDF_SEGMENT_BEZIERTO:
			curved = true
		case stroked:
			a.addRule(last.with(point))
		}
		figures[len(figures)-1], last = figures[len(figures)-1].with(point), point
	}
	for _, figure := range figures {
		if side := figure.width(); len(figures) == 1 && side > 2 && side < 7 && math.Abs(side-figure.height()) < 0.5 {
			a.dots = append(a.dots, figure)
		} else if curved {
			a.shapes++
		} else if !stroked {
			a.addRule(figure)
		}
	}
}

func (a *pdfArt) addRule(line pdfBox) {
	if thickness := min(line.width(), line.height()); thickness <= pdfThin && max(line.width(), line.height()) > 2*thickness {
		a.rules = append(a.rules, line)
	}
}
