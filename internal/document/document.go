// Package document reads Word, PDF, Excel, CSV and XMind files into headings, paragraphs, list items and tables.
// It knows how each format lays text out, and nothing of what the text means.
package document

import (
	"sentinel/internal/lang"
)

// Kind says what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item
	Table
	// Unread stands for a page, or a part of one, whose text could not be had. Its Text is the cause, in English.
	Unread
)

// Block is one piece of a document. Blocks come in reading order, without page headers, footers and tables of contents.
type Block struct {
	Kind Kind
	// Level counts from 1: a heading's rank, or how deep an item is nested.
	Level int
	// Text is what a reader sees, with wrapped lines joined and "\n" where the author broke a line.
	// A heading keeps its number. An item loses a plain bullet or number, and keeps one that names it, such as FR-1.
	Text  string
	Rows  []Row // of a table, its title and header included: telling those apart needs their meaning
	Place Place
}

// Row is one row of a table. All rows of a table have the same number of cells.
type Row struct {
	Cells []Cell
	Place Place
}

// Cell is one cell of a table's grid. A merged cell's text stands in every cell that it covers.
type Cell struct {
	Text      string // "\n" parts its paragraphs, and its list items keep their numbers
	FromAbove bool   // it continues a merged cell of the row above
	FromLeft  bool   // it continues a merged cell to its left
}

// Place is where something stood, in the terms of its format. Numbers count from 1, and zero is unknown.
type Place struct {
	Line      int    `json:"line,omitempty"`      // text, Markdown, Gherkin, CSV
	Page      int    `json:"page,omitempty"`      // PDF
	Paragraph int    `json:"paragraph,omitempty"` // Word, among those outside tables
	Table     int    `json:"table,omitempty"`     // Word
	Sheet     string `json:"sheet,omitempty"`     // Excel, XMind
	Row       int    `json:"row,omitempty"`       // of a sheet or a table
	Topic     string `json:"topic,omitempty"`     // XMind: the titles from the centre down, joined by " > "
}

// Describe words a place for people.
func (p Place) Describe() lang.Text {
	switch {
	case p.Line > 0:
		return lang.Textf("line %d", "第 %d 行", p.Line)
	case p.Page > 0:
		return lang.Textf("page %d", "第 %d 页", p.Page)
	case p.Table > 0:
		return lang.Textf("table %d, row %d", "表 %d 第 %d 行", p.Table, p.Row)
	case p.Paragraph > 0:
		return lang.Textf("paragraph %d", "第 %d 段", p.Paragraph)
	case p.Row > 0:
		return lang.Textf("sheet %s, row %d", "工作表 %s 第 %d 行", p.Sheet, p.Row)
	case p.Topic != "":
		return lang.Plain(p.Topic)
	}
	return lang.Plain(p.Sheet)
}

// Options are the settings that bear on reading. The caller has already bounded the file's own size.
type Options struct {
	Encoding      string // of text with no byte-order mark; UTF-8 if empty
	UnpackedBytes int64  // limits.unpacked
	Rows          int    // limits.data_rows
}
