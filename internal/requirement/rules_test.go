package requirement

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/document"
)

func TestNothingBesideAListIsLost(t *testing.T) {
	for _, e := range []struct{ name, document, want string }{
		{"rules.md", "# 文档\n## 预订\n员工预订房间。\n### 业务规则\n- 最长四小时\n\n|序号|字段|必填|\n|-|-|-|\n|1|主题|是|\n### 交互说明\n日历置顶。\n",
			"R-#||预订\n R-#.#||员工预订房间。\n R-#.#||最长四小时\n R-#.#||主题 | 必填：是\n R-#.#||日历置顶。"},
		{"note.md", "## Loans\n- Five books\n\nNote: no atlases.\n", "R-#||Loans\n R-#.#||Five books\n R-#.#||Note: no atlases."},
		{"story.csv", "ID,Story,Notes\nS-1,As a lead I want to share,Guests cannot edit\n",
			"S-1||As a lead I want to share\n S-1.1||As a lead I want to share\n S-1.2||Notes: Guests cannot edit"},
		{"remark.csv", "ID,相关需求,Steps,Expected,Notes\rT-1,Pay (#7),\"1. Pay\n2. Wait\",Paid,Stock must fall\r",
			"R-#||Pay\n T-1||: W(Pay) W(Wait) T(Paid) T(Stock must fall)"},
		{"spaces.md", "##\u00a0User\u00a0Story\u00a01: Cart\n* one\n*\u00a0two\n\n1.\u3000three\n",
			"US-1||Cart\n US-1.1||one\n US-1.2||two\n US-1.3||three"},
		{"wrapped.txt", "# A-1 Fees\n1) It is sent before\n   the end.\n2) Refunds:\n   a. by card\n   b. in full\n",
			"A-1||Fees\n A-1.1||It is sent before the end.\n A-1.2||Refunds: by card, in full"},
		{"login.md", "## A-1 Login\n- A member signs in with a password\n- A wrong password is refused\n- Five failures lock it\n- 密码至少八位\n",
			"A-1||Login\n A-1.1||A member signs in with a password\n A-1.2||!A wrong password is refused\n A-1.3||!Five failures lock it\n A-1.4||!密码至少八位"},
	} {
		got, err := Read(e.name, []byte(e.document), document.Options{Rows: 100})
		if err != nil {
			t.Errorf("%s: %v", e.name, err)
		} else if diff := cmp.Diff(e.want, listing(got)); diff != "" {
			t.Errorf("%s:\n%s", e.name, diff)
		}
	}
}

func TestTopicsThatAreSwitchedOff(t *testing.T) {
	got := listing(readLayout("a.xmind", mindMap("Shop", " Cart(#7)", "  #general is listed", "  #Old", "   Gone")))
	if want := "R-#||Cart\n R-#.#||#general is listed\n? #Old: this topic was left out because it starts with #"; got != want {
		t.Error(cmp.Diff(want, got))
	}
}

func TestOnlyUsualChaptersAreLeftOutOnPurpose(t *testing.T) {
	got, err := Read("a.md", []byte("# Shop\n## Glossary\n- SKU\n## Cart\n- Holds ten\n## Checkout\nIt takes cards.\n"), document.Options{})
	if err != nil {
		t.Fatal(err)
	}
	onPurpose := map[int]bool{}
	for _, w := range got.Warnings {
		onPurpose[w.Place.Line] = w.OnPurpose
	}
	if diff := cmp.Diff(map[int]bool{2: true, 6: false}, onPurpose); diff != "" {
		t.Error(diff)
	}
}
