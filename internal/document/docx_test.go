package document

import (
	"fmt"
	"strings"
	"testing"
)

func relationships(kindsAndTargets ...string) string {
	links := ""
	for i := 0; i < len(kindsAndTargets); i += 2 {
		links += fmt.Sprintf(`<Relationship Id="rId%d" Type="urn:test/%s" Target="%s"/>`, i/2+1, kindsAndTargets[i], kindsAndTargets[i+1])
	}
	return "<Relationships>" + links + "</Relationships>"
}

// wordFile is in the namespace of strict files, and leaves out the prefix.
func wordFile(t testing.TB, body, styles, numbering string) []byte {
	return zipOf(t, "_rels/.rels", relationships("officeDocument", "/word/document2.xml"),
		"word/_rels/document2.xml.rels", relationships("styles", "styles.xml", "numbering", "numbering.xml", "footnotes", "footnotes.xml"),
		"word/document2.xml", "\ufeff"+`<document xmlns="http://purl.oclc.org/ooxml/wordprocessingml/main"><body>`+body+"</body></document>",
		"word/styles.xml", "<styles>"+styles+"</styles>", "word/numbering.xml", "<numbering>"+numbering+"</numbering>",
		"word/footnotes.xml", `<footnotes><footnote id="2">`+para("not on holidays")+"</footnote></footnotes>")
}

func wordRun(text string, looks ...string) string {
	return "<r><rPr>" + strings.Join(looks, "") + "</rPr><t>" + text + "</t></r>"
}

// para takes plain text or runs.
func para(content string, properties ...string) string {
	if !strings.HasPrefix(content, "<") {
		content = wordRun(content)
	}
	return "<p><pPr>" + strings.Join(properties, "") + "</pPr>" + content + "</p>"
}

func inStyle(id string) string { return `<pStyle val="` + id + `"/>` }

func inList(id, depth int) string {
	return fmt.Sprintf(`<numPr><ilvl val="%d"/><numId val="%d"/></numPr>`, depth, id)
}

// listOf defines a list by each level's format and pattern, given in turn.
func listOf(id int, levels ...string) string {
	text := fmt.Sprintf(`<num numId="%d"><abstractNumId val="%[1]d"/></num><abstractNum abstractNumId="%[1]d">`, id)
	for i := 0; i < len(levels); i += 2 {
		text += fmt.Sprintf(`<lvl ilvl="%d"><start val="1"/><numFmt val="%s"/><lvlText val="%s"/></lvl>`, i/2, levels[i], levels[i+1])
	}
	return text + "</abstractNum>"
}

func fieldStart(code string) string {
	return `<r><fldChar fldCharType="begin"/></r><r><instrText>` + code + `</instrText></r><r><fldChar fldCharType="separate"/></r>`
}

const fieldEnd = `<r><fldChar fldCharType="end"/></r>`

func TestWordHeadingsComeFromStyles(t *testing.T) {
	styles := `<style styleId="1"><name val="heading 1"/><pPr><outlineLvl val="0"/>` + inList(1, 0) + `</pPr></style>
		<style styleId="berschrift2"><name val="heading 2"/><pPr><outlineLvl val="1"/>` + inList(1, 1) + `</pPr></style>
		<style styleId="Ours"><basedOn val="berschrift2"/></style><style styleId="Loop"><basedOn val="Loop"/></style>`
	body := para("概述", inStyle("1")) + para("范围", inStyle("berschrift2")) + para("登录", inStyle("Ours")) +
		para("附录", inStyle("1"), inList(0, 0)) + para("Outlined", `<outlineLvl val="2"/>`) + "<p/>" +
		para("这是一句话。", `<outlineLvl val="2"/>`, inStyle("Loop")) + para(wordRun("Just bold", "<b/>")) + para(wordRun("9.1 Bold", "<b/>"))
	blocks := expectSketch(t, "a.docx", wordFile(t, body, styles, listOf(1, "chineseCounting", "第%1章", "decimal", "%2.")),
		"H1 第一章 概述", "H2 1. 范围", "H2 2. 登录", "H1 附录", "H3 Outlined", "P0 这是一句话。", "P0 Just bold", "H4 9.1 Bold")
	if got := blocks[5].Place; got != (Place{Paragraph: 7}) {
		t.Errorf("place: %+v", got)
	}
}

