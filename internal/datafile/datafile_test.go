package datafile

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var roomy = Options{UnpackedBytes: 1 << 20, Rows: 100}

func read(path string, options Options) ([]map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, options)
}

// outcome spells rows or an error on one line.
func outcome(rows []map[string]string, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(fmt.Sprintf("%q", rows), "map", "")
}

func TestCSV(t *testing.T) {
	const two = `[["a":"007" "b":"x"]]`
	path := filepath.Join(t.TempDir(), "rows.csv")
	for _, test := range []struct{ name, text, want string }{
		{"a mark and CRLF", "\ufeffa,b\r\n007,x\r\n", two},
		{"old Mac line ends", "a,b\r007,x\r", two},
		{"semicolons", "a;b\n007;x", two},
		{"tabs", "a\tb\n007\tx", two},
		{"Excel's sep line", "sep=;\r\na;b\r\n007;x", two},
		{"empty rows", "\n,\n  \na,b\n\n,\n007,x\n , \n", two},
		{"empty columns", ",a,,b,,\n,007,,x,,\n", two},
		{"a space after each comma", "a, b\n007, \"x\"", two},
		{"spaces in cells stay", " a ,b\n 1, 2 ", `[["a":" 1" "b":" 2 "]]`},
		{"decimal commas", "a;b\n1,5;2,5", `[["a":"1,5" "b":"2,5"]]`},
		{"a comma in a header", "name, full;age\nAda;36", `[["age":"36" "name, full":"Ada"]]`},
		{"quoted cells", "a,b\n\"1,\"\"2\"\"\",\"x\r\ny\"", `[["a":"1,\"2\"" "b":"x\ny"]]`},
		{"an inch mark", "a,b\n27\" screen,x\n1,2", `[["a":"27\" screen" "b":"x"] ["a":"1" "b":"2"]]`},
		{"one column", "a\n1\n\"2,3\"", `[["a":"1"] ["a":"2,3"]]`},
		{"an open quote", "a,b\n1,\"x\n2,y\n", "line 2: a quoted cell in this row is not closed"},
		{"a repeated header", "a,b,a\n1,2,3", `line 1: columns 1 and 3 are both called "a"`},
		{"an empty header", "a,,c\n1,2,3", "line 1: column 2 has no header"},
		{"a short row", "a,b\n1,2\n3", "line 3: this row has 1 of the 2 cells"},
		{"a long row", "a,b\n1,2,3", "line 2: this row has a value in column 3"},
		{"a title", "May\na;b\n1;2", "line 1: this looks like a title"},
		{"a padded title", "May,\n,\na,b\n1,2", "line 1: this looks like a title"},
		{"two separators", "a,b;c\n1,2;3", "line 1: both ',' and ';' could be the separator"},
		{"only a header", "a,b\n", "it has no rows"},
		{"nothing", "", "it has no rows"},
	} {
		if err := os.WriteFile(path, []byte(test.text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := outcome(read(path, roomy)); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestWorkbook(t *testing.T) {
	path, book := filepath.Join(t.TempDir(), "rows.xlsx"), excelize.NewFile()
	var errs []error
	sheet := func(name string, rows map[string][]any) {
		index, err := book.NewSheet(name)
		errs = append(errs, err)
		book.SetActiveSheet(index)
		for cell, row := range rows {
			errs = append(errs, book.SetSheetRow(name, cell, &row))
		}
	}
	style := func(cell string, style excelize.Style) {
		id, err := book.NewStyle(&style)
		errs = append(errs, err, book.SetCellStyle("订单", cell, cell, id))
	}
	sheet("订单", map[string][]any{
		"B2": {"code", "price", "day", "phone", "note"},
		"B4": {7, 19.9, time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC), 13800138000},
	})
	style("B4", excelize.Style{CustomNumFmt: new("000")})
	style("C4", excelize.Style{NumFmt: 2})
	style("D4", excelize.Style{NumFmt: 14})
	sheet("Titled", map[string][]any{"A1": {"May"}, "A2": {"a", "b"}, "A3": {1, 2}})
	sheet("Merged", map[string][]any{"A1": {"team", "name"}, "A2": {"red", "Ada"}, "B3": {"Bo"}})
	sheet("Formula", map[string][]any{"A1": {"a", "b"}, "A2": {1}})
	errs = append(errs, book.MergeCell("Merged", "A2", "A3"), book.SetCellFormula("Formula", "B2", "A2*2"),
		book.SetSheetVisible("Sheet1", false), book.SaveAs(path))
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	for sheet, want := range map[string]string{
		"":        `it has the sheets ["订单" "Titled" "Merged" "Formula"]; choose one`,
		"订单":      `[["code":"007" "day":"2027-01-02" "note":"" "phone":"13800138000" "price":"19.90"]]`,
		"merged":  `[["name":"Ada" "team":"red"] ["name":"Bo" "team":"red"]]`,
		"Titled":  "line 1: this looks like a title",
		"Formula": `[["a":"1" "b":"2"]]`,
		"Other":   `it has no sheet "Other"; its sheets are ["Sheet1" "订单"`,
	} {
		options := roomy
		options.Sheet = sheet
		if got := outcome(read(path, options)); !strings.HasPrefix(got, want) {
			t.Errorf("sheet %q: got %s, want %s", sheet, got, want)
		}
	}
	for _, name := range []string{"Titled", "Merged", "Formula"} {
		errs = append(errs, book.DeleteSheet(name))
	}
	sheet("Unused", nil)
	if err := errors.Join(append(errs, book.Save())...); err != nil {
		t.Fatal(err)
	}
	if got := outcome(read(path, roomy)); !strings.Contains(got, "007") {
		t.Errorf("beside a hidden and an empty sheet: got %s", got)
	}
	tight := roomy
	tight.UnpackedBytes = 1000
	if got := outcome(read(path, tight)); !strings.Contains(got, "limits.unpacked") {
		t.Errorf("past the limit: got %s", got)
	}
}

func TestCSVReadsBackWhatIsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		header := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-c名]{1,3}`), 2, 4, rapid.ID).Draw(t, "header")
		records, want := [][]string{header}, []map[string]string(nil)
		for range rapid.IntRange(1, 4).Draw(t, "rows") {
			cells := rapid.SliceOfN(rapid.StringMatching(`[0登,;\t" \n]{0,4}`), len(header), len(header)).Draw(t, "cells")
			if records = append(records, cells); width(cells) > 0 {
				want = append(want, map[string]string{})
				for i, name := range header {
					want[len(want)-1][name] = cells[i]
				}
			}
		}
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = rapid.SampledFrom(separators).Draw(t, "separator"), rapid.Bool().Draw(t, "crlf")
		got := table{limit: 10}
		if err := errors.Join(writer.WriteAll(records), got.readCSV([]byte(text.String()), "")); err != nil || !reflect.DeepEqual(got.rows, want) {
			t.Fatalf("%q: got %q, %v", text.String(), got.rows, err)
		}
	})
}

func FuzzCSV(f *testing.F) {
	f.Add([]byte("sep=;\na;b\n\"1\"\"\";2\"\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got := table{limit: 100}
		if got.readCSV(data, "") != nil {
			return
		}
		for _, row := range got.rows {
			if _, unnamed := row[""]; unnamed || len(row) != len(got.rows[0]) {
				t.Fatalf("uneven rows %q", got.rows)
			}
		}
	})
}
