//go:build !linux

package cli

// scheduleAsBatch is for a policy that only Linux has.
func scheduleAsBatch() {}
