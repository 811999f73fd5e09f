package document

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"sentinel/internal/datafile"
	"sentinel/internal/failure"
)

var defaultSheetName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:sheet|worksheet|工作表|表格|tabelle|feuil|hoja|シート) ?\d*(?: ?\(\d+\))?$`)
})

// sheetRows gathers the rows of a file's sheets within the limits.
type sheetRows struct {
	gridBudget
	count int
}

func (s *sheetRows) add(rows []Row, texts []string, place Place) ([]Row, error) {
	if !s.spend(len(texts), 0) {
		return nil, s.err
	}
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = tidy(text)
	}
	if !slices.ContainsFunc(cells, Cell.hasOwnText) {
		return rows, nil
	}
	if s.count++; s.options.Rows > 0 && s.count > s.options.Rows+1 { // one is a header
		return nil, failure.New(failure.Data, "too_many_rows", "the file has more than %d rows", "文件超过 %d 行", s.options.Rows).
			Try("split it, or raise the setting limits.data_rows", "请拆分文件，或调大设置 limits.data_rows")
	}
	return append(rows, Row{Cells: cells, Place: place}), nil
}

func readCSV(data []byte, options Options) ([]Block, error) {
	sheet := sheetRows{gridBudget: gridBudget{options: options}}
	var rows []Row
	err := datafile.EachRecord(data, options.Encoding, func(line int, cells []string) (err error) {
		rows, err = sheet.add(rows, cells, Place{Line: line})
		return err
	})
	if rows = sheet.square(rows); err != nil || len(rows) == 0 {
		return nil, cmp.Or(err, sheet.err)
	}
	return []Block{{Kind: Table, Rows: rows, Place: rows[0].Place}}, nil
}
