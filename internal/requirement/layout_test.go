package requirement

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/document"
)

// grid makes a table of rows such as "a|b", in which ^ continues the cell above and < the cell to the left.
func grid(sheet string, lines ...string) document.Block {
	b := document.Block{Kind: document.Table, Place: document.Place{Sheet: sheet, Row: 1}}
	for y, line := range lines {
		r := document.Row{Place: document.Place{Sheet: sheet, Row: y + 1}}
		for x, text := range strings.Split(line, "|") {
			cell := document.Cell{Text: text, FromAbove: text == "^", FromLeft: text == "<"}
			if cell.FromAbove {
				cell.Text = b.Rows[y-1].Cells[x].Text
			} else if cell.FromLeft {
				cell.Text = r.Cells[x-1].Text
			}
			r.Cells = append(r.Cells, cell)
		}
		b.Rows = append(b.Rows, r)
	}
	return b
}

// mindMap makes a topic of each line, as deep as it is indented. A line that starts with > is a note.
func mindMap(lines ...string) []document.Block {
	var blocks []document.Block
	for _, line := range lines {
		text := strings.TrimLeft(line, " ")
		b := document.Block{Kind: document.Item, Level: len(line) - len(text), Text: text, Place: document.Place{Topic: text}}
		if note, isNote := strings.CutPrefix(text, ">"); isNote {
			b.Kind, b.Text = document.Paragraph, note
		} else if b.Level == 0 {
			b.Kind, b.Level = document.Heading, 1
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func TestLayouts(t *testing.T) {
	for _, e := range []struct {
		name   string
		blocks []document.Block
		want   string
	}{
		{"merged.xlsx", []document.Block{grid("S",
			"Shop cases|<|<|<", "ID|Title|Test|<", "^|^|Steps|Expected", "Cart|<|<|<", "TC-1|Add|Open it|Added", "^|^|Click it|^", "TC-2|Drop|Drag it|Gone", "^|^|^|Told",
		)}, "R-#|Cart|Cart\n TC-1||Add: W(Open it) W(Click it) T(Added)\n TC-2||Drop: W(Drag it) T(Gone) T(Told)"},
		{"sheets.xlsx", []document.Block{
			{Kind: document.Heading, Level: 1, Text: "修订记录", Place: document.Place{Sheet: "修订记录"}},
			grid("修订记录", "版本|日期", "1|今天"),
			grid("Sheet2", "编号|功能|描述|优先级", "F-1|导出|导出表格|0", "^|^|导出图片|^", "F-2|导入|导入表格|1"),
		}, "F-1||导出\n F-1.1|P0|导出表格\n F-1.2|P0|导出图片\nF-2||导入\n F-2|P1|导入表格"},
		{"use-case.docx", []document.Block{
			{Kind: document.Heading, Level: 1, Text: "3 用例"},
			grid("", "用例编号|UC01|用例名称|取款", "参与者|客户|优先级|高", "基本事件流|1. 输入金额|<|<", "^|2. 系统吐钞|<|<", "限额|每日两万|<|<"),
			{Kind: document.Paragraph, Text: "{\n\"应\": 1\n}"},
			{Kind: document.Unread, Text: "a picture", Place: document.Place{Page: 2}},
		}, "UC01|用例|取款\n UC01.1|P1|: W(输入金额) T(系统吐钞)\n UC01.2|P1|限额：每日两万\n? page 2: this part could not be read: a picture"},
		{"map.xmind", mindMap(
			"商城", " 订单", "  列表", "   分页", "   排序", "  [P0] 下单", ">有货", "   打开商品", "    显示价格", "   点击购买",
			"  取消", "   步骤", "    点击取消", "   预期：已取消", "  超时", "   自动关闭",
		), "R-#||订单\n R-#.#|P0|下单: G(有货) W(打开商品) T(显示价格) W(点击购买)\n R-#.#||取消: W(点击取消) T(已取消)\n R-#.#||超时；自动关闭\n" +
			"R-#|订单|列表\n R-#.#||分页\n R-#.#||排序"},
	} {
		if diff := cmp.Diff(e.want, listing(readLayout(e.name, e.blocks))); diff != "" {
			t.Errorf("%s:\n%s", e.name, diff)
		}
	}
}

func TestACaseKeepsItsMadeUpIDWhenItsStepsChange(t *testing.T) {
	read := func(row string) Criterion {
		return readLayout("a.xlsx", []document.Block{grid("S", "Title|Steps|Expected", row)}).Requirements[0].Criteria[0]
	}
	before, after := read("Add|Open it|Added"), read("Add|Click it|Added")
	if before.ID != after.ID || !before.MadeUpID || before.Text == after.Text || before.Place != (document.Place{Sheet: "S", Row: 2}) {
		t.Errorf("%+v became %+v", before, after)
	}
}
