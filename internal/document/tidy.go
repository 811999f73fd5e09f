package document

import "strings"

// tidy trims each line of a text, and drops the empty ones.
func tidy(text string) string {
	if text = strings.Map(visible, text); !strings.Contains(text, "\n") {
		return strings.TrimSpace(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// visible gives each kind of space and line break its plain form, and drops what has no width.
func visible(r rune) rune {
	switch r {
	case '\t', '\u00a0', '\u202f':
		return ' '
	case '\r', '\v', '\u2028', '\u2029':
		return '\n'
	case '\u200b', '\ufeff', '\u00ad':
		return -1
	}
	return r
}
