package server

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

// evidencePolicy gives what a tested site has had a hand in no script, and an origin that is not the console's.
const evidencePolicy = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"

// logBytes is how much evidence one answer takes in.
const logBytes = 8 << 20

// InstanceLogs is what an instance sent, and what its pages logged and asked for.
type InstanceLogs struct {
	Requests []LoggedRequest `json:"requests"`
	Console  []LoggedConsole `json:"console"`
	Network  []LoggedNetwork `json:"network"`
	LeftOut  int             `json:"left_out" doc:"Pieces of evidence that would make this answer too large; ask for one step, or take the folder."`
	Damaged  []string        `json:"damaged" doc:"Pieces of evidence that are missing, or not as they were recorded."`
}

// LoggedAt names the step that an entry came with. Both are zero for one that belongs to no single step.
type LoggedAt struct {
	Attempt  int `json:"attempt"`
	Position int `json:"position"`
}

// LoggedRequest is one API request.
type LoggedRequest struct {
	LoggedAt
	Exchanges []record.Exchange `json:"exchanges" doc:"One for each hop of its redirects."`
	Curl      string            `json:"curl"`
	CurlNote  lang.Text         `json:"curl_note,omitzero" required:"false" doc:"What the reader must supply."`
}

// LoggedConsole is one message of a page.
type LoggedConsole struct {
	LoggedAt
	record.ConsoleEntry
}

// LoggedNetwork is one request of a page.
type LoggedNetwork struct {
	LoggedAt
	record.NetworkEntry
}

type logsInput struct {
	InInstance
	Attempt  int `query:"attempt" doc:"Only this attempt."`
	Position int `query:"position" doc:"Only the step at this position."`
}

func (s *Server) routeEvidence() {
	route(s, endpoint{pattern: "GET " + runPath + "/instances/{number}/logs", id: "getInstanceLogs", summary: "Read requests and logs", need: viewer},
		s.logs)

	screenshot := endpoint{pattern: "GET " + runPath + "/evidence/{name}", id: "getScreenshot", summary: "Fetch a screenshot", need: viewer}
	routeWhole(s, screenshot, func(ctx context.Context, in *struct {
		InRun
		Name string `path:"name" pattern:"^[a-z0-9-]+\\.png$" doc:"The evidence's path, without its folder."`
	}) (*huma.StreamResponse, error) {
		run, err := s.runOf(ctx, &in.InRun)
		if err != nil {
			return nil, err
		}
		return s.runFile(run, path.Join(record.EvidenceDir, in.Name), "image/png", false)
	})
	s.describeContent(screenshot, "image/png", binarySchema())

	for _, file := range []struct{ name, id, summary, media string }{
		{record.ReportFile, "getReport", "Fetch the HTML report, which holds its pictures", "text/html"},
		{record.JUnitFile, "getJUnit", "Fetch the JUnit report", "application/xml"},
	} {
		e := endpoint{pattern: "GET " + runPath + "/" + file.name, id: file.id, summary: file.summary, need: viewer}
		routeWhole(s, e, func(ctx context.Context, in *struct {
			InRun
			Inline bool `query:"inline" doc:"Show it in the browser instead of saving it."`
		}) (*huma.StreamResponse, error) {
			run, err := s.recordedRun(ctx, &in.InRun)
			if err != nil {
				return nil, err
			}
			return s.runFile(run, file.name, file.media+"; charset=utf-8", !in.Inline)
		})
		s.describeContent(e, file.media, binarySchema())
	}

	folder := endpoint{pattern: "GET " + runPath + "/folder.zip", id: "getFolder", summary: "Fetch the run's whole folder", need: viewer}
	routeWhole(s, folder, s.zipFolder)
	s.describeContent(folder, "application/zip", binarySchema())
}

func binarySchema() *huma.Schema { return &huma.Schema{Type: huma.TypeString, Format: "binary"} }

// describeContent says what a route that writes its own answer sends.
func (s *Server) describeContent(e endpoint, media string, schema *huma.Schema) {
	operation := s.api.OpenAPI().Paths[e.pattern[len("GET "):]].Get
	operation.Responses["200"].Content = map[string]*huma.MediaType{media: {Schema: schema}}
}

