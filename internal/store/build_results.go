package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/uptrace/bun"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// CaseKey names a case across runs: a stored one by its ID, and one that was only sent along by its file and name.
type CaseKey struct {
	CaseID  int64  `bun:",pk"`
	SentKey string `bun:",pk"`
}

// KeyOf is a case's key.
func KeyOf(c *quality.Case) CaseKey {
	if c.ID != 0 {
		return CaseKey{CaseID: c.ID}
	}
	return CaseKey{SentKey: HashOf([]byte(c.File + "\n" + c.Name))[:24]}
}

// VersionKey names one version of a case. That of a sent case is zero.
type VersionKey struct {
	CaseKey
	Version int64 `bun:",pk"`
}

type buildResult struct {
	BuildID int64 `bun:",pk"`
	VersionKey
	Status     record.Status
	RunID      int64
	Instance   int
	Cause      quality.Cause
	CauseGroup string
	Footing    int64
	Sent       *quality.Case `bun:",nullzero"`
}

func (b buildResult) result() quality.Result {
	return quality.Result{Status: b.Status, Run: b.RunID, Instance: b.Instance, Cause: b.Cause, Group: b.CauseGroup}
}

// supersedes reports whether b is to be stored in place of a known result. Runs may end in another order than they began.
func (b buildResult) supersedes(known buildResult) bool {
	switch {
	case b.Status == "" || known.Status == "":
		return known.Status == ""
	case b.RunID < known.RunID:
		return !known.result().Replaces(b.result())
	}
	return b.RunID == known.RunID || b.result().Replaces(known.result())
}

// History is a case's last outcomes in an environment.
type History struct {
	EnvironmentID int64 `bun:",pk"`
	CaseKey
	Flaky     bool
	Stability quality.Stability
	Calls     []string // of its newest run
	Outcomes  []quality.Outcome
}

// TestedCase is what a run says about one version of a case.
type TestedCase struct {
	quality.Case // with no result, a sent case is only noted as belonging to the build
	Version      int64
	Footing      int64
	Outcome      *quality.Outcome // nil if the run is no part of its history
	Calls        []string
}

// PutTestedCases adds an ended run to its build's results and its cases' histories. Doing so again, after a verdict, replaces it there.
func (t *Tx) PutTestedCases(ctx context.Context, run Run, tested []TestedCase) error {
	if _, err := t.Build(ctx, run.ProjectID, BuildFilter{ID: run.BuildID}); errors.Is(err, ErrNotFound) || run.BuildID == 0 {
		return nil // it has URLs of its own, or its environment is gone
	} else if err != nil {
		return err
	}
	for part := range slices.Chunk(worstOfNamesakes(tested), rowsInStatement) {
		if err := errors.Join(t.putBuildResults(ctx, run, part), t.putHistories(ctx, run, part)); err != nil {
			return err
		}
	}
	return nil
}

// worstOfNamesakes makes one case of those that a file names alike, so that the pass of one cannot stand for the other.
func worstOfNamesakes(tested []TestedCase) (distinct []TestedCase) {
	index := map[CaseKey]int{}
	for _, c := range tested {
		at, known := index[KeyOf(&c.Case)]
		if !known {
			index[KeyOf(&c.Case)], distinct = len(distinct), append(distinct, c)
			continue
		}
		other := distinct[at]
		if other.Result.Status.Rank() <= c.Result.Status.Rank() {
			c, other = other, c
		}
		c.Priority, c.Covers = min(c.Priority, other.Priority), slices.Concat(c.Covers, other.Covers)
		distinct[at] = c
	}
	return distinct
}

func amongKeys(keys []CaseKey) func(*bun.SelectQuery) *bun.SelectQuery {
	ids, sent := map[int64]bool{}, map[string]bool{}
	for _, key := range keys {
		ids[key.CaseID], sent[key.SentKey] = true, true
	}
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("case_id IN (?) AND sent_key IN (?)", bun.List(slices.Collect(maps.Keys(ids))), bun.List(slices.Collect(maps.Keys(sent))))
	}
}

