package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
)

// Footing is what a case rests on beside its text: the hashes of the files that it uses, by their paths. An empty hash says that
// there was no such file. Under FlowKey it also has the stamps of its flows' names.
type Footing map[string]string

// FlowKey stands for a flow's name among paths, none of which has a colon. Its stamp changes when one more file answers to the name,
// since a case may then find that flow in place of the one that it ran with.
func FlowKey(name string) string { return "flow:" + name }

// ID is zero for a case that uses no file.
func (f Footing) ID(projectID int64) int64 {
	if len(f) == 0 {
		return 0
	}
	encoded, _ := json.Marshal([]any{projectID, f}) // only text, with sorted keys
	sum := sha256.Sum256(encoded)
	return int64(binary.BigEndian.Uint64(sum[:])>>1 | 1)
}

// staleFootings is the SQL for those that a project's files no longer give. Passes and proofs that rest on one do not count.
const staleFootings = `(SELECT footing FROM footing_files WHERE stale)`

type footingFile struct {
	Footing   int64  `bun:",pk"`
	Path      string `bun:",pk"`
	ProjectID int64
	Hash      string
	Stale     bool
}

type flowStamp struct {
	ProjectID int64  `bun:",pk"`
	Path      string `bun:",pk"`
	Hash      string
}

// FlowStamps reads a project's, by FlowKey.
func (r Reader) FlowStamps(ctx context.Context, projectID int64) (map[string]string, error) {
	return r.hashesIn(ctx, "flow_stamps", projectID)
}

func (r Reader) hashesIn(ctx context.Context, table string, projectID int64) (map[string]string, error) {
	var rows []struct{ Path, Hash string }
	err := r.db.NewSelect().Table(table).Column("path", "hash").Where("project_id = ?", projectID).Scan(ctx, &rows)
	hashes := make(map[string]string, len(rows))
	for _, row := range rows {
		hashes[row.Path] = row.Hash
	}
	return hashes, err
}

// StampFlows notes that a file has begun to answer to some names.
func (t *Tx) StampFlows(ctx context.Context, file File, names []string) error {
	stamp := strconv.FormatInt(file.ID, 10) + "." + strconv.FormatInt(file.Version, 10)
	for _, name := range names {
		row := flowStamp{file.ProjectID, FlowKey(name), stamp}
		if err := errors.Join(putAll(ctx, t, []flowStamp{row}, "project_id, path"), t.markFootings(ctx, file.ProjectID, row.Path, stamp)); err != nil {
			return err
		}
	}
	return nil
}

// markFootings follows a change at a path. A file that gets its earlier content back makes the footings of that content current again.
func (t *Tx) markFootings(ctx context.Context, projectID int64, path, hash string) error {
	_, err := t.db.NewUpdate().Table("footing_files").Set("stale = (hash <> ?)", hash).Where(atPath, projectID, path).Exec(ctx)
	return err
}

// PutFootings keeps those of a run's stored cases, by their IDs. Files may have changed since the run was queued.
func (t *Tx) PutFootings(ctx context.Context, run Run, footings map[int64]Footing) error {
	now, err := t.hashesIn(ctx, "files", run.ProjectID)
	if err != nil {
		return err
	}
	stamps, err := t.FlowStamps(ctx, run.ProjectID)
	if err != nil {
		return err
	}
	maps.Copy(now, stamps)
	input, seen := RunInput{RunID: run.ID, Footings: map[int64]int64{}}, map[int64]bool{}
	var rows []footingFile
	for caseID, footing := range footings {
		id := footing.ID(run.ProjectID)
		if input.Footings[caseID] = id; seen[id] {
			continue
		}
		seen[id] = true
		for _, path := range slices.Sorted(maps.Keys(footing)) {
			rows = append(rows, footingFile{id, path, run.ProjectID, footing[path], footing[path] != now[path]})
		}
	}
	if _, err := t.db.NewUpdate().Model(&input).Column("footings").WherePK().Exec(ctx); err != nil {
		return err
	}
	return putAll(ctx, t, rows, "footing, path")
}
