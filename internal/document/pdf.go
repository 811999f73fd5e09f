package document

import (
	"bytes"
	"slices"
	"time"

	"sentinel/internal/failure"
)

// The causes that an Unread block gives.
const (
	pdfScanned    = "the page is a picture with no text layer"
	pdfUnmappable = "a font on the page does not say which characters it draws"
	pdfBrokenPage = "the page is damaged"
)

// pdfPagePatience is how long one page may take. An ordinary one takes milliseconds.
const pdfPagePatience = 20 * time.Second

// A PDF holds only placed glyphs and lines. readPDF infers the rest, as a reader does, from position, size and weight.
func readPDF(data []byte, options Options) ([]Block, error) {
	if !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) {
		return nil, failure.New(failure.Data, "not_pdf", "the file is not a PDF", "该文件不是 PDF").
			Try("Give it the extension of its real format, or export it as a PDF again.", "请改用其实际格式的扩展名，或重新导出为 PDF。")
	}
	// PDFium would show what is left of a file that was cut short, and say nothing of the rest.
	if end := bytes.LastIndex(data, []byte("%%EOF")); end < 0 || bytes.Contains(data[end:], []byte("endobj")) {
		return nil, pdfDamaged()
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

func pdfDamaged() error {
	return failure.New(failure.Data, "damaged", "the PDF is damaged or cut short", "PDF 已损坏或不完整").
		Try("Download or export it again.", "请重新下载或导出。")
}

func pdfWithoutText(pages []*pdfPage) error {
	cause := failure.New(failure.Data, "empty", "the PDF has no text", "PDF 中没有文字")
	for _, page := range pages {
		switch page.unread {
		case pdfBrokenPage:
			return pdfDamaged()
		case pdfScanned:
			cause = failure.New(failure.Data, "scanned", "the PDF is scanned: its pages are pictures with no text layer", "PDF 是扫描件：页面是图片，没有文字层")
		case pdfUnmappable:
			cause = failure.New(failure.Data, "unmappable", "the PDF's fonts do not say which characters they draw", "PDF 的字体没有说明所绘的是哪些字符")
		}
	}
	return cause.Try("Use the document that it was made from, or run it through OCR first.", "请使用生成它的原始文档，或先做文字识别（OCR）。")
}
