package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"
	"unicode/utf8"
)

// encoder turns values into single lines of JSON, in a buffer that it uses again.
type encoder struct {
	buffer bytes.Buffer
	json   *json.Encoder
}

var encoders = sync.Pool{New: func() any {
	e := &encoder{}
	e.json = json.NewEncoder(&e.buffer)
	e.json.SetEscapeHTML(false)
	return e
}}

func borrowEncoder() *encoder { return encoders.Get().(*encoder) }

// line encodes value without a newline. The bytes last until the next call.
func (e *encoder) line(value any) ([]byte, error) {
	e.buffer.Reset()
	err := e.json.Encode(value)
	return bytes.TrimSuffix(e.buffer.Bytes(), []byte("\n")), err
}

// writeListing writes head, whose last member is an empty list, with items in that list, one on each line.
// Such a file suits grep and diff, and is far smaller and quicker to write than an indented one.
func writeListing[T any](to io.Writer, head any, items []T) error {
	out, e := bufio.NewWriterSize(to, 64<<10), borrowEncoder()
	defer encoders.Put(e)
	line, err := e.line(head)
	if err != nil {
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(line, []byte("]}"))) // Flush reports the first error of any write
	separator := "\n"
	for i := range items {
		if line, err = e.line(&items[i]); err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		_, _ = out.Write(line)
		separator = ",\n"
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

// decode reads one JSON value and keeps every digit of its numbers.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// plain gives a value in the types that JSON reads back as.
func plain(value any) any {
	if isPlain(value) {
		return value
	}
	var converted any
	if encoded, err := json.Marshal(value); err != nil || decode(encoded, &converted) != nil {
		return valid(fmt.Sprint(value))
	}
	return converted
}

func isPlain(value any) bool {
	switch value := value.(type) {
	case nil, bool, json.Number:
		return true
	case string:
		return utf8.ValidString(value)
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !isPlain(item) })
	case map[string]any:
		for name, member := range value {
			if !utf8.ValidString(name) || !isPlain(member) {
				return false
			}
		}
		return true
	}
	return false
}
