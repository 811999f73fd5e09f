package document

import (
	"slices"

	"sentinel/internal/failure"
)

// cellBytes is about what a cell takes in memory, apart from its text.
const cellBytes = 24

// gridBudget holds a file's tables to limits.unpacked, because a few bytes can describe a vast merged or sparse range.
type gridBudget struct {
	options Options
	spent   int64
	err     error
}

// spend reports whether there is room for so many more cells, each with so much text.
func (g *gridBudget) spend(cells, textBytes int) bool {
	g.spent += int64(cells) * int64(cellBytes+textBytes)
	if g.err == nil && g.options.UnpackedBytes > 0 && g.spent > g.options.UnpackedBytes {
		g.err = failure.New(failure.Data, "too_large", "with their empty and merged cells, the file's tables unpack to more than %d bytes",
			"算上空单元格与合并单元格，文件中的表格展开后超过 %d 字节", g.options.UnpackedBytes).
			Try("delete stray cells and very large merged ranges, or raise the setting limits.unpacked",
				"请删除远处多余的单元格和过大的合并区域，或调大设置 limits.unpacked")
	}
	return g.err == nil
}

func (c Cell) hasOwnText() bool { return c.Text != "" && !c.FromAbove }

// square drops the rows that have no text of their own, and pads the others to one width.
func (g *gridBudget) square(rows []Row) []Row {
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		return !slices.ContainsFunc(row.Cells, Cell.hasOwnText)
	})
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	for i, row := range rows {
		if !g.spend(width-len(row.Cells), 0) {
			return nil
		}
		rows[i].Cells = append(rows[i].Cells, make([]Cell, width-len(row.Cells))...)
	}
	return rows
}
