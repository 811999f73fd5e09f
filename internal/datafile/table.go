// Package datafile reads the rows of CSV and XLSX files. A cell stays the text that a person sees in it.
package datafile

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/textfile"
)

// Options say how to read one file.
type Options struct {
	Encoding      string // of a CSV file
	Sheet         string // of a workbook; may be empty if only one visible sheet has rows
	UnpackedBytes int64
	Rows          int
}

// Parse returns each row's cells by their headers, leaving out empty rows. The name gives the format. A fault in a row is a *textfile.Error.
func Parse(name string, data []byte, options Options) (_ []map[string]string, err error) {
	t := &table{limit: options.Rows}
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".xlsx" || extension == ".xlsm":
		err = t.readWorkbook(data, options)
	case !slices.Contains([]string{".csv", ".tsv", ".txt"}, extension):
		err = errors.New("a data file is .csv, .tsv or .xlsx; save it as one of those")
	case options.Sheet != "":
		err = errors.New("only an .xlsx file has sheets")
	default:
		err = t.readCSV(data, options.Encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(t.rows) == 0:
		return nil, errors.New("it has no rows of data below a header row, so the case would never run")
	}
	return t.rows, nil
}

// table gathers rows under the first row that is not empty.
type table struct {
	limit      int
	header     []string // an empty name marks a column that must stay empty
	headerLine int
	rows       []map[string]string
}

func faultAt(line int, format string, args ...any) error {
	return &textfile.Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// width is how many cells there are up to the last one that holds something.
func width(cells []string) int {
	for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	return len(cells)
}

// add takes the next row. Cells that are missing at its end are empty.
func (t *table) add(line int, cells []string) error {
	switch {
	case width(cells) == 0:
		return nil
	case t.header == nil:
		return t.setHeader(line, cells)
	case len(t.rows) == t.limit:
		return faultAt(line, "there are more than %d rows (the setting limits.data_rows)", t.limit)
	}
	row := make(map[string]string, len(t.header))
	for i := range max(len(cells), len(t.header)) {
		name, cell := at(t.header, i), at(cells, i)
		if name != "" {
			row[name] = cell
		} else if !isBlank(cell) {
			return t.unnamed(line, i)
		}
	}
	t.rows = append(t.rows, row)
	return nil
}

func at(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}

func (t *table) setHeader(line int, cells []string) error {
	t.header, t.headerLine = make([]string, width(cells)), line
	columns := map[string]int{}
	for i := range t.header {
		// A header that wraps in its cell is one name, and a template could not spell the line break.
		name := strings.Join(strings.Fields(cells[i]), " ")
		if earlier, seen := columns[name]; seen && name != "" {
			return faultAt(line, "columns %d and %d are both called %q; give each its own header", earlier+1, i+1, name)
		}
		t.header[i], columns[name] = name, i
	}
	return nil
}

func (t *table) unnamed(line, column int) error {
	named := slices.DeleteFunc(slices.Clone(t.header), isBlank)
	switch {
	case len(named) == 1 && column > 0:
		return faultAt(t.headerLine, "this looks like a title, because line %d has more cells; "+
			"the header must come first, so remove what stands above it, or name every column", line)
	case column < len(t.header):
		return faultAt(t.headerLine, "column %d has no header, but line %d has a value in it; name the column or empty it", column+1, line)
	}
	return faultAt(line, "this row has a value in column %d, but the header on line %d ends at column %d; "+
		"name that column, put a cell that holds the separator in double quotes, or remove any title above the header", column+1, t.headerLine, len(t.header))
}
