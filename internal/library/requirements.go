package library

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"sentinel/internal/lang"
	"sentinel/internal/load"
	"sentinel/internal/reqcase"
	"sentinel/internal/store"
)

// RequirementChange sets the status of requirements, named one by one or by a filter.
type RequirementChange struct {
	Action       string                   `json:"action" enum:"approve,archive,restore"`
	Requirements []store.SeenVersion      `json:"requirements,omitempty" maxItems:"100000"`
	Filter       *store.RequirementFilter `json:"filter,omitempty"`
	Revision     int64                    `json:"revision,omitempty" doc:"With a filter: the revision of the list that was seen. An approval needs it."`
}

// ChangeRequirements approves, archives or restores all the requirements, or none.
func (l *Library) ChangeRequirements(ctx context.Context, by store.Actor, change RequirementChange) (result Changed, err error) {
	err = l.store.Write(ctx, func(tx *store.Tx) error {
		all, err := pickRequirements(ctx, tx.Reader, by.ProjectID, idsOf(change.Requirements), change.Filter)
		if err != nil {
			return err
		}
		if err := change.checkSeen(ctx, tx, by.ProjectID, all); err != nil {
			return err
		}
		if all = slices.DeleteFunc(all, func(req *store.Requirement) bool { return !moves(change.Action, req.Status) }); len(all) == 0 {
			return nil
		}
		for _, req := range all {
			if req.Status, req.ApprovedBy, req.ApprovedAt = statusAfter[change.Action], "", nil; req.Status == store.Approved {
				req.ApprovedBy, req.ApprovedAt, req.Reopened = by.Name, new(time.Now()), false
			}
			if err := tx.MarkRequirement(ctx, req); err != nil {
				return err
			}
		}
		result.Changed = len(all)
		return tx.Audit(ctx, by, "requirement."+change.Action, andMore(all[0].Code, len(all)))
	})
	return result, err
}

func (change RequirementChange) checkSeen(ctx context.Context, tx *store.Tx, projectID int64, all []*store.Requirement) error {
	if change.Filter != nil {
		now, err := tx.Requirements(ctx, projectID, *change.Filter, store.Paging{Limit: 1})
		if err != nil {
			return err
		}
		return checkRevision(change.Action, change.Revision, now.Revision)
	}
	found := map[int64]standing{}
	for _, req := range all {
		found[req.ID] = standing{req.Code, req.Status, req.Version}
	}
	return checkSeen(change.Action, change.Requirements, found)
}

func pickRequirements(ctx context.Context, r store.Reader, projectID int64, ids []int64, filter *store.RequirementFilter) ([]*store.Requirement, error) {
	if err := eitherOr(len(ids) > 0, filter != nil); err != nil {
		return nil, err
	}
	if filter != nil {
		return r.AllRequirements(ctx, projectID, *filter)
	}
	all, err := r.AllRequirements(ctx, projectID, store.RequirementFilter{Status: store.AnyStatus}, ids...)
	if err == nil && len(all) < len(slices.Compact(slices.Sorted(slices.Values(ids)))) {
		err = store.ErrNotFound
	}
	return all, err
}

// Correction is a person's word on what was read. It lasts through later imports.
type Correction struct {
	Priority string `json:"priority,omitempty" enum:"P0,P1,P2,P3"`
	Security *bool  `json:"security,omitempty"`
}

// Correct applies to one of a requirement's criteria, or with 0 to the requirement and all of them.
func (l *Library) Correct(ctx context.Context, by store.Actor, id, criterionID int64, correction Correction) (req *store.Requirement, err error) {
	err = l.store.Write(ctx, func(tx *store.Tx) error {
		if req, err = tx.Requirement(ctx, by.ProjectID, id); err != nil {
			return err
		}
		subject := req.Code
		if criterionID == 0 && correction.Priority != "" {
			req.Priority, req.PriorityCorrected = correction.Priority, true
		}
		for _, criterion := range req.Criteria {
			if criterion.ID == criterionID {
				subject = criterion.Code
			} else if criterionID != 0 {
				continue
			}
			if err := correction.apply(ctx, tx, criterion); err != nil {
				return err
			}
		}
		if err := tx.MarkRequirement(ctx, req); err != nil {
			return err
		}
		if subject += " " + correction.Priority; correction.Security != nil {
			subject = fmt.Sprintf("%s security=%t", strings.TrimSpace(subject), *correction.Security)
		}
		return tx.Audit(ctx, by, "requirement.correct", subject)
	})
	return req, err
}

