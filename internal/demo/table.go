package demo

import "sync"

// table keeps rows under consecutive IDs that are never reused. It is safe for concurrent use.
type table[T any] struct {
	firstID int
	mu      sync.RWMutex
	rows    []tableRow[T]
}

type tableRow[T any] struct {
	value   T
	deleted bool
}

// row returns nil for an ID that was never given out. The caller holds the lock.
func (t *table[T]) row(id int) *tableRow[T] {
	if id < t.firstID || id-t.firstID >= len(t.rows) {
		return nil
	}
	return &t.rows[id-t.firstID]
}

func (t *table[T]) add(build func(id int) T) T {
	t.mu.Lock()
	defer t.mu.Unlock()
	value := build(t.firstID + len(t.rows))
	t.rows = append(t.rows, tableRow[T]{value: value})
	return value
}

func (t *table[T]) find(id int) (T, bool) { return t.lookUp(id, false) }

func (t *table[T]) findEvenDeleted(id int) (T, bool) { return t.lookUp(id, true) }

func (t *table[T]) lookUp(id int, evenDeleted bool) (value T, found bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if row := t.row(id); row != nil && (evenDeleted || !row.deleted) {
		return row.value, true
	}
	return value, false
}

// where returns the rows that keep accepts, oldest first.
func (t *table[T]) where(keep func(T) bool) []T {
	t.mu.RLock()
	defer t.mu.RUnlock()
	kept := []T{}
	for _, row := range t.rows {
		if !row.deleted && keep(row.value) {
			kept = append(kept, row.value)
		}
	}
	return kept
}

// change edits a row under the lock, so that edit can check and write in one step.
func (t *table[T]) change(id int, edit func(*tableRow[T]) error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	row := t.row(id)
	if row == nil || row.deleted {
		return errNotFound
	}
	return edit(row)
}

func (t *table[T]) remove(id int) error {
	return t.change(id, func(row *tableRow[T]) error {
		row.deleted = true
		return nil
	})
}
