package server

import (
	"context"
	"net/http"

	"sentinel/internal/dispatch"
	"sentinel/internal/library"
	"sentinel/internal/store"
)

// ProofStart asks for proofs of stored cases.
type ProofStart struct {
	Title         string              `json:"title,omitempty" maxLength:"200"`
	EnvironmentID int64               `json:"environment_id" minimum:"1" doc:"One that is not protected."`
	Options       dispatch.RunOptions `json:"options,omitzero" required:"false"`
	library.Selection
}

// InProofJob is the input of the routes of one proof job.
type InProofJob struct {
	InProject
	Job int64 `path:"job"`
}

// InFault is part of the input of the routes of one fault.
type InFault struct {
	LibraryItem
	Version     int64  `path:"version"`
	Fault       string `path:"fault"`
	Fingerprint string `query:"fingerprint" required:"true" doc:"Of the proof that was seen. If that has lapsed, the answer is 409."`
}

func (in InFault) seen() library.SeenFault {
	return library.SeenFault{CaseID: in.ID, Version: in.Version, Fingerprint: in.Fingerprint, ID: in.Fault}
}

// WaiverReason says why a surviving fault does not matter.
type WaiverReason struct {
	Reason string `json:"reason" minLength:"1" maxLength:"2000"`
}

func (s *Server) routeProofs() {
	s.routeProofJobs()
	const waiverPath = oneCase + "/proofs/{version}/faults/{fault}/waiver"
	route(s, endpoint{pattern: "GET " + oneCase + "/proofs", id: "listCaseProofs", summary: "Read a case's proofs", need: viewer},
		func(ctx context.Context, in *LibraryItem) ([]store.CaseProof, error) {
			return s.library.Proofs(ctx, in.Project, in.ID)
		})
	routeAction(s, endpoint{pattern: "PUT " + waiverPath, id: "waiveFault", summary: "Waive a fault that survived", need: tester},
		func(ctx context.Context, in *struct {
			InFault
			Body WaiverReason
		}) error {
			return s.library.Waive(ctx, actor(ctx, in.Project), in.seen(), in.Body.Reason)
		})
	routeAction(s, endpoint{pattern: "DELETE " + waiverPath, id: "withdrawWaiver", summary: "Withdraw a fault's waiver", need: tester},
		func(ctx context.Context, in *InFault) error {
			return s.library.WithdrawWaiver(ctx, actor(ctx, in.Project), in.seen())
		})
}

func (s *Server) routeProofJobs() {
	const jobsPath = "/projects/{project}/proofs"
	route(s, endpoint{pattern: "POST " + jobsPath, id: "startProof", summary: "Prove stored cases", need: tester, status: http.StatusCreated},
		func(ctx context.Context, in *struct {
			InProject
			Body ProofStart
		}) (job store.Run, err error) {
			request := RunSettings{Title: in.Body.Title, EnvironmentID: in.Body.EnvironmentID, Options: in.Body.Options}.request(ctx, in.Project, "")
			if request.Bundle, err = s.library.Bundle(ctx, in.Project, in.Body.Selection); err != nil {
				return job, err
			}
			return s.dispatcher.Prove(ctx, request)
		})
	route(s, endpoint{pattern: "GET " + jobsPath, id: "listProofJobs", summary: "List proof jobs, newest first", need: viewer},
		func(ctx context.Context, in *struct {
			InProject
			CaseID int64 `query:"case_id" doc:"Only the last that was started for this case."`
			store.Paging
		}) (store.Page[store.Run], error) {
			return s.store.ProofJobs(ctx, in.Project, in.CaseID, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + jobsPath + "/{job}", id: "getProofJob", summary: "Read a proof job's progress", need: viewer},
		func(ctx context.Context, in *InProofJob) (store.Run, error) {
			return s.store.ProofJob(ctx, in.Project, in.Job)
		})
	route(s, endpoint{pattern: "POST " + jobsPath + "/{job}/stop", id: "stopProofJob", summary: "Stop a proof job, as one does a run", need: tester},
		func(ctx context.Context, in *InProofJob) (store.Run, error) {
			if _, err := s.store.ProofJob(ctx, in.Project, in.Job); err != nil {
				return store.Run{}, err
			}
			return s.dispatcher.Stop(ctx, actor(ctx, in.Project), in.Job)
		})
}
