package server

import (
	"fmt"
	"net/http"
	"testing"
	"time"
)

func TestGuessingIsLimitedByAccountAndByAddress(t *testing.T) {
	for name, c := range map[string]struct {
		address, account string // formats of the attempt's number
		allowed          int
	}{
		"one account from many addresses": {"192.0.2.%d:1", "Root%.0s", 10},
		"many accounts from one address":  {"192.0.2.1:%d", "user%s", 30},
		"many accounts from one network":  {"[2001:db8::%d]:1", "user%s", 30},
	} {
		var limit attempts
		now := time.Now()
		try := func(i int) (func(), time.Duration) {
			return limit.take(now, allowances(&http.Request{RemoteAddr: fmt.Sprintf(c.address, i)}, fmt.Sprintf(c.account, fmt.Sprint(i))))
		}
		for range 100 {
			giveBack, wait := try(1)
			if wait > 0 {
				t.Fatalf("%s: right passwords were counted", name)
			}
			giveBack()
		}
		for i := range c.allowed {
			if _, wait := try(i); wait > 0 {
				t.Errorf("%s: attempt %d was refused", name, i+1)
			}
		}
		_, wait := try(99)
		now = now.Add(wait)
		_, afterWaiting := try(99)
		if _, next := try(99); wait == 0 || afterWaiting != 0 || next == 0 {
			t.Errorf("%s: the waits were %s, %s and %s", name, wait, afterWaiting, next)
		}
	}
}
