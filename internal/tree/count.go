package tree

import "strings"

// countFirstFrom is the size in bytes from which nodes are counted before parsing. The YAML library builds
// a whole document before it hands any of it over, which for millions of nodes takes seconds and gigabytes.
const countFirstFrom = 1 << 20

// nodeCounter counts the marks that begin a node, outside quotes, comments and block text. It errs on the low side.
type nodeCounter struct {
	nodes    int
	brackets int
	quote    byte
	inValue  bool // past the first character of a value, where quotes and brackets are only text
}

// linePastNodes returns the line on which a YAML text has more nodes than the limit, or 0.
func linePastNodes(text string, limit int) int {
	var counter nodeCounter
	number, blockAt := 0, -1
	for line := range strings.Lines(text) {
		number++
		words := strings.TrimLeft(line, " ")
		indent := len(line) - len(words)
		if words = strings.TrimSpace(words); words == "" || (blockAt >= 0 && indent > blockAt) {
			continue
		}
		if blockAt = -1; counter.line(words) {
			blockAt = indent
		}
		if counter.nodes > limit {
			return number
		}
	}
	return 0
}

// line reports whether the lines indented under this one are the rest of a text.
func (c *nodeCounter) line(line string) (opensBlock bool) {
	c.inValue = c.inValue && c.brackets > 0
	for i := 0; i < len(line); i++ {
		switch char := line[i]; {
		case c.quote == '"' && char == '\\', c.quote == '\'' && strings.HasPrefix(line[i:], "''"):
			i++
		case c.quote != 0:
			if char == c.quote {
				c.quote = 0
			}
		case char == ' ' || char == '\t':
		case char == '#' && (i == 0 || line[i-1] == ' '):
			return false
		case !c.inValue && (char == '|' || char == '>'):
			return true
		case !c.inValue && (char == '&' || char == '!'):
			for i+1 < len(line) && !strings.ContainsRune(" ,]}", rune(line[i+1])) {
				i++
			}
		default:
			c.mark(char, i+1 == len(line) || line[i+1] == ' ')
		}
	}
	return false
}

func (c *nodeCounter) mark(char byte, beforeSpace bool) {
	inValue, inBrackets := c.inValue, c.brackets > 0
	c.inValue = false
	switch {
	case !inValue && (char == '"' || char == '\''):
		c.quote = char
	case !inValue && (char == '[' || char == '{'):
		c.brackets++
	case inBrackets && (char == ']' || char == '}'):
		c.brackets--
	case inBrackets && (char == ',' || char == ':' && (beforeSpace || !inValue)), !inValue && (char == '-' || char == '?') && beforeSpace:
		c.nodes++
	case char == ':' && beforeSpace:
		c.nodes += 2
	default:
		c.inValue = true
	}
}
