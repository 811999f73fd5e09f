package requirement

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/document"
)

// listing is outline with modules, titles, security marks (!), parts and the places of warnings.
func listing(d *Document) string {
	var lines []string
	for _, r := range d.Requirements {
		lines = append(lines, fmt.Sprintf("%s|%s|%s", r.ID, r.Module, r.Title))
		for _, c := range r.Criteria {
			text := c.Text
			if c.Parts != nil {
				text = c.Title + ":"
				for _, p := range c.Parts {
					text += fmt.Sprintf(" %c(%s)", "GWT"[p.Role], p.Text)
				}
			}
			if c.Security {
				text = "!" + text
			}
			lines = append(lines, fmt.Sprintf(" %s|%s|%s", c.ID, c.Priority, text))
		}
	}
	for _, w := range d.Warnings {
		start, _, _ := strings.Cut(w.Message.EN, ";")
		lines = append(lines, "? "+w.Place.Describe().EN+": "+start)
	}
	return regexp.MustCompile(`\b[0-9A-F]{6}\b`).ReplaceAllString(strings.Join(lines, "\n"), "#")
}

var readExamples = []struct{ name, document, want string }{
	{"chapters.md", `# Shop
- Author: Kim
## 1. Goals and scope
- Sell more
- It must be cheap.
## 2. Features
### Order history
- Newest first
### Roles
- Can be renamed
### Closing an account
It takes a week.
## 3. Out of scope
- FR-9: Gifts
## 4. Acceptance criteria
- All of it works`, `R-#||Order history
 R-#.#||Newest first
R-#||Roles
 R-#.#||!Can be renamed
R-#||Closing an account
 R-#.#||It takes a week.
R-#||Acceptance criteria
 R-#.#||All of it works
? line 5: this reads like a requirement, but was left out with its section: “It must be cheap.”
? line 3: left out as not requirements: “Goals and scope”, “Out of scope”`},
	{"runnable.md", `## Overview
- Open /overview, expect to see "Sales"
- The chart looks right`, `R-#||Overview
 R-#.#||Open /overview, expect to see "Sales"
 R-#.#||The chart looks right`},
	{"rules.md", `## Cash
It is popular.

The machine shall count notes.

The machine shall refuse when:
- the card has expired`, `R-#||Cash
 R-#.#||The machine shall count notes.
 R-#.#||The machine shall refuse when: the card has expired`},
	{"tables.md", `## 订单
| 优先级 | 需求描述 | 需求编号 | 安全 |
|-|-|-|-|
| 高 | 能下单 | FR-1 | 是 |
| 稍后 | 能改密码 | FR-2 | 否 |
| 低 | | FR-3 | |

| 字段 | 类型 |
|-|-|
| id | int |
## UC-1 退款
| 项 | 内容 |
|-|-|
| 优先级 | 必须 |
| 前置条件 | 已付款 |
| 基本流程 | 1. 点击退款<br>2. 系统退回款项 |
| 异常流程 | 超过七天则拒绝 |`, `FR-1|订单|能下单
 FR-1|P1|!能下单
FR-2|订单|能改密码
 FR-2||能改密码
UC-1||退款
 UC-1.1|P0|: G(已付款) W(点击退款) T(系统退回款项)
 UC-1.2|P0|异常流程：超过七天则拒绝
? line 5: the priority "稍后" is not known
? line 6: this row was not read: it has no title, description, steps or expected result
? line 8: this table was not read: its columns (字段, 类型) are not those of requirements or test cases`},
	{"stories.md", `## User Story 2 - Find (Priority: High)
As a clerk, I want to find owners.

**Acceptance Scenarios**:
1. **Given** a form, **When** I type "a, then b", **Then** I see both
2. WHEN it is slow THEN it SHALL say so
## Cart
- As a buyer, I want to add things
  - The count goes up`, `US-2||Find
 US-2.1|P1|: G(a form) W(I type "a, then b") T(I see both)
 US-2.2|P1|WHEN it is slow THEN it SHALL say so
R-#|Cart|As a buyer, I want to add things
 R-#.#||The count goes up`},
	{"forms.md", `## Scanner
### Description and Priority
Priority: Low

It reads codes.
### Preconditions
The camera is on
### Steps
1. Aim
2. Wait
### Expected result
A beep
## 文章
- 标题：最多 20 字
- 描述：选填
- 状态：草稿`, `R-#||Scanner
 R-#.#|P3|: G(The camera is on) W(Aim) W(Wait) T(A beep)
R-#||文章
 R-#.#||标题：最多 20 字
 R-#.#||描述：选填
 R-#.#||状态：草稿`},
	{"marks.md", `## A-1 Cart
- [security] Prices come from the server
- Only admins may refund [not security]
- Only admins may delete
- Open /login, type "x" into "Password", expect to see "Cart"
- Click [Security]
## A-2 登录 [非安全]
- 记住密码
- 连错五次则锁定 [安全]`, `A-1||Cart
 A-1.1||!Prices come from the server
 A-1.2||Only admins may refund
 A-1.3||!Only admins may delete
 A-1.4||Open /login, type "x" into "Password", expect to see "Cart"
 A-1.5||!Click [Security]
A-2||登录
 A-2.1||记住密码
 A-2.2||!连错五次则锁定`},
	{"numbered.txt", "借阅系统需求说明\n1. 引言\n1.1 编写目的\n供开发参考。\n2. 功能需求\n2.1 借书\n最多五本。\n", "R-#||借书\n R-#.#||最多五本。"},
	{"cases.csv", `商城用例,,,,,,,
用例编号,模块,用例标题,前置条件,步骤,预期结果,优先级,迭代号
T1,订单,下单,有货,"1.打开 /a
2.点击“1. 买 2. 送”","1.显示“甲”
2.显示“乙”",1,7
T2,,取消,无,1、打开 /b 2、点击“取消” 3、确认,"1.显示“丙”
2.显示“丁”",中,
T3,搜索,翻页,,打开 /c,显示“一”,P3,
,,,,点击“下页”,显示“二”,,
T4,,,,,,,`, `R-#|订单|订单
 T1|P0|下单: G(有货) W(打开 /a) T(显示“甲”) W(点击“1. 买 2. 送”) T(显示“乙”)
 T2|P2|取消: W(打开 /b) W(点击“取消”) W(确认) T(显示“丙”) T(显示“丁”)
R-#|搜索|搜索
 T3|P3|翻页: W(打开 /c) T(显示“一”) W(点击“下页”) T(显示“二”)
? line 2: these columns were not read: 迭代号
? line 10: this row was not read: it has no title, description, steps or expected result`},
	{"data.csv", `Requirement ID,Test Case ID,Title,Test Data,Steps,Expected Result
R-1,TC-1,Quoted,name: kim,"Type ""kim""",Saved
R-1,TC-2,Unquoted,name: lee,Type the name,Saved`, `R-1||R-1
 TC-1||Quoted: W(Type "kim") T(Saved)
 TC-2||Unquoted: G(Test Data: name: lee) W(Type the name) T(Saved)`},
	{"cover.csv", "Project Name,Shop,,\nDescription,Carts,,\nModule,Cart,,\nID,Title,Steps,Steps (Expected Result)\nTC-1,Add,Click it,Added\nTotal,1,,\n",
		"TC-1||Add\n TC-1||Add: W(Click it) T(Added)"},
	{"form.csv", "用例编号,TC-1,\n用例名称,下单,\n序号,操作步骤,预期结果\n1,打开,看到\n2,点击,成功\n", "TC-1||下单\n TC-1.1||: W(打开) T(看到) W(点击) T(成功)"},
	{"spaces.md", "## A-1 x\r-\u00a0a\r- b", "A-1||x\n A-1.1||a\n A-1.2||b"},
	{"cart.feature", `@REQ-7 @P1
Feature: Cart
  Background:
    Given I am on "/"
  @TC-1 @security
  Scenario: Add
    When I send:
      """
      {"a": 1}
      """
    Then I see:
      | a | b |
  Rule: Stock
    @low
    Scenario Outline: Amount
      wHen mistyped
      Then I see "<n>"
      Examples:
        | n |
        | 1 |
        | 2 |`, `REQ-7||Cart
 TC-1|P1|!Add: G(I am on "/") W(I send:
{"a": 1}) T(I see:
| a | b |)
 REQ-7.2|P3|Amount (1): G(I am on "/") T(I see "1")
 REQ-7.3|P3|Amount (2): G(I am on "/") T(I see "2")
? line 15: “wHen mistyped” was taken for a description`},
	{"zh.feature", "功能：背景\n  场景：换图\n    假如甲\n    当乙\n    而且丙\n    那么丁\n", "R-#||背景\n R-#.#||换图: G(甲) W(乙) W(丙) T(丁)"},
	{"declared.feature", "# language: zh-CN\n功能: 甲\n  场景: 乙\n    那么丙\n", "R-#||甲\n R-#.#||乙: T(丙)"},
}

