package tree

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// trap is a way of typing that YAML takes for its own syntax. The pattern's group marks the place.
type trap struct {
	pattern *regexp.Regexp
	advice  string
}

var traps = sync.OnceValue(func() []trap {
	const (
		lead    = `^\s*(?:- +)*(?:[\w-]+: +)?`                 // up to where a value starts
		quoted  = `(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`       // one quoted scalar
		outside = `(?:[^"'#]|` + quoted + `)*?`                // text that is neither quoted nor a comment
		inFlow  = lead + `[{\[]` + outside                     // inside {…} or […]
		whole   = "; put the whole text in single quotes: '…'" // the usual remedy
	)
	compile := regexp.MustCompile
	return []trap{
		{compile(`^ *(\t)`), "YAML is indented with spaces, not tabs"},
		{compile(`^ *(?:- *)?([\x{3000}\x{a0}])`), "this is a full-width or no-break space; indent with ordinary spaces"},
		{compile(`^\s*(?:- +)*\w+(：)`), `this is a full-width colon; write ": " after a key`},
		{compile(`^\s*(?:- +)*\w+:([\x{3000}\x{a0}])`), "this is a full-width or no-break space; write an ordinary one after a key's colon"},
		{compile("^(```)"), "this is a Markdown code fence; remove the lines that start with ```"},
		{compile(`^\s*(-)[^\s-]`), `a list item needs a space after its "-"`},
		{compile(lead + `(\{\{)`), "YAML reads an unquoted {{…}} as a map" + whole},
		{compile(inFlow + `(\{\{)`), "YAML reads an unquoted {{…}} as a map; put this value in quotes"},
		{compile(lead + `(\[)[^\]]*\]\s*[^\s#]`), `YAML reads a leading "[" as the start of a list` + whole},
		{compile(lead + `(["'])(?:[^"'\\]|\\.)*["']\s*[^\s#:,\]}]`), "YAML ends the text at the closing quotation mark" + whole},
		{compile(`"(?:[^"\\]|\\[\\"/nrtbfux0 ])*(\\)[^\\"/nrtbfux0 ]`), `between double quotes a backslash starts an escape; use single quotes: '…'`},
		{compile(inFlow + `\s(#).*[}\]]`), `YAML reads " #" as the start of a comment; put this value in quotes`},
		{compile(inFlow + `[^\s,:{\["'](\[)`), `inside {…} YAML reads "[" as the start of a list; put this value in quotes`},
		{compile(lead + "([*@`%])"), "YAML does not let a text start with this character" + whole},
		{compile(`^\s*(?:- +)*[^"'{\[#\s][^#]*?: +[^"'{\[#\s][^#]*?(:)(?:\s|$)`), `YAML splits a text at ": "` + whole},
	}
})

// explainSyntax turns the library's complaint into the likely cause, where the line shows one.
func explainSyntax(err error, text string) Error {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return Error{Position{1, 1}, "invalid YAML: " + err.Error()}
	}
	if syntax.Stage == yaml.ReaderStage {
		before := text[:max(strings.IndexFunc(text, isUnprintable), 0)]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		return Error{Position{strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1}, "invalid YAML: " + syntax.Message}
	}
	if syntax.Stage == yaml.ComposerStage {
		return Error{Position{syntax.Mark.Line, syntax.Mark.Column}, syntax.Message + `; if this is text that starts with "*", put it in quotes`}
	}
	// The parser often notices a fault only on a later line.
	suspects := []int{syntax.Mark.Line}
	switch {
	case strings.Contains(syntax.ContextMsg, "flow") || strings.Contains(syntax.ContextMsg, "simple key"):
		suspects = []int{syntax.ContextMark.Line, syntax.Mark.Line, syntax.Mark.Line - 1}
	case strings.Contains(syntax.Message, "mapping values"):
		suspects = append(suspects, syntax.Mark.Line-1)
	}
	for _, number := range suspects {
		line := lineAt(text, number)
		for _, trap := range traps() {
			if found := trap.pattern.FindStringSubmatchIndex(line); found != nil {
				return Error{Position{number, utf8.RuneCountInString(line[:found[2]]) + 1}, trap.advice}
			}
		}
	}
	mark, message := syntax.Mark, "invalid YAML: "+syntax.Message
	switch {
	case strings.Contains(syntax.ContextMsg, "flow"):
		message += "; close every { and [, and put a value that holds , : ? [ ] { or } in quotes"
		if syntax.ContextMark.Line != mark.Line {
			mark = syntax.ContextMark
		}
	case strings.Contains(syntax.ContextMsg, "quoted scalar"):
		mark, message = syntax.ContextMark, message+" inside the quotes that open here"
	case strings.Contains(syntax.ContextMsg, "simple key"):
		mark = syntax.ContextMark
	case strings.Contains(syntax.ContextMsg, "block") || strings.Contains(syntax.Message, "not allowed in this context"):
		message += "; check this line's indentation, and put a text that holds \": \" in quotes"
	}
	return Error{Position{max(mark.Line, 1), max(mark.Column, 1)}, message}
}

func isUnprintable(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7f && r < 0xa0 && r != 0x85 || r == 0xfffe || r == 0xffff
}

// lineAt returns as much of a line as is worth searching for traps.
func lineAt(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.TrimRight(line[:min(len(line), 4096)], "\r\n")
		}
	}
	return ""
}