// recordedRun reads a run whose folder is complete.
func (s *Server) recordedRun(ctx context.Context, in *InRun) (store.Run, error) {
	run, err := s.runOf(ctx, in)
	switch {
	case err != nil:
	case !run.Ended():
		err = refuse(http.StatusConflict, "unfinished", "the run has not ended yet", "本次运行尚未结束")
	case run.LastHash == "":
		err = refuse(http.StatusNotFound, "no-record", "the run ended before it had a record", "本次运行在生成记录之前就已结束")
	}
	return run, err
}

func sendAsEvidence(w http.ResponseWriter, media, saveAs string) {
	w.Header().Set("Content-Type", media)
	w.Header().Set("Content-Security-Policy", evidencePolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("Cache-Control", "private, no-cache") // a verdict changes the reports within the second that dates tell apart
	if saveAs != "" {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": saveAs}))
	}
}

// runFile answers with a file of the run's folder. No link leads out of that folder.
func (s *Server) runFile(run store.Run, name, media string, save bool) (*huma.StreamResponse, error) {
	file, err := os.OpenInRoot(s.dispatcher.Folder(run), name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, store.ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer file.Close()
		r, w := humago.Unwrap(ctx)
		saveAs := ""
		if save {
			saveAs = run.Key + "-" + name
		}
		sendAsEvidence(w, media, saveAs)
		http.ServeContent(w, r, name, time.Time{}, file)
	}}, nil
}

func (s *Server) zipFolder(ctx context.Context, in *InRun) (*huma.StreamResponse, error) {
	run, err := s.recordedRun(ctx, in)
	if err != nil {
		return nil, err
	}
	folder, err := os.OpenRoot(s.dispatcher.Folder(run))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, store.ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer folder.Close()
		_, w := humago.Unwrap(ctx)
		sendAsEvidence(w, "application/zip", run.Key+".zip")
		archive := zip.NewWriter(w)
		// Only a whole archive gets its index, so that a part never opens as if it were all.
		if err = archive.AddFS(folder.FS()); err == nil {
			err = archive.Close()
		}
		if err != nil && ctx.Context().Err() == nil {
			s.log.Error("a run's folder could not be sent", "run", run.Key, "error", err)
		}
	}}, nil
}

func (s *Server) logs(ctx context.Context, in *logsInput) (InstanceLogs, error) {
	logs := InstanceLogs{Requests: []LoggedRequest{}, Console: []LoggedConsole{}, Network: []LoggedNetwork{}, Damaged: []string{}}
	run, instance, err := s.instanceOf(ctx, &in.InInstance)
	if err != nil {
		return logs, err
	}
	folder, room := &record.Run{Dir: s.dispatcher.Folder(run)}, int64(logBytes)
	for _, step := range append(instance.Steps, store.Step{Evidence: instance.Evidence}) {
		if in.Attempt != 0 && cmp.Or(step.Attempt, instance.Attempt) != in.Attempt || in.Position != 0 && step.Position != in.Position {
			continue
		}
		for _, evidence := range slices.DeleteFunc(step.Evidence, func(e record.Evidence) bool { return e.Kind == record.ScreenshotEvidence }) {
			if room <= 0 {
				logs.LeftOut++
			} else if room -= evidence.Size; logs.add(folder, evidence, LoggedAt{step.Attempt, step.Position}) != nil {
				logs.Damaged = append(logs.Damaged, evidence.Place())
			}
		}
	}
	return logs, nil
}

func (l *InstanceLogs) add(folder *record.Run, evidence record.Evidence, at LoggedAt) error {
	switch evidence.Kind {
	case record.ExchangeEvidence:
		hops, err := record.ReadEntries[record.Exchange](folder, evidence)
		if err != nil {
			return err
		}
		curl, err := report.Curl(folder.Dir, evidence)
		l.Requests = append(l.Requests, LoggedRequest{at, hops, curl.Command, curl.Note})
		return err
	case record.ConsoleEvidence:
		entries, err := record.ReadEntries[record.ConsoleEntry](folder, evidence)
		for _, entry := range entries {
			l.Console = append(l.Console, LoggedConsole{at, entry})
		}
		return err
	default:
		entries, err := record.ReadEntries[record.NetworkEntry](folder, evidence)
		for _, entry := range entries {
			l.Network = append(l.Network, LoggedNetwork{at, entry})
		}
		return err
	}
}
