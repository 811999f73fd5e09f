package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sentinel/internal/dispatch"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

// colourOf names the middle of a picture.
func (s *served) colourOf(picture []byte) string {
	s.Helper()
	decoded, _, err := image.Decode(bytes.NewReader(picture))
	s.must(err)
	red, green, blue, _ := decoded.At(decoded.Bounds().Dx()/2, decoded.Bounds().Dy()/2).RGBA()
	return map[[3]bool]string{{true, false, false}: "red", {false, false, true}: "blue"}[[3]bool{red > 0x8000, green > 0x8000, blue > 0x8000}]
}

// browserFolders lists the profiles of the server's browsers.
func (s *served) browserFolders() (folders []string) {
	for _, pid := range descendants(s.process.Process.Pid) {
		for _, word := range strings.FieldsFunc(commandLine(pid), func(r rune) bool { return r == 0 || r == ' ' }) {
			if folder, found := strings.CutPrefix(word, "--user-data-dir="); found && !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

func (s *served) workFolders() []string {
	folders, _ := filepath.Glob(filepath.Join(s.data, "work", "*"))
	return folders
}

func TestOverlappingRunsNeverMix(t *testing.T) {
	s := serve(newProject(t), 2)
	s.HandleFunc("/paint/{colour}", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: r.PathValue("colour"), Value: "1", Path: "/"})
		writePage(w, fmt.Sprintf(`<body style="background:%s"><p id=marks></p><script>console.log("%[1]s"); localStorage["%[1]s"] = 1;
			marks.textContent = document.cookie + " and " + Object.keys(localStorage)</script>`, r.PathValue("colour")))
	})
	runs, gates := map[string]store.Run{}, map[string]gate{}
	for _, colour := range []string{"red", "blue"} {
		gates[colour] = s.gate("/gate/" + colour)
		runs[colour] = s.begin(strings.ReplaceAll(`steps: [UI_GOTO: /paint/MARK, ASSERT_TEXT: MARK, `+heldAt("/gate/MARK")+`, UI_RELOAD: {},
			ASSERT_TEXT: {equals: MARK=1 and MARK, timeout: 5s}, CHECKPOINT: end]`, "MARK", colour))
	}
	<-gates["red"].arrived
	<-gates["blue"].arrived

	profiles := s.browserFolders()
	for _, colour := range []string{"red", "blue", "red", "blue"} {
		var frame server.LiveFrame
		for name, data := range s.stream(s.of(runs[colour], "/live")) {
			if name == "frame" {
				s.must(json.Unmarshal(data, &frame))
				break
			}
		}
		if got := s.colourOf(frame.JPEG); got != colour || frame.Run != runs[colour].ID || frame.Instance != 1 || frame.Viewport.Width != 1280 {
			t.Errorf("the view of the %s run is %q, of run %d, instance %d, at %v", colour, got, frame.Run, frame.Instance, frame.Viewport)
		}
		own := filepath.Join(s.data, "work", runs[colour].Key)
		if len(profiles) != 2 || !slices.ContainsFunc(profiles, func(folder string) bool { return strings.HasPrefix(folder, own) }) {
			t.Errorf("want two profiles, one in %s, got %v", own, profiles)
		}
	}
	for colour, other := range map[string]string{"red": "blue", "blue": "red"} {
		gates[colour].open()
		run := s.await(runs[colour], record.Passed)
		steps := s.instance(run).Steps
		evidence := steps[len(steps)-1].Evidence
		shot := "/evidence/" + path.Base(evidence[slices.IndexFunc(evidence, func(e record.Evidence) bool { return e.Kind == "screenshot" })].Path)
		if got := s.colourOf(s.call("GET", s.of(run, shot), nil, nil)); got != colour {
			t.Errorf("the screenshot of the %s run is %q", colour, got)
		}
		if status, _ := s.try("GET", s.of(runs[other], shot), nil); status != http.StatusNotFound {
			t.Errorf("the %s run has the %s run's screenshot: %d", other, colour, status)
		}
		logs := string(s.call("GET", s.of(run, "/instances/1/logs"), nil, nil))
		if !strings.Contains(logs, `"text":"`+colour) || !strings.Contains(logs, "/paint/"+colour) || strings.Contains(logs, "/"+other) ||
			strings.Contains(logs, `"text":"`+other) {
			t.Errorf("the logs of the %s run: %s", colour, logs)
		}
	}
	if browsers, folders := s.browserFolders(), s.workFolders(); len(browsers)+len(folders) > 0 {
		t.Errorf("left behind: %v %v", browsers, folders)
	}
}

