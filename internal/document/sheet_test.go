package document

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestWorkbookReadsAsItIsShown(t *testing.T) {
	book := excelize.NewFile()
	var errs []error
	sheet := func(name string, rows map[string][]any) {
		_, err := book.NewSheet(name)
		for cell, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, cell, &row))
		}
		errs = append(errs, err)
	}
	sheet("Sheet1", map[string][]any{"B2": {"a", "b"}, "XFD9": {"stray"}})
	sheet("登录", map[string][]any{
		"A1": {"用例"}, "A3": {"模块", "标题", "预期"}, "A4": {"账号", "作废", "旧的"}, "B5": {"锁定"}, "B6": {"已筛掉", " 一\r\n二 "}, "B8": {"算式"},
	})
	sheet("Hidden", map[string][]any{"A1": {"old"}})
	sheet("Empty", nil)
	strike := &excelize.Font{Strike: true}
	struck, err := book.NewStyle(&excelize.Style{Font: strike})
	errs = append(errs, err, book.SetCellStyle("登录", "B4", "C4", struck), book.SetCellStyle("登录", "B6", "B6", struck),
		book.SetCellRichText("登录", "C5", []excelize.RichTextRun{{Text: "10", Font: strike}, {Text: "30 分钟"}}),
		book.MergeCell("登录", "A1", "C1"), book.MergeCell("登录", "A4", "A7"), book.SetRowVisible("登录", 6, false),
		book.SetCellFormula("登录", "C8", "1+1"), book.SetSheetVisible("Hidden", false))
	data, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	blocks := expectSketch(t, "a.xlsx", data.Bytes(), "|a|b|", "|||stray",
		"H1 登录", "|用例|<用例|<用例", "|模块|标题|预期", "|账号|锁定|30 分钟", "|^账号|已筛掉|一\n二", "||算式|=1+1")
	if got := blocks[2].Rows[2].Place; got != (Place{Sheet: "登录", Row: 5}) {
		t.Errorf("place: %+v", got)
	}
}

func TestSheetWithVastRangeOrMissingEnd(t *testing.T) {
	file := func(rest string) []byte {
		return zipOf(t, "_rels/.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`+
			`<Relationship Id="rId1" Type="`+excelize.SourceRelationshipOfficeDocument+`" Target="xl/workbook.xml"/></Relationships>`,
			"xl/workbook.xml", `<workbook xmlns="`+excelize.NameSpaceSpreadSheet.Value+`" xmlns:r="`+excelize.SourceRelationship.Value+
				`"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
			"xl/_rels/workbook.xml.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`+
				`<Relationship Id="rId1" Target="worksheets/sheet1.xml"/></Relationships>`,
			"xl/worksheets/sheet1.xml", `<worksheet><sheetData><row><c><v>1</v></c></row>`+rest)
	}
	expectSketch(t, "a.xlsx", file(`</sheetData><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells></worksheet>`), "|1")
	if _, err := Read("a.xlsx", file("<row><c>"), officeLimits); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a sheet that breaks off: %v", err)
	}
}

func TestCSVSeparatorIsTheHeaders(t *testing.T) {
	for text, want := range map[string][]string{
		"Cases, May\n\nID;Steps\n1;a, b, c\n2;d, e, f\n": {"|Cases, May|", "|ID|Steps", "|1|a, b, c", "|2|d, e, f"},
		"ID\tSteps\r\n1\ta, b, c\r\n2\td, e, f\r\n":      {"|ID|Steps", "|1|a, b, c", "|2|d, e, f"},
		"a,b,c\n1\n,,\n2,\"x\ny\",3,4\n":                 {"|a|b|c|", "|1|||", "|2|x\ny|3|4"},
		"Criteria\nopen; close\nsave\n":                  {"|Criteria", "|open; close", "|save"},
	} {
		expectSketch(t, "a.csv", []byte(text), want...)
	}
	if got := expectSketch(t, "a.tsv", []byte("\n\"a\nb\"\tc\nd\te"), "|a\nb|c", "|d|e")[0].Rows[1].Place; got != (Place{Line: 4}) {
		t.Errorf("place: %+v", got)
	}
}
