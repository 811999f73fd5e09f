package testcase

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

var modifierKeys = []string{"Control", "Shift", "Alt", "Meta"}

// keyNames are the DOM names of the keys that type no character, and Space.
var keyNames = sync.OnceValue(func() []string {
	return append(strings.Fields(`Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight
		Space CapsLock ContextMenu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`), modifierKeys...)
})

var keyAliases = map[string]string{
	"ctrl": "Control", "ctl": "Control", "option": "Alt", "opt": "Alt",
	"cmd": "Meta", "command": "Meta", "win": "Meta", "windows": "Meta", "super": "Meta",
	"return": "Enter", "esc": "Escape", "del": "Delete", "ins": "Insert", "pgup": "PageUp", "pgdn": "PageDown",
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	"uparrow": "ArrowUp", "downarrow": "ArrowDown", "leftarrow": "ArrowLeft", "rightarrow": "ArrowRight",
	"space": " ", "spacebar": " ", "plus": "+", "minus": "-",
	"回车": "Enter", "空格": " ", "退格": "Backspace",
}

// ParseChord reads a key such as Enter or Ctrl+Shift+K, and gives DOM names: modifiers in the order Control, Shift, Alt,
// Meta, and a named key or one character (" " for Space). In a chord a letter is upper case only with Shift.
func ParseChord(text string) (modifiers []string, key string, err error) {
	if text == " " {
		return nil, " ", nil
	}
	var held []string
	rest := strings.TrimSpace(text)
	for {
		word, after, found := strings.Cut(rest, "+")
		if !found || word == "" {
			break
		}
		name := keyNamed(word)
		if !slices.Contains(modifierKeys, name) {
			return nil, "", fmt.Errorf("%q is not a key to hold down; %s", strings.TrimSpace(word), suggest(word, modifierKeys))
		}
		held, rest = append(held, name), strings.TrimSpace(after)
	}
	for _, name := range modifierKeys {
		if slices.Contains(held, name) {
			modifiers = append(modifiers, name)
		}
	}
	switch {
	case utf8.RuneCountInString(rest) != 1:
		if key = keyNamed(rest); key == "" {
			return nil, "", fmt.Errorf("there is no key %q; %s", rest, suggest(rest, keyNames()))
		}
	case slices.Contains(held, "Shift"):
		key = strings.ToUpper(rest)
	case len(held) > 0:
		key = strings.ToLower(rest)
	default:
		key = rest
	}
	return modifiers, key, nil
}

// keyNamed returns the DOM name for a key's name or alias, or "".
func keyNamed(word string) string {
	word = strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(word))
	if name, ok := keyAliases[word]; ok {
		return name
	}
	for _, name := range keyNames() {
		if strings.EqualFold(name, word) {
			return name
		}
	}
	return ""
}
