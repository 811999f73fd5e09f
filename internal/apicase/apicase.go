// Package apicase works out an API's resources from its OpenAPI document, and drafts cases for each operation.
package apicase

import (
	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/openapi"
)

// Options say how cases are written.
type Options struct {
	Language lang.Code // of names and comments
}

// Result is the drafted files, and what became of each operation.
type Result struct {
	Files      []draft.File
	Operations []Listed
}

// Listed is one operation's entry in generated.json.
type Listed struct {
	Method, Path string
	Cases        []string
	Skipped      lang.Text // why its cases do not run as they are, or why it has none
	Needs        []string  // templates that a person may have to give a value, such as var:pet_id and secret:PASSWORD
}

// Generate drafts cases for every operation of a document.
func Generate(document *openapi.Document, options Options) Result {
	return Result{}
}
