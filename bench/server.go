package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// idlePause is how long a server is left alone before its memory counts as idle.
const idlePause = 3 * time.Second

// timing is repeated measurements of one thing that a user waits for.
type timing struct {
	name         string
	milliseconds samples
	processor    time.Duration // the server's, for all of them; zero if it was not taken
}

func (t *timing) add(took time.Duration) {
	t.milliseconds = append(t.milliseconds, took.Seconds()*1000)
}

func (t *timing) take(do func() error) error {
	started := time.Now()
	if err := do(); err != nil {
		return fmt.Errorf("%s: %w", t.name, err)
	}
	t.add(time.Since(started))
	return nil
}

// action is something to time.
type action struct {
	name string
	do   func() error
}

// percentile is the nearest rank.
func (s samples) percentile(percent float64) float64 {
	return slices.Sorted(slices.Values(s))[int(math.Ceil(percent*float64(len(s))/100))-1]
}

func (s *serverProcess) time(name string, times int, do func() error) (timing, error) {
	t := timing{name: name}
	_, before := s.usage()
	for range times {
		if err := t.take(do); err != nil {
			return t, err
		}
	}
	_, after := s.usage()
	t.processor = after - before
	return t, nil
}

// timeServer measures `sentinel serve` from outside, on a new data folder and on a large one.
func timeServer(ctx context.Context, o options, root string) (string, error) {
	large := filepath.Join(root, "server", "large")
	seeded, err := seedProject(ctx, o, large, largeSize)
	if err != nil {
		return "", err
	}
	log.Print("server: starts")
	newFolder := func(round int) string { return filepath.Join(root, "server", strconv.Itoa(round)) }
	fresh, freshMemory, err := timeReady(ctx, o, "ready, new folder", newFolder)
	if err != nil {
		return "", err
	}
	used, usedMemory, err := timeReady(ctx, o, "ready, large folder", func(int) string { return large })
	if err != nil {
		return "", err
	}
	var pages, busy, starts []timing
	var busyMemory float64
	err = withServer(ctx, o, large, func(s *serverProcess) (err error) {
		log.Print("server: pages")
		if pages, err = seeded.timePages(ctx, s); err != nil {
			return err
		}
		log.Print("server: runs")
		if starts, err = timeStarts(ctx, s, seeded.project, 3*o.rounds); err != nil {
			return err
		}
		busy, err = seeded.timeWhileBusy(ctx, s)
		time.Sleep(idlePause)
		busyMemory, _ = s.usage()
		return err
	})
	if err != nil {
		return "", err
	}
	return timingTable("waiting for", slices.Concat([]timing{fresh, used}, starts)) + timingTable("write", seeded.writes) + timingTable("GET", pages) +
		timingTable("during a run of all cases", busy) +
		fmt.Sprintf("Resident memory when idle: %.0f MB on a new folder, %.0f MB on the large one; %.0f MB after the pages and runs.\n"+
			"The large folder: %d cases, %d requirements, and %d step results in %d runs of all cases and %d small ones.\n",
			freshMemory, usedMemory, busyMemory, seeded.cases, seeded.requirements(), seeded.stepResults, len(seeded.full), len(seeded.small)), nil
}

// timeReady starts a server in each round, and takes the last one's idle memory.
func timeReady(ctx context.Context, o options, name string, folder func(round int) string) (ready timing, megabytes float64, err error) {
	ready.name = name
	for round := 1; round <= o.rounds && err == nil; round++ {
		err = withServer(ctx, o, folder(round), func(s *serverProcess) error {
			if ready.add(s.ready); round == o.rounds {
				time.Sleep(idlePause)
				megabytes, _ = s.usage()
			}
			return nil
		})
	}
	return ready, megabytes, err
}

func timingTable(heading string, timings []timing) string {
	var out strings.Builder
	fmt.Fprintf(&out, "| %s | times | median | 95th percentile | server's processor time, mean |\n| --- | --- | --- | --- | --- |\n", heading)
	for _, t := range timings {
		times, processor := len(t.milliseconds), ""
		if t.processor > 0 {
			processor = fmt.Sprintf("%.0f ms", t.processor.Seconds()*1000/float64(times))
		}
		fmt.Fprintf(&out, "| %s | %d | %.0f ms | %.0f ms | %s |\n", t.name, times, t.milliseconds.median(), t.milliseconds.percentile(95), processor)
	}
	return out.String() + "\n"
}
