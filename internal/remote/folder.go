package remote

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

// folderBytes is the most that a run's folder may have, packed or unpacked.
const folderBytes = 8 << 30

// Fetch brings an ended run's record into an empty folder, checks it against the server's last hash, and makes the reports from it.
// What does not check out is removed, so that no script takes it for a result.
func (c *Client) Fetch(ctx context.Context, run store.Run, into *os.Root) (*record.Run, error) {
	packed, err := os.CreateTemp("", "sentinel-run-*.zip")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = packed.Close(), os.Remove(packed.Name()) }()
	var size int64
	err = c.persist(ctx, func(func()) error {
		return c.read(ctx, request{method: http.MethodGet, path: pathOf(run) + "/folder.zip"}, func(body io.Reader) (err error) {
			size, err = io.Copy(io.NewOffsetWriter(packed, 0), io.LimitReader(body, folderBytes))
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(packed, size)
	if err != nil {
		return nil, err
	}
	written, err := unpack(archive, into)
	var recorded *record.Run
	if err == nil {
		recorded, err = check(into.Name(), run)
	}
	if err != nil {
		for _, name := range append(written, record.ResultsFile, record.ReportFile, record.JUnitFile, record.EvidenceDir) {
			_ = into.Remove(name) // not all were made
		}
		return nil, err
	}
	return recorded, nil
}

// unpack writes the record's own files and no other, whatever names and modes the archive has.
func unpack(archive *zip.Reader, into *os.Root) (written []string, err error) {
	if err := into.MkdirAll(record.EvidenceDir, 0o755); err != nil {
		return nil, err
	}
	room := uint64(folderBytes)
	for _, file := range archive.File {
		if file.Name != record.PlanFile && file.Name != record.EventsFile && !(record.Evidence{Path: file.Name}).Inside() {
			continue
		}
		if file.UncompressedSize64 > room { // the reader holds a file to the size that it declares
			return written, fmt.Errorf("it unpacks to more than %d GB", folderBytes>>30)
		}
		room -= file.UncompressedSize64
		out, err := into.OpenFile(file.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, record.FileMode)
		if err != nil {
			return written, err
		}
		written = append(written, file.Name)
		in, err := file.Open()
		if err == nil {
			_, err = io.Copy(out, in)
		}
		if err := errors.Join(err, out.Close()); err != nil {
			return written, err
		}
	}
	return written, nil
}

func check(dir string, run store.Run) (*record.Run, error) {
	recorded, err := record.Open(dir)
	if err != nil {
		return nil, err
	}
	if recorded.Plan.RunID != run.Key || recorded.LastHash != run.LastHash {
		return nil, errors.New("its record does not end with the hash that the server kept")
	}
	if recorded.Results.Status.IsPass() && !run.Status.IsPass() {
		return nil, fmt.Errorf("its record passes, but the server has the run as %s", run.Status)
	}
	if err := report.WriteAll(recorded); err != nil {
		return nil, err
	}
	found, err := record.Verify(dir)
	if err != nil {
		return nil, err
	}
	// A run that was cut short has no closing event, which the hash has just confirmed.
	if recorded.Results.Status == record.Interrupted {
		found.Problems = slices.Delete(found.Problems, 0, 1)
	}
	if len(found.Problems) > 0 {
		return nil, errors.New(strings.Join(found.Problems, "\n"))
	}
	return recorded, nil
}
