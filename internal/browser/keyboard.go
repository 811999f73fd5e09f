package browser

import (
	"runtime"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"sentinel/internal/chromium"
)

var modifierBits = map[string]kb.Modifier{"Alt": kb.ModifierAlt, "Control": kb.ModifierCtrl, "Meta": kb.ModifierMeta, "Shift": kb.ModifierShift}

// shortcuts are carried out by the system's menus on macOS, and so must be named to the browser.
var shortcuts = map[string]string{"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo"}

var keysByName = sync.OnceValue(func() map[string]*kb.Key {
	keys := map[string]*kb.Key{}
	for _, key := range kb.Keys {
		if rival := keys[key.Key]; rival == nil || key.Code < rival.Code {
			keys[key.Key] = key
		}
	}
	return keys
})

// keyNamed describes a key by its DOM name. A character that a US keyboard lacks is a key that types it.
func keyNamed(name string) *kb.Key {
	if name == "\n" {
		name = "Enter"
	}
	if key := keysByName()[name]; key != nil {
		return key
	}
	return &kb.Key{Key: name, Text: name, Print: true}
}

func keyEvent(channel chromium.Channel, down bool, key *kb.Key, modifiers kb.Modifier) pending {
	params := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyUp, Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows, Modifiers: int64(modifiers),
	}
	if key.Shift {
		params.Modifiers |= int64(kb.ModifierShift)
	}
	switch {
	case !down:
	case key.Print && modifiers&^kb.ModifierShift == 0:
		params.Type, params.Text, params.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, key.Text, key.Text
	default:
		params.Type = input.DispatchKeyEventTypeRawKeyDown
		if command, ok := shortcuts[key.Key]; ok && (modifiers == kb.ModifierCtrl || modifiers == kb.ModifierMeta) {
			params.Commands = []string{command}
		}
	}
	return chromium.Send(channel, input.DispatchKeyEvent, params)
}

// strike presses and releases a key, with modifiers held around it.
func strike(channel chromium.Channel, name string, modifiers ...string) pending {
	var held kb.Modifier
	for _, modifier := range modifiers {
		held |= modifierBits[modifier]
		keyEvent(channel, true, keyNamed(modifier), held)
	}
	keyEvent(channel, true, keyNamed(name), held)
	last := keyEvent(channel, false, keyNamed(name), held)
	for _, modifier := range slices.Backward(modifiers) {
		held &^= modifierBits[modifier]
		last = keyEvent(channel, false, keyNamed(modifier), held)
	}
	return last
}

func insert(channel chromium.Channel, text string) pending {
	return chromium.Send(channel, input.InsertText, input.InsertTextParams{Text: text})
}

// typeCharacter types with a key where there is one, and otherwise as an input method does.
func typeCharacter(channel chromium.Channel, character rune) pending {
	if character >= ' ' && character <= '~' {
		return strike(channel, string(character))
	}
	process := &kb.Key{Key: "Process", Windows: 229}
	keyEvent(channel, true, process, 0)
	insert(channel, string(character))
	return keyEvent(channel, false, process, 0)
}

// replacing puts text in place of the selection. Only its last character is typed, which is enough for a page that listens for keys.
func replacing(text string) func(chromium.Channel, point) pending {
	return func(channel chromium.Channel, _ point) pending {
		if text == "" {
			return strike(channel, "Backspace")
		}
		last, size := utf8.DecodeLastRuneInString(text)
		if len(text) > size {
			insert(channel, text[:len(text)-size])
		}
		return typeCharacter(channel, last)
	}
}

// replacingAll is replacing for an editor that keeps its selection to itself.
func replacingAll(text string) func(chromium.Channel, point) pending {
	modifier := "Control"
	if runtime.GOOS == "darwin" {
		modifier = "Meta"
	}
	return func(channel chromium.Channel, _ point) pending {
		strike(channel, "a", modifier)
		// Inserted whole, so that the editor closes no bracket and completes no word.
		if last := strike(channel, "Backspace"); text == "" {
			return last
		}
		return insert(channel, text)
	}
}