func (c Correction) apply(ctx context.Context, tx *store.Tx, criterion *store.Criterion) error {
	if c.Priority != "" {
		criterion.Priority, criterion.PriorityCorrected = c.Priority, true
	}
	if c.Security != nil {
		criterion.Security, criterion.SecurityCorrected = *c.Security, true
	}
	return tx.MarkCriterion(ctx, criterion)
}

// RequirementChoice names the requirements to draft cases for, one by one or by a filter.
type RequirementChoice struct {
	Requirements []int64                  `json:"requirements,omitempty" maxItems:"100000"`
	Filter       *store.RequirementFilter `json:"filter,omitempty"`
	Language     lang.Code                `json:"language,omitempty" enum:"en,zh" doc:"Of the comments."`
}

// DraftedRequirements is what became of each criterion.
type DraftedRequirements struct {
	Drafted
	Automated int                `json:"automated" doc:"How many of the criteria need no person."`
	Criteria  []DraftedCriterion `json:"criteria"`
}

// DraftedCriterion is one criterion's case.
type DraftedCriterion struct {
	Code        string           `json:"code"`
	CaseID      int64            `json:"case_id"`
	Name        string           `json:"name"`
	Outcome     string           `json:"outcome" enum:"created,updated,unchanged,kept"`
	Automated   bool             `json:"automated"`
	OpensNoPage bool             `json:"opens_no_page" doc:"It needs a first step such as Open /login."`
	Obstacles   []ClauseInTheWay `json:"obstacles"`
	Needs       []string         `json:"needs" doc:"Such as var:pet_id and secret:PASSWORD."`
}

// ClauseInTheWay keeps a criterion from being automated.
type ClauseInTheWay struct {
	Clause string    `json:"clause"`
	Cause  string    `json:"cause" enum:"not_understood,action_as_expectation,no_expectation,invalid_step,missing_flow_or_schema"`
	Reason lang.Text `json:"reason"`
}

const criterionOrigin = "criterion:"

// DraftRequirements drafts a case for each criterion of the chosen requirements.
func (l *Library) DraftRequirements(ctx context.Context, by store.Actor, choice RequirementChoice) (result DraftedRequirements, err error) {
	all, err := pickRequirements(ctx, l.store.Reader, by.ProjectID, choice.Requirements, choice.Filter)
	if err != nil {
		return result, err
	}
	listing, err := listingOf(all)
	if err != nil {
		return result, err
	}
	offers, err := l.criterionOffers(ctx, by.ProjectID, listing, choice.Language)
	if err != nil {
		return result, err
	}
	err = l.store.Write(ctx, func(tx *store.Tx) error {
		if result.Drafted, err = reconcile(ctx, tx, by, offers, ""); err != nil || result.Created+result.Updated == 0 {
			return err
		}
		return tx.Audit(ctx, by, "case.generate", andMore(all[0].Code, len(all)))
	})
	if err != nil {
		return result, err
	}
	result.Criteria = []DraftedCriterion{}
	for i, listed := range listing.Criteria() {
		criterion := DraftedCriterion{
			Code: listed.ID, CaseID: offers[i].stored.ID, Name: offers[i].stored.Name, Outcome: offers[i].outcome,
			Automated: listed.Automated, OpensNoPage: listed.OpensNoPage, Obstacles: []ClauseInTheWay{}, Needs: listOf(listed.Needs),
		}
		for _, obstacle := range listed.Obstacles {
			criterion.Obstacles = append(criterion.Obstacles, ClauseInTheWay{obstacle.Clause, string(obstacle.Cause), obstacle.Cause.Describe()})
		}
		if result.Criteria = append(result.Criteria, criterion); listed.Automated {
			result.Automated++
		}
	}
	return result, nil
}

