package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/uptrace/bun"
	"golang.org/x/sync/errgroup"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// Standing is a build as the gate judges it.
type Standing struct {
	quality.Subject
	// Keys has the version of each of the subject's cases, in their order.
	Keys []VersionKey
}

// Standing reads the approved requirements and cases, with their results in a build.
func (r Reader) Standing(ctx context.Context, projectID int64, build Build) (standing Standing, err error) {
	// Before the results, or a run that ended between the two reads would be in neither.
	if standing.RunsUnderWay, err = r.RunsUnderWay(ctx, build); err != nil {
		return Standing{}, err
	}
	var results BuildResults
	var proofs map[VersionKey]quality.Verdict
	var flaky map[CaseKey]bool
	var reviewed map[int64]time.Time
	var reads errgroup.Group
	reads.Go(func() (err error) { standing.Cases, standing.Keys, err = r.approvedCases(ctx, projectID); return err })
	reads.Go(func() (err error) { results, err = r.BuildResults(ctx, build); return err })
	reads.Go(func() error {
		var errs [4]error
		standing.Requirements, standing.Reopened, errs[0] = r.judgedRequirements(ctx, projectID)
		proofs, errs[1] = r.verdicts(ctx, projectID)
		flaky, errs[2] = r.flakyCases(ctx, build.EnvironmentID)
		reviewed, errs[3] = r.reviewTimes(ctx, projectID)
		return errors.Join(errs[:]...)
	})
	if err := reads.Wait(); err != nil {
		return Standing{}, err
	}
	for _, sent := range results.Sent {
		standing.Cases, standing.Keys = append(standing.Cases, sent), append(standing.Keys, VersionKey{CaseKey: KeyOf(&sent)})
	}
	for i, key := range standing.Keys {
		c := &standing.Cases[i]
		c.Result, c.Proof, c.Flaky, c.ReviewedAt = results.standing(key), proofs[key], flaky[key.CaseKey], reviewed[c.ID]
	}
	return standing, nil
}

