package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// compareWithRemote runs the UI and the API workload locally and on a server of the same machine.
func compareWithRemote(ctx context.Context, o options, root string) (string, error) {
	var out strings.Builder
	out.WriteString("| workload | `sentinel run` | with `--server` | ratio |\n| --- | --- | --- | --- |\n")
	root = filepath.Join(root, "remote")
	err := withServer(ctx, o, filepath.Join(root, "data"), func(s *serverProcess) error {
		for _, w := range []workload{uiWorkload(), apiWorkload()} {
			a, err := newArena(o, w, root)
			if err != nil {
				return err
			}
			a.server = s
			both := []figures{{contender: contender{tool: sentinel}}, {contender: contender{tool: remoteSentinel}}}
			if err := a.interleave(ctx, "time", both, o.rounds, false); err != nil {
				return err
			}
			local, remote := both[0].seconds, both[1].seconds
			fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", w.name, local.summary(2, "s"), remote.summary(2, "s"), ratio(remote, local))
		}
		return nil
	})
	return out.String(), err
}
