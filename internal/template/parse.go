// Package template expands {{…}} in a case's text, and escapes each value for the place where it lands.
package template

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sentinel/internal/tree"
)

// piece is literal text or one template.
type piece struct {
	text    string // the literal text, or the template as written
	source  string // what stands before the colon; empty for a plain name
	name    string // empty for literal text
	filters []string
}

func (p piece) isLiteral() bool { return p.name == "" }

const literalHint = `write {{{{ for a literal "{{"`

// parse splits text at its templates. Four opening braces stand for two literal ones.
func parse(text string) ([]piece, error) {
	var pieces []piece
	literal := func(text string) {
		if text != "" {
			pieces = append(pieces, piece{text: text})
		}
	}
	for {
		open := strings.Index(text, "{{")
		switch {
		case open < 0:
			literal(text)
			return pieces, nil
		case strings.HasPrefix(text[open:], "{{{{"):
			literal(text[:open+2])
			text = text[open+4:]
			continue
		case strings.HasPrefix(text[open:], "{{{"):
			open++
		}
		length := strings.Index(text[open:], "}}")
		if length < 0 {
			return nil, errors.New(`"{{" is never closed by "}}"; ` + literalHint)
		}
		template, err := parseTemplate(text[open : open+length+2])
		if err != nil {
			return nil, err
		}
		literal(text[:open])
		pieces, text = append(pieces, template), text[open+length+2:]
	}
}

func parseTemplate(written string) (piece, error) {
	words := strings.Split(written[2:len(written)-2], "|")
	for i := range words {
		words[i] = strings.TrimSpace(words[i])
	}
	p := piece{text: written, name: words[0], filters: words[1:]}
	for _, filter := range p.filters {
		if filters[filter] == nil {
			return p, fmt.Errorf("%s: unknown filter %q; %s", written, filter, choices(filter, filters))
		}
	}
	if source, name, found := cutSource(p.name); found {
		p.source, p.name = source, name
	}
	if p.name == "" || strings.ContainsAny(p.name, "{}\r\n") {
		return p, fmt.Errorf("%q is not a template; %s", written, literalHint)
	}
	if p.source == "" {
		return p, nil
	}
	check, known := sourceChecks[p.source]
	if !known {
		return p, fmt.Errorf("%s: unknown kind of template %q; %s", written, p.source, choices(p.source, sourceChecks))
	}
	if err := check(p.name); err != nil {
		return p, fmt.Errorf("%s: %w", written, err)
	}
	return p, nil
}

// cutSource splits "secret:NAME". A column may be called "Time: start", so only a lower-case word or a known source counts.
func cutSource(text string) (source, name string, found bool) {
	source, name, found = strings.Cut(strings.Replace(text, "：", ":", 1), ":")
	source = strings.TrimSpace(source)
	if lower := strings.ToLower(source); sourceChecks[lower] != nil {
		source = lower
	}
	return source, strings.TrimSpace(name), found && source != "" && strings.Trim(source, "abcdefghijklmnopqrstuvwxyz") == ""
}

func choices[V any](word string, known map[string]V) string {
	names := slices.Sorted(maps.Keys(known))
	if nearest := tree.Nearest(word, names); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(names, ", ")
}

// Check reports the first malformed template in text.
func Check(text string) error {
	_, err := parse(text)
	return err
}

// CheckName reports whether {{name}} could read a variable of that name.
func CheckName(name string) error {
	if pieces, err := parse("{{" + name + "}}"); err != nil || len(pieces) != 1 || pieces[0].name != name {
		return fmt.Errorf("%q cannot name a variable: leave out braces, colons, | and spaces at the ends", name)
	}
	return nil
}

// Literal returns what text stands for if it holds no template.
func Literal(text string) (literal string, ok bool) {
	if !strings.Contains(text, "{{") {
		return text, true
	}
	pieces, err := parse(text)
	var out strings.Builder
	for _, p := range pieces {
		if !p.isLiteral() {
			return "", false
		}
		out.WriteString(p.text)
	}
	return out.String(), err == nil
}

// IsWhole reports whether text is one template and nothing else.
func IsWhole(text string) bool {
	_, ok := whole(text)
	return ok
}

func whole(text string) (piece, bool) {
	if !strings.HasPrefix(text, "{{") {
		return piece{}, false
	}
	if pieces, _ := parse(text); len(pieces) == 1 && !pieces[0].isLiteral() {
		return pieces[0], true
	}
	return piece{}, false
}

// Escape spells text so that it expands to itself.
func Escape(text string) string { return strings.ReplaceAll(text, "{{", "{{{{") }

// EscapeNode copies a tree with every key and text escaped.
func EscapeNode(node *tree.Node) *tree.Node {
	copied := &tree.Node{Kind: node.Kind, Text: Escape(node.Text)}
	for _, item := range node.Items {
		copied.Items = append(copied.Items, EscapeNode(item))
	}
	for _, member := range node.Members {
		copied.Members = append(copied.Members, tree.Member{Key: Escape(member.Key), Value: EscapeNode(member.Value)})
	}
	return copied
}

// Secrets lists the names that {{secret:}} and {{totp:}} use anywhere in a tree.
func Secrets(node *tree.Node) []string { return used(node, "secret", "totp") }

// StoredNames lists the names that {{var:}} uses anywhere in a tree.
func StoredNames(node *tree.Node) []string { return used(node, "var") }

// Names lists the variables that plain templates read anywhere in a tree.
func Names(node *tree.Node) []string { return used(node, "") }

func used(node *tree.Node, sources ...string) (names []string) {
	collect := func(text string) {
		if !strings.Contains(text, "{{") {
			return
		}
		pieces, _ := parse(text)
		for _, p := range pieces {
			if !p.isLiteral() && slices.Contains(sources, p.source) {
				names = append(names, p.name)
			}
		}
	}
	node.Walk(func(n *tree.Node) {
		collect(n.Text)
		for _, member := range n.Members {
			collect(member.Key)
		}
	})
	return names
}
