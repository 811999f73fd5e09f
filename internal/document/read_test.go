package document

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"sentinel/internal/failure"
)

var officeLimits = Options{UnpackedBytes: 1 << 20, Rows: 100}

// zipOf packs names and contents, given in turn.
func zipOf(t testing.TB, parts ...string) []byte {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for i := 0; i < len(parts); i += 2 {
		part, err := writer.Create(parts[i])
		if err == nil {
			_, err = part.Write([]byte(parts[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// sketch gives a line for each block or row. ^ and < mark cells that continue from above and from the left.
func sketch(blocks []Block) (lines []string) {
	for _, block := range blocks {
		if block.Kind != Table {
			lines = append(lines, fmt.Sprintf("%c%d %s", "PHITU"[block.Kind], block.Level, block.Text))
		}
		for _, row := range block.Rows {
			line := ""
			for _, cell := range row.Cells {
				line += "|" + map[bool]string{true: "^"}[cell.FromAbove] + map[bool]string{true: "<"}[cell.FromLeft] + cell.Text
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func expectSketch(t *testing.T, name string, data []byte, want ...string) []Block {
	t.Helper()
	blocks, err := Read(name, data, officeLimits)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, sketch(blocks)); diff != "" {
		t.Fatal(diff)
	}
	return blocks
}

func TestBadFilesNameTheirCause(t *testing.T) {
	word := wordFile(t, para("text"), "", "")
	compound := func(stream string) []byte {
		return []byte(compoundSignature + strings.Join(strings.Split(stream, ""), "\x00") + "\x00\x00\x00")
	}
	locked, err := excelize.Encrypt(word, &excelize.Options{Password: "open sesame"})
	if err != nil {
		t.Fatal(err)
	}
	wide := `<tbl>` + strings.Repeat(`<tr><tc><tcPr><gridSpan val="2000000000"/></tcPr>`+para("wide")+`</tc></tr>`, 500) + `</tbl>`
	for _, test := range []struct {
		name string
		data []byte
		want string
	}{
		{"a.docx", nil, "is empty"},
		{"a.odt", word, `".odt" cannot be read`},
		{"a.docx", locked, "password"},
		{"a.xmind", zipOf(t, "content.json", "\x8f\x02", "manifest.json", `{"file-entries":{"content.json":{"encryption-data":{}}}}`), "password"},
		{"a.xmind", zipOf(t, "content.xml", "\x8f\x02", "META-INF/manifest.xml", "<encryption-data/>"), "password"},
		{"a.doc", compound("WordDocument"), "save it as .docx;"},
		{"a.xlsx", compound("Workbook"), "save it as .xlsx;"},
		{"a.xls", []byte("<html><table>"), "a web page or XML: open it in the program that made it, and save it as .xlsx"},
		{"a.docx", []byte(`{\rtf1 x}`), "RTF"},
		{"a.docx", []byte("%PDF-1.7"), "end in .pdf"},
		{"a.xlsx", word, "end in .docx"},
		{"a.CSV", word, "end in .docx"},
		{"a.xmind", zipOf(t, "mimetype", "", "content.xml", "<a/>"), "OpenDocument"},
		{"a.docx", word[:len(word)/2], "damaged or cut short"},
		{"a.xmind", zipOf(t, "content.json", "[{"), "damaged"},
		{"a.docx", wordFile(t, "<p><r>", "", ""), "damaged"},
		{"a.docx", wordFile(t, strings.Repeat("<sdt>", 2000), "", ""), "nested too deeply"},
		{"a.docx", wordFile(t, "<altChunk/>", "", ""), "save it again"},
		{"a.docx", wordFile(t, strings.Repeat(" ", 2<<20), "", ""), "limits.unpacked"},
		{"a.docx", wordFile(t, wide, "", ""), "limits.unpacked"},
		{"a.csv", []byte(strings.Repeat("a,b\n", 102)), "limits.data_rows"},
		{"a.csv", []byte("a,b\n\xb5\xc7\xc2\xbc,1\n"), "gbk"},
		{"a.csv", []byte("a,b\n\"open,1\n2,3\n"), "line 2: a quoted cell"},
	} {
		_, err := Read(test.name, test.data, officeLimits)
		got := fmt.Sprint(err)
		if worded, ok := errors.AsType[*failure.Failure](err); ok {
			got = worded.Summary.EN + ": " + worded.Hint.EN
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q in it", test.name, got, test.want)
		}
	}
}