func listingOf(all []*store.Requirement) (listing reqcase.Listing, err error) {
	for _, req := range all {
		if req.Status == store.Archived {
			return listing, archived(req.Code)
		}
		listed := reqcase.Requirement{ID: req.Code, Title: req.Title, Module: req.Module, Priority: req.Priority, Story: req.Story}
		for _, row := range req.Criteria {
			criterion := reqcase.Criterion{ID: row.Code, Title: row.Title, Text: row.Text, Priority: row.Priority, Security: row.Security}
			if err := json.Unmarshal([]byte(row.Parts), &criterion.Parts); err != nil {
				return listing, err
			}
			listed.Criteria = append(listed.Criteria, criterion)
		}
		listing.Requirements = append(listing.Requirements, listed)
	}
	return listing, nil
}

// criterionOffers drafts the listing's criteria, in their order.
func (l *Library) criterionOffers(ctx context.Context, projectID int64, listing reqcase.Listing, language lang.Code) ([]*offer, error) {
	project, err := l.viewOf(ctx, projectID, nil)
	if err != nil {
		return nil, err
	}
	options := reqcase.Options{Language: language}
	options.HasFlow, options.Options.Disk = load.FlowFinder(caseFolder, project), nowhere()
	files := contents{}
	var drafts []string // each one's hash, which the language of its comment does not change
	for _, file := range reqcase.Draft(listing, options) {
		var texts []string
		for _, node := range file.Documents {
			node.Comment = strings.TrimSpace(node.Comment)
			texts, drafts = append(texts, render(node)), append(drafts, store.HashOf(node.AppendJSON(nil)))
		}
		files[caseFolder+"/"+file.Name] = []byte(strings.Join(texts, "---\n"))
	}
	cases, err := l.readAll(ctx, projectID, files)
	if err != nil {
		return nil, err
	}
	byPath := map[string][]incoming{}
	for _, c := range cases {
		byPath[c.Path] = append(byPath[c.Path], c)
	}
	offers := make([]*offer, len(drafts))
	for i, criterion := range listing.Criteria() {
		name := caseFolder + "/" + criterion.File
		offers[i] = &offer{incoming: byPath[name][0], origin: criterionOrigin + criterion.ID, hash: drafts[i]}
		byPath[name] = byPath[name][1:]
	}
	return offers, nil
}

// followCriteria lets generated cases follow a criterion to its new ID, and archives the unedited ones of a criterion that is gone.
func followCriteria(ctx context.Context, tx *store.Tx, by store.Actor, changes reqcase.Changes) (archived int, err error) {
	next := map[string]string{}
	for _, removed := range changes.Removed {
		next[criterionOrigin+removed.ID] = ""
	}
	for _, changed := range changes.Changed {
		if code, renamed := changed.Was["id"]; renamed {
			next[criterionOrigin+code] = criterionOrigin + changed.ID
		}
	}
	if len(next) == 0 {
		return 0, nil
	}
	cases, err := tx.AllCases(ctx, by.ProjectID, store.CaseFilter{Status: store.AnyStatus})
	if err != nil {
		return 0, err
	}
	taken := map[string]bool{}
	for _, c := range cases {
		taken[c.Origin] = true
	}
	var gone []*store.Case
	for _, c := range cases {
		if origin, affected := next[c.Origin]; affected && (origin == "" || taken[origin]) {
			gone = append(gone, c)
		} else if affected {
			c.Origin = origin
			if err := tx.MarkCase(ctx, c); err != nil {
				return 0, err
			}
		}
	}
	archived, _, err = retire(ctx, tx, by, gone)
	return archived, err
}
