package tree

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/aliasdata"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// ParseYAML reads every document of a text, leaving out empty ones. An anchor serves later documents too.
// Its error is Errors. The documents that could be read are returned beside it,
// so that a caller can report their faults in the same go.
func ParseYAML(text string, limits Limits) ([]*Node, error) {
	p := yamlParser{limits: limits.OrDefault(), anchors: map[*yaml.Node]*anchor{}}
	if len(text) > countFirstFrom {
		if line := linePastNodes(text, p.limits.Nodes); line > 0 {
			return nil, Errors{{Position{Line: line, Column: 1}, p.limits.tooMany()}}
		}
	}
	for text != "" && !p.pastLimit {
		text = p.stream(text)
	}
	if len(p.errors) > 0 {
		return p.documents, p.errors
	}
	return p.documents, nil
}

// aliasBytesPerNode makes a long text count as many nodes each time an alias repeats it.
const aliasBytesPerNode = 64

type yamlParser struct {
	limits    Limits
	documents []*Node
	errors    Errors
	anchors   map[*yaml.Node]*anchor
	skipped   int // lines before the text that is being read
	nodes     int
	bytes     int
	deepest   int
	pastLimit bool
}

// anchor is a node that aliases may repeat, and what each repeat costs.
type anchor struct {
	node                 *Node // nil while it is still being read
	nodes, bytes, height int
}

// stream reads documents up to the first syntax error, and returns the documents after the broken one.
func (p *yamlParser) stream(text string) (rest string) {
	depth := loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
		if depth > p.limits.Depth {
			p.pastLimit = true
			return errors.New(p.limits.tooDeep())
		}
		return nil
	})
	var loader *yaml.Loader
	anchors, err := aliasdata.New(aliasdata.WithStream(true))
	if err == nil {
		loader, err = yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(loaderlimits.New(depth), anchors))
	}
	for err == nil && !p.pastLimit {
		var document yaml.Node
		if err = loader.Load(&document); err == nil {
			if root := p.convert(document.Content[0], 0); !root.IsBlank() && !p.pastLimit {
				p.documents = append(p.documents, root)
			}
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return ""
	}
	fault := explainSyntax(err, text)
	if p.pastLimit {
		fault.Message = p.limits.tooDeep()
	}
	lines, rest := nextDocument(text, fault.Line)
	fault.Line += p.skipped
	p.errors = append(p.errors, fault)
	p.skipped += lines
	return rest
}

// nextDocument finds the first "---" after a line, and says how many lines come before it.
func nextDocument(text string, after int) (lines int, rest string) {
	rest = text
	for line := range strings.Lines(text) {
		if lines >= max(after, 1) && strings.TrimRight(line, " \r\n") == "---" {
			break
		}
		lines, rest = lines+1, rest[len(line):]
	}
	return lines, rest
}

func (p *yamlParser) position(source *yaml.Node) Position {
	return Position{Line: source.Line + p.skipped, Column: source.Column}
}

func (p *yamlParser) fail(source *yaml.Node, message string) {
	p.errors = append(p.errors, Error{p.position(source), message})
}

// grow counts nodes against the limits and reports whether they fit.
func (p *yamlParser) grow(source *yaml.Node, nodes, depth int) bool {
	p.nodes += nodes
	p.deepest = max(p.deepest, depth)
	switch {
	case p.pastLimit:
	case p.nodes > p.limits.Nodes:
		p.fail(source, p.limits.tooMany())
	case depth > p.limits.Depth:
		p.fail(source, p.limits.tooDeep())
	default:
		return true
	}
	p.pastLimit = true
	return false
}

func (p *yamlParser) convert(source *yaml.Node, depth int) *Node {
	if source.Kind == yaml.AliasNode {
		return p.alias(source, depth)
	}
	if source.Anchor == "" {
		return p.node(source, depth)
	}
	named := &anchor{}
	p.anchors[source] = named
	nodes, bytes, deepest := p.nodes, p.bytes, p.deepest
	p.deepest = depth
	node := p.node(source, depth)
	*named = anchor{node: node, nodes: p.nodes - nodes, bytes: p.bytes - bytes, height: p.deepest - depth}
	p.deepest = max(p.deepest, deepest)
	return node
}

func (p *yamlParser) alias(source *yaml.Node, depth int) *Node {
	named := p.anchors[source.Alias]
	switch {
	case named == nil: // its anchor lies in a part that has been refused
	case named.node == nil:
		p.fail(source, fmt.Sprintf("the alias *%s lies inside its own anchor", source.Value))
	case p.grow(source, named.nodes+named.bytes/aliasBytesPerNode, depth+named.height):
		return named.node
	}
	return &Node{Kind: Map, Position: p.position(source)}
}

