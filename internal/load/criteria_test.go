package load

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestEveryFormatRunsByItsParts(t *testing.T) {
	inFolder(t, map[string]string{
		"cart.feature": "Feature: Cart\n\n  Scenario: Emptying\n    Given I am on /cart\n    When I click \"Empty\"\n    Then I am on /shop\n" +
			"    And I click \"Undo\"\n",
		"sheet.csv": "用例编号,用例标题,步骤,预期结果\nTC-1,清空,打开 /cart,显示“{{ a | b }}”\n",
	})
	var got []string
	for _, c := range mustLoad(t, Options{}, "cart.feature", "sheet.csv") {
		for _, step := range slices.Concat(c.Setup, c.Steps) {
			got = append(got, fmt.Sprintf("%s %s:%d:%d", step.Type, step.Source.File, step.Source.Line, step.Source.Column))
		}
		got = append(got, fmt.Sprint(len(c.Setup), " in setup"))
	}
	expect(t, got, []string{
		"UI_GOTO cart.feature:4:13", "UI_CLICK cart.feature:5:12", "ASSERT_URL cart.feature:6:12", "MANUAL_CHECK cart.feature:7:9", "1 in setup",
		"UI_GOTO sheet.csv:2:0", "MANUAL_CHECK sheet.csv:2:0", "0 in setup",
	})
}

func TestAFlowIsFoundBeforeItsFolderExists(t *testing.T) {
	inFolder(t, map[string]string{"flows/sign-in.flow.yaml": "steps: [Open /login]\n"})
	has := FlowFinder("cases", Options{Root: "."})
	expect(t, []bool{has("sign-in"), has("sign-out")}, []bool{true, false})
}

func TestAPartThatWasNotReadIsLeftToAPerson(t *testing.T) {
	inFolder(t, nil)
	book := excelize.NewFile()
	_, _ = book.NewSheet("Rules")
	for sheet, rows := range map[string][][]string{
		"Sheet1": {{"ID", "Title", "Steps", "Expected result"}, {"TC-1", "Home", "Open /", `I see "Home"`}},
		"Rules":  {{"Zone", "Rate"}, {"North", "5"}, {"South", "7"}},
	} {
		for i, row := range rows {
			_ = book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row)
		}
	}
	if err := book.SaveAs("cases.xlsx"); err != nil {
		t.Fatal(err)
	}
	cases := mustLoad(t, Options{}, "cases.xlsx")
	if last := cases[len(cases)-1]; len(cases) != 2 || !strings.Contains(last.Name, "Rules") || last.Steps[0].Type != "MANUAL_CHECK" {
		t.Errorf("got %d cases, and the last is %q", len(cases), last.Name)
	}
}

func TestAGlossaryDoesNotBlockARun(t *testing.T) {
	inFolder(t, nil)
	book := excelize.NewFile()
	_, _ = book.NewSheet("Glossary")
	_ = book.SetSheetRow("Sheet1", "A1", &[]string{"ID", "Title", "Steps", "Expected result"})
	_ = book.SetSheetRow("Sheet1", "A2", &[]string{"TC-1", "Home", "Open /", `I see "Home"`})
	_ = book.SetSheetRow("Glossary", "A1", &[]string{"Term", "Meaning"})
	_ = book.SetSheetRow("Glossary", "A2", &[]string{"Home", "The first page"})
	if err := book.SaveAs("cases.xlsx"); err != nil {
		t.Fatal(err)
	}
	if cases := mustLoad(t, Options{}, "cases.xlsx"); len(cases) != 1 {
		t.Errorf("got %d cases, and the last is %q", len(cases), cases[len(cases)-1].Name)
	}
}
