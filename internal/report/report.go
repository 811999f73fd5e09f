// Package report lays a run out for people and for CI: in the terminal, as HTML and as JUnit XML.
package report

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

const bufferBytes = 64 << 10

// WriteAll writes results.json, report.html and junit.xml into the run's folder, in the run's language.
// The same record always gives the same bytes.
func WriteAll(run *record.Run) error {
	return WriteAllIn(run, lang.Code(run.Plan.Settings.Language))
}

// WriteAllIn is WriteAll in another language. results.json is the same in each.
// The gate counts the proofs that lie in the run's folder, and those in the named folders.
func WriteAllIn(run *record.Run, language lang.Code, proofFolders ...string) error {
	proofs, unread := ReadProofs([]quality.Recorded{{Run: run}}, proofFolders)
	if unread != nil && len(proofFolders) > 0 {
		return unread
	}
	w := words{language}
	var group errgroup.Group
	for name, write := range map[string]func(io.Writer) error{
		record.ResultsFile: run.Results.WriteJSON,
		record.ReportFile:  func(out io.Writer) error { return writeHTML(out, run, w, proofs, unread != nil) },
		record.JUnitFile:   func(out io.Writer) error { return writeJUnit(out, run, w) },
	} {
		group.Go(func() error { return replaceFile(filepath.Join(run.Dir, name), write) })
	}
	return group.Wait()
}

// replaceFile lets a reader see the old file or the new one, never half of one, and replaces a link without following it.
func replaceFile(path string, write func(io.Writer) error) error {
	temporary := path + "." + rand.Text()[:8] + ".tmp"
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, record.FileMode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err = errors.Join(write(file), file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(temporary))
	}
	return nil
}
