package testcase

import (
	"reflect"

	"sentinel/internal/tree"
)

// Settings reads the file as one map of settings. It is empty if the file is, or has a fault.
func (f *File) Settings() *tree.Node {
	roots := f.roots()
	switch {
	case len(roots) == 0:
	case len(roots) > 1 || roots[0].Kind != tree.Map:
		f.Report(f.sourceOf(roots[len(roots)-1]), "the settings are one map of keys and values")
	case f.readable(roots[0].Get("format")):
		return meaningful(roots[0])
	}
	return tree.NewMap()
}

// Read fills a struct that is tagged as those of this package are, so that settings are read by the rules of a case's keys.
// Fields that the map does not name keep their values.
func (f *File) Read(node *tree.Node, into any, owner string) {
	(&reader{file: f, static: true}).fill(reflect.ValueOf(into), node, owner)
}