func TestWordHeadingsAndListsThatWereTyped(t *testing.T) {
	bold := func(text string) string { return para(wordRun(text, "<b/>")) }
	body := para(wordRun("订单需求", `<sz val="44"/>`)) + para("一、功能") + bold("1. 下单") + para("（1）可以提交订单") + para("a) 扣减库存") +
		para("（2）可以备注") + bold("2. 退款") + bold("规则：") + para("1.5 秒内完成") + bold("3. 这句话只是加粗了。") + para("二、性能") +
		para("<r><t>要求：</t><br/><t>• 快</t><br/><t>而且稳</t><br/><t>• 省</t></r>")
	expectSketch(t, "a.docx", wordFile(t, body, "", ""), "H1 订单需求", "H2 一、功能", "H3 1. 下单", "I1 可以提交订单", "I2 扣减库存", "I1 可以备注",
		"H3 2. 退款", "P0 规则：", "P0 1.5 秒内完成", "I1 这句话只是加粗了。", "H2 二、性能", "P0 要求：", "I1 快\n而且稳", "I1 省")
}

func TestWordListsNestAndKeepNamingLabels(t *testing.T) {
	numbering := listOf(1, "decimalZero", "FR-%1", "lowerLetter", "%2)") + listOf(2, "bullet", "o") +
		`<num numId="3"><abstractNumId val="1"/></num>` +
		`<num numId="4"><abstractNumId val="1"/><lvlOverride ilvl="0"><startOverride val="20"/></lvlOverride></num>`
	body := para("one", inList(1, 0)) + para("sub", inList(1, 1)) + para("deep", inList(2, 0), `<ind left="1440.0"/>`) +
		para(wordRun("struck, but counted", "<strike/>"), inList(1, 0)) +
		para("<del><r><delText>deleted</delText></r></del>", inList(1, 0), "<rPr><del/></rPr>") +
		para(wordRun("hidden", "<vanish/>"), inList(1, 0), "<rPr><vanish/></rPr>") +
		para("three", inList(3, 0)) + para("restarted", inList(4, 0)) + para("next", inList(4, 0))
	expectSketch(t, "a.docx", wordFile(t, body, "", numbering),
		"I1 FR-01 one", "I2 sub", "I3 deep", "I1 FR-03 three", "I1 FR-20 restarted", "I1 FR-21 next")
}

