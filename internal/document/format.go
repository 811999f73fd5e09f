package document

import (
	"bytes"
	"slices"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

const (
	zipSignature      = "PK\x03\x04"
	compoundSignature = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" // Office before 2007, and any Office file with a password
)

// checkFormat names what a file is, if its first bytes show that it is not what its extension says.
func checkFormat(extension string, data []byte) error {
	begins := func(signature string) bool { return bytes.HasPrefix(data, []byte(signature)) }
	isText := extension == ".csv" || extension == ".tsv"
	switch {
	case begins(compoundSignature):
		return compoundFault(data)
	case extension == ".pdf":
		return nil
	case begins("%PDF-"):
		return misnamed(".pdf")
	case begins(zipSignature) && isText:
		packed, err := openArchive(data, Options{})
		if err != nil {
			return err
		}
		return packed.notThis(extension)
	case begins(zipSignature) || isText:
		return nil
	}
	seen := lang.Textf("data that is damaged, or encrypted by document protection software", "已损坏或被文档防泄密软件加密的数据")
	switch start := bytes.TrimLeft(data, "\ufeff \t\r\n"); {
	case bytes.HasPrefix(start, []byte(`{\rtf`)):
		seen = lang.Textf("RTF text", "RTF 文本")
	case bytes.HasPrefix(start, []byte("<")) || bytes.Contains(data[:min(len(data), 512)], []byte("MIME-Version:")):
		seen = lang.Textf("a web page or XML", "网页或 XML")
	case !slices.Contains(data[:min(len(data), 512)], 0):
		seen = lang.Textf("plain text", "纯文本")
	}
	return notAsNamed(extension, seen)
}

func notAsNamed(extension string, seen lang.Text) error {
	modern := extension
	if extension == ".doc" || extension == ".xls" {
		modern += "x"
	}
	return failure.New(failure.Data, "wrong_format", "the file's name ends in %s, but it holds %s", "文件扩展名是 %s，但其中是%s", extension, seen).
		Try("open it in the program that made it, and save it as %s", "请用生成它的程序打开，并另存为 %s", modern)
}

func misnamed(actual string) error {
	return failure.New(failure.Data, "wrong_format", "this is a %s file under another extension", "这其实是 %s 文件，扩展名不符", actual).
		Try("rename it to end in %s", "请把扩展名改为 %s", actual)
}

func passwordFault() error {
	return failure.New(failure.Data, "encrypted", "the file is encrypted with a password", "文件已用密码加密").
		Try("open it, remove the password and save a copy", "请打开文件，去掉密码后另存一份")
}

// compoundFault tells the kinds of compound file apart by the names of their streams, which are UTF-16.
func compoundFault(data []byte) error {
	holds := func(stream string) bool {
		return bytes.Contains(data, []byte(strings.Join(strings.Split(stream, ""), "\x00")+"\x00\x00\x00"))
	}
	old, modern := ".doc, .xls", lang.Textf(".docx or .xlsx", ".docx 或 .xlsx")
	switch word, excel := holds("WordDocument"), holds("Workbook"); {
	case holds("EncryptedPackage"):
		return passwordFault()
	case word && !excel:
		old, modern = ".doc", lang.Plain(".docx")
	case excel && !word:
		old, modern = ".xls", lang.Plain(".xlsx")
	}
	return failure.New(failure.Data, "legacy_format", "the file is in the format of Office 97-2003 (%s)", "文件是 Office 97-2003 格式（%s）", old).
		Try("open it and save it as %s; renaming it is not enough", "请打开后另存为 %s，只改扩展名不行", modern)
}

func embeddedFault() error {
	return failure.New(failure.Data, "embedded_content", "the document holds a web page or another file that Word has yet to convert",
		"文档中嵌有尚未由 Word 转换的网页或其他文件").
		Try("open it in Word or WPS and save it again as .docx", "请用 Word 或 WPS 打开，再另存为 .docx")
}
