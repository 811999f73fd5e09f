package e2e

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"sentinel/internal/chromium"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

//go:embed testdata/console/live/witness.js
var witnessScript string

// watcher is a tester named mei, signed in to the console. Cases cannot read a canvas, so chromedp drives her browser.
type watcher struct {
	*served
	tab context.Context
}

func watch(t *testing.T) *watcher {
	s := serve(newProject(t), 2)
	s.HandleFunc("/paint/{colour}", func(w http.ResponseWriter, r *http.Request) {
		// The clock keeps frames coming.
		writePage(w, `<body style="background:`+r.PathValue("colour")+`"><p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 100)</script>`)
	})
	mei := server.Credentials{Name: "mei", Password: "a password of her own"}
	s.call("POST", "/users", server.NewUser{Credentials: mei}, nil)
	s.call("PUT", s.path+"/members", server.Membership{Name: mei.Name, Role: store.Tester}, nil)

	executable, err := chromium.Find(os.Getenv("SENTINEL_BROWSER"), false)
	s.must(err)
	browser, end := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(executable), chromedp.WindowSize(1440, 1000), chromedp.Flag("accept-lang", "en"))...)
	t.Cleanup(end)
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	_, err = chromedp.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: witnessScript})
	s.must(err)

	w := &watcher{s, tab}
	w.do(chromedp.Navigate("http://" + s.address + s.path + "/runs"))
	w.click("I have an account")
	w.do(chromedp.SendKeys(chromedp.ID("sign-in_name"), mei.Name), chromedp.SendKeys(chromedp.ID("sign-in_password"), mei.Password+"\r"))
	w.reads("main", "Run approved cases")
	return w
}

func (w *watcher) do(actions ...chromedp.Action[chromedp.Void]) {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.tab, 30*time.Second)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		text, _ := chromedp.Run(w.tab, chromedp.Evaluate[string]("document.body.innerText"))
		w.Fatalf("%v\nthe windows so far: %q\nthe page:\n%s", err, w.seen(), text)
	}
}

func (w *watcher) until(format string, values ...any) {
	w.Helper()
	w.do(chromedp.Poll[chromedp.Void](fmt.Sprintf(format, values...), chromedp.WithPollingInterval(20*time.Millisecond)))
}

func (w *watcher) reads(selector, text string) {
	w.Helper()
	w.until("document.querySelector(%q)?.innerText.includes(%q)", selector, text)
}

func (w *watcher) status(text string) { w.Helper(); w.reads(`[aria-label="Run status"]`, text) }

func (w *watcher) click(name string) {
	w.Helper()
	w.do(chromedp.Click(chromedp.Search(fmt.Sprintf(`//*[self::a or self::button or self::label][@aria-label=%q or normalize-space()=%[1]q]`, name))))
}

// visit goes to a run by the list of runs, without loading the console anew.
func (w *watcher) visit(run store.Run) {
	w.Helper()
	w.click("Runs")
	w.do(chromedp.Click(chromedp.CSS(fmt.Sprintf(`td a[href=%q]`, w.of(run, "")))))
	w.reads("main", fmt.Sprintf("#%d ·", run.ID))
}

func (w *watcher) seen() []string {
	seen, err := chromedp.Run(w.tab, chromedp.Evaluate[[]string]("witness.seen()"))
	w.must(err)
	return seen
}

// saw checks every window that the tab has had.
func (w *watcher) saw(want ...string) {
	w.Helper()
	if got := w.seen(); !slices.Equal(got, want) {
		w.Fatalf("want the windows %q, got %q", want, got)
	}
}

// painted is a run that stays on a page of one colour until its gate opens.
type painted struct {
	store.Run
	gate
	window string // as the witness words it
}

func (w *watcher) paint(colour string) painted {
	held := w.gate("/gate/" + colour)
	run := w.begin("steps: [UI_GOTO: /paint/" + colour + ", " + heldAt("/gate/"+colour) + "]")
	<-held.arrived
	return painted{run, held, fmt.Sprintf("page %d, window %[1]d, %s", run.ID, colour)}
}

// shows waits for a run's window, and for two more frames in it.
func (w *watcher) shows(run painted) {
	w.Helper()
	w.until("witness.now() === %q && (witness.drawn = 0, true)", run.window)
	w.until("witness.drawn >= 2 && witness.watching() === 1")
}

func (w *watcher) showsNone() { w.Helper(); w.until("!witness.now() && witness.watching() === 0") }