func TestNumbersAreSpelled(t *testing.T) {
	for want, got := range map[string]string{
		"十": spellNumber(10, "chineseCounting"), "二十一": spellNumber(21, "chineseCountingThousand"), "一百零五": spellNumber(105, "japaneseCounting"),
		"xlix": spellNumber(49, "lowerRoman"), "CMIV": spellNumber(904, "upperRoman"), "BB": spellNumber(28, "upperLetter"),
		"007": spellNumber(7, "001, 002, 003, ..."), "③": spellNumber(3, "decimalEnclosedCircleChinese"), "0": spellNumber(0, "upperLetter"),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWordTextIsWhatAReaderSees(t *testing.T) {
	box := "<txbxContent>" + para("boxed") + "</txbxContent>"
	body := para("目 录", inStyle("Heading1")) + para(fieldStart(` TOC \o`)+wordRun("Login")+fieldStart("PAGEREF x")+wordRun("1")+fieldEnd) +
		para("Logout 2") + para(fieldEnd+wordRun("Login"), inStyle("Heading1")) + para("Stale 3", inStyle("TOC1")) + para("Typed........4") +
		para(wordRun("Lock after ")+"<del><r><delText>3</delText></r></del><ins>"+wordRun("5")+"</ins>"+wordRun("0", "<dstrike/>")+
			wordRun(" secret", "<vanish/>")+wordRun(" old", `<rStyle val="Gone"/>`)+wordRun(" tries", `<strike val="0"/>`)) +
		"<moveFrom>" + para("moved away") + "</moveFrom>" + para("joined ", "<rPr><del/></rPr>") + para("up") +
		para(fieldStart("HYPERLINK x")+wordRun("see ")+fieldEnd+"<hyperlink>"+wordRun("FR")+"</hyperlink><r><noBreakHyphen/></r>"+wordRun("1")) +
		"<sdt><sdtContent>" + para(wordRun("10")+wordRun("3", `<vertAlign val="superscript"/>`)+`<r><footnoteReference id="2"/></r>`) +
		"</sdtContent></sdt>" +
		"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>" + para("Click to type") + "</sdtContent></sdt>" +
		para("<r><AlternateContent><Choice><drawing>"+box+"</drawing></Choice><Fallback><pict>"+box+"</pict></Fallback></AlternateContent></r>")
	expectSketch(t, "a.docx", wordFile(t, body, `<style styleId="Gone"><rPr><strike/></rPr></style>`, ""),
		"H1 Login", "P0 Lock after 5 tries", "P0 joined up", "P0 see FR-1", "P0 10³ (not on holidays)", "P0 boxed")
}

func TestWordSaysWhatItCouldNotRead(t *testing.T) {
	body := para(`<r><object><OLEObject ProgID="Excel.Sheet.12"/></object></r>`) +
		para("<r><drawing><graphic><relIds/></graphic></drawing></r>") + para("text")
	expectSketch(t, "a.docx", wordFile(t, body, "", ""),
		"P0 text", "U0 it holds an embedded file (Excel.Sheet.12); save that as a file of its own", "U0 it holds a SmartArt diagram")
}

func TestWordTablesBecomeGrids(t *testing.T) {
	cell := func(content, properties string) string {
		return "<tc><tcPr>" + properties + "</tcPr>" + content + "</tc>"
	}
	plain := func(text string) string { return cell(para(text), "") }
	row := func(cells ...string) string { return "<tr>" + strings.Join(cells, "") + "</tr>" }
	body := "<tbl>" + row(cell(para("Title"), `<gridSpan val="3"/>`)) +
		row(cell(para("Cart"), `<vMerge val="restart"/>`), cell("<p><pPr>"+inList(1, 0)+"</pPr></p>", ""),
			cell(para("a", inList(2, 0))+para("b", inList(2, 0)), "")) +
		row("<trPr><del/></trPr>", plain("deleted")) + row(cell("<p/>", "<vMerge/>"), cell(para(wordRun("struck", "<strike/>")), "")) +
		row(cell("<p/>", "<vMerge/>"), cell(para("kept", "<rPr><del/></rPr>"), ""), cell("<tbl>"+row(plain("x"), plain("y"))+"</tbl><p/>", "")) +
		row(`<trPr><gridBefore val="1"/></trPr>`, plain("short")) + "</tbl><tbl>" + row(cell(para("Framed", inStyle("Heading2")), "")) + "</tbl>"
	blocks := expectSketch(t, "a.docx", wordFile(t, body, "", listOf(1, "decimal", "R%1")+listOf(2, "decimal", "%1.")),
		"|Title|<Title|<Title", "|Cart|R1|1. a\n2. b", "|^Cart|kept|x | y", "||short|", "H2 Framed")
	if got := blocks[0].Rows[2].Place; got != (Place{Table: 1, Row: 4}) {
		t.Errorf("place: %+v", got)
	}
}

func FuzzWord(f *testing.F) {
	f.Add(para("1. a", inList(1, 8))+"<tbl><tr><tc><tcPr><vMerge/></tcPr></tc><tc>"+para(fieldEnd+wordRun("b"))+"</tc></tr></tbl>",
		listOf(1, "upperRoman", "%9"))
	f.Fuzz(func(t *testing.T, body, numbering string) {
		blocks, _ := Read("a.docx", wordFile(t, body, "", numbering), officeLimits)
		for _, block := range blocks {
			for _, row := range block.Rows {
				if len(row.Cells) != len(block.Rows[0].Cells) {
					t.Fatalf("uneven rows %q", sketch(blocks))
				}
			}
		}
	})
}
