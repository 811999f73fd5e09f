package document

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/failure"
)

func newPDFSheet() *pdfSheet { return &pdfSheet{} }

func TestPDFLayout(t *testing.T) {
	full := strings.Repeat("word ", 19) + "last" // fills the space between the margins
	column, cell := strings.Repeat("left ", 9)+"end", strings.Repeat("cell ", 7)+"ends"
	framed := func(number int) *pdfSheet {
		return newPDFSheet().text(50, 30, "Acme internal").text(50, 770, fmt.Sprintf("Shop v2, sheet %d", number))
	}
	for name, test := range map[string]struct {
		sheets []*pdfSheet
		want   []string
	}{
		"headings by size, weight and number": {
			[]*pdfSheet{newPDFSheet().set(2, 18, 50, 120, "Shop").set(1, 14, 50, 150, "1 Orders").text(50, 180, "1.1 Export").
				set(2, 10, 50, 210, "Criteria").text(50, 240, "The file opens, and it lists each order.").set(2, 10, 50, 270, "Never lose one.")},
			[]string{"1 # Shop", "1 ## 1 Orders", "1 ### 1.1 Export", "1 #### Criteria", "1 The file opens, and it lists each order.", "1 Never lose one."},
		},
		"wrapped lines, over a page break too": {
			[]*pdfSheet{newPDFSheet().text(50, 120, full, "goes on.", "Apart.", strings.Repeat("中", 50), "文。", full), newPDFSheet().text(50, 120, "turns.")},
			[]string{"1 " + full + " goes on.", "1 Apart.", "1 " + strings.Repeat("中", 50) + "文。", "1 " + full + " turns."},
		},
		"hyphens": {
			[]*pdfSheet{newPDFSheet().text(50, 120, full[5:]+" pass-", "word, a password.", full[5:]+" read-", "only, as read-only.")},
			[]string{"1 " + full[5:] + " password, a password.", "1 " + full[5:] + " read-only, as read-only."},
		},
		"a full line before the next requirement": {
			[]*pdfSheet{newPDFSheet().text(50, 120, "FR-1: "+full[5:], "FR-2: Short.")},
			[]string{"1 FR-1: " + full[5:], "1 FR-2: Short."},
		},
		"nested lists, one with a drawn bullet": {
			[]*pdfSheet{newPDFSheet().text(50, 120, "1. First").text(70, 135, "a) Inner").draw("90 651 4 4 re f").text(100, 150, "Deep").text(50, 165, "2. Next")},
			[]string{"1 - First", "1 -- Inner", "1 --- Deep", "1 - Next"},
		},
		"radicals and ligatures": {
			[]*pdfSheet{newPDFSheet().text(50, 120, "⽤⼾⻓度\uf9ba，ﬁle")},
			[]string{"1 用户长度了，file"},
		},
		"struck text and watermarks go, and underlined text stays": {
			[]*pdfSheet{newPDFSheet().text(50, 120, "Wait 30 60 s.").draw("75 683 m 85 683 l S 90 678.5 m 100 678.5 l S q .7 .7 -.7 .7 300 0 cm").
				set(1, 40, 100, 600, "DRAFT").draw("Q")},
			[]string{"1 Wait 60 s."},
		},
		"running headers, footers and contents": {
			[]*pdfSheet{
				framed(1).text(50, 120, "Contents", "Orders ........ 2", "Refunds ........ 2"),
				framed(2).set(2, 14, 50, 120, "Orders").text(50, 150, "Most lines ........ 50", "Most items ........ 9").set(2, 14, 50, 200, "Refunds"),
			},
			[]string{"2 # Orders", "2 Most lines ........ 50", "2 Most items ........ 9", "2 # Refunds"},
		},
		"body text that recurs at the top of pages": {
			[]*pdfSheet{
				newPDFSheet().text(50, 60, "One."), newPDFSheet().text(50, 60, "It is saved."), newPDFSheet().text(50, 60, "Two."), newPDFSheet().text(50, 60, "It is saved."),
			},
			[]string{"1 One.", "2 It is saved.", "3 Two.", "4 It is saved."},
		},
		"two columns": {
			[]*pdfSheet{newPDFSheet().text(50, 120, column, column, column, column).text(310, 120, column, "done.", "Next.")},
			[]string{"1 " + strings.Repeat(column+" ", 5) + "done.", "1 Next."},
		},
		"a page on its side": {
			[]*pdfSheet{newPDFSheet().draw("0 1 -1 0 800 0 cm").text(50, 300, "Above.").row(320, "ID", "Text", "Rank").row(350, "A-1", "Pay", "High")},
			[]string{"1 Above.", "1 table", "1 ID|Text|Rank", "1 A-1|Pay|High"},
		},
		"merged and wrapped cells": {
			[]*pdfSheet{newPDFSheet().cell(50, 120, 268, 20, "Title").cell(50, 140, 60, 60, "Cart").
				cell(110, 140, 208, 30, cell, "here").cell(110, 170, 208, 30, "1. Add", "2. Pay")},
			[]string{"1 table", "1 Title|<Title", "1 Cart|" + cell + " here", "1 ^Cart|1. Add\n2. Pay"},
		},
		"a table over pages, with a cut row and then no header": {
			[]*pdfSheet{
				newPDFSheet().row(600, "ID", "Text", "Rank").row(630, "A-1", cell, "High"),
				newPDFSheet().row(120, "ID", "Text", "Rank").row(150, "", "here", "").row(180, "A-2", "Pay", "Low"),
				newPDFSheet().row(120, "A-3", "Ship", "Low").row(200, "Other", "table", "x"),
			},
			[]string{"1 table", "1 ID|Text|Rank", "1 A-1|" + cell + " here|High", "2 A-2|Pay|Low", "3 A-3|Ship|Low", "3 table", "3 Other|table|x"},
		},
		"a merged cell over a page break": {
			[]*pdfSheet{newPDFSheet().row(600, "Part", "Text", "Rank").row(630, "Cart", "Add", "High"), newPDFSheet().row(120, "", "Pay", "Low")},
			[]string{"1 table", "1 Part|Text|Rank", "1 Cart|Add|High", "2 ^Cart|Pay|Low"},
		},
		"an unruled table over pages": {
			[]*pdfSheet{
				newPDFSheet().bareRow(600, "ID", "Text", "Rank").bareRow(620, "A-1", cell+"|here", "High"),
				newPDFSheet().bareRow(120, "ID", "Text", "Rank").bareRow(140, "A-2", "Pay", "").text(50, 160, "After."),
			},
			[]string{"1 table", "1 ID|Text|Rank", "1 A-1|" + cell + " here|High", "2 A-2|Pay|", "2 After."},
		},
		"pages that cannot be read are named, and blank ones are not": {
			[]*pdfSheet{newPDFSheet().text(50, 120, "Fine."), newPDFSheet().draw(pdfPicture), newPDFSheet(), newPDFSheet().set(3, 10, 50, 120, "Secret")},
			[]string{"1 Fine.", "2 ? " + pdfScanned, "4 ? " + pdfUnmappable},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			blocks, err := Read("spec.pdf", buildPDF(test.sheets...), Options{})
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, pdfOutline(blocks)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestPDFFaults(t *testing.T) {
	good := buildPDF(newPDFSheet().text(50, 120, strings.Repeat("a b ", 20)))
	lock := fmt.Sprintf("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%064d>/U<%064d>>>", 1, 2)
	for _, test := range []struct {
		code string
		data []byte
	}{
		{"wrong_format", []byte("<html>Sign in</html>")},
		{"damaged", good[:len(good)-300]},
		{"damaged", []byte("%PDF-1.7\nnothing\n%%EOF")},
		{"encrypted", buildPDFWith(lock, "", nil, newPDFSheet())},
		{"scanned", buildPDF(newPDFSheet().draw(pdfPicture), newPDFSheet().draw(pdfPicture).text(50, 780, "Scanned by an app"))},
		{"unmappable", buildPDF(newPDFSheet().set(3, 10, 50, 120, "Secret"))},
		{"empty", buildPDF(newPDFSheet())},
		{"too_large", good},
	} {
		if _, err := Read("spec.pdf", test.data, Options{UnpackedBytes: 2000}); err == nil || failure.From(err).Code != test.code {
			t.Errorf("want %s, got %v", test.code, err)
		}
	}
}

func TestPDFThatOnlyRestrictsPrintingIsRead(t *testing.T) {
	data, err := os.ReadFile("testdata/pdf-restricted.pdf")
	if err != nil {
		t.Fatal(err)
	}
	blocks, err := Read("spec.pdf", data, Options{})
	if diff := cmp.Diff([]string{"1 Anyone may read this."}, pdfOutline(blocks)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestRunawayPDFIsCutOffAndTheNextIsRead(t *testing.T) {
	var forms []string // each draws the next ten times
	for i := range 12 {
		entries := fmt.Sprintf("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>", 8+i)
		forms = append(forms, pdfStream(entries, strings.Repeat("/X Do ", 10)))
	}
	data := buildPDFWith("", "/XObject<</X 7 0 R>>", forms, newPDFSheet().draw("/X Do"))
	if _, err := loadPDF(data, Options{}, 50*time.Millisecond); err == nil || failure.From(err).Code != "too_slow" {
		t.Errorf("got %v", err)
	}
	if blocks, err := Read("spec.pdf", buildPDF(newPDFSheet().text(50, 120, "Fine.")), Options{}); err != nil || len(blocks) != 1 {
		t.Errorf("got %v, %v", blocks, err)
	}
}
