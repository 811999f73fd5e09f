package e2e

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// proof is a case of proof.json, as a user's script would read it.
type proof struct {
	Name          string   `json:"name"`
	File          string   `json:"file"`
	Fingerprint   string   `json:"fingerprint"`
	Verdict       string   `json:"verdict"`
	UnusedWaivers []string `json:"unused_waivers"`
	Faults        []struct {
		ID         string `json:"id"`
		Caught     bool   `json:"caught"`
		EndedEarly bool   `json:"ended_early"`
		Proposal   string `json:"proposal"`
		After      int    `json:"proposal_after"`
	} `json:"faults"`
}

// ending is the verdict, and the faults that were not caught.
func (p proof) ending() []string {
	ending := []string{p.Verdict}
	for _, fault := range p.Faults {
		if !fault.Caught {
			ending = append(ending, fault.ID)
		}
	}
	return ending
}

func (p *project) decode(name string, into any) { p.must(json.Unmarshal([]byte(p.read(name)), into)) }

func (p *project) proofs() []proof {
	var file struct{ Cases []proof }
	p.decode("out/proof.json", &file)
	return file.Cases
}

// withNotes serves a list of notes, of which each visitor has their own.
func withNotes(p *project) {
	type note struct {
		ID    string `json:"id"`
		Title string `json:"title"`
	}
	var mu sync.Mutex
	lists := map[string][]note{}
	handler := func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		visitor, err := r.Cookie("visitor")
		if err != nil {
			visitor = &http.Cookie{Name: "visitor", Value: rand.Text(), Path: "/"}
			http.SetCookie(w, visitor)
		}
		if lists[visitor.Value] == nil {
			lists[visitor.Value] = []note{{"first", "Welcome"}}
		}
		notes, sent := lists[visitor.Value], note{}
		at := slices.IndexFunc(notes, func(n note) bool { return n.ID == r.PathValue("id") })
		var answer any = map[string]any{"items": notes}
		status := http.StatusOK
		switch {
		case r.Method == http.MethodPost && (json.NewDecoder(r.Body).Decode(&sent) != nil || sent.Title == ""):
			status, answer = http.StatusUnprocessableEntity, map[string]string{"error": "no title"}
		case r.Method == http.MethodPost:
			sent.ID = rand.Text()
			status, answer, lists[visitor.Value] = http.StatusCreated, sent, append(notes, sent)
		case r.PathValue("id") == "":
		case at < 0:
			status, answer = http.StatusNotFound, map[string]string{"error": "no such note"}
		case r.Method == http.MethodDelete:
			status, lists[visitor.Value] = http.StatusNoContent, slices.Delete(notes, at, at+1)
		default:
			answer = notes[at]
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer)
	}
	p.HandleFunc("/api/notes", handler)
	p.HandleFunc("/api/notes/{id}", handler)
}

// With a timeout of ten minutes, this ends at all only if no faulted run waits it out.
func TestProveTellsStrongCasesFromWeakOnes(t *testing.T) {
	p := newProject(t, "sentinel.yaml", "quiet: 200ms")
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/proofs")))
	p.Handle("/", site(p.dir))
	withNotes(p)
	const flags = " --out out --parallel --workers 6 --timeout 10m"
	printed := p.exits(1, "prove ."+flags, "and the case would still pass", "To catch it, add after step", "waived: ")

	var plan struct {
		Cases []struct {
			Tags  []string
			Steps []struct{ Source struct{ Line int } }
		}
	}
	p.decode("out/clean/plan.json", &plan)
	proofs := p.proofs()
	if len(proofs) != len(plan.Cases) || len(proofs) < 30 {
		t.Fatalf("%d proofs of %d cases:\n%s", len(proofs), len(plan.Cases), printed)
	}
	pasted := map[string]map[int][]string{"api.case.yaml": {}, "pages.case.yaml": {}} // proposals by file and line
	var strengthened []string
	for i, got := range proofs {
		if want := plan.Cases[i].Tags; !slices.Equal(got.ending(), want) {
			t.Errorf("%s: want %v, got %v", got.Name, want, got.ending())
		}
		lines := pasted[got.File]
		for _, fault := range got.Faults {
			if got.Name == "a page's data is checked" && !fault.EndedEarly || lines == nil && fault.EndedEarly {
				t.Errorf("%s, %s: ended early is %v", got.Name, fault.ID, fault.EndedEarly)
			}
			// No assertion could tell the late cases' runs apart, nor an answer that the page never reads.
			if fault.Caught || lines == nil || fault.ID == "click-send.altered" {
				continue
			}
			if fault.Proposal == "" {
				t.Fatalf("%s, %s: nothing is proposed:\n%s", got.Name, fault.ID, printed)
			}
			line := plan.Cases[i].Steps[fault.After-1].Source.Line
			lines[line], strengthened = append(lines[line], "  "+fault.Proposal), append(strengthened, "--case="+got.Name)
		}
	}
	if t.Failed() {
		t.Fatal(printed)
	}
	p.exits(0, "verify out/faults")
	if _, err := os.Stat(filepath.Join(p.dir, ".sentinel")); err == nil {
		t.Error("a proof left runs or test data in the project")
	}

	for file, additions := range pasted {
		lines := slices.Collect(strings.Lines(p.read(file)))
		for _, line := range slices.Backward(slices.Sorted(maps.Keys(additions))) {
			lines = slices.Insert(lines, line, additions[line]...)
		}
		p.write(file, strings.Join(lines, ""))
	}
	printed, code := finish(t, p.command(slices.Concat(strings.Fields("prove ."+flags), strengthened)...))
	for _, after := range p.proofs() {
		before := proofs[slices.IndexFunc(proofs, func(before proof) bool { return before.Name == after.Name })]
		for _, fault := range before.Faults {
			if fault.Proposal != "" && slices.Contains(after.ending(), fault.ID) || after.Fingerprint == before.Fingerprint {
				t.Errorf("%s: %s is not caught by %s", after.Name, fault.ID, fault.Proposal)
			}
		}
	}
	if code != 0 || t.Failed() {
		t.Errorf("with the proposals pasted in, exit code %d:\n%s", code, printed)
	}
}
