package insight

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/store"
)

func (in *Insight) liveDefects(ctx context.Context, projectID int64) ([]store.Defect, error) {
	page, err := in.store.Defects(ctx, projectID, store.DefectFilter{Status: []string{"open", "fixed"}}, store.Paging{})
	return page.Items, err
}

// SaveDefect replaces the version that was seen, or with the zero value adds a defect.
func (in *Insight) SaveDefect(ctx context.Context, by store.Actor, seen store.SeenVersion, fields store.DefectFields) (store.Defect, error) {
	fields.Title, fields.URL = strings.TrimSpace(fields.Title), strings.TrimSpace(fields.URL)
	fields.Cases, fields.Criteria = slices.Compact(slices.Sorted(slices.Values(fields.Cases))), slices.Compact(slices.Sorted(slices.Values(fields.Criteria)))
	defect := store.Defect{ID: seen.ID, Version: seen.Version, DefectFields: fields}
	err := in.store.Write(ctx, func(tx *store.Tx) (err error) {
		var before store.Defect
		if seen.ID != 0 {
			if before, err = tx.Defect(ctx, by.ProjectID, seen.ID); err != nil {
				return err
			}
		}
		if err := checkDefect(ctx, tx, by.ProjectID, fields, before.Criteria); err != nil {
			return err
		}
		if err := tx.SaveDefect(ctx, by, &defect); err != nil {
			return err
		}
		return tx.Audit(ctx, by, "defect.save", fmt.Sprintf("#%d %s (%s)", defect.ID, defect.Title, defect.Status))
	})
	return defect, err
}

// checkDefect lets a defect keep the criteria that it had, which a later document may have dropped.
func checkDefect(ctx context.Context, tx *store.Tx, projectID int64, fields store.DefectFields, had []string) error {
	if fields.Title == "" {
		return failure.New(failure.Data, "no-title", "a defect needs a title", "缺陷必须有标题")
	}
	if _, err := guard.ParseURL(fields.URL); err != nil && fields.URL != "" {
		return failure.New(failure.Data, "bad-url", "the tracker's link must be an http or https address with no password", "缺陷跟踪链接必须是不含密码的 http 或 https 地址")
	}
	if fields.RunID != 0 {
		if _, err := tx.Run(ctx, projectID, fields.RunID); err != nil {
			return err
		}
	}
	if len(fields.Cases) > 0 {
		if cases, err := tx.AllCases(ctx, projectID, store.CaseFilter{Status: store.AnyStatus}, fields.Cases...); err != nil {
			return err
		} else if len(cases) < len(fields.Cases) {
			return failure.New(failure.Data, "no-case", "the project does not have all of these cases", "其中有些用例不属于本项目")
		}
	}
	added := slices.DeleteFunc(slices.Clone(fields.Criteria), func(code string) bool { return slices.Contains(had, code) })
	if len(added) == 0 {
		return nil
	}
	unknown, err := tx.UnknownCriteria(ctx, projectID, added)
	if err == nil && len(unknown) > 0 {
		return failure.New(failure.Data, "no-criterion", "the project has no criterion %s", "项目中没有验收标准 %s", strings.Join(unknown, ", "))
	}
	return err
}
