package datafile

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"sentinel/internal/textfile"
)

var separators = []rune{',', ';', '\t'}

// EachRecord hands over the rows of a CSV file that are not empty. They may differ in length, and titles may stand above the header.
func EachRecord(data []byte, encoding string, take func(line int, cells []string) error) error {
	return eachRecord(data, encoding, separatorBelowTitles, take)
}

func (t *table) readCSV(data []byte, encoding string) error {
	return eachRecord(data, encoding, separatorOf, func(line int, cells []string) error {
		if len(cells) < len(t.header) {
			return faultAt(line, "this row has %d of the %d cells that the header on line %d has; "+
				"add a separator for each empty cell, or remove the line if it is a note", len(cells), len(t.header), t.headerLine)
		}
		return t.add(line, cells)
	})
}

func eachRecord(data []byte, encoding string, choose func(text string) (rune, error), take func(int, []string) error) error {
	text, err := textfile.Decode(data, encoding)
	if err != nil {
		return err
	}
	if endsRowsWithCR(text) {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	text, separator := declaredSeparator(text)
	if separator == 0 {
		if separator, err = choose(text); err != nil {
			return err
		}
	}
	rows := newRecords(text, separator)
	// Someone who types ", " between the headers types it between the cells too.
	_, header, _ := newRecords(text, separator).next()
	rows.TrimLeadingSpace = separator != '\t' && len(header) > 1 &&
		!slices.ContainsFunc(header[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
	for {
		line, cells, err := rows.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		if err := take(line, cells); err != nil {
			return err
		}
	}
}

// endsRowsWithCR goes by the first line end outside quotes, since a cell may hold line feeds of its own.
func endsRowsWithCR(text string) bool {
	quoted := false
	for i, r := range text {
		if quoted = quoted != (r == '"'); !quoted && (r == '\r' || r == '\n') {
			return r == '\r' && !strings.HasPrefix(strings.TrimLeft(text[i:], "\r"), "\n")
		}
	}
	return !strings.Contains(text, "\n")
}

// declaredSeparator reads and blanks the line sep=; with which a file tells Excel its separator.
func declaredSeparator(text string) (string, rune) {
	first, _, _ := strings.Cut(text, "\n")
	for _, separator := range separators {
		if strings.Trim(first, "\"\r") == "sep="+string(separator) {
			return text[len(first):], separator
		}
	}
	return text, 0
}

// separatorOf picks the separator that the header uses. Of several, it is the one that the next row uses as often.
func separatorOf(text string) (rune, error) {
	var inHeader, inBoth, belowOnly []rune
	headerLine := 0
	for _, separator := range separators {
		rows := newRecords(text, separator)
		line, header, _ := rows.next()
		_, below, _ := rows.next()
		headerLine = max(headerLine, line)
		switch {
		case len(header) > 1 && len(below) == len(header):
			inBoth = append(inBoth, separator)
		case len(header) > 1:
			inHeader = append(inHeader, separator)
		case len(below) > 1:
			belowOnly = append(belowOnly, separator)
		}
	}
	switch {
	case len(inBoth) > 1:
		return 0, faultAt(headerLine, "both %q and %q could be the separator; put the cells that hold one in double quotes", inBoth[0], inBoth[1])
	case len(inBoth) == 1:
		return inBoth[0], nil
	case len(inHeader) > 0:
		return inHeader[0], nil
	case len(belowOnly) > 0:
		return 0, faultAt(headerLine, "this looks like a title, because only the row below it holds %q; "+
			"the header must come first, so remove the title, or put that row in double quotes if it is one cell", belowOnly[0])
	}
	return ',', nil
}

// separatorBelowTitles picks the separator that parts the most of the first rows, and then the one that parts them most evenly.
// The header tips the scale: the cells below it may hold another separator, and it does not.
func separatorBelowTitles(text string) (rune, error) {
	const rowsToSee = 20
	best, bestScore := ',', []int{0}
	for _, separator := range separators {
		rows := newRecords(text, separator)
		seen, parted, even, above := 0, 0, 0, 0
		for ; seen < rowsToSee; seen++ {
			_, cells, err := rows.next()
			if errors.Is(err, io.EOF) {
				break
			}
			if len(cells) > 1 {
				parted++
				if len(cells) == above {
					even++
				}
			}
			above = len(cells)
		}
		// One column may hold a stray semicolon or tab, which nobody has to quote.
		if score := []int{parted, even, above}; (separator == ',' || parted*2 >= seen || even > 0) && slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best, nil
}

// records reads the rows of a CSV text that are not empty.
type records struct {
	*csv.Reader
	text string
}

func newRecords(text string, separator rune) records {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return records{reader, text}
}

func (r records) next() (line int, cells []string, err error) {
	for width(cells) == 0 {
		start := r.InputOffset()
		cells, err = r.Read()
		fault, isFault := errors.AsType[*csv.ParseError](err)
		switch {
		case err == nil:
			line, _ = r.FieldPos(0)
		case !isFault:
			return 0, nil, err
		case errors.Is(err, csv.ErrBareQuote) && fault.Line == fault.StartLine:
			// 27" screen is plain enough. Only this line is read leniently, so that an open quote cannot swallow the rows below.
			lenient := newRecords(strings.TrimRight(r.text[start:r.InputOffset()], "\r\n"), r.Comma)
			lenient.LazyQuotes, lenient.TrimLeadingSpace = true, r.TrimLeadingSpace
			cells, err = lenient.Read()
			return fault.Line, cells, err
		default:
			return 0, nil, faultAt(fault.StartLine, `a quoted cell in this row is not closed properly; end it with " and write each " inside it as ""`)
		}
	}
	return line, cells, nil
}