func (p *yamlParser) node(source *yaml.Node, depth int) *Node {
	node := &Node{Style: Block, Position: p.position(source)}
	if source.Kind != yaml.ScalarNode {
		depth++
	}
	if !p.grow(source, 1, depth) {
		return node
	}
	if source.Style&yaml.TaggedStyle != 0 && !knownTag(source.Tag) && !p.limits.Exported {
		p.fail(source, fmt.Sprintf("YAML reads %s as a tag; if it is text, put the whole value in quotes", source.Tag))
	}
	if source.Style&yaml.FlowStyle != 0 {
		node.Style = Flow
	}
	switch source.Kind {
	case yaml.SequenceNode:
		node.Kind, node.Items = List, make([]*Node, len(source.Content))
		for i, item := range source.Content {
			node.Items[i] = p.convert(item, depth)
		}
	case yaml.MappingNode:
		p.mapping(node, source, depth)
	default:
		p.bytes += len(source.Value)
		scalar(node, source)
	}
	return node
}

func knownTag(tag string) bool {
	switch tag {
	case "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge", "!!timestamp":
		return true
	}
	return false
}

func scalar(node *Node, source *yaml.Node) {
	node.Kind, node.Text = String, source.Value
	switch {
	case source.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return
	case source.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		node.Style = Quoted
		return
	}
	node.Style, node.Comment = Plain, source.LineComment
	if source.Style&yaml.TaggedStyle != 0 && source.Tag == "!!str" {
		return
	}
	switch node.Text {
	case "", "~", "null", "Null", "NULL":
		node.Kind = Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		node.Kind = Bool
	default:
		if IsNumber(node.Text) {
			node.Kind = Number
		}
	}
}

func (p *yamlParser) mapping(node *Node, source *yaml.Node, depth int) {
	if name, ok := bareTemplate(source); ok {
		// Read on as if it had been quoted, so that this is the only error.
		node.Kind, node.Style, node.Text = String, Quoted, "{{"+name+"}}"
		if !p.limits.Exported {
			p.fail(source, fmt.Sprintf("YAML reads an unquoted {{…}} as a map; put it in quotes: %q", node.Text))
		}
		return
	}
	node.Kind, node.Members = Map, make([]Member, 0, len(source.Content)/2)
	seen := make(map[string]bool, len(source.Content)/2)
	var merged []Member
	for i := 0; i+1 < len(source.Content) && !p.pastLimit; i += 2 {
		keySource := source.Content[i]
		key, value := p.convert(keySource, depth), p.convert(source.Content[i+1], depth)
		if value.IsBlank() && value.Comment == "" {
			value.Comment = keySource.LineComment
		}
		switch {
		case !key.IsScalar():
			p.fail(keySource, "a key must be text; if this is a sentence or a value, put all of it in quotes")
		case key.Style == Plain && key.Text == "<<":
			merged = append(merged, p.merge(keySource, value)...)
		case seen[key.Text] && !p.limits.Exported:
			p.fail(keySource, repeatedKey(key.Text))
		default:
			seen[key.Text] = true
			node.Members = append(node.Members, Member{Key: key.Text, Value: value, Position: p.position(keySource)})
		}
	}
	for _, member := range merged {
		if !seen[member.Key] {
			seen[member.Key] = true
			node.Members = append(node.Members, member)
		}
	}
}

// merge lists what a << key brings in. Earlier members win.
func (p *yamlParser) merge(key *yaml.Node, value *Node) []Member {
	sources := value.Items
	if value.Kind != List {
		sources = []*Node{value}
	}
	var members []Member
	for _, source := range sources {
		if source.Kind != Map && !p.pastLimit {
			p.fail(key, "<< merges a map, or a list of maps")
			return nil
		}
		members = append(members, source.Members...)
	}
	return members
}

// bareTemplate recognises {{name}}, which to YAML is a map whose only key is a map.
func bareTemplate(source *yaml.Node) (name string, ok bool) {
	if source.Style&yaml.FlowStyle == 0 || len(source.Content) != 2 {
		return "", false
	}
	inner := source.Content[0]
	if inner.Kind != yaml.MappingNode || len(inner.Content) != 2 {
		return "", false
	}
	return inner.Content[0].Value, true
}
