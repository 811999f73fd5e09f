package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// drafting is a working folder in which documents are saved and commands are run.
type drafting struct {
	*testing.T
	dir string
}

func (d drafting) save(name, text string) {
	d.Helper()
	if err := os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o644); err != nil {
		d.Fatal(err)
	}
}

func (d drafting) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(d.dir, name))
	return string(data)
}

// sentinel runs a command line, and checks its exit code and parts of what it printed.
func (d drafting) sentinel(line string, code int, wanted ...string) string {
	d.Helper()
	cmd := command(d.T, nil, strings.Fields(line)...)
	cmd.Dir = d.dir
	printed, got := finish(d.T, cmd)
	if missing := slices.DeleteFunc(wanted, func(part string) bool { return strings.Contains(printed, part) }); got != code || len(missing) > 0 {
		d.Fatalf("%s: exit code %d, want %d; lacks %q\n%s", line, got, code, missing, printed)
	}
	return printed
}

func TestASheetRunsTheSameDirectlyAndAsDrafts(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, map[string]string{"/cart": `<a href="/done">结算</a><button>帮助</button>`, "/done": "下单成功"}[r.URL.Path])
	}))
	defer site.Close()
	d := drafting{t, t.TempDir()}
	d.save("用例.csv", "用例编号,模块,用例标题,前置条件,步骤,预期结果\n"+
		"TC-1,交易,结算,打开 /cart,点击“结算”,\"1. 进入 /done\n2. 显示“下单成功”\"\n"+
		"TC-2,交易,不会跳转,打开 /cart,点击“帮助”,进入 /done\n"+
		"TC-3,交易,预期不是操作,打开 /cart,点击“帮助”,点击“结算”，显示“下单成功”\n"+
		"TC-4,交易,模板只是文字,打开 /cart,点击“帮助”,弹出 {{name}} 的 {{ 说明\n")
	d.sentinel("generate 用例.csv --out cases --lang zh", 0, "已自动化 2 条", "预期结果写成了操作", "sentinel run cases")
	for i, path := range []string{"cases", "用例.csv"} {
		printed := d.sentinel(fmt.Sprintf("run %s --web-url %s --timeout 1s --out run%d", path, site.URL, i), 1)
		var got []string
		for _, instance := range readResults(t, filepath.Join(d.dir, fmt.Sprint("run", i)), printed).Cases {
			got = append(got, instance.Name+" "+instance.Status)
		}
		slices.Sort(got)
		if want := []string{"TC-1 结算 PASSED", "TC-2 不会跳转 FAILED", "TC-3 预期不是操作 BLOCKED", "TC-4 模板只是文字 BLOCKED"}; !slices.Equal(got, want) {
			t.Errorf("%s gave %q\n%s", path, got, printed)
		}
	}
}

func TestImportingAgainKeepsIDsEditsAndCorrections(t *testing.T) {
	t.Parallel()
	d := drafting{t, t.TempDir()}
	d.save("prd.md", "## CART-1 Cart\n- Items stay for 30 days\n- Prices include tax\n- Coupons cannot be combined\n"+
		"## PAY-1 Pay\n- Cards are accepted\n")
	d.sentinel("generate prd.md --out cases --security PAY-1.1", 0, "2 requirements, 4 criteria", "CART-1.1 (line 2) not understood")
	first := d.read("cases/generated.json")
	d.sentinel("generate prd.md --out cases", 0, "No criterion has changed")
	if again := d.read("cases/generated.json"); again != first {
		t.Errorf("generated.json changed from\n%s\nto\n%s", first, again)
	}

	const edited = "cases/CART-1-Cart.case.yaml"
	mine := d.read(edited) + "# reviewed\n"
	d.save(edited, mine)
	d.save("prd-v2.md", "## CART-1 Basket\n- Guests may shop\n- Items stay for 60 days\n- Prices include tax\n## PAY-1 Pay\n- Cards are accepted\n")
	d.sentinel("generate prd-v2.md --out cases", 0, "+ CART-1.4 Guests", "~ CART-1.1 Items stay for 60", "- CART-1.3 Coupons", "case.yaml.new")
	if d.read(edited) != mine || !strings.Contains(d.read(edited+".new"), "60 days") {
		t.Errorf("the edited file is\n%s\nand beside it is\n%s", d.read(edited), d.read(edited+".new"))
	}
	if pay := d.read("cases/PAY-1-Pay.case.yaml"); !strings.Contains(pay, "tags: [security]") {
		t.Errorf("the correction is gone:\n%s", pay)
	}

	before := d.read("cases/generated.json")
	d.save("search.md", "## CART-1 Search\n- Results are paged\n")
	d.sentinel("generate search.md --out cases", 2, "holds the drafts of prd-v2.md", "--replace")
	d.sentinel("generate prd-v2.md --out cases --not-security PAY-9", 2, `"PAY-9"`)
	if d.read("cases/generated.json") != before {
		t.Error("a refused import changed generated.json")
	}
	d.sentinel("generate search.md --out cases --replace", 0, "CART-1-Cart.case.yaml: no longer comes from the document")
}

func TestABadDocumentWritesNothing(t *testing.T) {
	t.Parallel()
	d := drafting{t, t.TempDir()}
	for name, text := range map[string]string{"empty.md": "", "old.doc": "x", "broken.docx": "x", "package.json": "{}", "gbk.txt": "\xb5\xc7\xc2\xbc"} {
		d.save(name, text)
		d.sentinel("generate "+name+" --out cases", 2, name)
	}
	d.save("sentinel.yaml", "limits: {document: 2B}\n")
	d.sentinel("generate gbk.txt --out cases --encoding gbk", 2, "limits.document")
	if _, err := os.Stat(filepath.Join(d.dir, "cases")); err == nil {
		t.Error("the folder was made")
	}
	d.save("sentinel.yaml", "encoding: gbk\n")
	d.sentinel("generate gbk.txt --out cases", 0, "登录")
}
