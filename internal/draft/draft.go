// Package draft holds generated cases on their way to a folder, and writes them there without losing a person's edits.
package draft

import (
	"bytes"

	"sentinel/internal/tree"
)

// File is one generated file: cases, a flow, or bytes that they need.
type File struct {
	Name      string       // a relative path with slashes, made of FileName's results
	Comment   string       // for the top of a YAML file; may have several lines
	Documents []*tree.Node // cases or a flow, in the case format; the Comment of each goes above it
	Bytes     []byte       // the content of a file that has no Documents

	cases string // the checksum of the Documents that Bytes was rendered from
}

// Rendered returns the same file as bytes, which take far less memory than its trees.
func (f File) Rendered() File {
	if len(f.Documents) == 0 {
		return f
	}
	return File{Name: f.Name, Bytes: bytes.Clone(Render(f)), cases: checksum(tree.NewList(f.Documents...).AppendJSON(nil))[:16]}
}
