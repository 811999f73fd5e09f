package library

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/unicode/norm"

	"sentinel/internal/load"
)

func TestZipsOfEverySystemGiveTheSameProject(t *testing.T) {
	files := contents{"订单/café.case.yaml": []byte("name: a\r\ndata: ../数据/rows.csv\r\nsteps: [Open /]\r\n"), "数据/rows.csv": []byte("a\r\n1\r\n")}
	windows := func(name string) string { return `shop\` + strings.ReplaceAll(name, "/", `\`) }
	gbk := func(name string) string { return must(simplifiedchinese.GBK.NewEncoder().String(name)) }
	for system, made := range map[string]struct {
		spell    func(string) string
		beside   []string
		encoding string
	}{
		"from inside the folder": {spell: func(name string) string { return name }},
		"tar":                    {spell: func(name string) string { return "./" + name }, beside: []string{"./", "./.git/HEAD"}},
		"PowerShell":             {spell: windows, beside: []string{`shop\数据\`, `shop\数据\~$rows.xlsx`, `shop\Thumbs.db`}},
		"PowerShell with a dot":  {spell: func(name string) string { return `.\` + windows(name) }},
		// The second byte of 慭 is that of a backslash.
		"Explorer in Chinese": {spell: func(name string) string { return gbk("慭/" + name) }, beside: []string{gbk("慭/")}, encoding: "gbk"},
		"Finder": {
			spell:  func(name string) string { return norm.NFD.String("shop/" + name) },
			beside: []string{"shop/", "shop/.DS_Store", "__MACOSX/shop/订单/._café.case.yaml", "shop/Icon\r"},
		},
	} {
		t.Run(system, func(t *testing.T) {
			var packed bytes.Buffer
			archive := zip.NewWriter(&packed)
			for name, content := range files {
				must(must(archive.Create(made.spell(name))).Write(content))
			}
			for _, name := range made.beside {
				must(archive.Create(name))
			}
			must(0, archive.Close())
			l, by := newProject(t)
			_, err := l.ImportZip(t.Context(), by, Upload{Content: packed.Bytes()}, false)
			if made.encoding != "" {
				if err == nil || !strings.Contains(err.Error(), "not UTF-8") {
					t.Errorf("with no encoding: got %v", err)
				}
				_, err = l.ImportZip(t.Context(), by, Upload{Content: packed.Bytes(), Encoding: made.encoding}, false)
			}
			if err != nil {
				t.Fatal(err)
			}
			bundle, dir := must(l.Bundle(t.Context(), by.ProjectID, Selection{Drafts: true})), t.TempDir()
			must(0, l.Unpack(t.Context(), bundle, dir))
			cases := must(load.Cases(bundle.Paths, load.Options{Confined: dir}))
			if len(bundle.Files) != 1 || !slices.Equal([]string{bundle.Files[0].Path, cases[0].File}, []string{"数据/rows.csv", "订单/café.case.yaml"}) {
				t.Errorf("got %+v", bundle)
			}
		})
	}
}
