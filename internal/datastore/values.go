package datastore

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// Entry is one value of one environment.
type Entry struct {
	Environment string          `json:"environment,omitempty"`
	Name        string          `json:"name"`
	Value       json.RawMessage `json:"value"` // text or a number
	// LearnedFrom is the base URL whose answer held the value; it is empty for one that a person set.
	LearnedFrom string    `json:"learned_from,omitempty"`
	UpdatedAt   time.Time `json:"updated_at"`
	ExpiresAt   time.Time `json:"expires_at,omitzero"`
}

// Learned reports a value that came from a run. It names a real record, so generated cases may only read with it.
func (e Entry) Learned() bool { return e.LearnedFrom != "" }

// Expired reports whether the entry's time is up.
func (e Entry) Expired(now time.Time) bool { return !e.ExpiresAt.IsZero() && !now.Before(e.ExpiresAt) }

// Text is the value as it would stand in a URL.
func (e Entry) Text() string {
	var text string
	if json.Unmarshal(e.Value, &text) != nil {
		return string(e.Value)
	}
	return text
}

// Place is where a run goes. A learned value holds only for the base URL that it came from.
type Place struct{ Environment, BaseURL string }

func (p Place) sees(e Entry) bool {
	return e.Environment == p.Environment && (!e.Learned() || e.LearnedFrom == p.BaseURL)
}

// Key is the same for every spelling of a name: productId, product_id and PRODUCT-ID.
func Key(name string) string { return strings.Join(words(name), "") }

// Values are the entries that one run sees, by Key.
type Values map[string]Entry

// ValuesAt picks the entries that hold at a place. What a person set beats what was learned.
func ValuesAt(entries []Entry, place Place, now time.Time) Values {
	values := Values{}
	for _, entry := range entries {
		known, taken := values[Key(entry.Name)]
		if place.sees(entry) && !entry.Expired(now) && (!taken || known.Learned()) {
			values[Key(entry.Name)] = entry
		}
	}
	return values
}

// Put replaces the entry of the same environment, name and source, or adds it.
func Put(entries []Entry, entry Entry) []Entry {
	return append(slices.DeleteFunc(entries, func(old Entry) bool {
		return old.Environment == entry.Environment && old.LearnedFrom == entry.LearnedFrom && Key(old.Name) == Key(entry.Name)
	}), entry)
}
