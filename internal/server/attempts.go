package server

import (
	"hash/maphash"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"
)

// allowance is so many wrong passwords at once, and one more after each pause.
type allowance struct {
	kind  uint32 // keeps accounts and addresses apart in the table
	key   string
	burst time.Duration
	pause time.Duration
}

// allowances are those that an attempt draws on: its account's, and its address's.
func allowances(r *http.Request, account string) []allowance {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	network, _ := peer.Addr().Unmap().Prefix(min(peer.Addr().Unmap().BitLen(), 64)) // one IPv6 machine has a whole /64
	return []allowance{{0, strings.ToLower(account), 10, time.Minute}, {1, network.String(), 30, 10 * time.Second}}
}

// attempts limits the guessing of passwords. Keys share a fixed table, so no flood of names grows it or pushes a count out.
type attempts struct {
	mu   sync.Mutex
	seed maphash.Seed
	// restored is when each allowance will be whole again.
	restored map[uint32]time.Time
}

// take counts an attempt before it is checked, so that many at once do not all get through, or says how long to wait.
// A right password calls giveBack.
func (a *attempts) take(now time.Time, from []allowance) (giveBack func(), wait time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.restored == nil {
		a.seed, a.restored = maphash.MakeSeed(), map[uint32]time.Time{}
	}
	slot := func(of allowance) uint32 { return of.kind<<16 | uint32(uint16(maphash.String(a.seed, of.key))) }
	for _, each := range from {
		if a.restored[slot(each)].Before(now) {
			a.restored[slot(each)] = now
		}
		wait = max(wait, a.restored[slot(each)].Sub(now)-(each.burst-1)*each.pause)
	}
	if wait > 0 {
		return nil, wait
	}
	move := func(by time.Duration) {
		for _, each := range from {
			a.restored[slot(each)] = a.restored[slot(each)].Add(by * each.pause)
		}
	}
	move(1)
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		move(-1)
	}, 0
}
