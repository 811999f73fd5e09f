package library

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// CaseText is a case as a person wrote it.
type CaseText struct {
	Text string `json:"text" doc:"One case, in YAML."`
	Path string `json:"path,omitempty" doc:"Its file, *.case.yaml, which flows and data files are found from. By default it stays, or is made from the name."`
}

// CaseDetail is a case with the text of its latest version.
type CaseDetail struct {
	store.Case
	Text string `json:"text"`
}

const (
	caseFolder = "cases"
	unnamed    = caseFolder + "/new.case.yaml"
)

// Case reads a case.
func (l *Library) Case(ctx context.Context, projectID, id int64) (detail CaseDetail, err error) {
	if detail.Case, err = l.store.Case(ctx, projectID, id); err != nil {
		return detail, err
	}
	version, err := l.store.CaseVersion(ctx, projectID, id, detail.Version)
	detail.Text = version.Text
	return detail, err
}

// SaveCase adds a draft version after the one that was seen, or with the zero value a new case. Saving the same again adds nothing.
func (l *Library) SaveCase(ctx context.Context, by store.Actor, seen store.SeenVersion, written CaseText) (CaseDetail, error) {
	c := store.Case{Position: math.MaxInt32}
	if seen.ID != 0 {
		var err error
		if c, err = editable(ctx, l.store.Reader, by.ProjectID, seen); err != nil {
			return CaseDetail{}, err
		}
	}
	name := cmp.Or(written.Path, c.Path, unnamed)
	if err := checkCasePath(name); err != nil {
		return CaseDetail{}, err
	}
	drafts, problems, err := l.readOne(ctx, by.ProjectID, name, written.Text)
	if err != nil {
		return CaseDetail{}, err
	} else if len(problems) > 0 {
		return CaseDetail{}, problems
	}
	text := piecesOf(written.Text)[0].text
	facts := factsOf(drafts[0].Case, name, text)
	if facts.Hash == c.Hash && name == c.Path {
		return l.Case(ctx, by.ProjectID, c.ID)
	}
	err = l.store.Write(ctx, func(tx *store.Tx) (err error) {
		if seen.ID != 0 {
			if c, err = editable(ctx, tx.Reader, by.ProjectID, seen); err != nil {
				return err
			}
		}
		if name != c.Path {
			if facts.Path, err = placeCase(ctx, tx, by.ProjectID, c.ID, written.Path, facts.Name); err != nil {
				return err
			}
		}
		if err := tx.SaveCases(ctx, by, []store.CaseEdit{{Case: &c, Facts: facts, Text: text}}); err != nil {
			return err
		}
		return tx.Audit(ctx, by, "case.save", fmt.Sprintf("%s (v%d)", c.Name, c.Version))
	})
	return CaseDetail{Case: c, Text: text}, err
}

func editable(ctx context.Context, r store.Reader, projectID int64, seen store.SeenVersion) (store.Case, error) {
	c, err := r.Case(ctx, projectID, seen.ID)
	switch {
	case err != nil:
	case c.Version != seen.Version:
		err = store.ErrStale
	case c.Status == store.Archived:
		err = archived(c.Name)
	}
	return c, err
}

// placeCase claims the path that was asked for, or finds a free one.
func placeCase(ctx context.Context, tx *store.Tx, projectID, id int64, wanted, name string) (string, error) {
	taken, err := layoutOf(ctx, tx.Reader, projectID, id)
	if err != nil {
		return "", err
	}
	if wanted == "" {
		wanted = taken.free(caseFolder+"/"+draft.FileName(name), ".case.yaml")
	}
	return wanted, taken.claim(wanted)
}

// free numbers a name until nothing has it.
func (l layout) free(stem, ending string) string {
	name := stem + ending
	for number := 2; l[draft.Folded(name)] != ""; number++ {
		name = fmt.Sprintf("%s-%d%s", stem, number, ending)
	}
	return name
}

func checkCasePath(name string) error {
	if !load.IsCaseFile(name) || strings.EqualFold(path.Ext(name), ".json") {
		return refusal("bad_path", "a case's path ends in .case.yaml, and %q does not", "用例的路径应以 .case.yaml 结尾，而 %q 不是", name)
	}
	return checkPath(name)
}

// readOne loads a text that must be one case, or one flow file.
func (l *Library) readOne(ctx context.Context, projectID int64, name, text string) ([]testcase.Draft, testcase.Problems, error) {
	drafts, problems, err := l.read(ctx, projectID, contents{name: []byte(text)})
	report := func(line int, message string) {
		problems = append(problems, testcase.Problem{Source: testcase.Source{File: name, Line: line, Column: 1, Length: 1}, Message: message})
	}
	if len(drafts) > 1 {
		report(drafts[1].Line, "this is a second case; save each by itself, or import a zip of case files")
	} else if pieces := piecesOf(text); len(drafts) == 1 && len(pieces) > 1 && len(problems) == 0 {
		report(pieces[0].lastLine+1, `a case is one YAML document; take this "---" out`)
	}
	return drafts, problems, err
}

