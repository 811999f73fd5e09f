package report

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/record"
)

// What the report takes in of the evidence. The files beside it have the rest.
const (
	embeddedBytes   = 48 << 20
	shownBodyBytes  = 16 << 10
	shownExchanges  = 20
	shownLogEntries = 200
)

// fits takes evidence out of the report's allowance, or else names its file.
func (p *page) fits(evidence record.Evidence, size int64) bool {
	if p.embedded+size > embeddedBytes && evidence.Inside() {
		p.put(`<p class="muted">$ <a href="$">$</a></p>`, p.t("Not included, to keep this report small:", "为控制报告大小，未收录："),
			record.EvidenceDir+"/"+url.PathEscape(strings.TrimPrefix(evidence.Path, record.EvidenceDir+"/")), evidence.Place())
		return false
	}
	p.embedded += size
	return true
}

func (p *page) unreadable(evidence record.Evidence) {
	p.put(`<p class="remark">$</p>`, p.f("%s is missing, or is not as it was recorded.", "%s 已丢失，或与记录不符。", evidence.Place()))
}

func (p *page) screenshots(result *record.CaseResult, event *record.Event) {
	for _, evidence := range event.Evidence {
		if evidence.Kind != record.ScreenshotEvidence {
			continue
		}
		if id, ok := p.pictures[evidence.SHA256]; ok {
			p.put(`<p><a href="#$">$</a></p>`, id, p.t("The screenshot is the same as an earlier one", "截图与前面的一张相同"))
			continue
		}
		if !p.fits(evidence, evidence.Size) {
			continue
		}
		png, err := p.run.ReadEvidence(evidence)
		if err != nil {
			p.unreadable(evidence)
			continue
		}
		id := "picture-" + strconv.Itoa(len(p.pictures)+1)
		p.pictures[evidence.SHA256] = id
		p.put(`<figure id="$"><label><input type="checkbox"><img loading="lazy" alt="$" src="data:image/png;base64,`,
			id, p.f("Screenshot of %s", "%s 的截图", p.title(result.Name, result.Row)))
		p.raw(base64.StdEncoding.EncodeToString(png))
		p.put(`"></label><figcaption>$</figcaption></figure>`, strings.TrimSpace(clip(event.Page, 200)))
	}
}

// entriesOf reads the last of an attempt's evidence of one kind, and says on the page what it could not.
func entriesOf[T record.Exchange | record.ConsoleEntry | record.NetworkEntry](p *page, attempt *record.AttemptResult, kind string) []T {
	var all []T
	for _, evidence := range evidenceOf(attempt, kind) {
		if !p.fits(evidence, min(evidence.Size, 2*shownBodyBytes)) {
			break
		}
		entries, err := record.ReadEntries[T](p.run, evidence)
		if err != nil {
			p.unreadable(evidence)
		}
		all = append(all, entries...)
	}
	return all
}

func (p *page) diagnostics(attempt *record.AttemptResult) {
	p.exchanges(entriesOf[record.Exchange](p, attempt, record.ExchangeEvidence))

	console := entriesOf[record.ConsoleEntry](p, attempt, record.ConsoleEvidence)
	logTable(p, p.t("Console", "控制台"), console,
		func(entry record.ConsoleEntry) bool { return entry.Level == "error" },
		func(entry record.ConsoleEntry) [3]string {
			return [3]string{entry.Level, clip(entry.Text, 2000), clip(entry.URL, 80)}
		})

	network := entriesOf[record.NetworkEntry](p, attempt, record.NetworkEvidence)
	// A request may have been recorded when it ended.
	slices.SortStableFunc(network, func(a, b record.NetworkEntry) int { return a.At.Compare(b.At) })
	logTable(p, p.t("Network", "网络"), network,
		func(entry record.NetworkEntry) bool {
			return !entry.Aborted && (entry.Error != "" || entry.Status >= 400)
		},
		func(entry record.NetworkEntry) [3]string {
			outcome := entry.Error
			switch {
			case entry.Aborted:
				outcome = p.t("aborted", "已中止")
			case outcome == "" && entry.Status == 0:
				outcome = p.t("no answer", "无响应")
			case outcome == "":
				outcome = strconv.Itoa(entry.Status)
			}
			return [3]string{outcome, entry.Method + " " + clip(entry.URL, 300), duration(entry.DurationMS)}
		})
}

