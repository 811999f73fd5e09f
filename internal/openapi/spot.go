package openapi

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

// file is the document, whose name is empty, or a file that it refers to.
type file struct {
	name    string
	root    *tree.Node
	problem lang.Text       // why it could not be read
	anchors map[string]spot // by $id and #$anchor; made on first use
}

func (f *file) top() spot { return spot{Node: f.root, file: f} }

// spot is a node and the way to it. Its node is nil where the document has nothing.
type spot struct {
	*tree.Node
	file *file
	up   *spot
	key  string
}

func (s spot) is(kind tree.Kind) bool { return s.Node != nil && s.Kind == kind }

// absent is also true of null, which exporters write for what they do not have.
func (s spot) absent() bool { return s.Node == nil || s.Kind == tree.Null }

func (s spot) get(key string) spot { return spot{s.Get(key), s.file, &s, key} }

// text is the spelling of a scalar member, or "".
func (s spot) text(key string) string {
	if value := s.Get(key); value != nil && value.Kind != tree.Null {
		return value.Text
	}
	return ""
}

// children yields a map's values or a list's items.
func (s spot) children() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for _, member := range membersOf(s.Node) {
			if !yield(spot{member.Value, s.file, &s, member.Key}) {
				return
			}
		}
		for i, item := range itemsOf(s.Node) {
			if !yield(spot{item, s.file, &s, strconv.Itoa(i)}) {
				return
			}
		}
	}
}

// texts reads a list of scalars, or a lone one.
func (s spot) texts() []string {
	if !s.absent() && s.Text != "" {
		return []string{s.Text}
	}
	var texts []string
	for _, item := range itemsOf(s.Node) {
		if item.Kind != tree.Null && item.Text != "" {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func (s spot) pointer() string {
	if s.up == nil {
		return ""
	}
	return s.up.pointer() + "/" + escapeKey(s.key)
}

func escapeKey(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

type warningKey struct {
	node    *tree.Node
	message string
}

// warn notes a repair once, however often its place is reached.
func (r *reader) warn(at spot, en, zh string, args ...any) {
	for at.Node == nil {
		at = *at.up
	}
	message := lang.Textf(en, zh, args...)
	if key := (warningKey{at.Node, message.EN}); !r.warned[key] {
		r.warned[key] = true
		r.document.Warnings = append(r.document.Warnings, Warning{File: at.file.name, Line: at.Line, Pointer: at.pointer(), Message: message})
	}
}

// expect reports whether a value is there and of this kind, and warns if it is of another.
func (r *reader) expect(at spot, kind tree.Kind) bool {
	if !at.absent() && at.Kind != kind {
		r.misshapen(at)
	}
	return at.is(kind)
}

func (r *reader) misshapen(at spot) {
	shown := []rune(string(at.AppendJSON(nil)))
	if len(shown) > 40 {
		shown = append(shown[:40], '…')
	}
	r.warn(at, "%q cannot be %s; it was left out, and is not checked", "%q 不能是 %s；已略去，不作检查", at.key, string(shown))
}

// manyMembers is the size from which a map is worth an index.
const manyMembers = 16

// dropRepeatedKeys keeps the last value of a repeated key, as JavaScript does. A repeated path keeps the methods of both.
func (r *reader) dropRepeatedKeys(at spot) {
	if hasRepeats(at.Members) {
		places := make(map[string]int, len(at.Members))
		var kept []tree.Member
		for _, member := range at.Members {
			first, repeated := places[member.Key]
			here := spot{member.Value, at.file, &at, member.Key}
			switch {
			case !repeated:
				places[member.Key], kept = len(kept), append(kept, member)
			case at.key == "paths" && here.is(tree.Map) && kept[first].Value.Kind == tree.Map:
				r.warn(here, "the path %q appears twice; the operations of both were read", "路径 %q 出现了两次；两处的接口都已读取", member.Key)
				kept = append(kept, member)
			default:
				r.warn(here, "the key %q appears twice; the last one counts", "键 %q 出现了两次；以最后一个为准", member.Key)
				kept[first] = member
			}
		}
		at.Members = kept
	}
	for child := range at.children() {
		if !child.IsScalar() {
			r.dropRepeatedKeys(child)
		}
	}
}

func hasRepeats(members []tree.Member) bool {
	keys := make([]string, 0, manyMembers)
	for _, member := range members {
		keys = append(keys, member.Key)
	}
	slices.Sort(keys)
	return len(slices.Compact(keys)) < len(members)
}
