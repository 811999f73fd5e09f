package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// onInterrupt cancels stop at the first Ctrl-C or request to end, and abort at the second.
func onInterrupt(stopping func()) (stop, abort context.Context, release func()) {
	abort, cancelAbort := context.WithCancel(context.Background())
	stop, cancelStop := context.WithCancel(abort)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // nohup asks for the run to outlive its terminal
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A reader that goes away, as `| head` does, must not end the run before its cleanup.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		var first time.Time
		for {
			select {
			case <-abort.Done():
				return
			case <-signals:
			}
			// One key press arrives twice when a wrapper such as make passes it on.
			if first.IsZero() {
				first = time.Now()
				cancelStop()
				stopping()
			} else if time.Since(first) > 100*time.Millisecond {
				cancelAbort()
			}
		}
	}()
	return stop, abort, func() {
		signal.Stop(signals)
		cancelStop()
		cancelAbort()
	}
}
