package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"syscall"

	"github.com/danielgtaylor/huma/v2"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// Problem is the body of every answer that is not a success.
type Problem struct {
	Status  int       `json:"status"`
	Code    string    `json:"code" doc:"The cause, for programs."`
	Message lang.Text `json:"message"`
	Hint    lang.Text `json:"hint,omitzero" required:"false" doc:"What to try next."`
	Faults  []Fault   `json:"faults,omitempty" doc:"What is wrong in the files or fields that were sent."`
}

// Fault is one mistake, and where it stands.
type Fault struct {
	File    string `json:"file,omitempty" doc:"A file, or a field such as body.name."`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Length  int    `json:"length,omitempty"`
	Message string `json:"message"`
}

func (p *Problem) Error() string { return p.Message.EN }

// GetStatus makes a Problem an answer.
func (p *Problem) GetStatus() int { return p.Status }

func refuse(status int, code, en, zh string, args ...any) *Problem {
	return &Problem{Status: status, Code: code, Message: lang.Textf(en, zh, args...)}
}

func faultsOf(problems testcase.Problems) []Fault {
	faults := make([]Fault, len(problems))
	for i, p := range problems {
		faults[i] = Fault{File: p.File, Line: p.Line, Column: p.Column, Length: p.Length, Message: p.Message}
	}
	return faults
}

// problemOf words an error. One that is not the caller's doing goes to the log, since it may name the server's files.
func (s *Server) problemOf(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if problems, ok := errors.AsType[testcase.Problems](err); ok && len(problems) > 0 {
		problem := refuse(http.StatusUnprocessableEntity, "invalid", "%s", "内容有误：%s", problems[0].Message)
		problem.Faults = faultsOf(problems)
		return problem
	}
	cause, isFailure := errors.AsType[*failure.Failure](err)
	switch {
	case errors.Is(err, store.ErrFull), errors.Is(err, syscall.ENOSPC):
		s.log.Error("the disk is full", "error", err)
		return refuse(http.StatusInsufficientStorage, "disk-full", "the server's disk is full, so nothing was saved", "服务器磁盘已满，没有保存任何内容")
	case errors.Is(err, store.ErrNotFound):
		return refuse(http.StatusNotFound, "not-found", "there is no such thing here", "找不到请求的内容")
	case errors.Is(err, store.ErrTaken):
		return refuse(http.StatusConflict, "taken", "that name is taken", "该名称已被使用")
	case errors.Is(err, store.ErrStale):
		return refuse(http.StatusConflict, "stale", "someone else has changed this since you opened it", "在你打开之后，其他人已经修改过它")
	case isFailure && cause.Class != failure.System:
		return &Problem{Status: http.StatusUnprocessableEntity, Code: cause.Code, Message: cause.Summary, Hint: cause.Hint}
	case !errors.Is(err, context.Canceled):
		s.log.Error("a request failed", "error", err)
	}
	return refuse(http.StatusInternalServerError, "internal", "the server could not do that; its log says why", "服务器无法完成该操作，原因见服务器日志")
}

// malformed words what the API's framework refuses by itself.
func malformed(status int, message string, causes ...error) huma.StatusError {
	problem := &Problem{Status: status, Code: "malformed"}
	parts := []string{}
	for _, cause := range causes {
		fault := Fault{Message: cause.Error()}
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok { // its own text quotes the value, which may be a secret
			fault = Fault{File: detail.Location, Message: detail.Message}
		}
		problem.Faults, parts = append(problem.Faults, fault), append(parts, strings.TrimPrefix(fault.File+": "+fault.Message, ": "))
	}
	if len(parts) > 0 {
		message = strings.Join(parts, "; ")
	}
	problem.Message = lang.Textf("%s", "请求有误：%s", message)
	return problem
}
