package document

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// deepestElement bounds the recursion of everything that walks a tree.
const deepestElement = 1000

// element is an XML element under its local name, so that strict and transitional Office files read alike.
// Its methods take nil for an element that is absent.
type element struct {
	name       string // empty for a stretch of text
	text       string
	attributes []xml.Attr
	children   []*element
}

func streamXML(source io.Reader, enter func(name string) bool, take func(*element) error) error {
	decoder := xml.NewDecoder(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil } // parts are UTF-8 or UTF-16
	var open []*element
	for started := false; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && started {
			return nil
		} else if err != nil {
			return err
		}
		last := len(open) - 1
		switch token := token.(type) {
		case xml.StartElement:
			started = true
			if last >= deepestElement {
				return errors.New("its elements are nested too deeply")
			} else if last >= 0 || !enter(token.Name.Local) {
				open = append(open, &element{name: token.Name.Local, attributes: token.Attr})
			}
		case xml.CharData:
			if last >= 0 {
				open[last].children = append(open[last].children, &element{text: string(token)})
			}
		case xml.EndElement:
			if last > 0 {
				open[last-1].children = append(open[last-1].children, open[last])
			} else if last == 0 {
				err = take(open[0])
			}
			if open = open[:max(last, 0)]; err != nil {
				return err
			}
		}
	}
}

// all yields the children of one name.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		if e == nil {
			return
		}
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// child follows a path of names, taking the first child of each.
func (e *element) child(path ...string) *element {
	if len(path) == 0 {
		return e
	}
	for child := range e.all(path[0]) {
		return child.child(path[1:]...)
	}
	return nil
}

func (e *element) attribute(name string) string {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name {
				return attribute.Value
			}
		}
	}
	return ""
}

// content is all the text inside an element.
func (e *element) content() string { return string(e.appendContent(nil)) }

func (e *element) appendContent(text []byte) []byte {
	if e == nil {
		return text
	}
	text = append(text, e.text...)
	for _, child := range e.children {
		text = child.appendContent(text)
	}
	return text
}

// value is the attribute in which Office keeps a property.
func (e *element) value() string { return e.attribute("val") }

// number is a property's value, or fallback if it has none.
func (e *element) number(fallback int) int { return numberOr(e.value(), fallback) }

func numberOr(text string, fallback int) int {
	if text == "" {
		return fallback
	}
	whole, _, _ := strings.Cut(text, ".") // Google Docs writes 720.0
	if number, err := strconv.ParseInt(whole, 10, 32); err == nil {
		return int(number)
	}
	return fallback
}

// isOn reads a property that is on by being there, unless its value says otherwise.
func (e *element) isOn() bool {
	value := e.value()
	return e != nil && value != "0" && value != "false" && value != "off"
}
