// Package textfile reads the files that people hand to Sentinel, and turns their bytes into text.
package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a fault on one line of a file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Limit is the most bytes that a file may have, and the setting that changes it.
type Limit struct {
	Bytes   int64
	Setting string
}

// Read returns a file's bytes. Its errors do not repeat the path.
func Read(path string, limit Limit) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > limit.Bytes:
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d (the setting %s)", info.Size(), limit.Bytes, limit.Setting)
	}
	data, err := os.ReadFile(path)
	return data, Cause(err)
}

// ReadText is Read followed by Decode.
func ReadText(path string, limit Limit, encoding string) (string, error) {
	data, err := Read(path, limit)
	if err != nil {
		return "", err
	}
	return Decode(data, encoding)
}

// Cause strips the operation and the path from a file system's error.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// Decode turns bytes into text. A byte-order mark decides, and otherwise encoding, which is UTF-8 if empty.
func Decode(data []byte, encoding string) (string, error) {
	encoding = cmp.Or(encoding, "utf-8")
	named, err := htmlindex.Get(encoding)
	if err != nil {
		return "", fmt.Errorf("unknown encoding %q; the usual ones are utf-8, gbk, big5, shift_jis, windows-1252 and utf-16le", encoding)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data)
	if err != nil {
		return "", fmt.Errorf("the file is not %s text: %w", encoding, err)
	}
	text := string(decoded)
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", errorAt(text, at, "the file holds NUL bytes, so it is not text, or it is UTF-16 with no byte-order mark: "+
			"save it as UTF-8, or set `encoding: utf-16le`")
	}
	// A decoder marks what it cannot read with U+FFFD, which valid UTF-8 may also hold on purpose.
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 && (!utf8.Valid(data) || !bytes.HasSuffix(data, decoded)) {
		likely := "`encoding: gbk` (what Chinese Windows and Excel write)"
		if named != unicode.UTF8 {
			likely = "`encoding` to the one that it was saved in"
		}
		return "", errorAt(text, at, fmt.Sprintf("this line is not %s text: save the file as UTF-8, or set %s", encoding, likely))
	}
	return text, nil
}

func errorAt(text string, offset int, message string) error {
	return &Error{Line: strings.Count(text[:offset], "\n") + 1, Message: message}
}
