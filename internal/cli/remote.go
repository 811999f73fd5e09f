package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"sentinel/internal/remote"
	"sentinel/internal/runner"
	"sentinel/internal/server"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// remoteRun is `sentinel run --server`, up to the moment that its run is queued.
type remoteRun struct {
	runOptions
	command  *cobra.Command
	paths    []string
	client   *remote.Client
	resolved *settings.Resolved
	cases    []*testcase.Case
	upload   server.RunUpload
	root     string // the folder that the paths of the upload start at
}

func runOnServer(command *cobra.Command, paths []string, options runOptions) (err error) {
	r := &remoteRun{runOptions: options, command: command, paths: paths}
	if r.resolved, err = r.resolve(nil); err != nil {
		return err
	}
	suite, err := loadSuite(r.resolved, options)
	if err != nil {
		return err
	}
	r.cases = suite.Cases
	if r.client, err = connect(r.server, r.project); err != nil {
		return err
	} else if r.resolved.Engine.Headed {
		return errors.New("--headed cannot show a browser that is on a server\ntry: watch the run in the server's console")
	}
	if r.root, err = remote.Pack(&r.upload, suite, r.resolved, newMasker()); err != nil {
		return err
	}
	return r.execute()
}

func connect(address, project string) (*remote.Client, error) {
	token := strings.TrimSpace(os.Getenv("SENTINEL_TOKEN"))
	if project == "" {
		return nil, errors.New("--server needs --project, the name of a project on that server")
	} else if token == "" || strings.ContainsFunc(token, unicode.IsControl) {
		return nil, errors.New("--server needs an API token in SENTINEL_TOKEN\ntry: make one in the server's console")
	}
	return remote.New(address, token)
}

// resolve gathers the settings, over those of the server's environment once that is known.
func (r *remoteRun) resolve(environment *tree.Node) (*settings.Resolved, error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	resolved, err := settings.ForServer(folder, os.Getenv, r.command.Flags(), environment)
	if err == nil && len(r.paths) > 0 {
		resolved.Paths = r.paths
	}
	return resolved, err
}

// prepare finds the project, and completes the upload with its settings.
func (r *remoteRun) prepare(ctx context.Context) (project int64, err error) {
	name := r.resolved.Recorded().Environment
	if project, err = r.client.Project(ctx, r.project, name == ""); err != nil {
		return 0, err
	}
	own, base := r.resolved, tree.NewMap()
	if name != "" {
		environment, err := r.client.Environment(ctx, project, name)
		if err != nil {
			return 0, err
		}
		r.upload.EnvironmentID, base = environment.ID, environment.Settings()
		if own, err = r.resolve(base); err != nil {
			return 0, err
		}
	}
	servers, err := settings.FromMap(base)
	if err != nil {
		return 0, err
	}
	options := remote.Options(own, servers)
	options.Secrets = remote.Secrets(r.cases, options.Headers, secret)
	options.Tags, options.Row = r.Tags, r.Row
	// The file of a name that the tags have left out is not sent.
	options.Names = slices.DeleteFunc(slices.Clone(r.Names), func(name string) bool {
		_, err := runner.Selection{Names: []string{name}}.Narrow(slices.Clone(r.cases))
		return err != nil
	})
	// Where nobody is at the keyboard, only a human_timeout of its own makes a run wait for someone in the console.
	options.Unattended = !atKeyboard() && options.HumanTimeout == ""
	if name == "" {
		r.upload.Target = remote.Target(own)
		options.Data, err = remote.TestData(r.cases, options.Headers, own)
	} else if !reflect.DeepEqual(remote.Target(own), remote.Target(servers)) {
		err = fmt.Errorf("a run in the server's environment %q goes to that environment's addresses\n"+
			"try: leave out --env, or else --web-url, --api-url, --allow-origin, --proxy and their SENTINEL_ variables", name)
	}
	r.upload.Options, r.upload.Title = options, titleOf(r.resolved.Paths)
	return project, err
}

// titleOf names a run by its paths, without the folders that are this machine's own.
func titleOf(paths []string) string {
	var names []string
	for _, path := range paths {
		if !filepath.IsLocal(path) || filepath.Clean(path) == "." {
			path, _ = filepath.Abs(path) // the working folder is known by now
			path = filepath.Base(path)
		}
		names = append(names, filepath.ToSlash(path))
	}
	title := []rune(strings.Join(names, ", "))
	return string(title[:min(len(title), 200)])
}
