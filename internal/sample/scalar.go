package sample

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// scalar makes a text, a number or a boolean that fits a shape, or returns nil.
func (m *maker) scalar(sh *shape, at spot) *tree.Node {
	if at.Type == "string" {
		return m.firstText(sh, at, m.texts(sh, at))
	}
	candidates := examples(sh, at)
	if at.Type != "boolean" && m.isPhone(sh, at) {
		candidates = nil
	}
	if at.Type == "boolean" {
		candidates = append(candidates, tree.NewBool(at.nth%2 == 1))
	} else {
		candidates = append(candidates, numbers(sh, at)...)
	}
	for _, candidate := range candidates {
		// Exporters often quote a number's example.
		if candidate.Kind == tree.String && at.Type != "boolean" && tree.IsNumber(candidate.Text) {
			candidate = tree.NewNumber(candidate.Text)
		}
		if (candidate.Kind == tree.Number || candidate.Kind == tree.Bool) && m.breaksOnly(sh, candidate) {
			return tree.FromValue(candidate.Value())
		}
	}
	return nil
}

// examples lists what the document suggests for a spot. An example of a record's name may be a real record's.
func examples(sh *shape, at spot) []*tree.Node {
	if at.record || at.nth > 0 {
		return nil
	}
	all := slices.Concat([]*tree.Node{at.hint}, sh.examples, []*tree.Node{sh.fallback})
	return slices.DeleteFunc(all, func(n *tree.Node) bool { return n == nil || n.Kind == tree.Null })
}

// choice picks from an enum, preferring what the document suggests.
func (m *maker) choice(sh *shape, at spot) *tree.Node {
	start := at.nth % len(sh.enum)
	var last *tree.Node
	for _, candidate := range slices.Concat(examples(sh, at), sh.enum[start:], sh.enum[:start]) {
		if !m.breaksOnly(sh, candidate) {
			continue
		}
		copied := *candidate
		if last = &copied; last.Kind != tree.Null && (last.Kind != tree.String || last.Text != "") {
			break
		}
	}
	return last
}

// isUnique reports whether two records may be unable to share this text.
func (m *maker) isUnique(sh *shape, at spot) bool {
	name := snake(at.Name)
	if at.record {
		return true
	}
	if !m.writes || at.In == "header" || at.In == "cookie" {
		return false
	}
	// The example of a server_name or a currency_code names something that exists, unless servers or currencies are what is written.
	owner, _, compound := strings.Cut(name, "_")
	own := !compound || mentions(owner, "user nick new") || strings.Contains(m.subject, owner) || len(examples(sh, at)) == 0
	return own && (endsIn(name, uniqueNames) || endsIn(name, uniqueCodes))
}

// texts lists templates for a text, the likeliest first.
func (m *maker) texts(sh *shape, at spot) (candidates []string) {
	name := snake(at.Name)
	if m.namesFile(sh, at) {
		name = "filename"
	}
	meant, known := meaningOf(sh, name)
	// DELETE /versions/1.0.0 may well find a record.
	unique := m.isUnique(sh, at) && (!known || at.record && m.writes && sh.format == "" && !strings.Contains(meant.text, "{{mock:"))
	var suggested []string
	for _, example := range examples(sh, at) {
		if text := example.Text; example.IsScalar() && text != "" && text != "string" && !meant.reaches && !address().MatchString(text) {
			suggested = append(suggested, template.Escape(text))
		}
	}
	plain := "test"
	if at.nth > 0 {
		plain += strconv.Itoa(at.nth + 1)
	}
	switch {
	case m.isPhone(sh, at):
		candidates = phones(sh, at)
	case unique:
		for _, text := range suggested {
			if strings.Contains(text, " ") {
				text += " "
			}
			candidates = append(candidates, text+random(6))
		}
		candidates = append(candidates, "test"+random(8), filler(sh.length.clamp(12)))
		candidates = append(candidates, suggested...)
	case known:
		text := strings.Replace(meant.text, "DAY", dayFor(name, m.writes, at.nth), 1)
		if at.nth > 0 || m.isUnique(sh, at) {
			text = strings.Replace(text, "test", "test"+random(6), 1)
		}
		if strings.Contains(meant.formats, "base64") && uploadFor(name) == pictureUpload {
			text = base64.StdEncoding.EncodeToString(picture())
		}
		candidates = slices.Concat(suggested, []string{text})
		if meant.reaches {
			candidates = append(candidates, "https://example.com", "http://example.com", random(4)+"@example.com", "example.com")
		}
	default:
		candidates = suggested
	}
	candidates = append(candidates, plain)
	if len(sh.patterns) > 0 && !known {
		candidates = append(candidates, "https://example.com/test", "test@example.com")
	}
	for _, length := range []int{sh.length.clamp(6), sh.length.least, sh.length.least + 1} {
		candidates = append(candidates, sized(sh, length, at.nth)...)
	}
	return candidates
}

