package document

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"sentinel/internal/failure"
)

// The causes that an Unread block gives.
const (
	pdfScanned    = "most of the page is a picture, with no text layer"
	pdfUnmappable = "a font on the page does not say which characters it draws"
	pdfBrokenPage = "the page is damaged"
)

// pdfPagePatience is how long one page may take. An ordinary one takes milliseconds.
const pdfPagePatience = 20 * time.Second

// A PDF holds only placed glyphs and lines. readPDF infers the rest, as a reader does, from position, size and weight.
func readPDF(data []byte, options Options) ([]Block, error) {
	if !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) {
		return nil, failure.New(failure.Data, "wrong_format", "the file's name ends in .pdf, but it is not a PDF", "文件扩展名是 .pdf，但它不是 PDF").
			Try("give it the extension of its real format, or export it again", "请改用其实际格式的扩展名，或重新导出")
	}
	// PDFium would show what is left of a file that was cut short, and say nothing of the rest.
	if end := bytes.LastIndex(data, []byte("%%EOF")); end < 0 || bytes.Contains(data[end:], []byte("endobj")) {
		return nil, damaged(errors.New("its end is missing"))
	}
	pages, err := loadPDF(data, options, pdfPagePatience)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(pages, func(page *pdfPage) bool { return len(page.words) > 0 && page.unread != pdfScanned }) {
		return nil, pdfWithoutText(pages)
	}
	return pdfBlocks(pdfLayout(pages)), nil
}

func pdfWithoutText(pages []*pdfPage) error {
	cause := failure.New(failure.Data, "empty", "the PDF has no text", "PDF 中没有文字")
	for _, page := range pages {
		switch page.unread {
		case pdfBrokenPage:
			return damaged(errors.New("no page can be read"))
		case pdfScanned:
			cause = failure.New(failure.Data, "scanned", "the PDF is scanned: its pages are pictures with no text layer", "PDF 是扫描件：页面是图片，没有文字层")
		case pdfUnmappable:
			cause = failure.New(failure.Data, "unmappable", "the PDF's fonts do not say which characters they draw", "PDF 的字体没有说明所绘的是哪些字符")
		}
	}
	return cause.Try("use the document that it was made from, or run it through OCR first", "请使用生成它的原始文档，或先做文字识别（OCR）")
}
