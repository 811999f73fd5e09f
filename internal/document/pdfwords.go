package document

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/text/unicode/norm"
)

// pdfWord is a run of glyphs with no gap, or a ruled table that has taken the place of its words.
type pdfWord struct {
	pdfBox
	text   string
	size   float64
	bold   bool
	spaced bool // a space was typed before it
	turns  int  // quarter turns anticlockwise
	order  int  // its place in the order of drawing, which is nearly always that of reading
	table  *pdfTable
}

// pdfGlyphs reads a page's text. Calls into the engine are dear, so it asks about the font only where a phrase starts and ends.
type pdfGlyphs struct {
	engine  pdfium.Pdfium
	page    references.FPDF_TEXTPAGE
	words   []pdfWord
	garbled bool
	rules   []pdfBox
	strike  pdfBox // the upright rule that last struck text out

	style   pdfWord // of the open phrase; its box is the first glyph's origin
	slanted bool    // the open phrase runs at an angle, as a watermark does
	phrase  int     // its first word
	last    pdfBox  // its latest glyph
	lastAt  int
}

func readPDFWords(engine pdfium.Pdfium, page requests.Page, rules []pdfBox) (words []pdfWord, garbled bool) {
	g := pdfGlyphs{engine: engine, rules: rules, page: pdfMust(engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})).TextPage}
	spaced := false
	for index := range pdfMust(engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: g.page})).Count {
		char := rune(pdfMust(engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: g.page, Index: index})).Unicode) //nolint:gosec // 32 bits
		if unicode.IsSpace(char) {
			spaced = spaced || !pdfMust(engine.FPDFText_IsGenerated(&requests.FPDFText_IsGenerated{TextPage: g.page, Index: index})).IsGenerated
			continue
		}
		if char >= 0xD800 && char < 0xDC00 { // the second half follows as a character of its own
			low, err := engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: g.page, Index: index + 1})
			if err == nil {
				char = utf16.DecodeRune(char, rune(low.Unicode)) //nolint:gosec // 32 bits
			}
		}
		if !utf16.IsSurrogate(char) && char != '\u200b' && char != '\ufeff' {
			g.add(index, char, spaced)
			spaced = false
		}
	}
	g.endPhrase()
	pdfMust(engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: g.page}))
	return g.words, g.garbled
}

func (g *pdfGlyphs) add(index int, char rune, spaced bool) {
	box := pdfRect(pdfMust(g.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: g.page, Index: index})).Rect)
	this, last, size := box.upright(g.style.turns), g.last.upright(g.style.turns), g.style.size
	gap := this.x0 - last.x1
	fresh := math.Abs(this.y0-last.y0)+math.Abs(this.y1-last.y1) > size/20 || gap >= size || this.x1 < last.x0
	if fresh {
		g.endPhrase()
		g.startPhrase(index)
	}
	wasStruck := g.strike != pdfBox{}
	g.last, g.lastAt = box, index
	if g.slanted || g.struck(g.emBox(box).upright(g.style.turns)) {
		return
	}
	text := pdfSpelling(char)
	if fresh || spaced || gap > size/8 || len(g.words) == g.phrase || wasStruck {
		word := g.style
		word.pdfBox, word.spaced, word.order = g.emBox(box), spaced, index
		g.words = append(g.words, word)
		if unicode.Is(unicode.Co, char) { // bullets from Symbol and Wingdings
			text = "•"
		}
	}
	word := &g.words[len(g.words)-1]
	if suspect := word.text == "" && text != "•" || pdfLast(word.text) == '\ufffd' && word.text != ""; suspect {
		if pdfMust(g.engine.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: g.page, Index: index})).HasUnicodeMapError {
			text = "\ufffd"
		}
	}
	word.pdfBox, word.text = word.with(g.emBox(box)), word.text+text
}

