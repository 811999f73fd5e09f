package draft

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

func awkwardText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		" ", "\n", "\n\n", "\r", "\t", "#", " #", ": ", ":", "- ", "? ", "?", ",", "[", "]", "{", "}", "{{", "'", `"`, `\`,
		"&", "*", "!", "|", ">", "%", "@", "`",
		"---", "...", "<<", "~", "null", "true", "no", "007", "1.10", "1e999", "-0", "2027-01-02", "word", "登录", "😀", "e\u0301", "/", "..", "CON",
		"\x00", "\x1b", "\x7f", "\u0085", "\u00a0", "\u2028", "\u202e", "\u3000", "\ufeff", "\uffff", strings.Repeat("long ", 30),
	})
	return rapid.Map(rapid.SliceOfN(pieces, 0, 5), func(chosen []string) string { return strings.Join(chosen, "") })
}

func anyNode(t *rapid.T, depth int) *tree.Node {
	style := rapid.SampledFrom([]tree.Style{tree.Quoted, tree.Flow}).Draw(t, "style")
	switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
	case kind == 0 && depth > 0:
		list := &tree.Node{Kind: tree.List, Style: style}
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			list.Items = append(list.Items, anyNode(t, depth-1))
		}
		return list
	case kind == 1 && depth > 0:
		node := &tree.Node{Kind: tree.Map, Style: style}
		for range rapid.IntRange(0, 3).Draw(t, "members") {
			node.Set(awkwardText().Draw(t, "key"), anyNode(t, depth-1))
		}
		return node
	case kind == 2:
		return rapid.SampledFrom([]*tree.Node{
			tree.FromValue(nil), tree.NewBool(false), tree.NewNumber("19.90"), tree.NewNumber("-1E+999"), tree.NewNumber("123456789012345678901234567890"),
		}).Draw(t, "scalar")
	}
	return tree.NewString(awkwardText().Draw(t, "text"))
}

func TestRenderedValuesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		documents := []*tree.Node{tree.NewMap().Set("a", anyNode(t, 3)), tree.NewMap().Set("b", anyNode(t, 1))}
		documents[1].Comment = awkwardText().Draw(t, "own comment")
		text := Render(File{Comment: awkwardText().Draw(t, "comment"), Documents: documents})
		read, err := tree.ParseYAML(string(text), tree.Limits{})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		if diff := cmp.Diff(string(tree.NewList(documents...).AppendJSON(nil)), string(tree.NewList(read...).AppendJSON(nil))); diff != "" {
			t.Fatalf("%s\n%s", diff, text)
		}
	})
}

func TestRenderedExpectationsPassTheTraps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		expected := template.Escape(awkwardText().Draw(t, "start") + "x" + awkwardText().Draw(t, "end"))
		args := tree.NewMap().Set("contains", tree.NewString(expected))
		args.Style = rapid.SampledFrom([]tree.Style{tree.Quoted, tree.Flow}).Draw(t, "style")
		one := tree.NewMap().Set("name", tree.NewString("n")).Set("steps", tree.NewList(tree.NewMap().Set("ASSERT_BODY", args)))
		next := *one
		next.Comment = "1 #2"
		text := string(Render(File{Documents: []*tree.Node{one, &next}}))
		file := testcase.NewFile("a.case.yaml", "", text, testcase.FileOptions{})
		drafts := file.Cases()
		if len(file.Problems) > 0 || len(drafts) != 2 || drafts[0].Steps[0].Args.Get("contains").Text != expected {
			t.Fatalf("%v\n%s", file.Problems, text)
		}
	})
}

func sampleCase(name string) *tree.Node {
	request := tree.NewMap().Set("url", tree.NewString("POST /pets/{{id}}")).Set("json", tree.NewMap().Set("name", tree.NewString("007")))
	request.Get("json").Style = tree.Flow
	return tree.NewMap().Set("name", tree.NewString(name)).Set("generated", tree.NewBool(true)).Set("steps", tree.NewList(
		tree.NewString(`应看到 "Total: 5"`), tree.NewMap().Set("API_REQUEST", request), tree.NewMap().Set("ASSERT_STATUS", tree.NewNumber("201")),
	))
}

func TestRenderLooksHandWritten(t *testing.T) {
	const want = `# From prd.md
#
# Line 3
name: 登录
generated: true
steps:
  - '应看到 "Total: 5"'
  - API_REQUEST:
      url: POST /pets/{{id}}
      json: {name: '007'}
  - ASSERT_STATUS: 201
`
	if diff := cmp.Diff(want, string(Render(File{Comment: "From prd.md\n\nLine 3", Documents: []*tree.Node{sampleCase("登录")}}))); diff != "" {
		t.Error(diff)
	}
}

func TestFileNamesAreOneSafeSegment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := FileName(awkwardText().Draw(t, "text"))
		if !filepath.IsLocal(name) || len(name) > longestName || !utf8.ValidString(name) || name[0] == '-' || name == "CON" ||
			strings.ContainsAny(name, `./\:*?"<>|'$& `) || strings.ContainsFunc(name, needsEscape) {
			t.Fatalf("%q", name)
		}
	})
}

func TestNamesStayDistinctWhereCaseIsIgnored(t *testing.T) {
	var names Names
	var got []string
	for _, name := range []string{"Pets/a.case.yaml", "pets/A.case.yaml", "pets/a-2.case.yaml", "PETS/a.case.yaml", "a.case.yaml"} {
		got = append(got, names.Take(name))
	}
	want := []string{"Pets/a.case.yaml", "Pets/A-2.case.yaml", "Pets/a-2-2.case.yaml", "Pets/a-3.case.yaml", "a.case.yaml"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkRender5000Cases(b *testing.B) {
	var file File
	for i := range 5000 {
		file.Documents = append(file.Documents, sampleCase(fmt.Sprint("case ", i)))
	}
	for b.Loop() {
		Render(file)
	}
}