func TestRead(t *testing.T) {
	for _, e := range readExamples {
		for _, newline := range []string{"\n", "\r\n"} {
			got, err := Read(e.name, []byte(strings.ReplaceAll(e.document, "\n", newline)), document.Options{Rows: 100})
			if err != nil {
				t.Errorf("%s: %v", e.name, err)
			} else if diff := cmp.Diff(e.want, listing(got)); diff != "" {
				t.Errorf("%s, with %q:\n%s", e.name, newline, diff)
			}
		}
	}
}

func TestReadSaysWhyItFoundNothing(t *testing.T) {
	for name, e := range map[string][2]string{
		"empty.md":     {"# Title\n", "no heading with a list"},
		"prices.csv":   {"sku,price\na,1\n", "its columns (sku, price)"},
		"bad.feature":  {"Feature: a\n Scenario: b\n  Given c\n  nonsense\n", "line 4 is not valid Gherkin"},
		"none.feature": {"", "holds no criteria"},
	} {
		if _, err := Read(name, []byte(e[0]), document.Options{Rows: 100}); err == nil || !strings.Contains(err.Error(), e[1]) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestGeneratingAndRunningAgreeOnIDs(t *testing.T) {
	ids := func(requirements []Requirement) map[string]bool {
		all := map[string]bool{}
		for _, r := range requirements {
			for _, c := range r.Criteria {
				all[c.ID] = true
			}
		}
		return all
	}
	for _, e := range markdownExamples {
		if read, err := Read("a.md", []byte(e.document), document.Options{}); err != nil && e.want != "" {
			t.Errorf("%s: %v", e.name, err)
		} else if err == nil && !cmp.Equal(ids(read.Requirements), ids(ParseMarkdown(e.document))) {
			t.Errorf("%s:\n%s", e.name, listing(read))
		}
	}
}

func TestRunningLeavesNothingOut(t *testing.T) {
	got := outline(ParseMarkdown("## Background\n- It looks right\n## A-1 x\n- a\n### Out of scope\n- b\n"))
	if diff := cmp.Diff("R-#||Background\n R-#.#||It looks right\nA-1||x\n A-1.1||a\n A-1.2||b", got); diff != "" {
		t.Error(diff)
	}
}

func TestPriorityScales(t *testing.T) {
	for want, texts := range map[string]string{
		"P0": "p0,1,Must have,Critical,必须,最高,🔴 P0（核心）", "P1": "P1,2,High,should,高,高优先级,Level 2", "P2": "3,Medium,Could,中", "P3": "4,P4,Low,低,Won't have",
		"": ",soon,10,1.5",
	} {
		for text := range strings.SplitSeq(texts, ",") {
			if got := priorityOf(text); got != want {
				t.Errorf("%q is %q, not %q", text, got, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, e := range readExamples {
		f.Add(e.document)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.md", "a.txt", "a.csv", "a.feature"} {
			read, err := Read(name, []byte(text), document.Options{Rows: 100})
			if err != nil {
				continue
			}
			seen := map[string]bool{}
			for _, r := range read.Requirements {
				for _, c := range r.Criteria {
					if seen[c.ID] || c.Text == "" || c.Place.Line == 0 {
						t.Fatalf("%s: bad criterion %+v", name, c)
					}
					seen[c.ID] = true
				}
			}
		}
	})
}
