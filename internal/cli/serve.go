package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sentinel/internal/platform"
)

func serveCommand() *cobra.Command {
	var options platform.Options
	var address string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the console and the REST API for a team",
		Long: "Keeps a team's requirements, cases and runs in one folder, and serves the console and the REST API.\n\n" +
			"SENTINEL_ADMIN_TOKEN gives the first administrator that API token.\n" +
			"SENTINEL_KEY, 32 bytes in base64, encrypts secrets; without it, the first start makes a key file.",
		Example: "  sentinel serve\n  sentinel serve --listen :8080 --data /var/lib/sentinel --slots 8",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			options.Key, options.AdminToken = os.Getenv("SENTINEL_KEY"), os.Getenv("SENTINEL_ADMIN_TOKEN")
			return serve(address, options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&address, "listen", "127.0.0.1:8080", "the address; :8080 is open to other machines, and port 0 is any free one")
	flags.StringVar(&options.Data, "data", "sentinel-data", "the folder that holds everything")
	flags.IntVar(&options.Slots, "slots", max(runtime.GOMAXPROCS(0), 2), "how many runs go at once; others queue")
	flags.BoolVar(&options.Recover, "recover", false, "print a one-time link that gives an administrator a new password")
	return command
}

func serve(address string, options platform.Options) (err error) {
	switch {
	case options.Slots < 1:
		return errors.New("--slots is 1 or more")
	case options.Data == "":
		return errors.New("--data names a folder")
	case !strings.Contains(address, ":"): // a port alone does not ask for other machines
		address = "127.0.0.1:" + address
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("cannot listen: %w\ntry: --listen with another address, such as 127.0.0.1:8081", err)
	}
	defer listener.Close()
	stop, abort, release := onInterrupt(func() { fmt.Fprintln(os.Stderr, "Stopping.") })
	defer release()
	options.Browser, options.Version, options.Log = os.Getenv("SENTINEL_BROWSER"), version(), slog.New(slog.NewTextHandler(os.Stderr, nil))
	p, err := platform.Open(abort, options)
	if err != nil {
		return err
	}
	url := urlOf(listener.Addr().(*net.TCPAddr))
	fmt.Printf("Sentinel is listening on %s\n", url)
	if p.SetupPath != "" {
		fmt.Printf("Set up the administrator with this one-time link: %s%s\n", url, p.SetupPath)
	}
	go tendMemory(stop, time.Tick(500*time.Millisecond))
	return errors.Join(p.Serve(stop, listener), p.Close())
}

// urlOf is where a browser on this machine finds a listener.
func urlOf(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", address.Port)
	}
	return "http://" + address.String()
}
