package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	"github.com/spf13/cobra"

	"sentinel/internal/browser"
	"sentinel/internal/chromium"
	"sentinel/internal/engine"
	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

func doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "doctor",
		Short:   "Check the browser, fonts, settings and URLs, and say how to mend what is wrong",
		Example: "  sentinel doctor --web-url http://localhost:3000",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			resolved, err := resolveSettings(command)
			if err != nil {
				return err
			}
			var d doctor
			if resolved.File != "" {
				d.well("settings", resolved.File)
			}
			d.examineBrowser(command.Context(), resolved.Engine)
			d.examineURL(command.Context(), "web URL", resolved.Engine.WebURL, resolved.Engine)
			if api := resolved.Engine.APIURL; api != nil && (resolved.Engine.WebURL == nil || *api != *resolved.Engine.WebURL) {
				d.examineURL(command.Context(), "API URL", api, resolved.Engine)
			}
			if d.faults > 0 {
				return exit(exitFailed)
			}
			return nil
		},
	}
	settings.AddFlags(command.Flags(), "web_url", "api_url", "allow_origins", "proxy", "ca", "headed")
	return command
}

type doctor struct{ faults int }

func (d *doctor) well(what, finding string) { fmt.Printf("ok    %-9s %s\n", what, finding) }

func (d *doctor) advise(what, finding, remedy string) {
	fmt.Printf("note  %-9s %s\n      %-9s %s\n", what, finding, "try", remedy)
}

func (d *doctor) fault(what string, err error, remedy string) {
	d.faults++
	problem := failure.From(err)
	fmt.Printf("FAIL  %-9s %s\n", what, showable(problem.Summary.EN))
	for _, detail := range problem.Details {
		fmt.Printf("      %-9s %s\n", detail.Label.EN, showable(detail.Text.EN))
	}
	if remedy == "" {
		remedy = problem.Hint.EN
	}
	fmt.Printf("      %-9s %s\n", "try", showable(remedy))
}

func (d *doctor) examineBrowser(ctx context.Context, s engine.Settings) {
	path, err := chromium.Find(s.Browser, s.Headed)
	if err != nil {
		d.fault("browser", err, "")
		return
	}
	started, err := browser.Launch(ctx, path, s.Headed)
	var drawsChinese bool
	if err == nil {
		drawsChinese, err = started.DrawsChinese(ctx)
		err = errors.Join(err, started.Close())
	}
	if err != nil {
		d.fault("browser", err, "install any library that it names; if it has no usable sandbox, use the system's own package of it or allow "+
			"user namespaces; with --headed it needs a display; or set SENTINEL_BROWSER to another browser")
		return
	}
	d.well("browser", started.Product()+" at "+path)
	if !chromium.IsHeadlessShell(path) && !s.Headed {
		d.advise("speed", "this is a full browser, which is slower than the headless shell", "put chrome-headless-shell or chromium-headless-shell on the PATH")
	}
	if os.Geteuid() == 0 {
		d.advise("sandbox", "the browser's sandbox is off, because it cannot start as root", "run Sentinel as another user")
	}
	if drawsChinese {
		d.well("fonts", "Chinese text can be drawn")
	} else {
		d.advise("fonts", "no font has Chinese characters, so screenshots will show boxes in their place", "install one, such as fonts-noto-cjk")
	}
}

func (d *doctor) examineURL(ctx context.Context, what string, address *url.URL, s engine.Settings) {
	if address == nil {
		d.advise(what, "none is set", "give --web-url, or set web_url in "+settings.FileName)
		return
	}
	response, err := fetch(ctx, address, s)
	switch {
	case err != nil && failure.From(err).Hint.IsZero():
		d.fault(what, err, "check that the application is running at that address")
	case err != nil:
		d.fault(what, err, "")
	case response.Status >= 500:
		d.advise(what, fmt.Sprintf("%s answers %d", address, response.Status), "look at the application's log")
	default:
		d.well(what, fmt.Sprintf("%s answers %d", address, response.Status))
	}
}

func fetch(ctx context.Context, address *url.URL, s engine.Settings) (*httpcall.Response, error) {
	client, err := httpcall.NewClient(httpcall.Options{Origins: s.Origins, Proxy: s.Environment.Proxy, CAFiles: s.Environment.CAFiles})
	if err != nil {
		return nil, err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	response, _, err := client.Do(ctx, httpcall.Call{Request: &testcase.Request{Method: "GET", URL: address.String(), Follow: true}})
	return response, err
}