func keysOf(tested []TestedCase) (keys []CaseKey) {
	for i := range tested {
		keys = append(keys, KeyOf(&tested[i].Case))
	}
	return keys
}

func (t *Tx) putBuildResults(ctx context.Context, run Run, tested []TestedCase) error {
	var stored, rows []buildResult
	if err := t.db.NewSelect().Model(&stored).ExcludeColumn("sent").Where("build_id = ?", run.BuildID).Apply(amongKeys(keysOf(tested))).Scan(ctx); err != nil {
		return err
	}
	known := map[VersionKey]buildResult{}
	for _, row := range stored {
		known[row.VersionKey] = row
	}
	for _, c := range tested {
		row := buildResult{
			run.BuildID, VersionKey{KeyOf(&c.Case), c.Version}, c.Result.Status, run.ID, c.Result.Instance, c.Result.Cause, c.Result.Group, c.Footing, nil,
		}
		if c.ID == 0 {
			row.Sent = &quality.Case{Name: c.Name, File: c.File, Scenario: c.Scenario, Priority: c.Priority, Covers: c.Covers, Unapproved: true}
		}
		if row.supersedes(known[row.VersionKey]) {
			rows = append(rows, row)
		}
	}
	return putAll(ctx, t, rows, "build_id, case_id, sent_key, version")
}

func (t *Tx) putHistories(ctx context.Context, run Run, tested []TestedCase) error {
	known, err := t.Histories(ctx, run.EnvironmentID, keysOf(tested))
	if err != nil {
		return err
	}
	var rows []History
	for _, c := range tested {
		if c.Outcome == nil {
			continue
		}
		history := known[KeyOf(&c.Case)]
		outcomes := append(slices.DeleteFunc(history.Outcomes, func(o quality.Outcome) bool { return o.Run == run.ID }), *c.Outcome)
		slices.SortFunc(outcomes, func(a, b quality.Outcome) int { return cmp.Compare(a.Run, b.Run) })
		history.EnvironmentID, history.CaseKey, history.Outcomes = run.EnvironmentID, KeyOf(&c.Case), outcomes[max(len(outcomes)-quality.HistoryLength, 0):]
		// A failed run may not have got to all its calls.
		if c.Result.Status.IsPass() {
			history.Calls = nil
		}
		history.Calls = append([]string{}, slices.Compact(slices.Sorted(slices.Values(slices.Concat(history.Calls, c.Calls))))...)
		history.Stability = quality.Measure(history.Outcomes)
		history.Flaky = history.Stability.Flaky
		rows = append(rows, history)
	}
	return putAll(ctx, t, rows, "environment_id, case_id, sent_key")
}

// Histories reads those of some cases.
func (r Reader) Histories(ctx context.Context, environmentID int64, keys []CaseKey) (map[CaseKey]History, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return histories(ctx, r, environmentID, amongKeys(keys))
}

// AllHistories reads an environment's, without their outcomes.
func (r Reader) AllHistories(ctx context.Context, environmentID int64) (map[CaseKey]History, error) {
	return histories(ctx, r, environmentID, func(query *bun.SelectQuery) *bun.SelectQuery { return query.ExcludeColumn("outcomes") })
}

func histories(ctx context.Context, r Reader, environmentID int64, narrow func(*bun.SelectQuery) *bun.SelectQuery) (map[CaseKey]History, error) {
	var rows []History
	err := r.db.NewSelect().Model(&rows).Where("environment_id = ?", environmentID).Apply(narrow).Scan(ctx)
	byKey := make(map[CaseKey]History, len(rows))
	for _, row := range rows {
		byKey[row.CaseKey] = row
	}
	return byKey, err
}

// Diagnose stores the diagnoses of a run's instances, by their numbers. An instance that has one keeps it.
func (t *Tx) Diagnose(ctx context.Context, run Run, diagnoses map[int]quality.Diagnosis) error {
	for number, diagnosis := range diagnoses {
		row := Instance{RunID: run.ID, Number: number, Diagnosis: &diagnosis, Revision: run.Revision}
		if _, err := t.db.NewUpdate().Model(&row).Column("diagnosis", "revision").WherePK().Where("diagnosis IS NULL").Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}
