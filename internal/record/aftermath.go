package record

import (
	"net/http"
	"time"
)

// Aftermath is what the engine saw after a step had failed. It serves the diagnosis, and never a verdict.
type Aftermath struct {
	At        time.Time `json:"at"` // when the step gave up
	WatchedMS int64     `json:"watched_ms"`
	// Held says that what the step wanted did come about, HeldAfterMS after it gave up.
	Held        bool  `json:"held,omitempty"`
	HeldAfterMS int64 `json:"held_after_ms,omitempty"`
	// Reloaded says that the page was opened again before the last look.
	Reloaded bool `json:"reloaded,omitempty"`
	// Repeats are new tries of the reads that went wrong. Controls are reads of something else on the same origins.
	Repeats  []NetworkEntry `json:"repeats,omitempty"`
	Controls []NetworkEntry `json:"controls,omitempty"`

	// Said is the text that the last action brought onto the page.
	Said string `json:"said,omitempty"`
	// Handles come with a target that was not found.
	Handles
	// Moved says that a selector which counts positions matches without them.
	Moved bool `json:"moved,omitempty"`
	// Elsewhere says that the text which a missing target was to hold is on the page.
	Elsewhere bool     `json:"elsewhere,omitempty"`
	Rereads   []Reread `json:"rereads,omitempty"`
}

// Handles are what a target could name on a page.
type Handles struct {
	Buttons []string `json:"buttons,omitempty"`
	Links   []string `json:"links,omitempty"`
	Fields  []string `json:"fields,omitempty"`
	Hooks   []string `json:"hooks,omitempty"` // IDs, classes, names and test IDs, as selectors
}

// Reread is an element from which a step took a variable, as it was then and after the failure.
type Reread struct {
	Step int    `json:"step"`
	Was  string `json:"was"`
	Now  string `json:"now,omitempty"` // empty if it is no longer there
}

// Reads reports whether the request changes nothing, and so may be sent again.
func (e NetworkEntry) Reads() bool { return e.Method == http.MethodGet || e.Method == http.MethodHead }

// Lost reports whether the request met what a network or a gateway does: it broke, or was turned away for now.
func (e NetworkEntry) Lost() bool {
	switch e.Status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	// Content delivery networks answer from 520 for an origin that they cannot reach.
	return e.Status >= 520 && e.Status <= 530 || e.Error != "" && !e.Aborted && e.Status < http.StatusBadRequest
}

// Feeds reports whether a page's content or behaviour may depend on the request.
func (e NetworkEntry) Feeds() bool {
	return e.Type == "Document" || e.Type == "Fetch" || e.Type == "XHR" || e.Type == "Script"
}

func (s *scrubber) aftermath(a Aftermath) *Aftermath {
	short := func(text string) string { return excerpt(s.prose(text), 0, 200) }
	a.At, a.Said = instant(a.At), excerpt(s.prose(a.Said), 0, observedBytes)
	a.Repeats, a.Controls = mapped(a.Repeats, s.network), mapped(a.Controls, s.network)
	a.Handles = Handles{mapped(a.Buttons, short), mapped(a.Links, short), mapped(a.Fields, short), mapped(a.Hooks, short)}
	a.Rereads = mapped(a.Rereads, func(r Reread) Reread { return Reread{r.Step, short(r.Was), short(r.Now)} })
	return &a
}