func TestLiveWindowShowsOnlyTheChosenRun(t *testing.T) {
	w := watch(t)
	red, blue := w.paint("red"), w.paint("blue")
	w.visit(red.Run)
	w.shows(red)
	w.visit(blue.Run)
	w.shows(blue)
	// The history leads from one run straight to the other, with no page between.
	w.do(chromedp.Evaluate[chromedp.Void]("history.go(-2)"))
	w.shows(red)
	w.do(chromedp.Evaluate[chromedp.Void]("history.go(2)"))
	w.shows(blue)

	red.open()
	w.await(red.Run, record.Passed)
	w.shows(blue)
	blue.open()
	w.status("Passed")
	w.showsNone()
	w.saw(red.window, blue.window, red.window, blue.window)
}

func TestLiveWindowStaysClosedOnceClosedByHand(t *testing.T) {
	w := watch(t)
	red, blue := w.paint("red"), w.paint("blue")
	staysClosed := func() {
		t.Helper()
		w.reads("main", "Watch the browser")
		w.showsNone()
	}
	w.visit(red.Run)
	w.shows(red)
	w.click("Close the window")
	staysClosed()
	w.visit(blue.Run)
	w.shows(blue)
	w.visit(red.Run)
	staysClosed()
	w.do(chromedp.Reload())
	staysClosed()
	w.saw(red.window, blue.window)

	w.click("Watch the browser")
	w.shows(red)
	w.call("POST", w.of(red.Run, "/stop"), nil, nil)
	w.status("Cancelled")
	w.showsNone()
}

func TestLiveWindowOpensOnlyForAFrame(t *testing.T) {
	w := watch(t)
	answer := w.gate("/answer")
	w.visit(w.begin("steps: [" + heldAt("/answer") + "]"))
	<-answer.arrived
	w.status("Running")
	w.reads("main", "/answer")
	answer.open()
	w.status("Passed")
	w.saw()

	// The server withholds the frames of a page whose secret is yet to be read.
	secret := w.gate("/secret")
	w.visit(w.begin("steps: [UI_GOTO: /ok/, " + heldAt("/secret") + ", EXTRACT_VARIABLE: {name: code, target: {css: body}, sensitive: true}]"))
	w.reads("main", "No picture: ")
	secret.open()
	w.status("Passed")
	w.saw()

	slow, end := w.gate("/slow"), w.gate("/end")
	w.HandleFunc("/late", func(out http.ResponseWriter, _ *http.Request) {
		writePage(out, `<body style="background:red"><script src=/slow></script>`)
	})
	late := w.begin("steps: [UI_GOTO: /late, " + heldAt("/end") + "]")
	w.visit(late)
	<-slow.arrived
	w.until("witness.watching() === 1")
	w.saw()
	slow.open()
	w.until("witness.now()")
	end.open()
	w.status("Passed")
	w.showsNone()
	w.saw(fmt.Sprintf("page %d, window %[1]d, red", late.ID))
}

func TestConsoleWaitsQuietlyForItsServer(t *testing.T) {
	w := watch(t)
	w.visit(w.begin("steps: [REQUEST_HUMAN: Ready?, " + passes + "]"))
	w.status("Waiting for a person")
	w.must(w.process.Process.Kill())
	_ = w.process.Wait() // it was killed
	// The console probes the version. It asks for all else anew only once the server is back.
	w.until("witness.unanswered.some((url) => url.endsWith('/version'))")
	w.reads("body", "The server cannot be reached")
	w.until("!witness.unanswered.some((url) => url.endsWith('/session'))")
	w.start()
	w.status("Interrupted")
	w.until("!document.body.innerText.includes('The server cannot be reached')")
}

func TestVerdictIsRecordedUnderItsGiversName(t *testing.T) {
	w := watch(t)
	for _, given := range []struct {
		choice, says, shown string
		status              record.Status
	}{
		{"Pass", "mei passed the manual checks", "Passed", record.Passed},
		{"Fail", "mei failed a manual check", "Failed", record.Failed},
	} {
		run := w.await(w.begin("steps: [MANUAL_CHECK: The receipt is legible]"), record.Blocked)
		w.visit(run)
		w.reads(`[aria-label="Your verdict"]`, "The receipt is legible")
		w.click(given.choice)
		w.do(chromedp.SendKeys(chromedp.CSS(`[aria-label="Note"]`), "<b>on paper</b>"))
		w.click("Record verdict")
		w.status(given.shown)
		w.reads("article", given.says)
		w.reads("article", "<b>on paper</b>")
		got := w.instance(run)
		if got.Status != given.status || got.Review == nil || got.Review.Person != "mei" || got.Review.Note != "<b>on paper</b>" {
			t.Errorf("after %s, the case is %s, with the review %+v", given.choice, got.Status, got.Review)
		}
	}
}
