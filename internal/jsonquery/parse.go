// Package jsonquery reads JSON, selects from it with JSONPath and checks it against JSON Schema, keeping every digit of a number.
package jsonquery

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Parse reads one JSON value, with numbers as json.Number. Nothing but white space may follow it.
func Parse(text string) (any, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it ends in the middle of a value")
	case err != nil:
		return nil, err
	}
	if end := decoder.InputOffset(); strings.TrimLeft(text[end:], blanks) != "" {
		return nil, fmt.Errorf("more text follows the value, after byte %d", end)
	}
	return value, nil
}

// blanks is the white space of JSON and JSONPath.
const blanks = " \t\r\n"
