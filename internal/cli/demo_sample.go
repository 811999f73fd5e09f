package cli

import (
	"context"
	"fmt"
	"hash/crc32"
	"io/fs"
	"slices"
	"strings"

	"sentinel/internal/demo"
	"sentinel/internal/dispatch"
	"sentinel/internal/lang"
	"sentinel/internal/library"
	"sentinel/internal/platform"
	"sentinel/internal/store"
)

const sampleProject, sampleEnvironment = "Demo shop", "local"

var sampleDocuments = []string{"requirements.en.md", "requirements.zh.md"}

// sample is the demo's project in a platform.
type sample struct {
	*platform.Platform
	by       store.Actor
	language lang.Code
}

// sampleBuild labels the shop by its defects, so that the cockpit compares one start with the one before.
func sampleBuild(defects []string) string {
	label := strings.Join(append([]string{"1.0"}, slices.Compact(slices.Sorted(slices.Values(defects)))...), "+")
	if len(label) > 80 {
		return fmt.Sprintf("1.0+%d-defects-%08x", len(defects), crc32.ChecksumIEEE([]byte(label)))
	}
	return label
}

// startSample runs the sample project against the shop. It fills the project first, unless an earlier start got as far as a run.
func startSample(ctx context.Context, p *platform.Platform, user store.User, shop, build string, language lang.Code) error {
	s := sample{Platform: p, by: store.Actor{Name: user.Name}, language: language}
	var environment store.Environment
	err := p.Store.Write(ctx, func(tx *store.Tx) (err error) {
		if s.by.ProjectID, err = s.project(ctx, tx, user); err == nil {
			environment, err = s.pointAt(ctx, tx, shop)
		}
		return err
	})
	if err != nil {
		return err
	}
	runs, err := p.Store.Runs(ctx, s.by.ProjectID, store.RunFilter{}, store.Paging{Limit: 1})
	if err == nil && runs.Total == 0 {
		err = s.fill(ctx)
	}
	if err != nil {
		return err
	}
	request := dispatch.Request{By: s.by, EnvironmentID: environment.ID, Title: lang.Text{EN: "All approved cases", ZH: "全部已批准的用例"}.In(language)}
	request.Options.Build = build
	if request.Bundle, err = p.Library.Bundle(ctx, s.by.ProjectID, library.Selection{}); err == nil {
		_, err = p.Dispatcher.Start(ctx, request)
	}
	if err != nil { // the user's own edits may be the cause, and the console is where to mend them
		fmt.Printf("No run was started: %v\n", err)
	}
	return nil
}

func (s sample) project(ctx context.Context, tx *store.Tx, user store.User) (int64, error) {
	known, err := tx.ProjectsFor(ctx, user, store.Token{}, sampleProject, store.Paging{Limit: 1})
	if err != nil {
		return 0, err
	} else if known.Total > 0 {
		return known.Items[0].ID, nil
	}
	description := lang.Text{EN: "A small shop's pages and API, to try Sentinel on.", ZH: "一个小商店的页面和接口，用来试用 Sentinel。"}
	project := store.Project{Name: sampleProject, Description: description.In(s.language)}
	if err := tx.AddProject(ctx, &project); err != nil {
		return 0, err
	}
	return project.ID, tx.Audit(ctx, store.Actor{ProjectID: project.ID, Name: user.Name}, "project.add", project.Name)
}

// pointAt makes the environment, or gives it the address that the shop has now.
func (s sample) pointAt(ctx context.Context, tx *store.Tx, shop string) (store.Environment, error) {
	environment := store.Environment{ProjectID: s.by.ProjectID, EnvironmentSettings: store.EnvironmentSettings{Name: sampleEnvironment, WebURL: shop}}
	known, err := tx.Environments(ctx, s.by.ProjectID)
	if err != nil {
		return environment, err
	}
	if i := slices.IndexFunc(known, func(e store.Environment) bool { return e.Name == sampleEnvironment }); i >= 0 {
		if environment = known[i]; environment.WebURL == shop {
			return environment, nil
		}
		environment.WebURL = shop
		if err := tx.UpdateEnvironment(ctx, &environment); err != nil {
			return environment, err
		}
		return environment, tx.Audit(ctx, s.by, "environment.origins", environment.Name)
	}
	if err := tx.AddEnvironment(ctx, &environment); err != nil {
		return environment, err
	}
	if err := tx.PutSecret(ctx, store.Secret{EnvironmentID: environment.ID, Name: "PASSWORD", UpdatedBy: s.by.Name}, demo.Password, s.Vault); err != nil {
		return environment, err
	}
	return environment, tx.Audit(ctx, s.by, "environment.add", environment.Name)
}

// fill does what a newcomer would, and leaves out what a start that was cut short has done.
func (s sample) fill(ctx context.Context) error {
	has, err := s.Store.LibrarySummary(ctx, s.by.ProjectID)
	if err != nil {
		return err
	}
	cases, err := fs.Sub(demo.Project(), "cases")
	if err != nil {
		return err
	}
	if _, err := s.Library.ImportFS(ctx, s.by, cases); err != nil {
		return err
	}
	if has.Contracts == 0 {
		contract := library.Upload{Name: "shop.openapi.json", Content: demo.OpenAPI()}
		if _, err := s.Library.ImportContract(ctx, s.by, store.SeenVersion{}, contract, s.language, false); err != nil {
			return err
		}
	}
	for _, name := range sampleDocuments[min(has.Documents, len(sampleDocuments)):] {
		document := library.Upload{Name: name}
		if document.Content, err = fs.ReadFile(demo.Project(), document.Name); err != nil {
			return err
		}
		if _, err := s.Library.ImportDocument(ctx, s.by, store.SeenVersion{}, document, false); err != nil {
			return err
		}
	}
	return s.approveAll(ctx)
}

func (s sample) approveAll(ctx context.Context) error {
	all := &store.RequirementFilter{}
	listed, err := s.Store.Requirements(ctx, s.by.ProjectID, *all, store.Paging{Limit: 1})
	if err == nil {
		_, err = s.Library.ChangeRequirements(ctx, s.by, library.RequirementChange{Action: "approve", Filter: all, Revision: listed.Revision})
	}
	if err != nil {
		return err
	}
	if _, err := s.Library.DraftRequirements(ctx, s.by, library.RequirementChoice{Filter: all, Language: s.language}); err != nil {
		return err
	}
	cases, err := s.Store.Cases(ctx, s.by.ProjectID, store.CaseFilter{}, store.Paging{Limit: 1})
	if err == nil {
		_, err = s.Library.ChangeCases(ctx, s.by, library.CaseChange{Action: "approve", Filter: &store.CaseFilter{}, Revision: cases.Revision})
	}
	return err
}
