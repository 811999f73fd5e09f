package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gofrs/flock"
)

// The names in a run's folder.
const (
	PlanFile    = "plan.json"
	EventsFile  = "events.jsonl"
	EvidenceDir = "evidence"
	ResultsFile = "results.json"
	ReportFile  = "report.html"
	JUnitFile   = "junit.xml"
	lockFile    = ".sentinel-lock"
)

// Only the owner writes. Others may read, as far as the umask lets them: CI often collects a run as another user.
const (
	FileMode = 0o644
	dirMode  = 0o755
)

// folder is a run's folder, held for writing.
type folder struct {
	*os.Root
	lock *flock.Flock
}

// Claim makes dir an empty run's folder, as Create does, for a run that is copied from elsewhere.
func Claim(dir string) (root *os.Root, release func() error, err error) {
	f, err := claim(dir)
	if err != nil {
		return nil, nil, err
	}
	return f.Root, f.release, nil
}

// claim makes dir an empty run's folder that no other run will touch.
func claim(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return nil, fmt.Errorf("cannot make the run's folder: %w", err)
	}
	f, err := hold(dir)
	if err != nil {
		return nil, err
	}
	if err := f.clear(); err != nil {
		return nil, errors.Join(err, f.release())
	}
	return f, nil
}

// hold keeps other writers out of a folder.
func hold(dir string) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the run's folder: %w", err)
	}
	f := &folder{Root: root, lock: flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(FileMode))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot write in the run's folder: %w", err), root.Close())
	}
	if !locked {
		return nil, errors.Join(fmt.Errorf("another run is writing to %s: wait for it, or give another --out", dir), root.Close())
	}
	return f, nil
}

func (f *folder) release() error {
	// Removed while still held, so that no other run can lock a file that is about to go. Windows allows that only afterwards.
	if f.Remove(lockFile) == nil {
		return errors.Join(f.lock.Unlock(), f.Close())
	}
	return errors.Join(f.lock.Unlock(), f.remove(lockFile), f.Close())
}

// clear removes an earlier run, and nothing that someone else has put beside it.
func (f *folder) clear() error {
	entries, err := fs.ReadDir(f.FS(), ".")
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", f.Name(), err)
	}
	if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() != lockFile }) {
		return nil
	}
	if !f.holdsRun() {
		return fmt.Errorf("%s is not empty and is not an earlier run's folder: give --out a new or empty folder", f.Name())
	}
	evidence, err := fs.ReadDir(f.FS(), EvidenceDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot replace the run in %s: %w", f.Name(), err)
	}
	names := []string{ResultsFile, ReportFile, JUnitFile, EventsFile}
	ours := regexp.MustCompile(evidenceNames)
	for _, entry := range evidence {
		if ours.MatchString(entry.Name()) {
			names = append(names, path.Join(EvidenceDir, entry.Name()))
		}
	}
	// The plan goes last: until then a half-cleared folder is still known as a run's.
	for _, name := range append(names, PlanFile) {
		if err := f.remove(name); err != nil {
			return fmt.Errorf("cannot replace the run in %s: %w", f.Name(), err)
		}
	}
	return nil
}

func (f *folder) holdsRun() bool {
	file, err := f.Open(PlanFile)
	if err != nil {
		return false
	}
	start, err := io.ReadAll(io.LimitReader(file, 512))
	return errors.Join(err, file.Close()) == nil &&
		regexp.MustCompile(`^\{"format":\d+,"run_id":".*","sentinel_version":`).Match(start)
}

func (f *folder) remove(name string) error {
	if err := f.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f *folder) create(name string) (*os.File, error) {
	return f.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
}

func fromWorkingFolder(dir string) string {
	if working, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(working, dir); err == nil && filepath.IsLocal(relative) {
			dir = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(dir))
}
