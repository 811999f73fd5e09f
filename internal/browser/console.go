package browser

import (
	"fmt"
	"slices"
	"strings"
	"time"

	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"

	"sentinel/internal/chromium"
	"sentinel/internal/record"
)

// mostChatter is how many console messages are kept before only errors are.
const mostChatter = 1000

type consoleEntry struct {
	record.ConsoleEntry
	exceptionID int64
	taken       bool
}

func (s *Session) followConsole(event chromium.Event) {
	chromium.On(event, runtime.ConsoleAPICalled, func(e *runtime.EventConsoleAPICalled) {
		level, source := string(e.Type), ""
		if e.Type == runtime.ConsoleAPICalledTypeAssert {
			level = "error"
		}
		if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 {
			source = e.StackTrace.CallFrames[0].URL
		}
		words := make([]string, len(e.Args))
		for i, arg := range e.Args {
			words[i] = spell(arg)
		}
		s.log(level, strings.Join(words, " "), source, 0)
	})
	chromium.On(event, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		text := e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			text += " " + spell(thrown)
		}
		s.log("error", text, e.ExceptionDetails.URL, e.ExceptionDetails.ExceptionID)
	})
	// A rejection that gets its handler late was not uncaught after all.
	chromium.On(event, runtime.ExceptionRevoked, func(e *runtime.EventExceptionRevoked) {
		for i, entry := range slices.Backward(s.console) {
			if entry.exceptionID == e.ExceptionID {
				s.console = slices.Delete(s.console, i, i+1)
				return
			}
		}
	})
	// Failed requests are in the network log, and a worker's messages come from the worker too.
	chromium.On(event, cdplog.EntryAdded, func(e *cdplog.EventEntryAdded) {
		isRequest := e.Entry.Source == cdplog.EntrySourceNetwork && e.Entry.NetworkRequestID != ""
		if !isRequest && e.Entry.Source != cdplog.EntrySourceWorker && e.Entry.Level != cdplog.EntryLevelVerbose {
			s.log(string(e.Entry.Level), e.Entry.Text, e.Entry.URL, 0)
		}
	})
}

func (s *Session) log(level, text, source string, exceptionID int64) {
	if len(s.console) < mostChatter || level == "error" {
		s.console = append(s.console, consoleEntry{record.ConsoleEntry{At: time.Now(), Level: level, Text: text, URL: source}, exceptionID, false})
	}
}

// spell writes a value as a console would.
func spell(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == runtime.RemoteObjectTypeString && chromium.Decode(value.Value, &text) == nil:
		return text
	case value.Preview != nil && value.Subtype != runtime.RemoteObjectSubtypeError:
		members := make([]string, len(value.Preview.Properties))
		for i, property := range value.Preview.Properties {
			members[i] = fmt.Sprintf("%q: %q", property.Name, property.Value)
		}
		return "{" + strings.Join(members, ", ") + "}"
	case value.Description != "":
		return value.Description
	case len(value.Value) > 0:
		return string(value.Value)
	}
	return string(value.Type)
}

// Console returns the console's messages and the uncaught exceptions since the session began.
func (s *Session) Console() []record.ConsoleEntry {
	return locked(s, func() []record.ConsoleEntry {
		entries := make([]record.ConsoleEntry, len(s.console))
		for i, entry := range s.console {
			entries[i] = entry.ConsoleEntry
		}
		return entries
	})
}
