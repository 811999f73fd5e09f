package openapi

import (
	"io/fs"
	"path"
	"strconv"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// longestChain bounds references that lead only to further references.
const longestChain = 50

// follow returns the map that a parameter, response, body or the like stands for. After a warning it may be absent.
func (r *reader) follow(at spot) spot {
	for range longestChain {
		if !r.expect(at, tree.Map) {
			return at.get("")
		}
		if at.text("$ref") == "" {
			return at
		}
		target, problem := r.target(at, at.text("$ref"))
		if !problem.IsZero() {
			r.warn(at, "the reference %q %s; it was left out", "引用 %q %s；已略去", at.text("$ref"), problem)
			return at.get("")
		}
		at = target
	}
	r.warn(at, "these references go round in a circle; they were left out", "这些引用构成了循环；已略去")
	return at.get("")
}

// target finds what a reference names, or says why it cannot.
func (r *reader) target(from spot, reference string) (spot, lang.Text) {
	address, fragment, hasFragment := strings.Cut(reference, "#")
	top := from.file.top()
	if address != "" {
		if named := r.schemaNamed(address); !hasFragment && !named.absent() {
			return named, lang.Text{}
		}
		if top = from.file.anchored(address); top.absent() {
			other := r.open(from.file, address)
			if other.root == nil {
				return spot{}, other.problem
			}
			top = other.top()
		}
	}
	found := r.pointed(top, fragment)
	// A schema that was pasted in whole refers to its own $defs as if it were the document.
	for outer := &from; found.absent() && address == "" && outer != nil; outer = outer.up {
		found = r.pointed(*outer, fragment)
		if !strings.HasPrefix(fragment, "/$defs/") && !strings.HasPrefix(fragment, "/definitions/") {
			found = spot{}
			break
		}
	}
	// Exporters leave the slashes in a name unescaped, and mix up the two versions' places for schemas.
	for _, prefix := range []string{"/definitions/", "/components/schemas/"} {
		if name, ok := strings.CutPrefix(fragment, prefix); ok && found.absent() && address == "" {
			found = r.schemaNamed(name)
		}
	}
	if found.absent() {
		return spot{}, lang.Textf("leads nowhere", "指向的内容不存在")
	}
	return found, lang.Text{}
}

func (r *reader) schemaNamed(name string) spot {
	for _, schemas := range []spot{r.root.get("definitions"), r.root.get("components").get("schemas")} {
		if found := r.child(schemas, name); !found.absent() {
			return found
		}
	}
	return spot{}
}

func (r *reader) pointed(at spot, fragment string) spot {
	if fragment != "" && fragment[0] != '/' {
		return at.file.anchored("#" + fragment)
	}
	for _, step := range strings.Split(fragment, "/")[1:] {
		at = r.child(at, strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
	}
	return at
}

// child looks a key up as written and then percent-decoded, in constant time.
func (r *reader) child(at spot, key string) spot {
	if position, err := strconv.Atoi(key); at.is(tree.List) && err == nil && position >= 0 && position < len(at.Items) {
		return spot{at.Items[position], at.file, &at, key}
	}
	lookUp := at.Get
	if len(membersOf(at.Node)) > manyMembers {
		index := r.indexes[at.Node]
		if index == nil {
			index = make(map[string]*tree.Node, len(at.Members))
			for _, member := range at.Members {
				index[member.Key] = member.Value
			}
			r.indexes[at.Node] = index
		}
		lookUp = func(key string) *tree.Node { return index[key] }
	}
	if lookUp(key) == nil {
		key = unescaped(key)
	}
	return spot{lookUp(key), at.file, &at, key}
}

// anchored finds the schema with this $id, or with this $anchor after a "#".
func (f *file) anchored(name string) spot {
	if f.anchors == nil {
		f.anchors = map[string]spot{}
		f.noteAnchors(f.top())
	}
	return f.anchors[name]
}

func (f *file) noteAnchors(at spot) {
	for child := range at.children() {
		switch {
		case !child.IsScalar():
			f.noteAnchors(child)
		case child.key == "$id":
			f.anchors[child.Text] = at
		case child.key == "$anchor" || child.key == "$dynamicAnchor":
			f.anchors["#"+child.Text] = at
		}
	}
}

// open reads another file of the document's folder, once.
func (r *reader) open(from *file, address string) *file {
	address = strings.ReplaceAll(unescaped(address), `\`, "/")
	name := path.Join(path.Dir(from.name), address)
	switch {
	case strings.Contains(address, "://") || strings.HasPrefix(address, "//"):
		return &file{problem: lang.Textf("is a URL, and those are never fetched", "是网址，而网址不会被访问")}
	case path.IsAbs(address) || strings.Contains(address, ":") || !fs.ValidPath(name):
		return &file{problem: lang.Textf("leaves the document's folder", "超出了文档所在的文件夹")}
	case r.files[name] != nil:
		return r.files[name]
	case r.options.Folder == nil:
		return &file{problem: lang.Textf("is in another file, which did not come with the document", "位于另一个文件中，而该文件没有随文档提供")}
	}
	opened := &file{name: name}
	if problem := r.readFile(opened); !problem.IsZero() {
		opened.root, opened.problem = nil, lang.Textf("is in a file that cannot be read (%s)", "所在的文件无法读取（%s）", problem)
	}
	r.files[name] = opened
	return opened
}

func (r *reader) readFile(into *file) lang.Text {
	info, err := fs.Stat(r.options.Folder, into.name)
	var data []byte
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		return lang.Textf("it is not an ordinary file", "它不是普通文件")
	case info.Size() > r.room:
		return r.tooLarge()
	default:
		data, err = fs.ReadFile(r.options.Folder, into.name)
	}
	if err != nil {
		return lang.Plain(textfile.Cause(err).Error())
	}
	return r.load(into, data)
}
