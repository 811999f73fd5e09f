package load

import (
	"fmt"
	"slices"
	"strings"

	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// flowFile is a parsed flow file. Its problems count only if it is used or lies in a named folder.
type flowFile struct {
	*testcase.File
	flows []*testcase.Flow
}

type listing struct {
	dir  string
	deep bool
}

func (l *loader) flowFile(path string) *flowFile {
	if l.flowFiles[path] == nil {
		file, readable := l.open(l.shown(path), l.options.SizeLimit())
		l.flowFiles[path] = &flowFile{File: file}
		if readable {
			l.flowFiles[path].flows = file.Flows()
		}
	}
	return l.flowFiles[path]
}

// checkFlowFile reports a flow file's faults, once.
func (l *loader) checkFlowFile(path string) {
	file := l.flowFile(path)
	l.problems, file.Problems = append(l.problems, file.Problems...), nil
	for _, flow := range file.flows {
		l.linkFlow(flow)
	}
}

func (l *loader) flowPaths(deep bool, dirs ...string) (paths []string) {
	for _, dir := range dirs {
		key := listing{dir, deep}
		if _, listed := l.listings[key]; !listed {
			l.listings[key] = nil
			// A folder that cannot be read holds no flow; a named one has been reported.
			_ = l.walk(dir, deep, func(path string, kind fileKind) {
				if kind == flowKind {
					l.listings[key] = append(l.listings[key], l.disk.Real(path))
				}
			})
		}
		paths = append(paths, l.listings[key]...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// findFlow looks beside the file that names the flow, then below it, then in the named folders and the project.
// It returns nil if it has reported why it cannot say.
func (l *loader) findFlow(name, dir string, source testcase.Source) *testcase.Flow {
	var known []string
	for tier := range 3 {
		dirs := []string{dir}
		if tier == 2 {
			dirs = l.folders
		}
		paths := l.flowPaths(tier > 0, dirs...)
		if found := l.flowsByPath(name, dirs); len(found) > 0 {
			return l.onlyFlow(found, name, source)
		}
		if found := l.flowsByName(name, paths); len(found) > 0 {
			return l.onlyFlow(found, name, source)
		}
		for _, path := range paths {
			for _, flow := range l.flowFile(path).flows {
				known = append(known, flow.Name)
			}
		}
	}
	advice := "put a *.flow.yaml file with that name beside this file or in the project, or give its relative path"
	if nearest := tree.Nearest(name, known); nearest != "" {
		advice = fmt.Sprintf("did you mean %q?", nearest)
	}
	l.report(source, fmt.Sprintf("there is no flow %q; %s", name, advice))
	return nil
}

// candidate is a flow that a name may mean. Its flow is nil if its file is too broken to hold one.
type candidate struct {
	path string
	flow *testcase.Flow
}

func (l *loader) wholeFile(path string) []candidate {
	var found []candidate
	for _, flow := range l.flowFile(path).flows {
		found = append(found, candidate{path, flow})
	}
	if len(found) == 0 {
		return []candidate{{path: path}}
	}
	return found
}

func (l *loader) flowsByPath(name string, dirs []string) []candidate {
	if kindOf(name) != flowKind && !strings.ContainsAny(name, `/\`) {
		return nil
	}
	for _, dir := range dirs {
		for _, ending := range []string{"", ".flow.yaml", ".flow.yml", ".flow.json"} {
			path, err := l.disk.Resolve(dir, name+ending)
			if err != nil {
				continue
			}
			if _, err := l.disk.Stat(path); err == nil && kindOf(path) == flowKind {
				return l.wholeFile(l.disk.Real(path))
			}
		}
	}
	return nil
}

// flowsByName prefers the name inside a file to the name of the file.
func (l *loader) flowsByName(name string, paths []string) []candidate {
	var named, filed []candidate
	for _, path := range paths {
		for _, flow := range l.flowFile(path).flows {
			if flow.Name == name {
				named = append(named, candidate{path, flow})
			}
		}
		if testcase.FlowFileName(path) == name {
			filed = append(filed, l.wholeFile(path)...)
		}
	}
	if len(named) > 0 {
		return named
	}
	return filed
}

func (l *loader) onlyFlow(found []candidate, name string, source testcase.Source) *testcase.Flow {
	if len(found) > 1 {
		places := make([]string, len(found))
		for i, one := range found {
			places[i] = l.shown(one.path)
		}
		l.report(source, fmt.Sprintf("%d flows answer to %q, in %s; rename one, or give the path of a file that holds only the one that you mean",
			len(found), name, strings.Join(slices.Compact(places), " and ")))
		return nil
	}
	file := l.flowFile(found[0].path)
	l.problems, file.Problems = append(l.problems, file.Problems...), nil
	return found[0].flow
}
