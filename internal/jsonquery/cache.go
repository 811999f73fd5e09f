package jsonquery

import "sync"

const (
	// cacheBytes bounds the source text whose compiled forms are kept, which are some tens of times its size.
	cacheBytes = 1 << 20
	// entryBytes is what even the shortest text counts for.
	entryBytes = 256
)

// cache keeps what was compiled, by its source. It starts afresh when it is full, so a server's memory does not grow with its runs.
type cache[T any] struct {
	mu      sync.RWMutex
	entries map[string]T
	bytes   int
}

func (c *cache[T]) get(source string) (compiled T, found bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	compiled, found = c.entries[source]
	return compiled, found
}

func (c *cache[T]) put(source string, compiled T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A huge entry counts as a quarter, or it and the small ones of its case would keep driving each other out.
	if c.entries == nil || c.bytes > cacheBytes {
		c.entries, c.bytes = map[string]T{}, 0
	}
	c.entries[source] = compiled
	c.bytes += min(entryBytes+len(source), cacheBytes/4)
}
