package engine

import (
	"context"
	"net/url"
	"slices"
	"sync"

	"sentinel/internal/guard"
	"sentinel/internal/httpcall"
	"sentinel/internal/record"
)

func splitAddress(address string) (origin, path string) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", ""
	}
	return guard.Origin(parsed), parsed.Path
}

// controls reports whether a request that worked can stand for the rest of a suspect's origin.
func controls(worked, suspect record.NetworkEntry) bool {
	origin, path := splitAddress(suspect.URL)
	own, ownPath := splitAddress(worked.URL)
	return isControl(worked) && own == origin && (ownPath != path || !suspect.Reads())
}

// controlFor chooses what the page last read with success, or else the origin's root.
func controlFor(suspect record.NetworkEntry, traffic []record.NetworkEntry) (call httpcall.Call, ok bool) {
	for _, e := range slices.Backward(traffic) {
		if e.Feeds() && e.Type != "Script" && controls(e, suspect) {
			return readOf(e.URL), true
		}
	}
	origin, path := splitAddress(suspect.URL)
	return readOf(origin + "/"), origin != "" && path != "/"
}

// earlyControls are read the moment a page's write is lost. That write cannot be repeated, and by the step's timeout an outage may be over.
type earlyControls struct {
	mu      sync.Mutex
	begun   int
	entries []record.NetworkEntry
}

func (c *earlyControls) results() []record.NetworkEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.entries)
}

// checkAtOnce is called from the browser's goroutine. It sends no cookies, so it cannot disturb a case that goes on.
func (in *Instance) checkAtOnce(lost record.NetworkEntry, traffic []record.NetworkEntry) {
	const most = 3
	early, look := &in.trail.early, in.engine.settings.SecondLook
	call, ok := controlFor(lost, traffic)
	early.mu.Lock()
	defer early.mu.Unlock()
	if !ok || look <= 0 || early.begun == most {
		return
	}
	early.begun++
	go func() {
		client, err := in.engine.client(in.environment)
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), look)
		defer cancel()
		if _, exchanges, err := client.Do(ctx, call); len(exchanges) > 0 {
			early.mu.Lock()
			defer early.mu.Unlock()
			early.entries = append(early.entries, entryOf(exchanges, err))
		}
	}()
}
