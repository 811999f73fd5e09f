package dispatch

import (
	"errors"
	"testing"

	"sentinel/internal/record"
	"sentinel/internal/store"
)

func TestUploadedFilesAreKeptUntilTheirRunEnds(t *testing.T) {
	r := newRig(t, Options{Slots: 1})
	r.start(get("/hold/a"))
	r.next()
	request := r.request(get("/"))
	queued := must(r.Start(r.ctx, request))
	r.removeUnusedFiles()
	close(r.gate("a"))
	r.ends(queued, record.Passed)
	r.removeUnusedFiles()
	if _, err := r.store.Blob(r.ctx, request.Bundle.Files[0].Hash); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("after the run: got %v", err)
	}
}
