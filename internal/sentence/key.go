package sentence

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// keyNames maps what is printed on a keyboard, in lower case and without spaces, to the case format's names.
var keyNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{
		"return": "Enter", "esc": "Escape", "del": "Delete", "spacebar": "Space", "ctrl": "Control",
		"cmd": "Meta", "command": "Meta", "option": "Alt", "pgup": "PageUp", "pgdn": "PageDown", "回车": "Enter",
	}
	for name := range strings.FieldsSeq("Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown Control Shift Alt Meta") {
		names[strings.ToLower(name)] = name
	}
	for direction := range strings.FieldsSeq("Up Down Left Right") {
		lower := strings.ToLower(direction)
		for _, spelling := range []string{lower, "arrow" + lower, lower + "arrow"} {
			names[spelling] = "Arrow" + direction
		}
	}
	for n := 1; n <= 12; n++ {
		names["f"+strconv.Itoa(n)] = "F" + strconv.Itoa(n)
	}
	return names
})

// keyChord spells "ctrl + a" as "Control+A". It returns "" for what is no key.
func keyChord(text string) string {
	parts := strings.Split(strings.ReplaceAll(fold(text), " ", ""), "+")
	for i, part := range parts {
		name := keyNames()[part]
		switch {
		case i < len(parts)-1 && !slices.Contains([]string{"Control", "Shift", "Alt", "Meta"}, name):
			return ""
		case name != "":
		case len(part) != 1 || !isLatin(rune(part[0])):
			return ""
		case i > 0:
			name = strings.ToUpper(part)
		default:
			name = text
		}
		parts[i] = name
	}
	return strings.Join(parts, "+")
}

func readKey(m *matcher, at int) {
	const longestChord = 7 // Ctrl + Shift + Page Up
	if t := &m.tokens[at]; t.kind == kindQuoted {
		if key := keyChord(t.text); key != "" {
			m.offerText(key, at+1)
		}
		return
	}
	for end := at + 1; end <= min(at+longestChord, len(m.tokens)) && m.tokens[end-1].kind == kindWord; end++ {
		if key := keyChord(m.source(at, end)); key != "" {
			m.offerText(key, end)
		}
	}
}

// readSafeKey reads a quoted key that is unlikely to be a button's name, as "Delete" and "Home" are.
func readSafeKey(m *matcher, at int) {
	text := m.tokens[at].text
	buttons := []string{"delete", "home", "end", "insert", "return", "up", "down", "left", "right", "option", "command", "control"}
	if key := keyChord(text); len(key) > 1 && !slices.Contains(buttons, fold(text)) {
		m.offerText(key, at+1)
	}
}
