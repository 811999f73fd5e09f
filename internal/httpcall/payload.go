package httpcall

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"os"
	"path/filepath"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/testcase"
)

// payload is a request's body. Its zero value is no body.
type payload struct {
	content   []byte
	shown     string // what the evidence keeps
	mediaType string
	boundary  string
}

const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"
)

func newPayload(request *testcase.Request) (payload, error) {
	switch {
	case request.JSON != nil:
		return textPayload(string(request.JSON), jsonType), nil
	case request.Form != nil:
		return textPayload(encodePairs(request.Form), "application/x-www-form-urlencoded"), nil
	case request.Multipart != nil:
		return multipartPayload(request.Multipart)
	case request.Body != nil:
		return textPayload(*request.Body, textType), nil
	}
	return payload{}, nil
}

func textPayload(text, mediaType string) payload {
	return payload{content: []byte(text), shown: text, mediaType: mediaType}
}

// fits reports whether a default Content-Type can label this body.
func (p payload) fits(label string) bool {
	switch p.mediaType {
	case "":
		return true
	case jsonType:
		return strings.Contains(label, "json")
	case textType:
		return label != ""
	}
	return false
}

func multipartPayload(parts []testcase.Part) (payload, error) {
	var content, evidence bytes.Buffer
	wire, kept := multipart.NewWriter(&content), multipart.NewWriter(&evidence)
	err := kept.SetBoundary(wire.Boundary())
	for _, part := range parts {
		if part.File == "" {
			err = errors.Join(err, wire.WriteField(part.Name, part.Value), kept.WriteField(part.Name, part.Value))
			continue
		}
		data, readErr := os.ReadFile(part.File)
		if readErr != nil {
			return payload{}, failure.New(failure.Data, "file", "the file for the part %q cannot be read: %v", "无法读取字段 %q 的文件：%v", part.Name, readErr)
		}
		err = errors.Join(err, writeFile(wire, part, string(data)), writeFile(kept, part, shown(data, string(data))))
	}
	if err := errors.Join(err, wire.Close(), kept.Close()); err != nil {
		return payload{}, failure.From(err)
	}
	return payload{content: content.Bytes(), shown: evidence.String(), mediaType: "multipart/form-data", boundary: wire.Boundary()}, nil
}

func writeFile(writer *multipart.Writer, part testcase.Part, content string) error {
	// A file's encoding is not known, so the charset that the mime package suggests is left out.
	mediaType, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(part.File)), ";")
	file, err := writer.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition(part.Name, filepath.Base(part.File))},
		"Content-Type":        {cmp.Or(mediaType, "application/octet-stream")},
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, content)
	return err
}
