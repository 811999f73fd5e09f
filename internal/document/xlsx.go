package document

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"sentinel/internal/datafile"
)

// workbook reads cells as they are shown through datafile, and their layout from the sheets' own XML:
// the library takes time in the square of the number of merged ranges, and reads a broken sheet as a short one.
type workbook struct {
	sheetRows
	book          *excelize.File
	parts         archive
	struckFormats map[int]bool
	richStrings   map[int]*element
}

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
	if err := cmp.Or(indexErr, targetsErr, w.readLooks(targets)); err != nil {
		return nil, err
	}
	if w.book, err = datafile.OpenWorkbook(data, w.options.UnpackedBytes); err != nil {
		return nil, err
	}
	defer w.book.Close()
	if index.child("sheets", "sheet") == nil {
		return nil, errors.New("it has no sheets")
	}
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

// readSheet keeps hidden rows and columns: a filter or a folded group hides what still counts.
func (w *workbook) readSheet(name, part string) ([]Row, error) {
	sheet := sheetGrid{workbook: w, struckRows: map[int]bool{}}
	err := datafile.EachRow(w.book, name, func(line int, cells []string) (err error) {
		sheet.rows, err = w.add(sheet.rows, cells, Place{Sheet: name, Row: line})
		return err
	})
	if err != nil {
		return nil, err
	}
	err = w.parts.stream(part, func(name string) bool { return name != "row" && name != "mergeCell" }, sheet.take)
	if err != nil {
		return nil, err
	}
	return sheet.finish(), w.err
}

// readLooks finds what can be struck through: the cell formats, and the shared strings that have runs of their own.
func (w *workbook) readLooks(targets map[string]string) error {
	styles, err := w.parts.tree(targets["styles"])
	fonts := slices.Collect(styles.child("fonts").all("font"))
	w.struckFormats, w.richStrings = map[int]bool{}, map[int]*element{}
	for i, format := range slices.Collect(styles.child("cellXfs").all("xf")) {
		font := numberOr(format.attribute("fontId"), 0)
		w.struckFormats[i] = font >= 0 && font < len(fonts) && fonts[font].child("strike").isOn()
	}
	if err != nil || !w.parts.has(targets["sharedStrings"]) {
		return err
	}
	index := 0
	return w.parts.stream(targets["sharedStrings"], func(name string) bool { return name != "si" }, func(text *element) error {
		if text.child("r") != nil {
			w.richStrings[index] = text
		}
		index++
		return nil
	})
}
