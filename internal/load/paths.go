package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/reqcase"
	"sentinel/internal/requirement"
	"sentinel/internal/testcase"
)

// IsCaseFile reports whether a run takes a file of this name for cases.
func IsCaseFile(name string) bool { return kindOf(name) == caseKind }

// IsFlowFile reports whether a run takes a file of this name for flows.
func IsFlowFile(name string) bool { return kindOf(name) == flowKind }

// IsHidden reports whether a run passes over a file or folder of this name.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

type fileKind int

const (
	otherKind fileKind = iota
	caseKind
	flowKind
	documentKind
	listingKind // a generated.json, which only a walk finds
)

func kindOf(name string) fileKind {
	name = strings.ToLower(name)
	extension := filepath.Ext(name)
	switch extension {
	case ".yaml", ".yml", ".json":
		switch filepath.Ext(strings.TrimSuffix(name, extension)) {
		case ".case":
			return caseKind
		case ".flow":
			return flowKind
		}
	}
	if requirement.Reads(name) {
		return documentKind
	}
	return otherKind
}

// input is one file to load.
type input struct {
	name   string // as the user would type it
	path   string // absolute
	kind   fileKind
	file   *testcase.File
	drafts []testcase.Draft

	requirements []reqcase.Requirement // of a document
}

// gather lists each file once, however it was named.
func (l *loader) gather(paths []string) []*input {
	var inputs []*input
	seen, realDirs := map[string]bool{}, map[string]string{}
	add := func(name string, kind fileKind) {
		path := l.absolute(name)
		if l.disk.Confined != "" {
			name = l.disk.Shown(path)
		}
		if kind == listingKind {
			l.generated = append(l.generated, filepath.Dir(name))
			return
		}
		dir := filepath.Dir(path)
		if realDirs[dir] == "" {
			realDirs[dir] = l.disk.Real(dir)
		}
		if key := filepath.Join(realDirs[dir], filepath.Base(path)); !seen[key] {
			seen[key] = true
			inputs = append(inputs, &input{name: name, path: path, kind: kind})
		}
	}
	for _, name := range paths {
		info, err := l.stat(name)
		switch name = filepath.Clean(name); {
		case err != nil:
			l.problems = append(l.problems, unreadable(name, err))
		case info.IsDir():
			l.folders = append(l.folders, l.absolute(name))
			l.problems = append(l.problems, l.walk(name, true, add)...)
		case kindOf(name) == otherKind:
			l.report(testcase.Source{File: name}, "this is neither a case file (*.case.yaml, *.case.yml, *.case.json) nor a requirement document "+
				"(.md, .txt, .docx, .pdf, .xlsx, .csv, .xmind, .feature); `sentinel generate` makes cases from an OpenAPI document")
		default:
			add(name, kindOf(name))
		}
	}
	return inputs
}

func (l *loader) stat(name string) (fs.FileInfo, error) {
	if l.disk.Confined == "" {
		return os.Stat(name)
	}
	path, err := l.disk.Resolve(l.workDir, name)
	if err != nil {
		return nil, err
	}
	return l.disk.Stat(path)
}

// walk visits a folder's case and flow files in the order of their names. It follows links to folders, each once.
func (l *loader) walk(root string, deep bool, visit func(name string, kind fileKind)) (problems testcase.Problems) {
	var entered []string
	var enter func(dir string)
	enter = func(dir string) {
		entries, err := l.disk.ReadDir(l.absolute(dir))
		if err != nil {
			problems = append(problems, unreadable(dir, err))
		}
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			switch kind := kindOf(name); {
			case IsHidden(entry.Name()):
			case !entry.IsDir() && (kind == caseKind || kind == flowKind):
				visit(name, kind)
			case !entry.IsDir() && entry.Name() == draft.ListingName:
				visit(name, listingKind)
			case deep && entry.IsDir():
				enter(name)
			case deep && l.disk.Confined == "" && entry.Type()&fs.ModeSymlink != 0 && leadsElsewhere(name, root, entered):
				entered = append(entered, name)
				enter(name)
			}
		}
	}
	enter(root)
	return problems
}

// leadsElsewhere reports whether a link names a folder that neither holds nor is one that is being walked.
func leadsElsewhere(link, root string, entered []string) bool {
	resolve := func(name string) string {
		path, _ := filepath.Abs(name)
		return strings.TrimSuffix(testcase.Disk{}.Real(path), string(filepath.Separator)) + string(filepath.Separator)
	}
	info, err := os.Stat(link)
	return err == nil && info.IsDir() && !slices.ContainsFunc(append([]string{root}, entered...), func(walked string) bool {
		return strings.HasPrefix(resolve(walked), resolve(link)) || strings.HasPrefix(resolve(link), resolve(walked))
	})
}

func (l *loader) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(l.workDir, name)
}

// shown spells an absolute path from the working folder, if it lies below it.
func (l *loader) shown(path string) string {
	if l.disk.Confined != "" {
		return l.disk.Shown(path)
	}
	if relative, err := filepath.Rel(l.workDir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
