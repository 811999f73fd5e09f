package library

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/textfile"
)

// mostFiles bounds an import.
const mostFiles = 50_000

// ImportZip imports an export, or any zip of a folder of cases: all of it, or nothing.
func (l *Library) ImportZip(ctx context.Context, by store.Actor, upload Upload, preview bool) (Imported, error) {
	archive, err := zip.NewReader(bytes.NewReader(upload.Content), int64(len(upload.Content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // each path is judged below
		return Imported{}, refusal("not_zip", "this is not a zip file, or it is cut short", "这不是 zip 文件，或者文件不完整")
	}
	g := l.newGatherer()
	for _, entry := range archive.File {
		name := entry.Name
		if !utf8.ValidString(name) {
			if name, err = textfile.Decode([]byte(name), upload.Encoding); err != nil {
				return Imported{}, refusal("encoding", "the names in the zip are not UTF-8", "zip 中的文件名不是 UTF-8 编码").
					Try("give their encoding, such as gbk", "请指定文件名的编码，例如 gbk")
			}
		}
		if name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./"); name == "" || strings.HasSuffix(name, "/") {
			continue
		}
		if entry.Flags&1 != 0 {
			return Imported{}, refusal("encrypted", "the zip has a password", "zip 文件设有密码").Try("zip it again without one", "请去掉密码后重新压缩")
		}
		if err := g.add(name, entry.FileInfo(), entry.Open); err != nil {
			return Imported{}, err
		}
	}
	return l.importFiles(ctx, by, withoutTopFolder(g.files), preview)
}

// ImportFS imports a folder of cases as ImportZip does. Requirement documents count as such only in an export; see ImportDocument.
func (l *Library) ImportFS(ctx context.Context, by store.Actor, folder fs.FS) (Imported, error) {
	g := l.newGatherer()
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return g.add(name, info, func() (io.ReadCloser, error) { return folder.Open(name) })
	})
	if err != nil {
		return Imported{}, err
	}
	return l.importFiles(ctx, by, g.files, false)
}

// gatherer reads files within the limits.
type gatherer struct {
	files         contents
	largest, room int64
}

func (l *Library) newGatherer() *gatherer {
	return &gatherer{files: contents{}, largest: l.reading.DocumentLimit().Bytes, room: l.reading.Reading().UnpackedBytes}
}

// isClutter reports what systems and tools leave in a folder.
func isClutter(segment string) bool {
	return segment != ".." && load.IsHidden(segment) || strings.HasPrefix(segment, "~$") ||
		slices.Contains([]string{"__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini"}, segment)
}

func (g *gatherer) add(name string, info fs.FileInfo, open func() (io.ReadCloser, error)) error {
	name = norm.NFC.String(name)
	_, repeated := g.files[name]
	switch size := info.Size(); {
	case slices.ContainsFunc(strings.Split(name, "/"), isClutter):
		return nil
	case !fs.ValidPath(name):
		return checkPath(name)
	case !info.Mode().IsRegular():
		return refusal("not_a_file", "%s is a link, not a file", "%s 是链接而不是文件", name).Try("put the file itself there", "请放入文件本身")
	case repeated:
		return refusal("path_clash", "%s is there twice", "%s 出现了两次", name)
	case size < 0 || size > g.largest:
		return refusal("too_large", "%s is larger than %d bytes (limits.document)", "%s 超过了 %d 字节（limits.document）", name, g.largest)
	case size > g.room:
		return refusal("too_large", "the files are too large together (limits.unpacked)", "文件总大小超过了上限（limits.unpacked）")
	case len(g.files) >= mostFiles:
		return refusal("too_large", "there are more than %d files", "文件数量超过了 %d 个", mostFiles)
	}
	g.room -= info.Size()
	file, err := open()
	if err == nil {
		defer file.Close()
		g.files[name], err = io.ReadAll(file) // a zip's entry that outgrows its stated size is an error
	}
	if err != nil {
		return refusal("unreadable", "%s cannot be read: %v", "无法读取 %s：%v", name, err)
	}
	return nil
}

// withoutTopFolder takes off the folder that was zipped.
func withoutTopFolder(files contents) contents {
	var top string
	inner := contents{}
	for name, content := range files {
		folder, rest, nested := strings.Cut(name, "/")
		if !nested || top != "" && folder != top {
			return files
		}
		top, inner[path.Clean(rest)] = folder, content
	}
	return inner
}
