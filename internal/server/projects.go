package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"sentinel/internal/store"
)

// ProjectFields are what people set on a project.
type ProjectFields struct {
	Name        string `json:"name" maxLength:"100"`
	Description string `json:"description" maxLength:"2000" required:"false" pattern:"^[^\\x00]*$" patternDescription:"text"`
}

// Membership gives the account of that name a role.
type Membership struct {
	Name string     `json:"name" maxLength:"100" pattern:"^\\P{Cc}*$" patternDescription:"one line of text"`
	Role store.Role `json:"role" enum:"viewer,tester,administrator"`
}

type projectFilter struct {
	store.Paging
	Name string `query:"name" doc:"The whole name."`
}

type projectList struct {
	InProject
	store.Paging
}

type projectWith[Body any] struct {
	InProject
	Body Body
}

type ofMember struct {
	InProject
	User int64 `path:"user"`
}

func (s *Server) routeProjects() {
	const project = " /projects/{project}"
	route(s, endpoint{pattern: "GET /projects", id: "listProjects", summary: "List the projects that you have a role in", need: signedIn},
		func(ctx context.Context, in *projectFilter) (store.Page[store.Project], error) {
			return s.store.ProjectsFor(ctx, callerOf(ctx).user, callerOf(ctx).token, strings.TrimSpace(in.Name), in.Paging)
		})
	route(s, endpoint{pattern: "POST /projects", id: "addProject", summary: "Make a project", need: serverAdmin, status: http.StatusCreated},
		s.addProject)
	route(s, endpoint{pattern: "GET" + project, id: "getProject", summary: "Read a project, with your role in it", need: viewer}, s.getProject)
	route(s, endpoint{pattern: "PUT" + project, id: "updateProject", summary: "Rename or describe a project", need: administrator}, s.updateProject)
	routeAction(s, endpoint{pattern: "DELETE" + project, id: "deleteProject", summary: "Delete a project with all that it holds", need: administrator},
		s.deleteProject)
	route(s, endpoint{pattern: "GET" + project + "/members", id: "listMembers", summary: "List a project's members", need: viewer},
		func(ctx context.Context, in *projectList) (store.Page[store.Member], error) {
			return s.store.Members(ctx, in.Project, in.Paging)
		})
	route(s, endpoint{pattern: "PUT" + project + "/members", id: "putMember", summary: "Add a member, or change one's role", need: administrator},
		s.putMember)
	routeAction(s, endpoint{pattern: "DELETE" + project + "/members/{user}", id: "removeMember", summary: "Remove a member", need: administrator},
		s.removeMember)
	route(s, endpoint{pattern: "GET" + project + "/audit", id: "listProjectAudit", summary: "List what people did in a project", need: viewer},
		func(ctx context.Context, in *projectList) (store.Page[store.AuditEntry], error) {
			return s.store.AuditLog(ctx, in.Project, in.Paging)
		})
}

func (s *Server) addProject(ctx context.Context, in *struct{ Body ProjectFields }) (project store.Project, err error) {
	project = store.Project{Description: in.Body.Description, Role: store.Administrator}
	if project.Name, err = plainName(in.Body.Name); err != nil {
		return project, err
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AddProject(ctx, &project); err != nil {
			return err
		}
		return tx.Audit(ctx, actor(ctx, project.ID), "project.add", project.Name)
	})
	return project, err
}

func (s *Server) getProject(ctx context.Context, in *InProject) (store.Project, error) {
	return s.store.ProjectFor(ctx, callerOf(ctx).user, callerOf(ctx).token, in.Project)
}

func (s *Server) updateProject(ctx context.Context, in *projectWith[ProjectFields]) (project store.Project, err error) {
	if project, err = s.getProject(ctx, &in.InProject); err != nil {
		return project, err
	}
	project.Description = in.Body.Description
	if project.Name, err = plainName(in.Body.Name); err != nil {
		return project, err
	}
	return project, s.change(ctx, project.ID, "project.update", func(tx *store.Tx) (string, error) {
		return project.Name, tx.UpdateProject(ctx, project)
	})
}

func (s *Server) deleteProject(ctx context.Context, in *InProject) error {
	project, err := s.store.Project(ctx, in.Project)
	if err != nil {
		return err
	}
	return s.dispatcher.DeleteProject(ctx, project.ID, func(tx *store.Tx) error {
		if err := tx.RemoveProject(ctx, project.ID); err != nil {
			return err
		}
		return tx.Audit(ctx, actor(ctx, project.ID), "project.delete", project.Name)
	})
}

func (s *Server) putMember(ctx context.Context, in *projectWith[Membership]) (store.Member, error) {
	user, err := s.store.UserNamed(ctx, strings.TrimSpace(in.Body.Name))
	if errors.Is(err, store.ErrNotFound) {
		err = refuseField("body.name", "there is no account named %q; the server's administrators make accounts",
			"没有名为 %q 的账号；账号由服务器管理员创建", in.Body.Name)
	}
	member := store.Member{ProjectID: in.Project, UserID: user.ID, Name: user.Name, Role: in.Body.Role}
	if err != nil {
		return member, err
	}
	return member, s.change(ctx, in.Project, "member.set", func(tx *store.Tx) (string, error) {
		return fmt.Sprintf("%s (%s)", member.Name, member.Role), tx.PutMember(ctx, member)
	})
}

func (s *Server) removeMember(ctx context.Context, in *ofMember) error {
	return s.change(ctx, in.Project, "member.remove", func(tx *store.Tx) (string, error) {
		user, err := tx.User(ctx, in.User)
		if err != nil {
			return "", err
		}
		return user.Name, tx.RemoveMember(ctx, in.Project, user.ID)
	})
}
