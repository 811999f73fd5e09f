// Sentinel runs tests written in plain sentences, in a real browser and over HTTP.
package main

import (
	"os"
	"runtime/debug"

	"sentinel/internal/cli"
)

func main() {
	if os.Getenv("GOGC") == "" {
		// A run is short and its heap small: collecting less often costs a few megabytes and saves a fifth of the time.
		debug.SetGCPercent(300)
	}
	os.Exit(cli.Main(os.Args[1:]))
}