// CaseChange sets the status of cases, named one by one or by a filter.
type CaseChange struct {
	Action   string              `json:"action" enum:"approve,archive,restore"`
	Cases    []store.SeenVersion `json:"cases,omitempty" maxItems:"100000"`
	Filter   *store.CaseFilter   `json:"filter,omitempty"`
	Revision int64               `json:"revision,omitempty" doc:"With a filter: the revision of the list that was seen. An approval needs it."`
}

// Changed says how many things a change reached. Those that were so already do not count.
type Changed struct {
	Changed int `json:"changed"`
}

var statusAfter = map[string]string{"approve": store.Approved, "archive": store.Archived, "restore": store.Draft}

// moves reports whether an action does anything to a thing of this status.
func moves(action, status string) bool {
	return action == "approve" && status == store.Draft || action == "archive" && status != store.Archived || action == "restore" && status == store.Archived
}

// ChangeCases approves, archives or restores all the cases, or none.
func (l *Library) ChangeCases(ctx context.Context, by store.Actor, change CaseChange) (result Changed, err error) {
	err = l.store.Write(ctx, func(tx *store.Tx) error {
		cases, err := change.pick(ctx, tx, by.ProjectID)
		if err != nil {
			return err
		}
		if cases = slices.DeleteFunc(cases, func(c *store.Case) bool { return !moves(change.Action, c.Status) }); len(cases) == 0 {
			return nil
		}
		if err := tx.SetCaseStatus(ctx, by, cases, statusAfter[change.Action]); err != nil {
			return err
		}
		result.Changed = len(cases)
		return tx.Audit(ctx, by, "case."+change.Action, andMore(fmt.Sprintf("%s (v%d)", cases[0].Name, cases[0].Version), len(cases)))
	})
	return result, err
}

func andMore(first string, count int) string {
	if count > 1 {
		return fmt.Sprintf("%s +%d", first, count-1)
	}
	return first
}

func (change CaseChange) pick(ctx context.Context, tx *store.Tx, projectID int64) ([]*store.Case, error) {
	if err := eitherOr(len(change.Cases) > 0, change.Filter != nil); err != nil {
		return nil, err
	}
	if change.Filter != nil {
		cases, err := tx.AllCases(ctx, projectID, *change.Filter)
		if err != nil {
			return nil, err
		}
		now, err := tx.Cases(ctx, projectID, *change.Filter, store.Paging{Limit: 1})
		if err != nil {
			return nil, err
		}
		return cases, checkRevision(change.Action, change.Revision, now.Revision)
	}
	cases, err := tx.AllCases(ctx, projectID, store.CaseFilter{Status: store.AnyStatus}, idsOf(change.Cases)...)
	if err != nil {
		return nil, err
	}
	found := map[int64]standing{}
	for _, c := range cases {
		found[c.ID] = standing{c.Name, c.Status, c.Version}
	}
	return cases, checkSeen(change.Action, change.Cases, found)
}

func eitherOr(named, filtered bool) error {
	if named == filtered {
		return refusal("no_choice", "give either a list or a filter", "请给出列表或筛选条件，二者选其一")
	}
	return nil
}

func checkRevision(action string, seen, now int64) error {
	switch {
	case seen == now, seen == 0 && action != "approve":
		return nil
	case seen == 0:
		return refusal("no_revision", "an approval by filter must name the revision of the list that was seen", "按筛选条件批准时，必须给出所见列表的 revision")
	}
	return store.ErrStale
}

func idsOf(seen []store.SeenVersion) (ids []int64) {
	for _, one := range seen {
		ids = append(ids, one.ID)
	}
	return ids
}

// standing is how a case or a requirement is now.
type standing struct {
	name, status string
	version      int64
}

func checkSeen(action string, seen []store.SeenVersion, found map[int64]standing) error {
	for _, one := range seen {
		switch now, exists := found[one.ID]; {
		case !exists:
			return store.ErrNotFound
		case now.version != one.Version:
			return store.ErrStale
		case now.status == store.Archived && action == "approve":
			return archived(now.name)
		}
	}
	return nil
}

// CaseFacets are the values that the list of cases can be filtered by.
type CaseFacets struct {
	Tags    []store.Tally `json:"tags"`
	Folders []store.Tally `json:"folders" doc:"Each counts the folders below it too."`
}

// CaseFacets counts the tags and folders of the cases that are not archived.
func (l *Library) CaseFacets(ctx context.Context, projectID int64) (facets CaseFacets, err error) {
	if facets.Tags, err = l.store.CaseTags(ctx, projectID); err != nil {
		return facets, err
	}
	paths, err := l.store.CasesBy(ctx, projectID, store.CaseFilter{}, "path")
	counts := map[string]int{}
	for _, file := range paths {
		for folder := path.Dir(file.Value); folder != "."; folder = path.Dir(folder) {
			counts[folder] += file.Count
		}
	}
	facets.Folders = []store.Tally{}
	for folder, count := range counts {
		facets.Folders = append(facets.Folders, store.Tally{Value: folder, Count: count})
	}
	slices.SortFunc(facets.Folders, func(a, b store.Tally) int { return cmp.Compare(a.Value, b.Value) })
	return facets, err
}
