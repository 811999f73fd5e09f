// Package dispatch queues runs and carries them out, each in a slot and with resources of its own.
package dispatch

// Dispatcher owns the queue and the slots.
type Dispatcher struct{}