func TestStoppingOneRunLeavesTheOther(t *testing.T) {
	s := serve(newProject(t), 2)
	late := s.gate("/late")
	a := s.begin(`steps: [UI_GOTO: /ok/a, REQUEST_HUMAN: Ready?, ` + heldAt("/late") + `], cleanup: [API_REQUEST: /code/500, ASSERT_STATUS: 200]`)
	b := s.begin(`steps: [UI_GOTO: /ok/b, API_REQUEST: /code/201, REQUEST_HUMAN: Ready?, ASSERT_STATUS: 201, UI_RELOAD: {}, ASSERT_TEXT: Fine],
		cleanup: [API_REQUEST: /ok/tidy]`)
	s.await(a, store.WaitingHuman)
	s.await(b, store.WaitingHuman)
	s.call("POST", s.of(a, "/instances/1/answer"), dispatch.Answer{Attempt: 1, Step: 2, Done: true}, nil)
	<-late.arrived
	s.call("POST", s.of(a, "/stop"), nil, nil)
	s.await(a, record.Cancelled)
	late.open()
	if got := s.instance(a); got.Status != record.Cancelled || got.Cleanup != record.CleanupFailed {
		t.Errorf("A is %s, and its cleanup %s", got.Status, got.Cleanup)
	}
	forB := dispatch.Answer{Attempt: 1, Step: 3, Done: true}
	if status, _ := s.try("POST", s.of(a, "/instances/1/answer"), forB); status/100 != 4 || s.now(b).Status != store.WaitingHuman {
		t.Errorf("a late answer to A got %d, and left B %s", status, s.now(b).Status)
	}
	s.call("POST", s.of(b, "/instances/1/answer"), forB, nil)
	if s.await(b, record.Passed); s.instance(b).Cleanup != record.CleanupDone {
		t.Errorf("B's cleanup is %s", s.instance(b).Cleanup)
	}
}

func TestAPIRunsStartNoBrowser(t *testing.T) {
	s := serve(newProject(t), 1)
	held := s.gate("/gate")
	run := s.begin("steps: [" + heldAt("/gate") + "]")
	<-held.arrived
	if started := descendants(s.process.Process.Pid); len(started) > 0 || s.now(run).BrowserOpen {
		t.Errorf("an API run has a browser: %v", started)
	}
	var seen []string
	for name, data := range s.stream(s.of(run, "/live")) {
		var view server.LiveState
		s.must(json.Unmarshal(data, &view))
		seen = append(seen, name+" "+view.State)
		held.open()
	}
	if s.await(run, record.Passed); !slices.Equal(seen, []string{"view no-browser", "view ended"}) {
		t.Errorf("the live view sent %q", seen)
	}
}