// sized lists templates that aim at a length. None leads to a host.
func sized(sh *shape, length, nth int) (candidates []string) {
	if length > longestText {
		return nil
	}
	if length > 8 {
		candidates = append(candidates, filler(length))
	} else if text, _ := matching("[a-z]*", length, nth); nth > 0 { // short mocks would sometimes be equal
		candidates = append(candidates, text)
	}
	for _, pattern := range sh.patterns {
		for other := range 3 {
			if text, ok := matching(pattern, length, nth+other); ok && !address().MatchString(text) {
				candidates = append(candidates, template.Escape(text))
			}
		}
	}
	const site = "https://example.com/"
	if length > len(site) {
		candidates = append(candidates, site+random(length-len(site)), random(length-len("@example.com"))+"@example.com")
	}
	return append(candidates, strings.Repeat("a", length), strings.Repeat("1", length), strings.Repeat("A", length))
}

const longestText = 70_000

func random(length int) string { return fmt.Sprintf("{{mock:random:%d}}", length) }

// filler is a text of that length that is new at each use, and begins with a letter if there is room.
func filler(length int) string {
	switch {
	case length == 0:
		return ""
	case length < 4:
		return random(length)
	}
	return "t" + random(min(length, longestText)-1)
}

// firstText returns the first template that can be sent and, whatever it expands to, breaks just that rule, or none.
func (m *maker) firstText(sh *shape, at spot, candidates []string, rule ...string) *tree.Node {
	for _, candidate := range candidates {
		forms := standIns(candidate, at.nth, len(sh.patterns) > 0)
		unfit := func(form string) bool { return !at.carries(form) || !m.breaksOnly(sh, tree.NewString(form), rule...) }
		if !slices.ContainsFunc(forms, unfit) {
			return m.standFor(tree.NewString(forms[0]), candidate)
		}
	}
	return nil
}

// carries reports whether a text arrives as it is, and at the same operation.
func (at spot) carries(text string) bool {
	const longestInURL = 2100
	switch at.In {
	case "body":
		return true
	case "query":
		return len(text) <= longestInURL
	case "path":
		return len(text) <= longestInURL && strings.Trim(text, ".") != "" && !strings.Contains(text, "/")
	}
	return len(text) <= longestInURL && text != "" && text == strings.TrimSpace(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || at.In == "cookie" && strings.ContainsRune(`;" \`, r) })
}

var randomMock = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{mock:random:(\d+)\}\}`) })

// standIns lists texts that a template may expand to: one, or also the extremes that a pattern could tell apart.
func standIns(text string, nth int, extremes bool) []string {
	if literal, ok := template.Literal(text); ok {
		return []string{literal}
	}
	expand := func(text string, seed int) string {
		day := func() time.Time { return time.Date(2030, 1, 1+seed-nth, 0, 0, 0, 0, time.UTC) }
		expanded, _ := template.NewScope(template.Sources{Seed: uint64(seed), Now: day}).Text(text)
		return expanded
	}
	forms := []string{expand(text, nth)}
	if !extremes {
		return forms
	}
	for _, digit := range []string{"0", "9"} {
		uuid := strings.ReplaceAll("xxxxxxxx-xxxx-4xxx-9xxx-xxxxxxxxxxxx", "x", digit)
		extreme := strings.NewReplacer("{{mock:uuid}}", uuid, "{{mock:phone}}", "13"+strings.Repeat(digit, 9)).Replace(text)
		forms = append(forms, expand(extreme, nth))
	}
	for i, fill := range []string{"a", "z", "0", "9", "a0", "0a"} {
		forms = append(forms, expand(randomMock().ReplaceAllStringFunc(text, func(mock string) string {
			length, _ := strconv.Atoi(randomMock().FindStringSubmatch(mock)[1])
			return strings.Repeat(fill, length)[:length]
		}), nth+i+1))
	}
	return forms
}
