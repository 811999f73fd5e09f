// Package report lays a run out for people and for CI: in the terminal, as HTML and as JUnit XML.
package report

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/lang"
	"sentinel/internal/record"
)

// WriteAll writes results.json, report.html and junit.xml into the run's folder, in the run's language.
// The same record always gives the same bytes.
func WriteAll(run *record.Run) error {
	return WriteAllIn(run, lang.Code(run.Plan.Settings.Language))
}

// WriteAllIn is WriteAll in another language. results.json is the same in each.
func WriteAllIn(run *record.Run, language lang.Code) error {
	w := words{language}
	var group errgroup.Group
	group.Go(func() error {
		data, err := run.Results.JSON()
		if err != nil {
			return fmt.Errorf("cannot encode the results: %w", err)
		}
		return replaceFile(filepath.Join(run.Dir, record.ResultsFile), data)
	})
	group.Go(func() error { return replaceFile(filepath.Join(run.Dir, record.ReportFile), renderHTML(run, w)) })
	group.Go(func() error {
		data, err := renderJUnit(run, w)
		if err != nil {
			return fmt.Errorf("cannot encode the JUnit report: %w", err)
		}
		return replaceFile(filepath.Join(run.Dir, record.JUnitFile), data)
	})
	return group.Wait()
}

// replaceFile lets a reader see the old file or the new one, never half of one, and replaces a link without following it.
func replaceFile(path string, data []byte) error {
	temporary := path + "." + rand.Text()[:8] + ".tmp"
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, record.FileMode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(temporary))
	}
	return nil
}
