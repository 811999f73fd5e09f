// Command bench runs the same work through Sentinel and its peers, Playwright Test and Schemathesis,
// and prints their wall time, peak memory and findings as Markdown. From the repository's root:
//
//	npm ci --prefix bench
//	go run ./bench -sentinel bin/sentinel
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"sentinel/internal/demo"
)

type options struct {
	sentinel, browser, nodeModules    string
	workloads                         []workload
	workers                           []int
	rounds, sweepRounds, memoryRounds int
	latency                           time.Duration
	keep                              bool

	parts           []part
	partsUseBrowser bool
	cache           string
	defects         []demo.Defect
	giteaTime       time.Duration
}

// part is a section of the benchmark. It works in folders below root, and returns its report.
type part func(ctx context.Context, o options, root string) (string, error)

var parts = map[string]part{
	"shop": compareOnShop, "gitea": compareOnGitea, "generate": timeGenerate, "server": timeServer, "remote": compareWithRemote,
	"triage": scoreDiagnosis,
}

const workloadNames = "ui, cold, api, shop, gitea, generate, server, remote and triage"

func (o options) workersOr(fallback ...int) []int {
	if len(o.workers) == 0 {
		return fallback
	}
	return o.workers
}

func (o options) playwrightCLI() string {
	return filepath.Join(o.nodeModules, "@playwright", "test", "cli.js")
}

func main() {
	log.SetFlags(0)
	if err := benchmark(parseFlags()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func parseFlags() options {
	o := options{workloads: workloads(), parts: []part{compareOnShop}, defects: apiDefects()}
	flag.StringVar(&o.sentinel, "sentinel", "bin/sentinel", "Sentinel's executable")
	flag.StringVar(&o.browser, "browser", "chromium-headless-shell", "the browser that both tools drive")
	flag.StringVar(&o.nodeModules, "node-modules", "bench/node_modules", "the folder that holds Playwright Test")
	flag.IntVar(&o.rounds, "rounds", 7, "timed rounds")
	flag.IntVar(&o.sweepRounds, "sweep-rounds", 3, "rounds at each worker count, to find the best")
	flag.IntVar(&o.memoryRounds, "memory-rounds", 3, "rounds that sample memory (Linux only)")
	flag.DurationVar(&o.latency, "latency", 0, "how long the shop takes to answer")
	flag.BoolVar(&o.keep, "keep", false, "keep the generated cases, specs and last reports")
	flag.StringVar(&o.cache, "cache", ".cache", "where Schemathesis and Gitea are installed")
	flag.DurationVar(&o.giteaTime, "gitea-time", 3*time.Minute, "how long Schemathesis may test Gitea")
	flag.Func("workload", "which of "+workloadNames+" to run, separated by commas (default the first four)", o.chooseWorkloads)
	flag.Func("defects", "which of the shop's API defects to try, separated by commas (default all)", func(list string) (err error) {
		o.defects, err = parseList(list, apiDefectNamed)
		return err
	})
	flag.Func("workers", "worker counts to try, separated by commas (default 1,2,3,4,6,8; for Schemathesis 1,2,4)", func(list string) (err error) {
		o.workers, err = parseList(list, strconv.Atoi)
		return err
	})
	flag.Parse()
	return o
}

func parseList[T any](list string, parse func(string) (T, error)) ([]T, error) {
	var values []T
	for word := range strings.SplitSeq(list, ",") {
		value, err := parse(strings.TrimSpace(word))
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// chooseWorkloads sorts the names into Playwright's workloads and the other parts.
func (o *options) chooseWorkloads(list string) error {
	o.workloads, o.parts = nil, nil
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		all := workloads()
		if i := slices.IndexFunc(all, func(w workload) bool { return w.name == name }); i >= 0 {
			o.workloads = append(o.workloads, all[i])
		} else if p, known := parts[name]; known {
			o.parts, o.partsUseBrowser = append(o.parts, p), o.partsUseBrowser || name == "server" || name == "remote" || name == "triage"
		} else {
			return errors.New("the workloads are " + workloadNames)
		}
	}
	return nil
}

// resolve checks the options and makes their paths absolute, since the tools run in another folder.
func (o *options) resolve() error {
	if o.rounds < 1 || o.sweepRounds < 1 || slices.Min(o.workersOr(1)) < 1 || o.giteaTime < time.Second {
		return errors.New("-rounds, -sweep-rounds and -workers must be at least 1, and -gitea-time at least 1s")
	}
	var err error
	if o.sentinel, err = exec.LookPath(o.sentinel); err != nil {
		return err
	}
	if len(o.workloads) > 0 || o.partsUseBrowser {
		if o.browser, err = exec.LookPath(o.browser); err != nil {
			return err
		}
	}
	if len(o.workloads) > 0 {
		if _, err := os.Stat(o.playwrightCLI()); err != nil {
			return fmt.Errorf("install Playwright Test with `npm ci --prefix bench`: %w", err)
		}
	}
	for _, path := range []*string{&o.sentinel, &o.browser, &o.nodeModules, &o.cache} {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	return nil
}

// benchmark leaves its folder behind after an error, for the logs.
func benchmark(o options) error {
	if err := o.resolve(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	root, err := os.MkdirTemp("", "sentinel-bench-")
	if err != nil {
		return err
	}
	if len(o.workloads) > 0 {
		o.parts = slices.Insert(o.parts, 0, compareWithPlaywright)
	}
	for _, run := range o.parts {
		report, err := run(ctx, o, root)
		if err != nil {
			return err
		}
		fmt.Println(report)
	}
	fmt.Print(machine(o))
	if o.keep {
		log.Print("kept ", root)
		return nil
	}
	return os.RemoveAll(root)
}

func compareWithPlaywright(ctx context.Context, o options, root string) (string, error) {
	var results []comparison
	for _, w := range o.workloads {
		a, err := newArena(o, w, root)
		if err != nil {
			return "", err
		}
		result, err := a.compare(ctx)
		if err != nil {
			return "", fmt.Errorf("%s: %w", w.name, err)
		}
		results = append(results, result)
	}
	return markdown(o, results) + playwrightVersions(o), nil
}
