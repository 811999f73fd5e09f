package testcase

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"sentinel/internal/jsonquery"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// Resolve turns a path written in a file of dir into one for this system. Either slash separates folders.
func Resolve(dir, written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func isBelow(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// sentFile is a file that leaves the machine, so a case may name only its own. It need not exist until the step runs.
func (r *reader) sentFile(f *field, node *tree.Node) any {
	written, ok := r.text(f, node, template.Plain)
	if !ok {
		return nil
	}
	dir, err := filepath.Abs(r.step.Dir)
	path, below := r.step.Disk.below(dir, written)
	if err != nil || !below {
		r.reject(f, node, "the file %s lies outside the case file's folder; put it beside the case file or below it",
			"文件 %s 不在用例文件所在的目录内，请把它放在用例文件旁边或其子目录中", written)
		return nil
	}
	if r.scope != nil && !r.step.Disk.isFile(path) {
		r.reject(f, node, "there is no file %s in %s", "%[2]s 中没有文件 %[1]s", written, r.step.Disk.Shown(dir))
	}
	return path
}

func (r *reader) authority(f *field, node *tree.Node) any {
	return r.refined(f, node, template.Plain, func(written string) (string, error) {
		path, err := r.file.options.Disk.Resolve(r.file.Dir, written)
		if err != nil {
			return "", fmt.Errorf("cannot read %s: %w", written, err)
		}
		if !r.file.options.Disk.isFile(path) {
			return "", fmt.Errorf("there is no file %s beside the case file", written)
		}
		return path, nil
	})
}

// schema reads a named file at load and puts it into the step, so that the plan freezes the expectation.
func (r *reader) schema(f *field, node *tree.Node) any {
	value := r.jsonValue(node)
	if value == nil {
		return nil
	}
	var err error
	if value.Kind == tree.String {
		if value, err = r.schemaFile(value.Text); err == nil && r.file != nil {
			r.step.Args.Set(f.name, template.EscapeNode(value))
		}
	}
	var raw json.RawMessage
	if err == nil {
		raw = value.AppendJSON(nil)
		err = r.checkSchema(value, raw)
	}
	if err != nil {
		r.unsuitable(f, node, err)
	}
	return raw
}

func (r *reader) checkSchema(value *tree.Node, raw []byte) error {
	if value.Kind != tree.Map || len(value.Members) == 0 {
		return errors.New("write a map with at least one rule, such as {type: object, required: [id]}, or the path of a file that holds one")
	}
	if r.file == nil {
		return nil // whoever runs the step compiles it
	}
	if r.file.schemas[string(raw)] {
		return nil
	}
	_, err := jsonquery.CompileSchema(raw)
	r.file.schemas[string(raw)] = err == nil
	return err
}

func (r *reader) schemaFile(written string) (*tree.Node, error) {
	var options FileOptions
	if r.file != nil {
		options = r.file.options
	} else if _, below := r.step.Disk.below(r.step.Dir, written); !below { // a response may have supplied the name
		return nil, fmt.Errorf("%s lies outside the case file's folder", written)
	}
	var text string
	path, err := r.step.Disk.Resolve(r.step.Dir, written)
	if err == nil {
		text, err = r.step.Disk.ReadText(path, options.SizeLimit(), options.Encoding)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", written, err)
	}
	documents, err := parseTrees(path, text, options.Limits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", written, err)
	}
	if len(documents) != 1 {
		return nil, fmt.Errorf("%s holds %d documents, and a schema is one", written, len(documents))
	}
	return documents[0], nil
}
