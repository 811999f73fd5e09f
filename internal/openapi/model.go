// Package openapi reads Swagger 2.0, OpenAPI 3.0 and OpenAPI 3.1 documents into one model.
package openapi

import (
	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

// Document is an API's description. It is not changed once read, and is safe for concurrent use.
//
// Every schema in it is JSON Schema 2020-12 whatever the source's version (nullable, type: file and boolean bounds are
// rewritten; example stays), and each of its references is "#/$defs/NAME", where NAME is a key of Definitions.
type Document struct {
	Title, Version string
	BasePath       string // of the first server, such as /api/v1; empty if there is none
	Operations     []*Operation
	Definitions    map[string]*tree.Node
	Warnings       []Warning
}

// Warning is something that was repaired or left out.
type Warning struct {
	File    string // empty for the document itself
	Line    int
	Pointer string // such as /paths/~1pets/get/parameters/0
	Message lang.Text
}

// Operation is one method of one path.
type Operation struct {
	Method, Path string // GET, /pets/{id}
	ID, Summary  string
	Description  string
	Tags         []string
	Deprecated   bool
	Parameters   []Parameter // those of its path too; one for each {name} in Path
	Body         *Body       // nil if it takes none
	Responses    []Response
	// Security lists the ways to be let in, each a set of schemes. It is empty if a call needs no credentials or may go without.
	Security [][]Scheme
	Line     int
}

// Name is how cases and reports name the operation.
func (o *Operation) Name() string { return o.Method + " " + o.Path }

// Parameter is one value in a request's path, query, headers or cookies.
type Parameter struct {
	Name, In    string // In is path, query, header or cookie
	Description string
	Required    bool
	Schema      *tree.Node // never nil
	Example     *tree.Node // the parameter's own, or nil
	// Style is simple, label, matrix, form, spaceDelimited, pipeDelimited, tabDelimited, deepObject,
	// or json for a parameter that has content. Defaults are filled in.
	Style   string
	Explode bool
}

// Body is what a request carries. Swagger's body and formData parameters end up here.
type Body struct {
	Required bool
	Content  []Media // never empty
}

// Media is a body in one media type.
type Media struct {
	Type    string     // as written, such as application/json or */*
	Schema  *tree.Node // nil if none is given; a file is {type: string, format: binary}
	Example *tree.Node
}

// Response is one documented answer.
type Response struct {
	Status  string // 200, 4XX or default
	Content []Media
	Headers []Parameter
	Links   []Link
}

// Link says that an answer holds what another operation needs.
type Link struct {
	Operation  *Operation
	Parameters map[string]string // a parameter's name, and an expression such as $response.body#/id
}

// Scheme is one kind of credentials.
type Scheme struct {
	Name string // its key in the document
	Type string // basic, bearer (OAuth 2 and OpenID Connect too), apiKey or other
	// In and Key say where an API key goes: header, query or cookie, and under what name.
	In, Key string
}
