package load

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/testcase"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// inFolder writes files into a new folder and works there.
func inFolder(t testing.TB, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func mustLoad(t *testing.T, options Options, paths ...string) []*testcase.Case {
	t.Helper()
	cases, err := Cases(paths, options)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func caseNamed(name string, lines ...string) string {
	return "name: " + name + "\n" + strings.Join(lines, "\n") + "\nsteps: [UI_BACK]\n"
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	t.Chdir("testdata/invalid")
	cases, err := Cases([]string{".", "pay.md", "../invalid.golden"}, Options{})
	if err == nil || cases != nil {
		t.Fatalf("got %d cases and the error %v", len(cases), err)
	}
	const golden = "../invalid.golden"
	if *update {
		if err := os.WriteFile(golden, []byte(err.Error()+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, readErr := os.ReadFile(golden)
	if readErr != nil {
		t.Fatal(readErr)
	}
	expect(t, strings.Split(err.Error()+"\n", "\n"), strings.Split(string(want), "\n"))
}

func TestFoldersLoadInOrderAndEachFileOnce(t *testing.T) {
	inFolder(t, map[string]string{
		"cases/b.case.yml":                 caseNamed("b1") + "---\n" + caseNamed("b2"),
		"cases/a/deep.case.json":           `[{"name": "a1", "steps": ["UI_BACK"]}, {"name": "a2", "steps": ["UI_BACK"]}]`,
		"cases/C.CASE.YAML":                caseNamed("c"),
		"cases/.hidden/x.case.yaml":        "broken: [",
		"cases/._b.case.yml":               "\x00",
		"cases/node_modules/x/x.case.yaml": "broken: [",
		"cases/notes.md":                   "- Open /\n",
		"shared/z.case.yaml":               caseNamed("z"),
	})
	for link, target := range map[string]string{"cases/linked": "../shared", "cases/loop": ".", "again": "cases"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	var got []string
	for _, c := range mustLoad(t, Options{}, "./cases/b.case.yml", "cases", "again/", "shared") {
		got = append(got, fmt.Sprintf("%s %s:%d", c.Name, filepath.ToSlash(c.File), c.Line))
	}
	expect(t, got, []string{
		"b1 cases/b.case.yml:1", "b2 cases/b.case.yml:5", "c cases/C.CASE.YAML:1",
		"a1 cases/a/deep.case.json:1", "a2 cases/a/deep.case.json:1", "z cases/linked/z.case.yaml:1",
	})
}

func TestWhereFlowsAreFound(t *testing.T) {
	inFolder(t, map[string]string{
		"cases/shop/order.case.yaml": "name: order\nlogin: sign-in\nsteps:\n  - USE: 下单\n  - USE: below\n  - USE: ../../other/pay\n" +
			"  - AS_USER: {name: ada, login: sign-in}\n",
		"cases/shop/order.flow.yaml":     "name: 下单\nsteps: [UI_BACK]\n",
		"cases/shop/lib/below.flow.json": `{"steps": ["UI_BACK"]}`,
		"flows/order.flow.yaml":          "name: 下单\nsteps: [UI_RELOAD]\n",
		"flows/sign-in.flow.yaml":        "vars: {key: '{{totp:KEY}}'}\nsteps: [{USE: password}]\n",
		"flows/password.flow.yaml":       "steps: [{UI_FILL: {target: Password, value: '{{secret:PASSWORD}}'}}]\n",
		"flows/unused.flow.yaml":         "broken: [",
		"other/pay.flow.yml":             "name: any\nsteps: [UI_BACK]\n",
	})
	order := mustLoad(t, Options{Root: "."}, "cases/shop/order.case.yaml")[0]
	var files []string
	for _, step := range order.Steps {
		files = append(files, filepath.ToSlash(step.Flow.File))
	}
	expect(t, files, []string{"cases/shop/order.flow.yaml", "cases/shop/lib/below.flow.json", "other/pay.flow.yml", "flows/sign-in.flow.yaml"})
	if order.Login != order.Steps[3].Flow {
		t.Error("one flow was loaded twice")
	}
	expect(t, order.Secrets(), []string{"KEY", "PASSWORD"})

	if _, err := Cases([]string{"cases"}, Options{}); err == nil || !strings.Contains(err.Error(), `there is no flow "sign-in"`) {
		t.Errorf("with no project folder: %v", err)
	}
	if _, err := Cases([]string{"cases", "flows"}, Options{}); err == nil || len(strings.Split(err.Error(), "\n\n")) != 1 || !strings.Contains(err.Error(), "unused.flow.yaml:") {
		t.Errorf("a named folder's broken flow should be the only problem: %v", err)
	}
}

func TestDataRows(t *testing.T) {
	const gbk = "\xb3\xc7\xca\xd0\n\xb1\xb1\xbe\xa9\n"
	inFolder(t, map[string]string{
		"cases/a.case.yaml": caseNamed("codes", "data: ../data/codes.csv") + "---\n" + caseNamed("cities", "data: {file: cities.csv, encoding: gbk}"),
		"data/codes.csv":    "code\n007\n\n008\n",
		"cases/cities.csv":  gbk,
	})
	cases := mustLoad(t, Options{}, "cases")
	expect(t, cases[0].Rows, []testcase.Row{{Number: 1, Cells: map[string]string{"code": "007"}}, {Number: 2, Cells: map[string]string{"code": "008"}}})
	expect(t, cases[1].Rows, []testcase.Row{{Number: 1, Cells: map[string]string{"城市": "北京"}}})
}

func TestEachCriterionIsACase(t *testing.T) {
	inFolder(t, map[string]string{"shop.md": "## CART-1 The cart [P0]\r\n\r\n" +
		"1. Open /cart, click \"Empty the cart\",\r\n   click \"Yes, I am sure that I want to\", expect to see \"Empty\".\r\n" +
		"2. It feels {{ friendly.\r\n"})
	cases := mustLoad(t, Options{}, "shop.md")
	var got []string
	for _, c := range cases {
		got = append(got, fmt.Sprint(c.Name, " | ", c.Priority, " ", c.Scenario, " ", c.Covers))
		for _, step := range c.Steps {
			got = append(got, fmt.Sprintf("%s %d:%d", step.Type, step.Source.Line, step.Source.Column))
		}
	}
	expect(t, got, []string{
		`CART-1.1 The cart: expect to see "Empty" | P0 The cart [CART-1.1]`,
		"UI_GOTO 3:4", "UI_CLICK 3:16", "UI_CLICK 4:4", "ASSERT_TEXT 4:50",
		"CART-1.2 It feels {{ friendly. | P0 The cart [CART-1.2]", "MANUAL_CHECK 5:4",
	})
}

func TestLimitsAreNamed(t *testing.T) {
	files := map[string]string{
		"plain.case.yaml":  caseNamed("plain", "vars: {a: [[[1]]]}"),
		"plain.case.json":  `{"name": "plain", "vars": {"a": [[[1]]]}, "steps": ["UI_BACK"]}`,
		"rows.case.yaml":   caseNamed("rows", "data: rows.csv"),
		"rows.csv":         "n\n1\n2\n3\n",
		"list.txt":         "Open /a\nOpen /b\n",
		"double.case.yaml": "name: double\nsteps: [{USE: f0}]\n",
		"f80.flow.yaml":    "steps: [UI_BACK]\n",
	}
	for i := range 80 {
		files[fmt.Sprintf("f%d.flow.yaml", i)] = fmt.Sprintf("steps: [{USE: f%[1]d}, {USE: f%[1]d}]\n", i+1)
	}
	inFolder(t, files)
	for _, test := range []struct {
		path    string
		limits  Limits
		setting string
	}{
		{"plain.case.yaml", Limits{CaseFileBytes: 20}, "limits.case_file"},
		{"plain.case.yaml", Limits{Depth: 4}, "limits.depth"},
		{"plain.case.json", Limits{Depth: 4}, "limits.depth"},
		{"plain.case.yaml", Limits{Nodes: 8}, "limits.nodes"},
		{"plain.case.json", Limits{Nodes: 8}, "limits.nodes"},
		{"rows.case.yaml", Limits{DataRows: 2}, "limits.data_rows"},
		{"rows.case.yaml", Limits{DocumentBytes: 4}, "limits.document"},
		{"list.txt", Limits{DocumentBytes: 4}, "limits.document"},
		{"double.case.yaml", Limits{}, "limits.nodes"},
		{"double.case.yaml", Limits{Depth: 10}, "limits.depth"},
	} {
		if _, err := Cases([]string{test.path}, Options{Limits: test.limits}); err == nil || !strings.Contains(err.Error(), test.setting) {
			t.Errorf("%s with %+v: want %s, got %v", test.path, test.limits, test.setting, err)
		}
	}
	mustLoad(t, Options{Limits: Limits{Depth: 5, DataRows: 3}}, "plain.case.yaml", "plain.case.json", "rows.case.yaml", "list.txt")
}

func TestAMissingPathIsAProblem(t *testing.T) {
	inFolder(t, nil)
	if _, err := Cases([]string{"nowhere"}, Options{}); err == nil || !strings.HasPrefix(err.Error(), "nowhere: cannot be read") {
		t.Errorf("got %v", err)
	}
}