func TestFiftyStartsAtOnceKeepToTheSlots(t *testing.T) {
	const slots, starts = 3, 50
	s := serve(newProject(t), slots)
	held := s.gate("/gate")
	var inside, entered atomic.Int32
	s.HandleFunc("/enter/{n}", func(w http.ResponseWriter, r *http.Request) {
		if entered.Add(1); inside.Add(1) > slots || len(r.Cookies()) > 0 {
			t.Errorf("%d runs are under way, and this one came with %v", inside.Load(), r.Cookies())
		}
		http.SetCookie(w, &http.Cookie{Name: "n", Value: r.PathValue("n"), Path: "/"})
	})
	s.HandleFunc("/leave", func(w http.ResponseWriter, r *http.Request) {
		inside.Add(-1)
		_, _ = fmt.Fprint(w, r.Header.Get("Cookie"))
	})
	runs := make([]store.Run, starts)
	var all sync.WaitGroup
	for n := range runs {
		all.Go(func() {
			runs[n] = s.begin(fmt.Sprintf("steps: [API_REQUEST: /enter/%d, API_REQUEST: /gate, API_REQUEST: /leave, ASSERT_BODY: {equals: n=%[1]d}]", n))
		})
	}
	all.Wait()
	for range slots {
		<-held.arrived
	}
	var queue dispatch.Queue
	s.call("GET", s.path+"/queue", nil, &queue)
	if queue.Busy != slots || queue.Queued != starts-slots || entered.Load() != slots || len(s.workFolders()) != slots {
		t.Fatalf("%d busy, %d queued, %d began, folders %v", queue.Busy, queue.Queued, entered.Load(), s.workFolders())
	}
	first, second := s.now(queue.Runs[slots]), s.now(queue.Runs[slots+1])
	s.call("POST", s.of(first, "/stop"), nil, nil)
	if moved := s.now(second).Place; first.Place != 1 || second.Place != 2 || moved != 1 {
		t.Errorf("places %d and %d, and %d once the first is cancelled", first.Place, second.Place, moved)
	}
	held.open()
	s.await(first, record.Cancelled)
	for _, run := range runs {
		if run.ID != first.ID {
			s.await(run, record.Passed)
		}
	}
	if records, _ := os.ReadDir(filepath.Join(s.data, "runs")); entered.Load() != starts-1 || len(records) != starts-1 {
		t.Errorf("%d runs began, and %d have a folder", entered.Load(), len(records))
	}
}

func TestChangedSettingsReachOnlyLaterRuns(t *testing.T) {
	s := serve(newProject(t), 1)
	held := s.gate("/gate")
	var environment store.Environment
	s.call("POST", s.path+"/environments", store.EnvironmentSettings{Name: "test", WebURL: s.url, Vars: map[string]string{"word": "old"}}, &environment)
	at := fmt.Sprintf("%s/environments/%d", s.path, environment.ID)
	s.call("PUT", at+"/secrets/WORD", server.SecretValue{Value: "first-secret"}, nil)
	upload := s.upload(`steps: [` + heldAt("/gate") + `, API_REQUEST: "/ok/{{word}}/{{secret:WORD}}"]`)
	upload.EnvironmentID, upload.Target = environment.ID, dispatch.RunTarget{}
	running, queued := s.queue(upload), s.queue(upload)
	<-held.arrived

	s.call("GET", at, nil, &environment)
	s.call("PUT", at, map[string]any{"name": "test", "web_url": s.url, "vars": map[string]string{"word": "new"}, "version": environment.Version}, nil)
	s.call("PUT", at+"/secrets/WORD", server.SecretValue{Value: "second-secret"}, nil)
	later := s.queue(upload)
	held.open()
	for _, run := range []store.Run{running, queued, later} {
		s.await(run, record.Passed)
	}
	s.sent("/ok/", "old/first-secret old/first-secret new/second-secret")
}

func TestTwoServersShareNothing(t *testing.T) {
	p := newProject(t)
	one, two := serve(p, 1), serve(p, 1)
	held := p.gate("/gate")
	first := one.begin("locks: [account], steps: [" + heldAt("/gate") + "]")
	<-held.arrived
	if status, _ := two.try("GET", two.of(first, ""), nil); status != http.StatusNotFound {
		t.Errorf("the second server knows the first one's run: %d", status)
	}
	two.await(two.begin("locks: [account], steps: ["+passes+"]"), record.Passed)

	printed, code := finish(t, command(t, nil, "serve", "--listen", "127.0.0.1:0", "--data", one.data))
	if code != 2 || !strings.Contains(printed, one.data) {
		t.Errorf("a second server on one folder: exit code %d\n%s", code, printed)
	}
	held.open()
	one.await(first, record.Passed)
}