// logTable shows a page's log. Where it is too long, the ordinary entries give way first.
func logTable[T any](p *page, title string, entries []T, bad func(T) bool, cells func(T) [3]string) {
	if len(entries) == 0 {
		return
	}
	errors := 0
	for _, entry := range entries {
		if bad(entry) {
			errors++
		}
	}
	p.put(`<details class="fold"><summary>$ <span class="muted">$</span>`, title, p.f("entries: %d", "共 %d 条", len(entries)))
	if errors > 0 {
		p.put(` <span class="pill fail">$</span>`, p.f("errors: %d", "%d 条出错", errors))
	}
	p.put(`</summary><table class="log">` + "\n")
	room := map[bool]int{true: shownLogEntries, false: shownLogEntries - errors}
	for _, entry := range entries {
		if room[bad(entry)]--; room[bad(entry)] < 0 {
			continue
		}
		row, class := cells(entry), "plain"
		if bad(entry) {
			class = "fail"
		}
		p.put(`<tr class="$"><td>$<td>$<td>$`+"\n", class, row[0], row[1], row[2])
	}
	p.put("</table>")
	p.leftOut(len(entries) - shownLogEntries)
	p.put("</details>\n")
}

func (p *page) leftOut(n int) {
	if n > 0 {
		p.put(`<p class="muted">$</p>`, p.f("%d more are in the run's evidence folder.", "另有 %d 条，见本次运行的 evidence 目录。", n))
	}
}

func (p *page) exchanges(exchanges []record.Exchange) {
	earlier := max(len(exchanges)-shownExchanges, 0)
	p.leftOut(earlier)
	for _, e := range exchanges[earlier:] {
		answer, status := p.t("no answer", "无响应"), record.Failed
		if e.Status > 0 {
			answer = strings.TrimSpace(strconv.Itoa(e.Status) + " " + http.StatusText(e.Status))
		}
		if e.Status > 0 && e.Status < 400 {
			status = record.NotRun
		}
		p.put(`<details class="fold"><summary><code>$ $</code> <span class="pill $">$</span> <span class="muted">$</span></summary>`,
			e.Method, clip(e.URL, 120), tone(status), answer, duration(e.DurationMS))
		p.put(`<div class="versus"><div><h5>$</h5><pre>$</pre></div><div><h5>$</h5><pre>$</pre></div></div></details>`+"\n",
			p.t("Request", "请求"), p.message(e.Method+" "+e.URL, e.RequestHeaders, e.RequestBody),
			p.t("Response", "响应"), p.message(answer, e.ResponseHeaders, e.ResponseBody))
	}
}

// message lays out a request or a response as it would look on the wire, with JSON indented.
func (p *page) message(first string, headers map[string][]string, body string) string {
	var out bytes.Buffer
	out.WriteString(first + "\n")
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		for _, value := range headers[name] {
			fmt.Fprintf(&out, "%s: %s\n", name, value)
		}
	}
	out.WriteByte('\n')
	// Indenting grows with the square of the nesting.
	const containers = 500
	if len(body) > shownBodyBytes || strings.Count(body, "[")+strings.Count(body, "{") > containers || json.Indent(&out, []byte(body), "", "  ") != nil {
		out.WriteString(body[:min(len(body), shownBodyBytes+1)])
	}
	if out.Len() > shownBodyBytes {
		out.Truncate(shownBodyBytes)
		out.WriteString("…\n" + p.t("(the rest is in the run's evidence folder)", "（其余内容见本次运行的 evidence 目录）"))
	}
	return out.String()
}
