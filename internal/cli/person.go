package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"sentinel/internal/lang"
)

// keyboardPerson asks whoever is at the terminal, one question at a time.
type keyboardPerson struct {
	language lang.Code
	turn     chan struct{}
	lines    chan string
}

func newKeyboardPerson(language lang.Code) *keyboardPerson {
	p := &keyboardPerson{language: language, turn: make(chan struct{}, 1), lines: make(chan string)}
	go func() {
		defer close(p.lines)
		for input := bufio.NewScanner(os.Stdin); input.Scan(); {
			select {
			case p.lines <- input.Text():
			default: // typed before any question, and so no answer to one
			}
		}
	}()
	return p
}

func (p *keyboardPerson) Ask(ctx context.Context, message string) (bool, error) {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	question := lang.Textf("A person is needed: %q\nPress Enter when it is done, or type no: ", "需要人工处理：%q\n完成后按回车，无法完成请输入 no：", message)
	fmt.Fprint(os.Stderr, question.In(p.language))
	select {
	case line, open := <-p.lines:
		answer := strings.ToLower(strings.TrimSpace(line))
		return open && (answer == "" || answer == "y" || answer == "yes"), nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}
