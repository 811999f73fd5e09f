package record

import (
	"net/url"
	"slices"
)

// mostCalls bounds what is kept of a page that polls or searches.
const mostCalls = 100

// CallsOf lists the requests of an instance's steps and of its pages' scripts and forms, such as GET /orders/7.
func (r *Run) CallsOf(instance *CaseResult) (calls []string) {
	add := func(method, address string) {
		if parsed, err := url.Parse(address); err == nil && len(calls) < mostCalls && !slices.Contains(calls, method+" "+parsed.Path) {
			calls = append(calls, method+" "+parsed.Path)
		}
	}
	for _, event := range instance.Events {
		for _, evidence := range event.Evidence { // a piece that cannot be read adds nothing
			switch evidence.Kind {
			case ExchangeEvidence:
				hops, _ := ReadEntries[Exchange](r, evidence)
				for _, hop := range hops {
					add(hop.Method, hop.URL)
				}
			case NetworkEvidence:
				entries, _ := ReadEntries[NetworkEntry](r, evidence)
				for _, entry := range entries {
					if entry.Type == "Fetch" || entry.Type == "XHR" || entry.Type == "Document" {
						add(entry.Method, entry.URL)
					}
				}
			}
		}
	}
	return calls
}
