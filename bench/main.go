// Command bench runs the same work through Sentinel and Playwright Test against the demo shop,
// and prints their wall time and peak memory as Markdown. From the repository's root:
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
	"time"
)

type options struct {
	sentinel, browser, nodeModules    string
	workloads                         []workload
	workers                           []int
	rounds, sweepRounds, memoryRounds int
	latency                           time.Duration
	keep                              bool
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
	o := options{workloads: workloads(), workers: []int{1, 2, 3, 4, 6, 8}}
	flag.StringVar(&o.sentinel, "sentinel", "bin/sentinel", "Sentinel's executable")
	flag.StringVar(&o.browser, "browser", "chromium-headless-shell", "the browser that both tools drive")
	flag.StringVar(&o.nodeModules, "node-modules", "bench/node_modules", "the folder that holds Playwright Test")
	flag.IntVar(&o.rounds, "rounds", 7, "timed rounds")
	flag.IntVar(&o.sweepRounds, "sweep-rounds", 3, "rounds at each worker count, to find the best")
	flag.IntVar(&o.memoryRounds, "memory-rounds", 3, "rounds that sample memory (Linux only)")
	flag.DurationVar(&o.latency, "latency", 0, "how long the shop takes to answer")
	flag.BoolVar(&o.keep, "keep", false, "keep the generated cases, specs and last reports")
	flag.Func("workload", "which to run, separated by commas (default ui,cold,api)", func(list string) (err error) {
		o.workloads, err = parseList(list, workloadNamed)
		return err
	})
	flag.Func("workers", "worker counts to try, separated by commas (default 1,2,3,4,6,8)", func(list string) (err error) {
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

func workloadNamed(name string) (workload, error) {
	for _, w := range workloads() {
		if w.name == name {
			return w, nil
		}
	}
	return workload{}, errors.New("the workloads are ui, cold and api")
}

// resolve checks the options and makes their paths absolute, since the tools run in another folder.
func (o *options) resolve() error {
	if o.rounds < 1 || o.sweepRounds < 1 || slices.Min(o.workers) < 1 {
		return errors.New("-rounds, -sweep-rounds and -workers must be at least 1")
	}
	var sentinelErr, browserErr error
	o.sentinel, sentinelErr = exec.LookPath(o.sentinel)
	o.browser, browserErr = exec.LookPath(o.browser)
	if err := errors.Join(sentinelErr, browserErr); err != nil {
		return err
	}
	if _, err := os.Stat(o.playwrightCLI()); err != nil {
		return fmt.Errorf("install Playwright Test with `npm ci --prefix bench`: %w", err)
	}
	for _, path := range []*string{&o.sentinel, &o.browser, &o.nodeModules} {
		absolute, err := filepath.Abs(*path)
		if err != nil {
			return err
		}
		*path = absolute
	}
	return nil
}

// benchmark leaves its folder behind after an error, for the logs.
func benchmark(o options) error {
	if err := o.resolve(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	root, err := os.MkdirTemp("", "sentinel-bench-")
	if err != nil {
		return err
	}
	var results []comparison
	for _, w := range o.workloads {
		a, err := newArena(o, w, root)
		if err != nil {
			return err
		}
		result, err := a.compare(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		results = append(results, result)
	}
	fmt.Print(markdown(o, results), machine(o))
	if o.keep {
		log.Print("kept ", root)
		return nil
	}
	return os.RemoveAll(root)
}
