package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
)

// evidenceNames matches every name that the writer gives to a file under evidence/.
const evidenceNames = `^(exchange|console|network)\.jsonl$|^case-\d+-step-\d+-[0-9a-f]{12}\.png$`

// evidenceStore writes evidence/. A screenshot is a file; the other kinds are lines of one file for each kind,
// because making a file for each request costs twenty times as much as appending a line.
type evidenceStore struct {
	folder *folder

	mu   sync.Mutex
	logs map[string]*evidenceLog
}

type evidenceLog struct {
	file  *os.File
	lines int
	size  int64
}

func (s *evidenceStore) addScreenshot(event *Event, png []byte) (Evidence, error) {
	sum := hashOf(png)
	name := fmt.Sprintf("%s/case-%d-step-%d-%s.png", EvidenceDir, max(event.Instance, 0), max(event.Step, 0), sum[:12])
	return Evidence{Kind: ScreenshotEvidence, Path: name, Size: int64(len(png)), SHA256: sum}, s.folder.WriteFile(name, png, FileMode)
}

func (s *evidenceStore) addLine(kind string, entries any) (Evidence, error) {
	e := borrowEncoder()
	defer encoders.Put(e)
	line, err := e.line(entries)
	if err != nil {
		return Evidence{}, err
	}
	line = append(line, '\n')
	evidence := Evidence{Kind: kind, Path: EvidenceDir + "/" + kind + ".jsonl", Size: int64(len(line)), SHA256: hashOf(line)}

	s.mu.Lock()
	defer s.mu.Unlock()
	log := s.logs[kind]
	if log == nil {
		file, err := s.folder.create(evidence.Path)
		if err != nil {
			return Evidence{}, err
		}
		log = &evidenceLog{file: file}
		s.logs[kind] = log
	}
	evidence.Line, evidence.Offset = log.lines+1, log.size
	written, err := log.file.Write(line)
	log.lines, log.size = log.lines+1, log.size+int64(written)
	return evidence, err
}

func (s *evidenceStore) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for _, log := range s.logs {
		err = errors.Join(err, log.file.Sync(), log.file.Close())
	}
	return err
}

// Place names the evidence as an editor would open it: a path in the run's folder, and its line if it has one.
func (e Evidence) Place() string {
	if e.Line == 0 {
		return e.Path
	}
	return fmt.Sprintf("%s:%d", e.Path, e.Line)
}

// Inside reports whether the path names a file directly under evidence/. A record from elsewhere may claim any path.
func (e Evidence) Inside() bool {
	return fs.ValidPath(e.Path) && path.Dir(e.Path) == EvidenceDir && !strings.Contains(e.Path, `\`)
}

// ReadEvidence returns a piece of the run's evidence if it is as recorded.
func (r *Run) ReadEvidence(e Evidence) ([]byte, error) { return ReadEvidence(r.Dir, e) }

// ReadEvidence reads from a run's folder, also while it is being written. Neither the path nor a link can lead out of it.
func ReadEvidence(dir string, e Evidence) (data []byte, err error) {
	if !e.Inside() {
		return nil, fmt.Errorf("%q is not a file under %s/", e.Path, EvidenceDir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	info, err := root.Lstat(e.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing", e.Path)
	} else if err != nil {
		return nil, err
	}
	changed := fmt.Errorf("%s is not as it was recorded", e.Place())
	if !info.Mode().IsRegular() || e.Offset < 0 || e.Size < 0 || e.Size > info.Size()-e.Offset || e.Line == 0 && e.Size != info.Size() {
		return nil, changed
	}
	file, err := root.Open(e.Path)
	if err != nil {
		return nil, err
	}
	data = make([]byte, e.Size)
	_, err = io.ReadFull(io.NewSectionReader(file, e.Offset, e.Size), data)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	if hashOf(data) != e.SHA256 {
		return nil, changed
	}
	return data, nil
}

// ReadEntries returns the exchanges, console entries or network entries that a piece of evidence holds.
func ReadEntries[T Exchange | ConsoleEntry | NetworkEntry](run *Run, e Evidence) ([]T, error) {
	data, err := run.ReadEvidence(e)
	if err != nil {
		return nil, err
	}
	var entries []T
	if err := decode(data, &entries); err != nil {
		return nil, fmt.Errorf("%s: %w", e.Place(), err)
	}
	return entries, nil
}
