package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"sentinel/internal/demo"
	"sentinel/internal/lang"
	"sentinel/internal/settings"
)

const demoAddress = "127.0.0.1:8321"

type demoOptions struct {
	runOptions
	demo.Options
	run, serve, listDefects, noOpen bool
	listen, console, folder         string
}

func demoCommand() *cobra.Command {
	var options demoOptions
	command := &cobra.Command{
		Use:     "demo",
		Short:   "Open the console on a sample project that tests a small built-in shop",
		Example: "  sentinel demo\n  sentinel demo --defect wrong-total\n  sentinel demo --run\n  sentinel demo --serve",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return runDemo(command, options) },
	}
	flags := command.Flags()
	flags.StringSliceVar(&options.Defects, "defect", nil, "switch a defect of the shop on; may be repeated")
	flags.DurationVar(&options.Latency, "latency", 0, "slow the network down: delay every answer by this long, such as 6s")
	flags.DurationVar(&options.Outage, "outage", 0, "make the network fail: now and then a gateway answers everything with 503 for this long, such as 2s")
	flags.IntVar(&options.OutageEvery, "outage-every", 60, "how many requests get through between two outages")
	flags.BoolVar(&options.DataRaces, "data-races", false, "share each account's cart, and let a colleague change orders and products first")
	flags.BoolVar(&options.listDefects, "list-defects", false, "list the defects")
	flags.BoolVar(&options.run, "run", false, "run the sample project in the terminal, with no console, and exit")
	flags.BoolVar(&options.noOpen, "no-open", false, "print the console's link, and open no browser")
	flags.StringVar(&options.console, "console", "127.0.0.1:0", "where the console listens; port 0 is any free one")
	flags.BoolVar(&options.serve, "serve", false, "only serve the shop, until Ctrl-C")
	flags.StringVar(&options.listen, "listen", demoAddress, "where the shop listens")
	flags.StringVar(&options.folder, "dir", filepath.Join(".sentinel", "demo"), "where the sample project and the console's data are kept")
	settings.AddFlags(flags, "web_url", "lang", "headed", "workers")
	flags.Lookup("web-url").Hidden, flags.Lookup("env").Hidden = true, true
	options.addFlags(command)
	command.MarkFlagsMutuallyExclusive("run", "serve")
	return command
}

func runDemo(command *cobra.Command, options demoOptions) error {
	if options.listDefects {
		language, _ := command.Flags().GetString("lang")
		for _, defect := range demo.Defects() {
			fmt.Printf("%-28s %s\n", defect.Name, defect.Summary.In(lang.Code(language)))
		}
		return nil
	}
	for _, name := range []string{"out", "tag", "case", "row", "flows", "verbose", "headed", "workers"} { // these are about a run in the terminal
		options.run = options.run || command.Flags().Changed(name)
	}
	shop, err := demo.New(options.Options)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", options.listen)
	if err != nil {
		return fmt.Errorf("%w\nchoose another address with --listen", err)
	}
	server := &http.Server{Handler: shop, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	defer func() { _ = server.Close() }()
	address := "http://" + listener.Addr().String()
	fmt.Printf("The shop is at %s (accounts customer, staff and admin; password %s).\n", address, demo.Password)
	if !options.run && !options.serve {
		resolved, err := settings.Alone(command.Flags(), os.Getenv)
		if err != nil {
			return err
		}
		return serveDemoConsole(options, address, resolved.Language)
	}
	if err := writeSample(options.folder); err != nil {
		return err
	}
	fmt.Printf("Its sample project is in %s.\n", options.folder)

	if options.serve {
		stop, _, release := onInterrupt(func() {})
		defer release()
		fmt.Printf("To run a part of it: %sPASSWORD=%s sentinel run %s --web-url %s\n",
			secretPrefix, demo.Password, filepath.Join(options.folder, "requirements.en.md"), address)
		<-stop.Done()
		return nil
	}
	fmt.Printf("It runs only while this command does; `sentinel demo --serve` keeps it up.\n\n")
	if err := cmp.Or(command.Flags().Set("web-url", address), os.Setenv(secretPrefix+"PASSWORD", demo.Password)); err != nil {
		return err
	}
	resolved, err := settings.Alone(command.Flags(), os.Getenv)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(sampleDocuments, []string{"cases"}) {
		resolved.Paths = append(resolved.Paths, filepath.Join(options.folder, name))
	}
	return run(resolved, options.runOptions)
}

func writeSample(folder string) error {
	project := demo.Project()
	return fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(project, path)
		if err == nil {
			_, err = writeNew(filepath.Join(folder, path), string(content))
		}
		return err
	})
}
