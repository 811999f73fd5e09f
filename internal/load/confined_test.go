package load

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sentinel/internal/template"
)

func TestAConfinedCaseLearnsNothingOfWhatLiesOutside(t *testing.T) {
	const check = "steps: [{ASSERT_STATUS: 200}]"
	for _, body := range []string{
		"data: DIR/x.csv\n" + check, "ca: DIR/x.pem\n" + check, "login: DIR/x.flow.yaml\n" + check,
		"steps: [{ASSERT_JSON_SCHEMA: DIR/x.json}]", "steps: [{UI_UPLOAD: {target: a, files: DIR/x.csv}}]",
		"steps: [{ASSERT_JSON_SCHEMA: {operation: GET /DIR}}]",
	} {
		top := t.TempDir()
		inside := filepath.Join(top, "bundle")
		write := func(name, text string) {
			if err := os.WriteFile(filepath.Join(top, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := os.Mkdir(inside, 0o700); err != nil {
			t.Fatal(err)
		}
		faults := func() (all string) {
			for _, dir := range []string{"..", top} {
				write("bundle/a.case.yaml", "name: a\n"+strings.ReplaceAll(body, "DIR", dir))
				_, err := Cases([]string{"a.case.yaml"}, Options{Confined: inside})
				if err == nil || strings.Contains(err.Error(), inside) {
					t.Fatalf("%s: got %v", body, err)
				}
				all += err.Error()
			}
			return all
		}
		without := faults()
		write("x.csv", "a\n1\n")
		write("x.pem", "")
		write("x.flow.yaml", check)
		write("x.json", `{"type": "object"}`)
		write(ContractName, "{}")
		if with := faults(); with != without {
			t.Errorf("%s\nwith the files: %s\nwithout: %s", body, with, without)
		}

		write("bundle/a.case.yaml", `{name: a, steps: [{ASSERT_JSON_SCHEMA: "{{f}}"}, {UI_UPLOAD: {target: a, files: "{{f}}"}}]}`)
		cases, err := Cases([]string{"."}, Options{Confined: inside})
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range cases[0].Steps {
			for _, name := range []string{"../x.json", "missing.json"} {
				scope := template.NewScope(template.Sources{})
				scope.Set("f", name)
				if _, err := step.Bind(scope); err == nil || strings.Contains(err.Error(), top) || !strings.Contains(err.Error(), name) {
					t.Errorf("%s with %s: got %v", step.Type, name, err)
				}
			}
		}
	}
}

func TestAConfinedCaseReadsItsRowsWithinTheLimit(t *testing.T) {
	inside := t.TempDir()
	for name, text := range map[string]string{"a.case.yaml": "{name: a, data: x.csv, steps: [ASSERT_STATUS: 200]}", "x.csv": "code\n007\n"} {
		if err := os.WriteFile(filepath.Join(inside, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	options := Options{Confined: inside}
	if cases, err := Cases([]string{"."}, options); err != nil || cases[0].Rows[0].Cells["code"] != "007" {
		t.Fatalf("got %+v, %v", cases, err)
	}
	options.Limits.DocumentBytes = 3
	if _, err := Cases([]string{"."}, options); err == nil || !strings.Contains(err.Error(), "x.csv cannot be used: it is larger than 3 bytes") {
		t.Errorf("got %v", err)
	}
}
