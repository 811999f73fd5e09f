package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// OpenWorkbook opens a workbook in memory, so that its cells read as they are shown.
func OpenWorkbook(data []byte, unpackedBytes int64) (*excelize.File, error) {
	return excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit:    unpackedBytes,
		UnzipXMLSizeLimit: unpackedBytes, // keeps the sheets out of temporary files
		// How a plain date cell looks depends on the reader's system, so there is no one way in which it is shown.
		ShortDatePattern: "yyyy-mm-dd",
	})
}

// EachRow hands over a sheet's rows that hold a value or a formula, each up to the last cell that does.
func EachRow(book *excelize.File, sheet string, take func(line int, cells []string) error) (err error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return faultAt(line, "this row cannot be read: %v", err)
		}
		if len(cells) == 0 {
			continue
		}
		if err := take(line, cells); err != nil {
			return err
		}
	}
	return rows.Error()
}

func (t *table) readWorkbook(data []byte, options Options) (err error) {
	book, err := OpenWorkbook(data, options.UnpackedBytes)
	if err != nil {
		if strings.Contains(err.Error(), "unzip size exceeds") { // the library has no error value for it
			return fmt.Errorf("it unpacks to more than %d bytes (the setting limits.unpacked)", options.UnpackedBytes)
		}
		return fmt.Errorf("it is not a readable .xlsx workbook (%w); save it again as .xlsx, with no password", err)
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	sheet, err := chooseSheet(book, options.Sheet)
	if err != nil {
		return err
	}
	return t.readSheet(book, sheet)
}

func (t *table) readSheet(book *excelize.File, sheet string) error {
	return EachRow(book, sheet, func(line int, cells []string) (err error) {
		cells = append(cells, make([]string, max(len(t.header)-len(cells), 0))...)
		for i, name := range t.header {
			if name != "" && cells[i] == "" {
				if cells[i], err = lookCloser(book, sheet, i+1, line); err != nil {
					return err
				}
			}
		}
		return t.add(line, cells)
	})
}

// lookCloser reads a cell that came out empty. It may lie in a merged range, which shows one value across all
// its cells, or hold a formula that the program which wrote the file did not calculate.
func lookCloser(book *excelize.File, sheet string, column, line int) (string, error) {
	cell, err := excelize.CoordinatesToCellName(column, line)
	if err != nil {
		return "", err
	}
	value, valueErr := book.GetCellValue(sheet, cell)
	formula, formulaErr := book.GetCellFormula(sheet, cell)
	if err := errors.Join(valueErr, formulaErr); err != nil || value != "" || formula == "" {
		return value, err
	}
	if value, err = book.CalcCellValue(sheet, cell); err != nil {
		return "", faultAt(line, "the formula in %s has no value (%v); open the workbook in a spreadsheet program and save it again", cell, err)
	}
	return value, nil
}

// chooseSheet does not guess between sheets: the first may be a cover page or last year's rows.
func chooseSheet(book *excelize.File, wanted string) (string, error) {
	sheets := book.GetSheetList()
	fitting := slices.DeleteFunc(slices.Clone(sheets), func(name string) bool {
		if wanted != "" {
			return !strings.EqualFold(name, wanted)
		}
		visible, _ := book.GetSheetVisible(name)
		return !visible || isEmptySheet(book, name)
	})
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return "", fmt.Errorf("it has the sheets %q; choose one with data: {file: …, sheet: …}", fitting)
	case wanted != "":
		return "", fmt.Errorf("it has no sheet %q; its sheets are %q", wanted, sheets)
	default:
		return "", errors.New("it has no visible sheet with rows in it")
	}
}

func isEmptySheet(book *excelize.File, name string) bool {
	rows, err := book.Rows(name)
	if err != nil {
		return true // a chart
	}
	defer func() { _ = rows.Close() }() // nothing was written
	for rows.Next() {
		if cells, err := rows.Columns(); err != nil || len(cells) > 0 {
			return false
		}
	}
	return true
}