// eachRow scans into the same places for each row. These reads are too large for the cost of mapping them to models.
func (r Reader) eachRow(ctx context.Context, query string, id int64, into []any, use func() error) error {
	rows, err := r.db.QueryContext(ctx, query, id)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := use(); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (r Reader) approvedCases(ctx context.Context, projectID int64) (cases []quality.Case, keys []VersionKey, err error) {
	var c quality.Case
	var version int64
	var covers []byte
	const kept = `c.project_id = ?0 AND c.status <> 'archived'`
	err = r.eachRow(ctx, `SELECT id, version, name, path, scenario, priority, covers FROM cases AS c WHERE `+kept+` AND approved_version = version
		UNION ALL SELECT c.id, v.version, v.name, v.path, v.scenario, v.priority, v.covers
		FROM cases AS c JOIN case_versions AS v ON v.case_id = c.id AND v.version = c.approved_version
		WHERE c.project_id = ?0 AND c.status = 'draft' AND c.approved_version <> c.version`,
		projectID, []any{&c.ID, &version, &c.Name, &c.File, &c.Scenario, &c.Priority, &covers}, func() error {
			cases, keys = append(cases, c), append(keys, VersionKey{CaseKey{CaseID: c.ID}, version})
			return json.Unmarshal(covers, &cases[len(cases)-1].Covers)
		})
	return cases, keys, err
}

// BuildResults are the results that stand in a build.
type BuildResults struct {
	Of map[VersionKey]quality.Result // zero for a pass that has lapsed
	// Newest is of whichever version is the highest.
	Newest map[CaseKey]quality.Result
	Sent   []quality.Case
}

// standing is a version's own result, unless that decides nothing and an earlier version's failure is the last word: an edit lifts no block.
func (b BuildResults) standing(key VersionKey) quality.Result {
	for earlier := key; earlier.Version >= 0; earlier.Version-- {
		if result, ran := b.Of[earlier]; result.Status == record.Failed {
			return result
		} else if ran && (result.Status == "" || result.Status.IsPass()) {
			break
		}
	}
	return b.Of[key]
}

// BuildResults reads them all.
func (r Reader) BuildResults(ctx context.Context, build Build) (BuildResults, error) {
	results := BuildResults{Of: map[VersionKey]quality.Result{}, Newest: map[CaseKey]quality.Result{}}
	var row buildResult
	var sent []byte
	var stale bool
	err := r.eachRow(ctx, `SELECT case_id, sent_key, version, status, run_id, instance, cause, cause_group, sent,
		footing IN `+staleFootings+` FROM build_results
		WHERE build_id = ? ORDER BY case_id, sent_key, version`, build.ID,
		[]any{&row.CaseID, &row.SentKey, &row.Version, (*string)(&row.Status), &row.RunID, &row.Instance, (*string)(&row.Cause), &row.CauseGroup, &sent, &stale},
		func() error {
			if row.Status != "" {
				results.Of[row.VersionKey], results.Newest[row.CaseKey] = row.result(), row.result()
			}
			if stale && row.Status.IsPass() { // a failure stays until a pass clears it
				results.Of[row.VersionKey] = quality.Result{}
			}
			if sent == nil {
				return nil
			}
			results.Sent = append(results.Sent, quality.Case{})
			return json.Unmarshal(sent, &results.Sent[len(results.Sent)-1])
		})
	return results, err
}

func (r Reader) judgedRequirements(ctx context.Context, projectID int64) (approved, reopened []quality.Requirement, err error) {
	criteria := map[int64][]quality.Criterion{}
	var id int64
	var k quality.Criterion
	var title string
	var changedAt bun.NullTime
	err = r.eachRow(ctx, `SELECT requirement_id, code, title, text, priority, security, changed_at FROM criteria WHERE project_id = ? ORDER BY position`,
		projectID, []any{&id, &k.Code, &title, &k.Text, &k.Priority, &k.Security, &changedAt}, func() error {
			k.Text, k.ChangedAt = cmp.Or(title, k.Text), changedAt.Time
			criteria[id] = append(criteria[id], k)
			return nil
		})
	if err != nil {
		return nil, nil, err
	}
	var req quality.Requirement
	var status string
	err = r.eachRow(ctx, `SELECT id, code, title, module, priority, status FROM requirements
		WHERE project_id = ? AND (status = 'approved' OR status = 'draft' AND reopened) ORDER BY document_id, position`,
		projectID, []any{&req.ID, &req.Code, &req.Title, &req.Module, &req.Priority, &status}, func() error {
			if req.Criteria = criteria[req.ID]; status == Approved {
				approved = append(approved, req)
			} else {
				reopened = append(reopened, req)
			}
			return nil
		})
	return approved, reopened, err
}

func (r Reader) verdicts(ctx context.Context, projectID int64) (map[VersionKey]quality.Verdict, error) {
	verdicts := map[VersionKey]quality.Verdict{}
	var key VersionKey
	var verdict string
	return verdicts, r.eachRow(ctx, `SELECT case_id, version, verdict FROM proofs WHERE project_id = ? AND footing NOT IN `+staleFootings, projectID,
		[]any{&key.CaseID, &key.Version, &verdict}, func() error { verdicts[key] = quality.Verdict(verdict); return nil })
}

func (r Reader) flakyCases(ctx context.Context, environmentID int64) (map[CaseKey]bool, error) {
	flaky := map[CaseKey]bool{}
	var key CaseKey
	return flaky, r.eachRow(ctx, `SELECT case_id, sent_key FROM histories WHERE environment_id = ? AND flaky = TRUE`, environmentID,
		[]any{&key.CaseID, &key.SentKey}, func() error { flaky[key] = true; return nil })
}

// reviewTimes says when the cases of changed criteria were approved. For any other case it does not matter.
func (r Reader) reviewTimes(ctx context.Context, projectID int64) (map[int64]time.Time, error) {
	times := map[int64]time.Time{}
	var id int64
	var at bun.NullTime
	return times, r.eachRow(ctx, `SELECT v.case_id, v.approved_at FROM criteria AS k CROSS JOIN case_labels AS l CROSS JOIN cases AS c CROSS JOIN case_versions AS v
		WHERE k.project_id = ? AND k.changed_at IS NOT NULL AND l.project_id = k.project_id AND l.kind = 'covers' AND l.value = k.code
		AND c.id = l.case_id AND c.approved_version = l.version AND v.case_id = c.id AND v.version = l.version`, projectID,
		[]any{&id, &at}, func() error { times[id] = at.Time; return nil })
}