// struck says whether the author has crossed a glyph out: a rule that starts with a glyph runs through its middle.
func (g *pdfGlyphs) struck(glyph pdfBox) bool {
	crosses := func(rule pdfBox) bool {
		return math.Abs(rule.midY()-glyph.midY()) < glyph.height()/6 && rule.x0 < glyph.midX() && glyph.midX() < rule.x1
	}
	if crosses(g.strike) {
		return true
	}
	g.strike = pdfBox{}
	for _, rule := range g.rules[:min(len(g.rules), 4*pdfMostRules)] {
		if rule = rule.upright(g.style.turns); crosses(rule) && math.Abs(rule.x0-glyph.x0) < 1 && rule.width() > rule.height() {
			g.strike = rule
			return true
		}
	}
	return false
}

// emBox makes a glyph as tall as its font's size, about the baseline, since fonts differ widely in the heights that they claim.
func (g *pdfGlyphs) emBox(box pdfBox) pdfBox {
	s := g.style
	up := []float64{1, -1, -1, 1}[s.turns] * s.size
	if s.turns%2 == 0 {
		return pdfBoxOf(box.x0, s.y0-0.15*up, box.x1, s.y0+0.85*up)
	}
	return pdfBoxOf(s.x0-0.15*up, box.y0, s.x0+0.85*up, box.y1)
}

func (g *pdfGlyphs) startPhrase(index int) {
	m := pdfMust(g.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: g.page, Index: index})).Matrix
	size := pdfMust(g.engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: g.page, Index: index})).FontSize
	origin := pdfMust(g.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: g.page, Index: index}))
	turns := math.Atan2(float64(m.B), float64(m.A)) / (math.Pi / 2)
	g.slanted = !(math.Abs(turns-math.Round(turns)) < 0.1)
	g.style = pdfWord{pdfBox: pdfBox{x0: origin.X, y0: origin.Y}, turns: int(math.Round(turns)) & 3, bold: g.isBold(index)}
	g.style.size = max(1, math.Round(2*math.Abs(size)*math.Hypot(float64(m.C), float64(m.D)))/2)
}

func (g *pdfGlyphs) endPhrase() {
	words := g.words[g.phrase:]
	if len(words) > 0 && g.style.bold && !g.isBold(g.lastAt) {
		for i := range words {
			words[i].bold = false
		}
	}
	kept := slices.DeleteFunc(words, func(word pdfWord) bool {
		g.garbled = g.garbled || strings.Contains(word.text, "\ufffd")
		return len(word.text) > 3 && strings.Trim(word.text, "\ufffd") == ""
	})
	g.phrase += len(kept)
	g.words = g.words[:g.phrase]
}

func (g *pdfGlyphs) isBold(index int) bool {
	if font, err := g.engine.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: g.page, Index: index}); err == nil {
		const forceBold = 1 << 18
		name := strings.ToLower(font.FontName)
		return font.Flags&forceBold != 0 || slices.ContainsFunc([]string{"bold", "black", "heavy", "cmbx"}, func(weight string) bool {
			return strings.Contains(name, weight)
		})
	}
	return false
}

// Fonts draw a radical and the character of the same shape with one glyph, and producers often name the radical.
// Unicode's normal forms give no character for these, or the traditional one.
const (
	pdfRadicals   = "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻯⻰⻳⼾"
	pdfCharacters = "母民虎西见角贝车長镸长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿竜龙龟户"
)

// pdfSpelling gives what the author typed to get a glyph.
func pdfSpelling(char rune) string {
	switch {
	case char == 2 || char == 0xFFFE || char == '‐' || char == '‑': // PDFium marks a hyphen that ends a line with the first two
		return "-"
	case unicode.In(char, unicode.Cc, unicode.Co):
		return "\ufffd"
	case char >= 0x2E80 && char <= 0x2FDF, char >= 0xF900 && char <= 0xFB06, char >= 0x2F800 && char <= 0x2FA1F:
		if at := strings.IndexRune(pdfRadicals, char); at >= 0 {
			return pdfCharacters[at : at+len("母")]
		}
		return norm.NFKC.String(string(char))
	}
	return string(char)
}
