// Package servertest runs a real server on loopback for tests.
package servertest

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"sentinel/internal/platform"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

// Server runs until Stop or the end of the test.
type Server struct {
	URL      string
	Data     string
	Platform *platform.Platform
	Admin    Client
	Stop     func()

	t testing.TB
}

// Start runs a server with two slots on a new data folder, unless adjust says otherwise.
func Start(t testing.TB, adjust ...func(*platform.Options)) *Server {
	t.Helper()
	options := platform.Options{
		Data: t.TempDir(), Slots: 2, AdminToken: "the-administrator's-test-token", Browser: os.Getenv("SENTINEL_BROWSER"),
		Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Version: "test",
	}
	for _, change := range adjust {
		change(&options)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	p, err := platform.Open(context.Background(), options)
	check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- errors.Join(p.Serve(ctx, listener), p.Close()) }()
	s := &Server{URL: "http://" + listener.Addr().String(), Data: options.Data, Platform: p, t: t}
	s.Admin = s.As(options.AdminToken)
	s.Stop = sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("stopping the server: %v", err)
		}
	})
	t.Cleanup(s.Stop)
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// As calls with a token, or with none.
func (s *Server) As(token string) Client { return Client{Token: token, server: s} }

// Project makes a project, and returns its ID.
func (s *Server) Project(name string) int64 {
	s.t.Helper()
	var project store.Project
	s.Admin.Must("POST", "/projects", server.ProjectFields{Name: name}, &project)
	return project.ID
}

// Environment makes an environment, and returns its ID.
func (s *Server) Environment(projectID int64, settings store.EnvironmentSettings) int64 {
	s.t.Helper()
	environment := store.Environment{ProjectID: projectID, EnvironmentSettings: settings}
	check(s.t, s.Platform.Store.Write(s.t.Context(), func(tx *store.Tx) error { return tx.AddEnvironment(s.t.Context(), &environment) }))
	return environment.ID
}

// Member makes an account with a role in a project. It has a token and no password, which would be slow to hash.
func (s *Server) Member(projectID int64, name string, role store.Role) Client {
	s.t.Helper()
	ctx, user, secret := s.t.Context(), store.User{Name: name}, rand.Text()
	check(s.t, s.Platform.Store.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(
			tx.AddUser(ctx, &user),
			tx.PutMember(ctx, store.Member{ProjectID: projectID, UserID: user.ID, Role: role}),
			tx.AddToken(ctx, &store.Token{UserID: user.ID, Kind: store.APIToken, Name: "test"}, secret))
	}))
	return s.As(secret)
}

// Client calls the API. Its paths leave out /api/v1.
type Client struct {
	Token  string
	Header http.Header

	server *Server
}

// Answer is a whole response.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
}

func (a Answer) String() string { return fmt.Sprintf("%d %s", a.Status, bytes.TrimSpace(a.Body)) }

// Problem reads the body of a refusal. It is empty for any other.
func (a Answer) Problem() (problem server.Problem) {
	_ = json.Unmarshal(a.Body, &problem)
	return problem
}

// Open sends a request and leaves the response open, as a stream needs. A body of []byte goes as it is, and any other as JSON.
func (c Client) Open(method, path string, body any) *http.Response {
	t := c.server.t
	t.Helper()
	content, isRaw := body.([]byte)
	if !isRaw && body != nil {
		var err error
		content, err = json.Marshal(body)
		check(t, err)
	}
	url := c.server.URL + server.APIPrefix + strings.TrimPrefix(path, server.APIPrefix)
	request, err := http.NewRequestWithContext(t.Context(), method, url, bytes.NewReader(content))
	check(t, err)
	request.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for name, values := range c.Header {
		request.Header[name] = values
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	return response
}

// Do sends a request and reads the whole answer.
func (c Client) Do(method, path string, body any) Answer {
	c.server.t.Helper()
	response := c.Open(method, path, body)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	check(c.server.t, err)
	return Answer{Status: response.StatusCode, Header: response.Header, Body: content}
}

// Must ends the test unless the request succeeds, and reads the answer into out unless that is nil.
func (c Client) Must(method, path string, body, out any) {
	c.server.t.Helper()
	answer := c.Do(method, path, body)
	if answer.Status/100 != 2 {
		c.server.t.Fatalf("%s %s: %s", method, path, answer)
	}
	if out != nil {
		check(c.server.t, json.Unmarshal(answer.Body, out))
	}
}
