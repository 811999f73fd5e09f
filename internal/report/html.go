package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/triage"
)

//go:embed report.css
var stylesheet string

// page builds report.html. It is written directly because html/template's reflection would cost more than a whole run.
type page struct {
	words
	out       *bufio.Writer
	run       *record.Run
	diagnoses map[int]quality.Diagnosis
	instances map[*quality.Case][]*record.CaseResult
	// pictures says where each screenshot was embedded, by its hash.
	pictures map[string]string
	embedded int64 // bytes of evidence so far
}

// markup is HTML from this package's own source: only a constant converts to it unasked.
type markup string

// put writes m with each $ replaced by the next value. A value is always text, whether in an element or a quoted attribute.
func (p *page) put(m markup, values ...string) {
	rest := string(m)
	for _, value := range values {
		var before string
		before, rest, _ = strings.Cut(rest, "$")
		p.raw(before)
		if strings.Contains(value, "\n") {
			value = strings.Join(guard.InertLines(value), "\n")
		} else {
			value = guard.Inert(value)
		}
		p.raw(html.EscapeString(value))
	}
	p.raw(rest)
}

func (p *page) raw(text string) {
	_, _ = p.out.WriteString(text) // Flush reports the first error of any write
}

func writeHTML(out io.Writer, run *record.Run, w words, proofs []quality.Proof, proofsUnread bool) error {
	p := &page{words: w, out: bufio.NewWriterSize(out, bufferBytes), run: run, pictures: map[string]string{}, diagnoses: triage.Diagnose(run, nil)}
	build := quality.Assemble([]quality.Recorded{{Run: run, Diagnoses: p.diagnoses}}, proofs)
	judgement := Judge(build.Subject)
	p.instances = build.Instances()
	// A browser hashes the style sheet after it has made its line ends LF, whatever Git made them.
	style := strings.ReplaceAll(stylesheet, "\r\n", "\n")
	sum := sha256.Sum256([]byte(style))
	p.put(`<!doctype html>
<html lang="$">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'sha256-$'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>$ · Sentinel</title>
<style>`, w.t("en", "zh-CN"), base64.StdEncoding.EncodeToString(sum[:]), w.verdict(run.Results))
	p.raw(style)
	p.put("</style>\n</head>\n<body>\n<main>\n")
	p.header()
	if proofsUnread {
		p.put(`<p class="remark">$</p>`, p.t("The proof.json in this folder cannot be read, so there is no gate.", "此目录中的 proof.json 无法读取，因此没有门禁结论。"))
	} else {
		p.gate(judgement)
	}
	p.attention()
	p.criteria(judgement.Coverage)
	p.operations()
	p.caseList()
	p.events()
	p.about()
	p.put("</main>\n</body>\n</html>\n")
	return p.out.Flush()
}

// tone is the style sheet's name for a status.
func tone(status record.Status) string {
	switch status {
	case record.Passed:
		return "pass"
	case record.PassedWithRecovery:
		return "retry"
	case record.Failed:
		return "fail"
	case record.Blocked:
		return "block"
	case record.Interrupted:
		return "cut"
	case record.Cancelled:
		return "stop"
	default:
		return "skip"
	}
}

func (p *page) pill(status record.Status) {
	p.put(`<span class="pill $">$</span>`, tone(status), p.status(status))
}

