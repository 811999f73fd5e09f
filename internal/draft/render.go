package draft

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"sentinel/internal/guard"
	"sentinel/internal/tree"
)

// Render returns a file's content. Its YAML reads back to the same values; a node whose Style is tree.Flow takes one line.
func Render(file File) []byte {
	if len(file.Documents) == 0 {
		return file.Bytes
	}
	var out bytes.Buffer
	writeComment(&out, file.Comment)
	for i, document := range file.Documents {
		if i > 0 {
			out.WriteString("\n---\n")
		}
		writeComment(&out, document.Comment)
		text, err := yaml.Dump(yamlNode(document, false), yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
		if err != nil { // JSON is YAML too, so nothing is lost but the looks
			text = append(document.AppendJSON(nil), '\n')
		}
		out.Write(text)
	}
	return out.Bytes()
}

func writeComment(out *bytes.Buffer, comment string) {
	if comment == "" {
		return
	}
	for line := range strings.Lines(comment) {
		line = strings.Map(func(r rune) rune {
			if needsEscape(r) {
				return ' '
			}
			return r
		}, line)
		fmt.Fprintln(out, strings.TrimSpace("# "+line))
	}
}

// needsEscape reports a character that YAML refuses or reads as a line break, or that would mislead whoever reads the file.
func needsEscape(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return unicode.IsControl(r) || guard.Acts(r) || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r)
}

func yamlNode(node *tree.Node, inFlow bool) *yaml.Node {
	switch {
	case node != nil && node.Kind == tree.Null && node.Style == tree.Plain: // as it was typed, since it may be text
		return &yaml.Node{Kind: yaml.ScalarNode, Value: node.Text}
	case node == nil || node.Kind == tree.Null:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case node.Kind == tree.String:
		return yamlText(node.Text, !inFlow)
	case node.IsScalar():
		return &yaml.Node{Kind: yaml.ScalarNode, Value: node.Text}
	}
	out := &yaml.Node{Kind: yaml.SequenceNode, Content: make([]*yaml.Node, 0, len(node.Items)+2*len(node.Members))}
	if node.Kind == tree.Map {
		out.Kind = yaml.MappingNode
	}
	if inFlow = inFlow || node.Style == tree.Flow; inFlow {
		out.Style = yaml.FlowStyle
	}
	for _, item := range node.Items {
		out.Content = append(out.Content, yamlNode(item, inFlow))
	}
	for _, member := range node.Members {
		out.Content = append(out.Content, yamlText(member.Key, false), yamlNode(member.Value, inFlow))
	}
	return out
}

// yamlText leaves the quoting of ordinary text to the library, and decides where package tree reads more into a spelling than it does.
func yamlText(text string, mayBeBlock bool) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\ufffd")}
	switch {
	case mayBeBlock && isPlainLines(text):
		node.Style = yaml.LiteralStyle
	case strings.ContainsFunc(text, needsEscape):
		node.Style = yaml.DoubleQuotedStyle
	case text == "<<" || tree.IsNumber(text):
		node.Style = yaml.SingleQuotedStyle
	}
	return node
}

// isPlainLines reports several lines that a block holds with no indicator of indentation or of kept line ends.
func isPlainLines(text string) bool {
	return strings.Contains(text, "\n") && strings.TrimSpace(text) == text &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && needsEscape(r) })
}
