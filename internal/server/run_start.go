package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/dispatch"
	"sentinel/internal/lang"
	"sentinel/internal/library"
	"sentinel/internal/record"
	"sentinel/internal/store"
)

// UploadBytes is the most that the files of one run may have together.
const UploadBytes = 128 << 20

// RunSettings say where a run goes, and how.
type RunSettings struct {
	Title         string              `json:"title,omitempty" maxLength:"200"`
	EnvironmentID int64               `json:"environment_id,omitempty"`
	Target        dispatch.RunTarget  `json:"target,omitzero" required:"false" doc:"In place of an environment."`
	Options       dispatch.RunOptions `json:"options,omitzero" required:"false"`
}

// RunStart asks for a run of stored cases.
type RunStart struct {
	RunSettings
	library.Selection
}

// RunAgain asks for the cases of an earlier run, at their current versions and with the settings as they are now.
type RunAgain struct {
	RunSettings
	OnlyNotPassed bool `json:"only_not_passed,omitempty"`
	NoBuild       bool `json:"no_build,omitempty" doc:"Otherwise a run with no label gets the earlier one's, while that build is the environment's latest."`
}

// AgainOutlook says what would come of running a run's cases again.
type AgainOutlook struct {
	Refusal     lang.Text `json:"refusal,omitzero" required:"false" doc:"Why that would be refused."`
	RestRefusal lang.Text `json:"rest_refusal,omitzero" required:"false" doc:"The same, with only_not_passed."`
	Build       string    `json:"build,omitempty" doc:"The label that it would keep in the same environment."`
}

// RunUpload asks for a run of files that the project does not keep.
type RunUpload struct {
	RunSettings
	Files       []UploadedFile `json:"files" minItems:"1" maxItems:"50000"`
	Paths       []string       `json:"paths" minItems:"1" doc:"The files to run, in order."`
	OpenAPI     string         `json:"openapi,omitempty" doc:"The file that is the project's OpenAPI document."`
	CAFiles     []string       `json:"ca,omitempty" doc:"The files that are private certificate authorities."`
	FlowFolders []string       `json:"flow_folders,omitempty"`
	Unsent      record.Scope   `json:"unsent,omitzero" required:"false" doc:"Requirements and left-out cases whose files are not sent. The gate counts them."`
}

// UploadedFile is a file at a relative path with slashes.
type UploadedFile struct {
	Path    string `json:"path" maxLength:"1000"`
	Content []byte `json:"content"`
}

type startInput[T any] struct {
	InProject
	Key  string `header:"Idempotency-Key" maxLength:"100" doc:"A repeated request with the same key returns the first one's run."`
	Body T
}

type againInput struct {
	InRun
	Key  string `header:"Idempotency-Key" maxLength:"100"`
	Body RunAgain
}

func (s *Server) routeStarts() {
	route(s, endpoint{pattern: "POST /projects/{project}/runs", id: "startRun", summary: "Run stored cases", need: tester, status: http.StatusCreated},
		func(ctx context.Context, in *startInput[RunStart]) (store.Run, error) {
			return s.startSelection(ctx, in.Body.request(ctx, in.Project, in.Key), in.Body.Selection)
		})
	route(s, endpoint{pattern: "POST " + runPath + "/again", id: "runAgain", summary: "Run its cases again", need: tester, status: http.StatusCreated},
		s.startAgain)
	route(s, endpoint{pattern: "GET " + runPath + "/again", id: "getAgainOutlook", summary: "Ask whether its cases can run again", need: viewer},
		s.againOutlook)
	route(s, endpoint{
		pattern: "POST /projects/{project}/runs/upload", id: "uploadRun", summary: "Run files that are sent along", need: tester,
		status: http.StatusCreated, bodyBytes: UploadBytes * 3 / 2, // base64 adds a third
	}, s.startUpload)
}

func (r RunSettings) request(ctx context.Context, projectID int64, key string) dispatch.Request {
	return dispatch.Request{
		By: actor(ctx, projectID), IdempotencyKey: key, Title: r.Title, EnvironmentID: r.EnvironmentID, Target: r.Target, Options: r.Options,
	}
}

func (s *Server) startSelection(ctx context.Context, request dispatch.Request, selection library.Selection) (run store.Run, err error) {
	if request.Bundle, err = s.library.Bundle(ctx, request.By.ProjectID, selection); err != nil {
		return run, err
	}
	return s.dispatcher.Start(ctx, request)
}

func (s *Server) startAgain(ctx context.Context, in *againInput) (store.Run, error) {
	earlier, err := s.runOf(ctx, &in.InRun)
	if err != nil {
		return store.Run{}, err
	}
	selection, err := s.selectionOf(ctx, earlier, in.Body.OnlyNotPassed)
	if err != nil {
		return store.Run{}, err
	}
	request := in.Body.request(ctx, in.Project, in.Key)
	request.Title, request.Options.Row = cmp.Or(request.Title, earlier.Title), cmp.Or(request.Options.Row, earlier.Row)
	if request.EnvironmentID == 0 && request.Target.WebURL == "" && request.Target.APIURL == "" {
		if request.EnvironmentID = earlier.EnvironmentID; earlier.Environment == "" {
			request.Target.WebURL, request.Target.APIURL = earlier.WebURL, earlier.APIURL
		} else if _, err := s.store.Environment(ctx, in.Project, earlier.EnvironmentID); errors.Is(err, store.ErrNotFound) {
			return store.Run{}, refuse(http.StatusUnprocessableEntity, "no-environment",
				"the environment %q has been deleted; run the cases in another", "环境 %q 已被删除，请在其他环境中运行这些用例", earlier.Environment)
		}
	}
	if request.Options.Build == "" && !in.Body.NoBuild && request.EnvironmentID == earlier.EnvironmentID {
		if request.Options.Build, err = s.keptLabel(ctx, earlier); err != nil {
			return store.Run{}, err
		}
	}
	return s.startSelection(ctx, request, selection)
}

