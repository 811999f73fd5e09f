package remote

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/dispatch"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

// Project finds a project by its name. With mayMake it makes one that is not there.
func (c *Client) Project(ctx context.Context, name string, mayMake bool) (id int64, err error) {
	var found store.Page[store.Project]
	find := func() error {
		return c.call(ctx, request{method: http.MethodGet, path: "/projects?name=" + url.QueryEscape(name)}, &found)
	}
	if err := find(); err != nil {
		return 0, err
	}
	if len(found.Items) == 0 && mayMake {
		var made store.Project
		err := c.call(ctx, request{method: http.MethodPost, path: "/projects", body: map[string]string{"name": name}}, &made)
		if refusedWith(err, http.StatusConflict) { // another run was quicker, or the project is not the caller's
			err = find()
		} else if !refusedWith(err, http.StatusForbidden) {
			return made.ID, err
		}
		if err != nil && !refusedWith(err, http.StatusForbidden) {
			return 0, err
		}
	}
	if len(found.Items) == 0 {
		return 0, fmt.Errorf("the server has no project %q that this token may use\ntry: check the name, or ask an administrator to add you to it", name)
	}
	return found.Items[0].ID, nil
}

// Environment finds one of a project's environments by its name.
func (c *Client) Environment(ctx context.Context, project int64, name string) (store.Environment, error) {
	var names []string
	for {
		var page store.Page[store.Environment]
		path := fmt.Sprintf("/projects/%d/environments?limit=500&offset=%d", project, len(names))
		if err := c.call(ctx, request{method: http.MethodGet, path: path}, &page); err != nil {
			return store.Environment{}, err
		}
		for _, environment := range page.Items {
			if environment.Name == name {
				return environment, nil
			}
			names = append(names, environment.Name)
		}
		if len(page.Items) == 0 || len(names) >= page.Total {
			return store.Environment{}, fmt.Errorf("the project has no environment %q; it has: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
}

// Start queues a run. However often the request has to be repeated, it is one run.
func (c *Client) Start(ctx context.Context, project int64, upload server.RunUpload) (run store.Run, err error) {
	path, header := fmt.Sprintf("/projects/%d/runs/upload", project), http.Header{"Idempotency-Key": {rand.Text()}}
	err = c.call(ctx, request{method: http.MethodPost, path: path, body: upload, header: header}, &run)
	return run, err
}

func pathOf(run store.Run) string { return fmt.Sprintf("/projects/%d/runs/%d", run.ProjectID, run.ID) }

// Page is where the console shows a run.
func (c *Client) Page(run store.Run) string { return c.base + pathOf(run) }

// Stop sees to it that a run has been stopped so many times. It looks first, as a stop that was repeated would end the cleanup.
func (c *Client) Stop(ctx context.Context, run store.Run, times int) error {
	return c.persist(ctx, func(func()) error {
		err := c.once(ctx, request{method: http.MethodGet, path: pathOf(run)}, &run)
		for stops := run.Stops; err == nil && stops < times && !run.Ended(); stops++ {
			err = c.once(ctx, request{method: http.MethodPost, path: pathOf(run) + "/stop"}, &run)
		}
		return err
	})
}

// Answer replies to the question of an instance.
func (c *Client) Answer(ctx context.Context, run store.Run, asking store.Instance, done bool) error {
	answer := dispatch.Answer{Attempt: asking.Question.Attempt, Step: asking.Question.Step, Done: done}
	return c.call(ctx, request{method: http.MethodPost, path: fmt.Sprintf("%s/instances/%d/answer", pathOf(run), asking.Number), body: answer}, nil)
}

// Follow reports each change until the run ends. After a break, an instance may be reported again.
func (c *Client) Follow(ctx context.Context, run store.Run, changed func(store.Run, []store.Instance)) (store.Run, error) {
	path, seen := pathOf(run)+"/events", int64(0)
	err := c.persist(ctx, func(heard func()) error {
		var instances []store.Instance
		ended := errors.New("the run has ended")
		resumed := request{method: http.MethodGet, path: path, header: http.Header{"Last-Event-Id": {strconv.FormatInt(seen, 10)}}}
		err := c.read(ctx, resumed, func(body io.Reader) error {
			return readEvents(body, func(name string, data []byte) error {
				switch name {
				case "instances":
					var batch server.InstanceBatch
					err := json.Unmarshal(data, &batch)
					instances = append(instances, batch.Items...)
					return err
				case "run":
					var now store.Run
					if err := json.Unmarshal(data, &now); err != nil {
						return err
					}
					heard()
					changed(now, instances)
					if run, seen, instances = now, now.Revision, nil; run.Ended() {
						return ended
					}
				}
				return nil
			})
		})
		if errors.Is(err, ended) {
			return nil
		}
		return err
	})
	return run, err
}

// read hands over a body that may take any time, but may not fall silent.
func (c *Client) read(ctx context.Context, r request, use func(io.Reader) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	response, err := c.send(ctx, r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body := watched{response.Body, time.AfterFunc(longestSilence, cancel)}
	defer body.timer.Stop()
	return use(body)
}

const longestSilence = 3 * server.Heartbeat

type watched struct {
	body  io.Reader
	timer *time.Timer
}

func (w watched) Read(into []byte) (int, error) {
	w.timer.Reset(longestSilence)
	n, err := w.body.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = away{fmt.Errorf("the connection to the server broke: %w", err)}
	}
	return n, err
}

// readEvents reads server-sent events as the server writes them, each with one line of data. It ends only with an error.
func readEvents(body io.Reader, handle func(name string, data []byte) error) error {
	var name string
	for lines := bufio.NewReader(body); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return away{fmt.Errorf("the run's events broke off: %w", err)}
		}
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); field {
		case "event":
			name = value
		case "data":
			if err := handle(name, []byte(value)); err != nil {
				return err
			}
		}
	}
}
