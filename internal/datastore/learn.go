package datastore

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"sentinel/internal/guard"
	"sentinel/internal/tree"
)

const (
	// candidates is how many values of one name are held in case the first ones are deleted.
	candidates = 8
	mostNames  = 1000
	longestID  = 128
)

var (
	idWords   = []string{"id", "uuid", "guid"}
	envelopes = strings.Fields("data items list records results result content rows value values payload body entries elements page embedded")
	verbs     = strings.Fields("list page search query find get all detail details info create add new save update edit me current")
	// passing things have IDs that name no record.
	passing = strings.Fields("request trace span correlation log")
)

// Learner gathers the IDs in a run's answers. It is safe for concurrent use, and its zero value is ready.
type Learner struct {
	mu   sync.Mutex
	seen map[string][]*tree.Node
	gone map[string]bool
}

// Answer is a response, and what was asked.
type Answer struct {
	Method string
	URL    *url.URL
	Route  string // the documented path, such as /pets/{id}, if it is known
	Status int
	Body   any // a JSON value, or nil if it must not be learned from
}

// Observe notes the IDs that an answer holds, or those that it shows to be gone.
func (l *Learner) Observe(answer Answer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.seen == nil {
		l.seen, l.gone = map[string][]*tree.Node{}, map[string]bool{}
	}
	succeeded := answer.Status/100 == 2
	switch {
	case answer.Status == http.StatusNotFound, answer.Status == http.StatusGone, succeeded && answer.Method == http.MethodDelete:
		for _, values := range append(slices.Collect(maps.Values(answer.URL.Query())), strings.Split(answer.URL.Path, "/")) {
			for _, value := range values {
				l.gone[value] = true
			}
		}
	case succeeded:
		l.gather(collectionOf(answer), answer.Body)
	}
}

// collectionOf is the last segment of the path that is neither an ID nor a verb.
func collectionOf(answer Answer) string {
	path := answer.Route
	if path == "" {
		path = answer.URL.Path
	}
	fields, _ := answer.Body.(map[string]any)
	for _, segment := range slices.Backward(strings.Split(path, "/")) {
		namesRecord := slices.ContainsFunc([]string{"id", "name", "slug", "key", "code", "username", "login"}, func(field string) bool {
			text, _ := fields[field].(string)
			return text == segment
		})
		isID := strings.ContainsFunc(segment, func(r rune) bool { return unicode.IsDigit(r) || r == '{' })
		if name := words(segment); len(name) > 0 && !isID && !namesRecord && !slices.Contains(verbs, name[0]) {
			return strings.TrimSuffix(segment, ".json")
		}
	}
	return ""
}

func (l *Learner) gather(collection string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value[:min(len(value), candidates)] {
			l.gather(collection, item)
		}
	case map[string]any:
		_, isRecord := value["id"]
		for field, inner := range value {
			switch inner.(type) {
			case string, json.Number:
				l.keep(collection, field, tree.FromValue(inner))
			case []any, map[string]any:
				if !isRecord && slices.Contains(envelopes, Key(field)) {
					l.gather(collection, inner)
				} else {
					l.gather(field, inner)
				}
			}
		}
	}
}

func (l *Learner) keep(collection, field string, value *tree.Node) {
	if !strings.HasSuffix(field, "d") && !strings.HasSuffix(field, "D") { // spares most fields the splitting
		return
	}
	parts := words(field)
	if len(parts) == 0 || !slices.Contains(idWords, parts[len(parts)-1]) || slices.Contains(passing, parts[0]) {
		return
	}
	name := NameFor(collection, field)
	known := l.seen[name]
	switch {
	case value.Text == "" || value.Text == "0" || value.Text[0] == '-' || len(value.Text) > longestID:
	case guard.Sensitive(name) || len(known) == candidates || len(known) == 0 && len(l.seen) == mostNames:
	case !slices.ContainsFunc(known, func(other *tree.Node) bool { return other.Text == value.Text }):
		l.seen[name] = append(known, value)
	}
}

// Apply returns entries with what a finished run has taught: IDs that are gone are forgotten, and new ones last until expiry.
// A value that masker would hide is never kept.
func (l *Learner) Apply(entries []Entry, place Place, now, expiry time.Time, masker *guard.Masker) []Entry {
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		return e.Expired(now) || e.Learned() && place.sees(e) && l.gone[e.Text()]
	})
	kept := ValuesAt(entries, place, now)
	for _, name := range slices.Sorted(maps.Keys(l.seen)) {
		usable := slices.IndexFunc(l.seen[name], func(value *tree.Node) bool { return !l.gone[value.Text] && masker.Text(value.Text) == value.Text })
		if known, found := kept[Key(name)]; usable < 0 || !expiry.After(now) || found && known.ExpiresAt.IsZero() {
			continue
		}
		entries = Put(entries, Entry{
			Environment: place.Environment, Name: name, Value: l.seen[name][usable].AppendJSON(nil), LearnedFrom: place.BaseURL, UpdatedAt: now, ExpiresAt: expiry,
		})
	}
	return entries
}
