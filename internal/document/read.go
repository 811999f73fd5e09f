package document

import (
	"errors"
	"path"
	"strings"

	"sentinel/internal/failure"
)

type reader func(data []byte, options Options) ([]Block, error)

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

func readerFor(name string) reader {
	switch extensionOf(name) {
	case ".docx", ".docm", ".doc":
		return readDOCX
	case ".xlsx", ".xlsm", ".xls":
		return readXLSX
	case ".csv", ".tsv":
		return readCSV
	case ".xmind":
		return readXMind
	case ".pdf":
		return readPDF
	}
	return nil
}

// Reads reports whether a file of this name is for Read. That includes .doc and .xls, for which Read says what to do.
func Reads(name string) bool { return readerFor(name) != nil }

// Read lays out a file in the format that its name gives. Errors do not repeat the name.
func Read(name string, data []byte, options Options) ([]Block, error) {
	read := readerFor(name)
	switch {
	case read == nil:
		return nil, failure.New(failure.Data, "unknown_format", "files that end in %q cannot be read", "无法读取扩展名为 %q 的文件", extensionOf(name)).
			Try("save it as .docx, .pdf, .xlsx, .csv or .xmind", "请另存为 .docx、.pdf、.xlsx、.csv 或 .xmind")
	case len(data) == 0:
		return nil, failure.New(failure.Data, "empty", "the file is empty", "文件是空的").
			Try("save or download it again", "请重新保存或下载")
	}
	if err := checkFormat(extensionOf(name), data); err != nil {
		return nil, err
	}
	return read(data, options)
}

// damaged words an error from unpacking or parsing, unless it has been worded already.
func damaged(err error) error {
	if worded, ok := errors.AsType[*failure.Failure](err); ok {
		return worded
	}
	return failure.New(failure.Data, "damaged", "the file is damaged or cut short (%v)", "文件已损坏或不完整（%v）", err).
		Try("download it again, or open it and save a new copy", "请重新下载，或打开后另存一份")
}
