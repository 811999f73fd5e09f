package document

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

// archive is the parts of a zip file, by their names in lower case.
type archive map[string]*zip.File

// openArchive unpacks nothing. The sizes that it adds up can be trusted, because archive/zip reads no part past its own.
func openArchive(data []byte, options Options) (archive, error) {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged(err)
	}
	parts, room := archive{}, uint64(options.UnpackedBytes)
	for _, file := range packed.File {
		const encryptedFlag = 1
		switch {
		case file.Flags&encryptedFlag != 0:
			return nil, passwordFault()
		case options.UnpackedBytes > 0 && file.UncompressedSize64 > room:
			return nil, unpacksTooLarge(options)
		}
		room -= file.UncompressedSize64
		parts[partKey(file.Name)] = file
	}
	return parts, nil
}

func unpacksTooLarge(options Options) error {
	return failure.New(failure.Data, "too_large", "the file unpacks to more than %d bytes", "文件解压后超过 %d 字节", options.UnpackedBytes).
		Try("split it, or raise the setting limits.unpacked", "请拆分文件，或调大设置 limits.unpacked")
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a archive) has(name string) bool { return a[partKey(name)] != nil }

func (a archive) open(name string) (io.ReadCloser, error) {
	if !a.has(name) {
		return nil, errors.New(name + " is missing")
	}
	return a[partKey(name)].Open()
}

// tree parses a whole XML part. One that is absent gives nil, which has no children.
func (a archive) tree(name string) (root *element, err error) {
	if a.has(name) {
		err = a.stream(name, func(string) bool { return false }, func(e *element) error { root = e; return nil })
	}
	return root, err
}

// stream hands over an XML part piece by piece: it goes into the elements that enter names, and builds every other one whole.
func (a archive) stream(name string, enter func(name string) bool, take func(*element) error) error {
	part, err := a.open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	return streamXML(part, enter, take)
}

// related finds the parts that an Office part refers to, by each link's ID and by the last word of its type.
func (a archive) related(from string) (map[string]string, error) {
	folder, name := path.Split(from)
	links, err := a.tree(folder + "_rels/" + name + ".rels")
	targets := map[string]string{}
	for link := range links.all("Relationship") {
		target := link.attribute("Target")
		if !strings.HasPrefix(target, "/") {
			target = path.Join(folder, target)
		}
		targets[link.attribute("Id")], targets[path.Base(link.attribute("Type"))] = target, target
	}
	return targets, err
}

// mainPart finds the body of an Office file, which must lie in the folder of the expected format.
func (a archive) mainPart(extension string) (string, error) {
	if a.format() != extension {
		return "", a.notThis(extension)
	}
	targets, err := a.related("")
	if err == nil && !a.has(targets["officeDocument"]) {
		err = errors.New("its main part is missing")
	}
	if strings.HasSuffix(targets["officeDocument"], ".bin") {
		err = notAsNamed(extension, lang.Textf("a binary workbook (.xlsb)", "二进制工作簿（.xlsb）"))
	}
	return targets["officeDocument"], err
}

// format is the extension that the archive's parts call for, if it is one that can be read.
func (a archive) format() string {
	for name := range a {
		switch folder, _, _ := strings.Cut(name, "/"); folder {
		case "word":
			return ".docx"
		case "xl":
			return ".xlsx"
		}
	}
	if a.has("content.json") || a.has("content.xml") && !a.has("mimetype") {
		return ".xmind"
	}
	return ""
}

func (a archive) notThis(extension string) error {
	switch actual := a.format(); {
	case actual != "":
		return misnamed(actual)
	case a.has("mimetype"):
		return notAsNamed(extension, lang.Textf("an OpenDocument file", "一份 OpenDocument 文档"))
	}
	return notAsNamed(extension, lang.Textf("another kind of zip archive", "另一种 zip 压缩包"))
}
