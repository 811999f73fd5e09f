package engine

import (
	"bytes"
	"context"
	"image/jpeg"
	"strings"
	"testing"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

// colourAt names the colour of a frame at a point.
func colourAt(t *testing.T, frame Frame, x, y int) string {
	picture, err := jpeg.Decode(bytes.NewReader(frame.JPEG))
	must(t, err)
	r, g, b, _ := picture.At(x, y).RGBA()
	return map[[3]uint32]string{{3, 0, 0}: "red", {0, 3, 0}: "lime", {0, 0, 3}: "blue", {1, 1, 1}: "covered"}[[3]uint32{r >> 14, g >> 14, b >> 14}]
}

func TestTheViewFollowsTabsAndUsers(t *testing.T) {
	site := serve(t, map[string]string{
		"/red": `<body bgcolor=red><a href=/lime target=_blank>Next</a>`, "/lime": `<body bgcolor=lime>Lime`, "/blue": `<body bgcolor=blue>Blue`,
	})
	h := host(t, site, `name: a
steps:
  - UI_GOTO: /red
  - REQUEST_HUMAN: look
  - UI_CLICK: Next
  - REQUEST_HUMAN: look
  - AS_USER: other
  - UI_GOTO: /blue
  - REQUEST_HUMAN: look
  - Expect to see "Blue"
`, nil)
	stuck := make(chan struct{})
	defer close(stuck)
	go h.Watch(t.Context(), 1)(func(Frame, error) bool { <-stuck; return false })
	wait, wanted := h.start(), []string{"red", "lime", "blue"}
	var last Frame
	for frame, err := range h.Watch(t.Context(), 0) {
		must(t, err)
		if len(wanted) == 0 || colourAt(t, frame, 600, 400) != wanted[0] {
			continue
		}
		if frame.Instance != 1 || frame.Attempt != 1 || frame.Target == last.Target || frame.Generation <= last.Generation {
			t.Errorf("%s: instance %d, target %s, generation %d", wanted[0], frame.Instance, frame.Target, frame.Generation)
		}
		joined := time.Now()
		for late, err := range h.Watch(t.Context(), 1) {
			if err != nil || late.Target != frame.Target {
				t.Errorf("a late watcher of a still page got %q, %v", late.Target, err)
			}
			break
		}
		t.Log("a late watcher's first frame took", time.Since(joined))
		last, wanted = frame, wanted[1:]
		h.answers <- true
	}
	mustPass(t, wait().Results.Cases[0])
}

func TestTheViewCoversSecretsAndIsWithheldUntilTheyAreKnown(t *testing.T) {
	site := serve(t, map[string]string{"/": `<body bgcolor=blue style="margin:0;font:40px monospace">
		<input aria-label=Note style="display:block;width:600px;height:100px;background:red"><span id=key style="background:red">k-93817264550912</span>`})
	h := host(t, site, `name: a
steps:
  - UI_GOTO: /
  - UI_FILL: {target: Note, value: "{{secret:X}}"}
  - REQUEST_HUMAN: look
  - EXTRACT_VARIABLE: {name: code, target: {css: "#key"}, sensitive: true}
  - REQUEST_HUMAN: look
  - ASSERT_VISIBLE: {target: Note}
`, nil)
	wait, withheld, frames := h.start(), 0, 0
	for frame, err := range h.Watch(t.Context(), 1) {
		if err != nil && failure.From(err).Code == "view-withheld" {
			if withheld++; withheld == 1 {
				h.answers <- true
			}
			continue
		}
		must(t, err)
		if got := colourAt(t, frame, 500, 50) + colourAt(t, frame, 100, 130) + colourAt(t, frame, 600, 400); got != "coveredcoveredblue" {
			t.Errorf("the frame shows %s", got)
		}
		if frames++; frames == 1 {
			h.answers <- true
		}
	}
	mustPass(t, wait().Results.Cases[0])
}

func TestAnActionAndItsLogsAreReportedWhileTheNextStepWaits(t *testing.T) {
	site := serve(t, map[string]string{"/": `<script>document.cookie = "sid=a81f6c0d93be4477aa21"; console.log("cookie is " + document.cookie.slice(4))</script>Hi`})
	h := host(t, site, "name: a\nsteps:\n  - UI_GOTO: /\n  - UI_WAIT: {duration: 1m}\n  - Expect to see \"Hi\"\n", nil)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var evidence []record.Evidence
	h.writer.Watch(func(p record.Progress) {
		if p.Step != nil && p.Step.Number == 1 {
			evidence = p.Event.Evidence
			stop()
		}
	})
	must(t, h.Precheck(ctx, h.program))
	must(t, h.Run(ctx, t.Context(), h.program))
	must(t, h.Close())
	run, err := h.writer.Close()
	must(t, err)
	if status := run.Results.Cases[0].Steps[1].Status; status != record.Cancelled || len(evidence) != 2 {
		t.Fatalf("the wait is %s; evidence %v", status, evidence)
	}
	if console, err := run.ReadEvidence(evidence[0]); !strings.Contains(string(console), "cookie is ***") {
		t.Errorf("%s, %v", console, err)
	}
}
