package tree

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// ParseJSON reads one JSON value within the default limits. Its error is Errors.
func ParseJSON(text string) (*Node, error) { return ParseJSONWithin(text, Limits{}) }

// ParseJSONWithin is ParseJSON with limits of the caller's choosing.
func ParseJSONWithin(text string, limits Limits) (*Node, error) {
	p := jsonParser{
		text:    text,
		limits:  limits.OrDefault(),
		decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(limits.Exported), jsontext.AllowInvalidUTF8(limits.Exported)),
		place:   Position{Line: 1, Column: 1},
	}
	node, fault := p.value(0)
	if fault == nil && strings.TrimLeft(text[p.decoder.InputOffset():], jsonSpace) != "" {
		fault = &Error{p.next(), "invalid JSON: more text follows the end of the value"}
	}
	if fault != nil {
		return nil, Errors{*fault}
	}
	return node, nil
}

const jsonSpace = " \t\r\n"

type jsonParser struct {
	text    string
	limits  Limits
	decoder *jsontext.Decoder
	nodes   int
	offset  int      // how far lines and columns have been counted
	place   Position // the position at offset
}

func (p *jsonParser) value(depth int) (*Node, *Error) {
	node := &Node{Position: p.next()}
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, p.explain(err)
	}
	if p.nodes++; p.nodes > p.limits.Nodes {
		return nil, &Error{node.Position, p.limits.tooMany()}
	}
	switch token.Kind() {
	case '[':
		node.Kind = List
		return node, p.children(node, ']', depth+1)
	case '{':
		node.Kind = Map
		return node, p.children(node, '}', depth+1)
	case '"':
		node.Kind = String
	case '0':
		node.Kind = Number
	case 't', 'f':
		node.Kind = Bool
	}
	node.Text = token.String()
	return node, nil
}

func (p *jsonParser) children(parent *Node, end jsontext.Kind, depth int) *Error {
	if depth > p.limits.Depth {
		return &Error{parent.Position, p.limits.tooDeep()}
	}
	for p.decoder.PeekKind() != end {
		child, fault := p.value(depth)
		if fault != nil {
			return fault
		}
		if parent.Kind == List {
			parent.Items = append(parent.Items, child)
			continue
		}
		value, fault := p.value(depth)
		if fault != nil {
			return fault
		}
		parent.Members = append(parent.Members, Member{Key: child.Text, Value: value, Position: child.Position})
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.explain(err)
	}
	return nil
}

// next is the position of the token that has not been read yet.
func (p *jsonParser) next() Position {
	rest := strings.TrimLeft(p.text[p.decoder.InputOffset():], jsonSpace+",:")
	return p.positionOf(len(p.text) - len(rest))
}

// positionOf counts on from the last offset asked for, so that a whole text is counted once.
func (p *jsonParser) positionOf(offset int) Position {
	if offset < p.offset {
		p.offset, p.place = 0, Position{Line: 1, Column: 1}
	}
	passed := p.text[p.offset:offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		p.place = Position{Line: p.place.Line + strings.Count(passed, "\n"), Column: 1}
		passed = passed[last+1:]
	}
	p.offset = offset
	p.place.Column += utf8.RuneCountInString(passed)
	return p.place
}

func (p *jsonParser) explain(err error) *Error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{p.positionOf(len(strings.TrimRight(p.text, jsonSpace))), "invalid JSON: the text ends before its value does"}
	}
	offset := min(int(syntax.ByteOffset), len(p.text))
	message := "invalid JSON: " + syntax.Err.Error()
	switch rest := p.text[offset:]; {
	case errors.Is(err, jsontext.ErrDuplicateName):
		message = repeatedKey(syntax.JSONPointer.LastToken())
	case strings.HasPrefix(rest, "/"):
		message = "invalid JSON: JSON has no comments; remove this one, or write the file in YAML"
	case strings.HasPrefix(rest, ",") && strings.IndexAny(strings.TrimLeft(rest[1:], jsonSpace), "]}") == 0:
		message = "invalid JSON: remove the comma after the last item"
	}
	return &Error{p.positionOf(offset), message}
}