// keptLabel is a run's label, unless its environment has been tested as another build since: the old one is then no longer there.
func (s *Server) keptLabel(ctx context.Context, run store.Run) (string, error) {
	latest, err := s.store.Builds(ctx, run.ProjectID, store.BuildFilter{EnvironmentID: run.EnvironmentID}, store.Paging{Limit: 1})
	if err != nil || len(latest.Items) == 0 || latest.Items[0].ID != run.BuildID {
		return "", err
	}
	return run.Build, nil
}

func (s *Server) againOutlook(ctx context.Context, in *InRun) (outlook AgainOutlook, err error) {
	run, err := s.runOf(ctx, in)
	if err != nil {
		return outlook, err
	}
	for onlyNotPassed, refusal := range map[bool]*lang.Text{false: &outlook.Refusal, true: &outlook.RestRefusal} {
		selection, err := s.selectionOf(ctx, run, onlyNotPassed)
		if err == nil {
			_, err = s.library.Bundle(ctx, in.Project, selection)
		}
		if err != nil {
			problem := s.problemOf(err)
			if problem.Status >= http.StatusInternalServerError {
				return outlook, problem
			}
			*refusal = problem.Message
		}
	}
	outlook.Build, err = s.keptLabel(ctx, run)
	return outlook, err
}

// selectionOf picks the stored cases of a run. Where that ran a draft, the new one runs the latest versions.
func (s *Server) selectionOf(ctx context.Context, run store.Run, onlyNotPassed bool) (selection library.Selection, err error) {
	input, err := s.store.RunInput(ctx, run)
	if err != nil {
		return selection, err
	}
	if len(input.Bundle.Cases) == 0 {
		return selection, refuse(http.StatusUnprocessableEntity, "uploaded-run",
			"this run's files and secrets were sent for it alone; run the same command again", "本次运行的文件和密钥仅供该次使用，请重新执行原来的命令")
	}
	instances, err := s.store.InstancesAfter(ctx, run, 0)
	if err != nil {
		return selection, err
	}
	wanted := map[int64]bool{}
	for _, instance := range instances {
		wanted[instance.CaseID] = wanted[instance.CaseID] || !onlyNotPassed || !instance.Status.IsPass()
	}
	for _, c := range input.Bundle.Cases {
		if wanted[c.ID] || len(instances) == 0 {
			selection.Cases, selection.Drafts = append(selection.Cases, c.ID), selection.Drafts || !c.Approved
		}
	}
	if len(selection.Cases) == 0 {
		return selection, refuse(http.StatusUnprocessableEntity, "all-passed", "every case of this run passed", "本次运行的用例已全部通过")
	}
	return selection, nil
}

func (s *Server) startUpload(ctx context.Context, in *startInput[RunUpload]) (store.Run, error) {
	upload := in.Body
	if err := upload.check(); err != nil {
		return store.Run{}, err
	}
	request := upload.request(ctx, in.Project, in.Key)
	request.Unsent = upload.Unsent
	request.OpenAPI, request.FlowFolders, request.CAFiles, request.Bundle.Paths = upload.OpenAPI, upload.FlowFolders, upload.CAFiles, upload.Paths
	for _, file := range upload.Files {
		request.Bundle.Files = append(request.Bundle.Files, store.BundleFile{Path: file.Path, Hash: store.HashOf(file.Content)})
		request.Uploaded = append(request.Uploaded, file.Content)
	}
	return s.dispatcher.Start(ctx, request)
}

// check makes sure that every path stays in the run's own folder, and means one thing.
func (u RunUpload) check() error {
	names := slices.Concat(u.Paths, u.CAFiles, u.FlowFolders, []string{cmp.Or(u.OpenAPI, ".")})
	for _, file := range u.Files {
		names = append(names, file.Path)
	}
	for _, name := range names {
		if _, err := filepath.Localize(name); err != nil || strings.Contains(name, `\`) {
			return refuse(http.StatusUnprocessableEntity, "bad-path",
				"%q is not a relative path with slashes that stays in its folder", "%q 不是位于目录之内、以斜杠分隔的相对路径", name)
		}
	}
	taken := map[string]bool{}
	for _, file := range u.Files {
		for folder := file.Path; folder != "."; taken[folder] = true {
			folder = path.Dir(folder)
		}
	}
	for _, file := range u.Files {
		if taken[file.Path] || file.Path == "." {
			return refuse(http.StatusUnprocessableEntity, "bad-path", "%q names two files, or a folder", "%q 对应两个文件，或者是一个目录", file.Path)
		}
		taken[file.Path] = true
	}
	return nil
}