func (p *page) header() {
	results, settings := p.run.Results, p.run.Plan.Settings
	p.put(`<header><div class="brand"><b>Sentinel</b> $</div><div class="muted">$</div></header>`+"\n", p.t("Test report", "测试报告"), results.RunID)
	p.put(`<section class="verdict $"><div class="headline"><span class="emblem" aria-hidden="true">$</span><div><h1>$</h1><p class="muted">`,
		tone(results.Status), mark(results.Status), p.verdict(results))
	var facts []string
	for _, fact := range []string{
		p.build(settings.Build), settings.Environment, cmp.Or(settings.WebURL, settings.APIURL), p.startTime(), p.f("took %s", "用时 %s", duration(results.DurationMS)),
	} {
		if fact != "" {
			facts = append(facts, fact)
		}
	}
	p.put("$</p></div></div>\n", strings.Join(facts, " · "))

	counts := results.Summary
	p.put(`<svg class="bar" viewBox="0 0 $ 1" preserveAspectRatio="none" role="img" aria-label="$">`, strconv.Itoa(max(counts.Total, 1)), p.tally(counts, unpainted))
	x := 0
	for _, status := range record.WorstFirst {
		if n := counts.Of(status); n > 0 {
			p.put(`<rect class="$" x="$" width="$" height="1"/>`, tone(status), strconv.Itoa(x), strconv.Itoa(n))
			x += n
		}
	}
	p.put("</svg>\n"+`<dl class="counts"><div><dt>$</dt><dd>$</dd></div>`, p.t("Cases", "用例"), strconv.Itoa(counts.Total))
	for _, status := range record.WorstFirst {
		if n := counts.Of(status); n > 0 {
			p.put(`<div class="$"><dt>$</dt><dd>$</dd></div>`, tone(status), p.status(status), strconv.Itoa(n))
		}
	}
	// Rounded down, so that 100% means all.
	p.put("<div><dt>$</dt><dd>$%</dd></div></dl>", p.t("Pass rate", "通过率"), strconv.Itoa(100*(counts.Passed+counts.Recovered)/max(counts.Total, 1)))
	if slices.ContainsFunc(results.Cases, func(result record.CaseResult) bool { return result.Review != nil }) {
		p.put(`<p class="legend">$</p>`, p.t("These counts include verdicts that people gave by hand. Each such case names the person.",
			"以上统计包含人工给出的结论，相应用例均注明了给出人。"))
	}
	if counts.Blocked > 0 {
		p.put(`<p class="legend">$</p>`, p.t("A blocked case could not be carried through, so it shows neither that the product works nor that it does not.",
			"“阻塞”指用例没能执行到底，既不能说明功能正常，也不能说明功能有问题。"))
	}
	p.put("</section>\n")
}

func (p *page) startTime() string {
	if p.run.Results.StartedAt.IsZero() {
		return ""
	}
	return p.run.Results.StartedAt.UTC().Format("2006-01-02 15:04 UTC")
}

func (p *page) about() {
	plan := p.run.Plan
	settings := plan.Settings
	viewport := ""
	if settings.Viewport.Width > 0 {
		viewport = strconv.Itoa(settings.Viewport.Width) + "×" + strconv.Itoa(settings.Viewport.Height)
	}
	p.put(`<details class="card fold"><summary>$</summary>`, p.t("Settings of this run", "本次运行的设置"))
	p.facts([]fact{
		{p.t("Build", "构建"), settings.Build},
		{p.t("Environment", "环境"), settings.Environment},
		{p.t("Web address", "网站地址"), settings.WebURL},
		{p.t("API address", "接口地址"), settings.APIURL},
		{p.t("Other allowed origins", "其他允许的来源"), strings.Join(settings.AllowedOrigins, "\n")},
		{p.t("Variables", "变量"), cellsOf(settings.Vars)},
		{p.t("Default headers", "默认请求头"), cellsOf(settings.Headers)},
		{p.t("Viewport", "视口"), viewport},
		{p.t("Locale and time zone", "区域与时区"), strings.TrimSpace(settings.Locale + " " + settings.Timezone)},
		{p.t("Wait for each step", "每步等待上限"), duration(settings.TimeoutMS)},
		{p.t("Workers", "并发数"), strconv.Itoa(settings.Workers)},
		{p.t("Retries", "重试次数"), strconv.Itoa(settings.Retries)},
		{p.t("Seed", "随机种子"), strconv.FormatUint(plan.Seed, 10)},
	})
	p.put("</details>\n<footer>$ <code>sentinel verify</code> $</footer>\n",
		p.f("Made by Sentinel %s from this run's record alone.", "本报告仅依据本次运行的记录生成（Sentinel %s）。", plan.Version),
		p.t("checks that record.", "可校验该记录。"))
}

func (p *page) facts(facts []fact) {
	p.put(`<dl class="facts">`)
	for _, f := range facts {
		if strings.Contains(f.text, "\n") {
			p.put("<dt>$</dt><dd><code>$</code></dd>", f.label, f.text) // its lines may be set in columns
		} else if f.text != "" {
			p.put("<dt>$</dt><dd>$</dd>", f.label, f.text)
		}
	}
	p.put("</dl>\n")
}
