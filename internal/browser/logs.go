package browser

import "sentinel/internal/record"

// TakeLogs returns the console's messages and the requests that it has not returned before.
// A request that is under way is kept for a later call, unless this is the last.
func (s *Session) TakeLogs(last bool) (console []record.ConsoleEntry, network []record.NetworkEntry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range s.console {
		if entry := &s.console[i]; !entry.taken {
			console, entry.taken = append(console, entry.ConsoleEntry), true
		}
	}
	var underWay []*request
	for _, r := range append(s.untaken, s.traffic[s.trafficSeen:]...) {
		if r.ended || last {
			network = append(network, r.entry())
		} else {
			underWay = append(underWay, r)
		}
	}
	s.untaken, s.trafficSeen = underWay, len(s.traffic)
	return console, network
}
