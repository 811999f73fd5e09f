package server

import (
	"context"

	"sentinel/internal/dispatch"
	"sentinel/internal/store"
)

const runPath = "/projects/{project}/runs/{run}"

// InRun is part of the input of every route below a run.
type InRun struct {
	InProject
	Run int64 `path:"run"`
}

// InInstance is part of the input of every route below an instance.
type InInstance struct {
	InRun
	Number int `path:"number"`
}

// InstanceDetail is an instance with the steps of all its attempts.
type InstanceDetail struct {
	store.Instance
	Steps []store.Step `json:"steps"`
}

func (s *Server) routeRuns() {
	s.routeStarts()
	s.routeStreams()
	s.routeEvidence()
	s.routeInstances()

	route(s, endpoint{pattern: "GET /projects/{project}/runs", id: "listRuns", summary: "List runs, newest first", need: viewer},
		func(ctx context.Context, in *struct {
			InProject
			store.RunFilter
			store.Paging
		}) (store.Page[store.Run], error) {
			return s.store.Runs(ctx, in.Project, in.RunFilter, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + runPath, id: "getRun", summary: "Read a run, with its place in the queue", need: viewer}, s.runOf)
	route(s, endpoint{pattern: "POST " + runPath + "/stop", id: "stopRun", summary: "Stop a run; a second stop ends its cleanup too", need: tester},
		func(ctx context.Context, in *InRun) (store.Run, error) {
			return s.dispatcher.Stop(ctx, actor(ctx, in.Project), in.Run)
		})

	route(s, endpoint{pattern: "GET /projects/{project}/queue", id: "getQueue", summary: "Read the slots, the queue and the quarantine", need: viewer},
		func(ctx context.Context, in *InProject) (dispatch.Queue, error) {
			return s.dispatcher.Queue(ctx, in.Project)
		})
	route(s, endpoint{pattern: "POST /projects/{project}/queue/recheck", id: "recheckQuarantine", summary: "Check the quarantine again", need: tester},
		func(ctx context.Context, in *InProject) (dispatch.Queue, error) {
			if err := s.dispatcher.Recheck(ctx); err != nil {
				return dispatch.Queue{}, err
			}
			return s.dispatcher.Queue(ctx, in.Project)
		})
}

func (s *Server) routeInstances() {
	const instancePath = runPath + "/instances/{number}"
	route(s, endpoint{pattern: "GET " + runPath + "/instances", id: "listInstances", summary: "List a run's instances", need: viewer},
		func(ctx context.Context, in *struct {
			InRun
			store.InstanceFilter
			store.Paging
		}) (store.Page[store.Instance], error) {
			run, err := s.runOf(ctx, &in.InRun)
			if err != nil {
				return store.Page[store.Instance]{}, err
			}
			return s.store.Instances(ctx, run, in.InstanceFilter, in.Paging)
		})
	route(s, endpoint{pattern: "GET " + instancePath, id: "getInstance", summary: "Read an instance with its steps", need: viewer},
		func(ctx context.Context, in *InInstance) (InstanceDetail, error) {
			_, detail, err := s.instanceOf(ctx, in)
			return detail, err
		})
	route(s, endpoint{pattern: "POST " + instancePath + "/verdict", id: "giveVerdict", summary: "Give the verdict on a manual check", need: tester},
		func(ctx context.Context, in *struct {
			InInstance
			Body dispatch.Verdict
		}) (store.Instance, error) {
			return s.dispatcher.Review(ctx, actor(ctx, in.Project), in.Run, in.Number, in.Body)
		})
	routeAction(s, endpoint{
		pattern: "POST " + instancePath + "/answer", id: "answerQuestion", summary: "Answer a REQUEST_HUMAN step", need: tester,
	}, func(ctx context.Context, in *struct {
		InInstance
		Body dispatch.Answer
	}) error {
		return s.dispatcher.Answer(ctx, actor(ctx, in.Project), in.Run, in.Number, in.Body)
	})
}

func (s *Server) runOf(ctx context.Context, in *InRun) (store.Run, error) {
	return s.store.Run(ctx, in.Project, in.Run)
}

func (s *Server) instanceOf(ctx context.Context, in *InInstance) (run store.Run, detail InstanceDetail, err error) {
	if run, err = s.runOf(ctx, &in.InRun); err != nil {
		return run, detail, err
	}
	if detail.Instance, err = s.store.Instance(ctx, run, in.Number); err != nil {
		return run, detail, err
	}
	detail.Steps, err = s.store.Steps(ctx, run, in.Number)
	return run, detail, err
}
