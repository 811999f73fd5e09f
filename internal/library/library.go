// Package library keeps what a project tests with: requirements, cases, flows, data files and OpenAPI documents.
package library

// Library works on the projects of one store.
type Library struct{}
