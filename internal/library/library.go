// Package library keeps what a project tests with: requirements, cases, flows, data files and OpenAPI documents.
package library

import (
	"cmp"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/load"
	"sentinel/internal/store"
)

// Options say how a library reads what it is given.
type Options struct {
	Limits load.Limits
}

// Library works on the projects of one store.
type Library struct {
	store   *store.Store
	reading load.Options
}

// New makes a library.
func New(s *store.Store, options Options) *Library {
	return &Library{store: s, reading: load.Options{Limits: options.Limits, Contracts: &load.ContractCache{}}}
}

// Upload is a file that a person hands in, or text that they pasted under a file's name.
type Upload struct {
	Name, Encoding string
	Content        []byte
}

func (l *Library) admit(upload Upload) error {
	if limit := l.reading.DocumentLimit(); int64(len(upload.Content)) > limit.Bytes {
		return refusal("too_large", "%s is larger than %d bytes (%s)", "%s 超过了 %d 字节（%s）", upload.Name, limit.Bytes, limit.Setting)
	}
	return nil
}

// unreadable makes sure that a fault of a document names it, and is not taken for the server's own.
func unreadable(name string, err error) error {
	cause := failure.From(err)
	named := refusal(cmp.Or(cause.Code, "unreadable"), "%s: %s", "%s：%s", name, cause.Summary)
	if named.Hint = cause.Hint; strings.Contains(cause.Summary.EN, name) {
		named.Summary = cause.Summary
	}
	return named
}

func refusal(code, en, zh string, args ...any) *failure.Failure {
	return failure.New(failure.Data, code, en, zh, args...)
}
