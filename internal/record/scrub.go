package record

import (
	"encoding/json"
	"strings"
	"time"
	"unicode/utf8"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

// How much of an observed value, and of any other text in an event, is kept.
const (
	observedBytes = 4 << 10
	textBytes     = 16 << 10
)

// scrubber makes the copies that are written: masked first, shortened second, and exactly as they will read back.
type scrubber struct {
	masker    *guard.Masker
	bodyBytes int
	// typed holds the sensitive values that are written out in case files, by line. It is fixed once the plan is.
	typed map[sourceLine][]string
}

// valid replaces bytes that JSON cannot carry.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func (s *scrubber) text(text string) string { return valid(s.masker.Text(text)) }
func (s *scrubber) url(text string) string  { return valid(s.masker.URL(text)) }

// prose masks a message as a body is masked, since it may quote a response or an address.
func (s *scrubber) prose(text string) string {
	if text == "" {
		return ""
	}
	return excerpt(valid(s.masker.Body(text)), 0, textBytes)
}

func instant(at time.Time) time.Time { return at.UTC().Truncate(time.Microsecond) }

// event masks an event of the given step. Its attachments are left out.
func (s *scrubber) event(event Event, step *Step) *Event {
	if event.At.IsZero() {
		event.At = time.Now()
	}
	event.Seq, event.Prev, event.Evidence, event.Attachments = 0, "", nil, nil
	event.At, event.ChosenBy = instant(event.At), s.text(event.ChosenBy)
	event.Page, event.Note = excerpt(s.url(event.Page), 0, observedBytes), event.Note.Map(s.prose)
	if event.Unplanned != nil {
		event.Unplanned = new(s.unplanned(*event.Unplanned))
	}
	if event.Check != nil {
		s.check(&event, step)
	}
	if event.Aftermath != nil {
		event.Aftermath = s.aftermath(*event.Aftermath)
	}
	event.Failure = mapFailure(event.Failure, s.prose)
	return &event
}

// check masks and shortens an event's comparison, in its failure's words too.
func (s *scrubber) check(event *Event, step *Step) {
	expected, _ := plain(map[string]any(event.Check.Expected)).(map[string]any)
	raw := match.Check{Mode: event.Check.Mode, Expected: expected, Observed: plain(event.Check.Observed), Missing: event.Check.Missing}
	masked := raw
	masked.Expected, masked.Observed = s.matchers(raw.Expected, raw.Mode), s.compared(raw.Observed, raw.Mode)
	subject := sensitiveSubject(step.Type, step.Args)
	if subject != "" {
		masked.Expected, masked.Observed = hideOperands(masked.Expected), hide(masked.Observed)
	}
	changed := !match.Equal(raw.Observed, masked.Observed) || !match.Equal(expected, map[string]any(masked.Expected))
	kept := masked
	shortened := shorten(&kept)
	text, _ := event.Check.Observed.(string)
	if changed || shortened || !utf8.ValidString(text) {
		// This is the last moment at which the comparison can be repeated.
		if event.contradictsItself() {
			_, event.Failure = outcomeOf(event)
			event.Outcome = StepFailed
		}
		event.Altered = true
	}
	event.Check = &kept
	switch {
	case !changed || event.Failure == nil:
	case subject != "" && !raw.Missing && event.Failure.Class != failure.System:
		event.Failure = &failure.Failure{
			Class: event.Failure.Class, Code: event.Failure.Code, Effect: event.Failure.Effect, Hint: event.Failure.Hint,
			Summary: lang.Textf("%s is not as expected; its value is sensitive and is not shown", "%s 与预期不符；它的值是敏感信息，不予显示", subject),
		}
	default:
		event.Failure = mapFailure(event.Failure, s.requote(raw, masked).Replace)
	}
}

// requote swaps quotations of a comparison for masked ones. A quotation may be cut in the middle of a secret,
// or show a sensitive field, and in neither case would masking its text find anything.
func (s *scrubber) requote(raw, masked match.Check) *strings.Replacer {
	var pairs []string
	add := func(from, to lang.Text) {
		if from != to && from.EN != "" && from.ZH != "" {
			pairs = append(pairs, from.EN, to.EN, from.ZH, to.ZH)
		}
	}
	if mismatch := raw.Mismatch(); mismatch.Map(s.text) != masked.Mismatch() {
		add(mismatch, lang.Textf("is %s, where it is expected that it %s", "是 %s，而预期它%s", match.Show(masked.Observed), masked.Expected.Describe()))
	}
	add(raw.Expected.Describe(), masked.Expected.Describe())
	add(lang.Plain(match.Show(raw.Observed)), lang.Plain(match.Show(masked.Observed)))
	return strings.NewReplacer(pairs...)
}

func (s *scrubber) matchers(matchers map[string]any, mode match.Mode) map[string]any {
	return mapValues(matchers, func(_ string, operand any) any { return s.compared(operand, mode) })
}

// compared masks one side of a comparison. Text may be a whole body, with sensitive fields of its own.
func (s *scrubber) compared(value any, mode match.Mode) any {
	switch text, ok := value.(string); {
	case ok && mode == match.URL:
		return s.url(text)
	case ok && mode == match.Text:
		return valid(s.masker.Body(text))
	default:
		return s.masker.Value(value)
	}
}

func hide(value any) any {
	switch value.(type) {
	case nil, bool:
		return value
	}
	if value == "" {
		return value
	}
	return guard.Mask
}

// hideOperands hides what would give a sensitive value away.
func hideOperands(matchers map[string]any) map[string]any {
	return mapValues(matchers, func(name string, operand any) any {
		if inner, ok := operand.(map[string]any); ok && name == "each" {
			return hideOperands(inner)
		}
		if strings.HasSuffix(name, "equals") || strings.HasSuffix(name, "contains") {
			return hide(operand)
		}
		return operand
	})
}

// shorten cuts a long observed value down to the part that matters, and reports whether it did.
func shorten(check *match.Check) bool {
	text, ok := check.Observed.(string)
	switch check.Observed.(type) {
	case []any, map[string]any:
		encoded, err := json.Marshal(check.Observed)
		text, ok = string(encoded), err == nil
	}
	if !ok || len(text) <= observedBytes {
		return false
	}
	focus := 0
	for _, name := range []string{"contains", "not_contains"} {
		if part, ok := check.Expected[name].(string); ok {
			focus = max(focus, match.Find(text, part))
		}
	}
	check.Observed = excerpt(text, focus, observedBytes)
	return true
}

// excerpt keeps about size bytes of text, from shortly before focus, and marks each cut.
func excerpt(text string, focus, size int) string {
	if len(text) <= size {
		return text
	}
	start := characterStart(text, min(max(focus-size/4, 0), len(text)-size))
	end := characterStart(text, start+size)
	before, after := "…", "…"
	if start == 0 {
		before = ""
	}
	if end == len(text) {
		after = ""
	}
	return strings.Clone(before + text[start:end] + after)
}

func characterStart(text string, at int) int {
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func mapFailure(f *failure.Failure, change func(string) string) *failure.Failure {
	if f == nil {
		return nil
	}
	return &failure.Failure{
		Class: f.Class, Code: f.Code, Summary: f.Summary.Map(change), Effect: f.Effect.Map(change), Hint: f.Hint.Map(change),
		Details: mapped(f.Details, func(detail failure.Detail) failure.Detail {
			return failure.Detail{Label: detail.Label.Map(change), Text: detail.Text.Map(change)}
		}),
		Attempts: mapped(f.Attempts, func(attempt failure.Attempt) failure.Attempt {
			attempt.Obstacle = attempt.Obstacle.Map(change)
			return attempt
		}),
	}
}

func (s *scrubber) exchange(e Exchange) Exchange {
	e.Method, e.URL = s.text(e.Method), s.url(e.URL)
	e.RequestHeaders, e.ResponseHeaders = s.headers(e.RequestHeaders), s.headers(e.ResponseHeaders)
	e.RequestCut = !utf8.ValidString(e.RequestBody)
	for _, body := range []*string{&e.RequestBody, &e.ResponseBody} {
		if *body = s.masker.Body(*body); len(*body) > s.bodyBytes {
			*body, e.Cut = (*body)[:characterStart(*body, s.bodyBytes)], true
			e.RequestCut = e.RequestCut || body == &e.RequestBody
		}
	}
	return e
}

func (s *scrubber) headers(headers map[string][]string) map[string][]string {
	masked := make(map[string][]string, len(headers))
	for name, values := range headers {
		masked[s.text(name)] = mapped(values, func(value string) string { return s.masker.Header(name, value) })
	}
	return masked
}

func (s *scrubber) console(entry ConsoleEntry) ConsoleEntry {
	entry.At, entry.Text, entry.URL = instant(entry.At), s.prose(entry.Text), s.url(entry.URL)
	return entry
}

func (s *scrubber) network(entry NetworkEntry) NetworkEntry {
	entry.At, entry.Method, entry.Error = instant(entry.At), s.text(entry.Method), s.prose(entry.Error)
	entry.URL = excerpt(s.url(entry.URL), 0, observedBytes)
	return entry
}

func mapValues[V any](members map[string]V, change func(name string, value V) V) map[string]V {
	changed := make(map[string]V, len(members))
	for name, value := range members {
		changed[name] = change(name, value)
	}
	return changed
}
