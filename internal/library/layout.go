package library

import (
	"context"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"sentinel/internal/draft"
	"sentinel/internal/load"
	"sentinel/internal/store"
)

// The files that an export adds at its top.
const (
	settingsName = "sentinel.yaml"
	manifestName = "sentinel-project.json"
)

// checkPath refuses what some file system would not take, or a run would pass over.
func checkPath(name string) error {
	const longestPath, longestSegment = 700, 255
	fits := len(name) <= longestPath && utf8.ValidString(name) && norm.NFC.IsNormalString(name) && !strings.ContainsFunc(name, unicode.IsControl) &&
		!strings.ContainsAny(name, `\:*?"<>|`)
	for segment := range strings.SplitSeq(name, "/") {
		stem, _, _ := strings.Cut(strings.ToLower(segment), ".")
		fits = fits && segment != "" && len(segment) <= longestSegment && !load.IsHidden(segment) && !draft.IsReserved(stem) &&
			strings.TrimSpace(segment) == segment && !strings.HasSuffix(segment, ".")
	}
	if !fits {
		return refusal("bad_path", "%q cannot be a path in a project", "%q 不能用作项目中的路径", name).Try(
			`write one like data/users.csv: relative, with none of \ : * ? " < > |, and no part that starts with a dot`,
			`请写成 data/users.csv 这样的相对路径：不含 \ : * ? " < > |，各级名称不以点开头`)
	}
	if top, _, _ := strings.Cut(draft.Folded(name), "/"); top == settingsName || top == manifestName {
		return refusal("bad_path", "%s is kept for exports", "%s 是导出专用的文件名", top).
			Try("a project's settings are in its environments", "项目的设置请在环境中修改")
	}
	return nil
}

// layout is a project's paths, by what a file system that ignores letter case makes of them. A folder's spelling ends in a slash.
type layout map[string]string

// layoutOf leaves out the latest path of one case, which may be about to move.
func layoutOf(ctx context.Context, r store.Reader, projectID, exceptCase int64) (layout, error) {
	paths, err := r.CasePaths(ctx, projectID, exceptCase)
	if err != nil {
		return nil, err
	}
	files, err := r.Files(ctx, projectID, store.FileFilter{}, store.Paging{})
	for _, file := range files.Items {
		paths = append(paths, file.Path)
	}
	taken := make(layout, len(paths))
	for _, name := range paths {
		_ = taken.add(name) // each was claimed when it was stored
	}
	return taken, err
}

// claim takes a path, unless it or one of its folders clashes with another.
func (l layout) claim(name string) error {
	if err := checkPath(name); err != nil {
		return err
	}
	return l.add(name)
}

func (l layout) add(name string) error {
	for part, ending := name, ""; part != "."; part, ending = path.Dir(part), "/" {
		key := draft.Folded(part)
		switch other := l[key]; other {
		case "":
			l[key] = part + ending
		case part + ending:
			return nil
		default:
			return refusal("path_clash", "%s clashes with %s", "%s 与 %s 冲突", name, other).Try(
				"choose another path: letter case does not tell two apart, and a file is not a folder",
				"请换一个路径：路径不区分大小写，文件也不能同时是文件夹")
		}
	}
	return nil
}
