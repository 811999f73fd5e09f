package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"sentinel/internal/datafile"
)

// workbook reads cells as they are shown through datafile, and their layout from the sheets' own XML:
// the library takes time in the square of the number of merged ranges, and reads a broken sheet as a short one.
type workbook struct {
	sheetRows
	book  *excelize.File
	parts archive
}

// cellRange is a merged range. Rows count from 1 and columns from 0.
type cellRange struct{ top, bottom, left, right int }

func readXLSX(data []byte, options Options) ([]Block, error) {
	parts, err := openArchive(data, options)
	if err != nil {
		return nil, err
	}
	w := workbook{parts: parts}
	w.options = options
	blocks, err := w.read(data)
	if err != nil {
		return nil, damaged(err)
	}
	return blocks, nil
}

func (w *workbook) read(data []byte) (blocks []Block, err error) {
	main, err := w.parts.mainPart(".xlsx")
	if err != nil {
		return nil, err
	}
	index, indexErr := w.parts.tree(main)
	targets, targetsErr := w.parts.related(main)
	if err := cmp.Or(indexErr, targetsErr); err != nil {
		return nil, err
	}
	if w.book, err = datafile.OpenWorkbook(data, w.options.UnpackedBytes); err != nil {
		return nil, err
	}
	defer w.book.Close()
	for sheet := range index.child("sheets").all("sheet") {
		name, part := sheet.attribute("name"), targets[sheet.attribute("id")]
		if state := sheet.attribute("state"); state == "hidden" || state == "veryHidden" || strings.Contains(part, "chartsheets/") {
			continue
		}
		rows, err := w.readSheet(name, part)
		if err != nil {
			return nil, err
		} else if len(rows) == 0 {
			continue
		}
		if !defaultSheetName().MatchString(name) {
			blocks = append(blocks, Block{Kind: Heading, Level: 1, Text: tidy(name), Place: Place{Sheet: name}})
		}
		blocks = append(blocks, Block{Kind: Table, Rows: rows, Place: rows[0].Place})
	}
	return blocks, nil
}

// readSheet keeps hidden rows: a filter or a folded group hides rows that still count.
func (w *workbook) readSheet(name, part string) (rows []Row, err error) {
	err = datafile.EachRow(w.book, name, func(line int, cells []string) (err error) {
		rows, err = w.add(rows, cells, Place{Sheet: name, Row: line})
		return err
	})
	if err != nil {
		return nil, err
	}
	ranges, err := w.layout(part)
	if err != nil {
		return nil, err
	}
	rows = w.square(rows)
	for _, merged := range ranges {
		w.merge(rows, merged)
	}
	return w.square(rows), w.err
}

func (w *workbook) layout(part string) (ranges []cellRange, err error) {
	enter := func(name string) bool { return name != "mergeCell" }
	err = w.parts.stream(part, enter, func(e *element) error {
		from, to, _ := strings.Cut(e.attribute("ref"), ":")
		left, top, fromErr := excelize.CellNameToCoordinates(from)
		right, bottom, toErr := excelize.CellNameToCoordinates(to)
		if fromErr == nil && toErr == nil {
			ranges = append(ranges, cellRange{top, bottom, left - 1, right - 1})
		}
		return nil
	})
	return ranges, err
}

// merge spreads a range's text over the part of it that lies among the rows and columns in use.
func (w *workbook) merge(rows []Row, merged cellRange) {
	first, found := slices.BinarySearchFunc(rows, merged.top, func(row Row, number int) int { return row.Place.Row - number })
	if first == len(rows) || merged.left >= len(rows[first].Cells) || merged.right < merged.left {
		return
	}
	text := ""
	if found {
		text = rows[first].Cells[merged.left].Text
	}
	for i, row := range rows[first:] {
		covered := row.Cells[merged.left:min(merged.right+1, len(row.Cells))]
		if row.Place.Row > merged.bottom || !w.spend(len(covered), len(text)) {
			return
		}
		for column := range covered {
			covered[column] = Cell{Text: text, FromAbove: i > 0, FromLeft: column > 0}
		}
	}
}
