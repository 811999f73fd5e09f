package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/prove"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// proofPrinter shows each verdict as it comes, above a count of the runs if the output is a terminal.
type proofPrinter struct {
	out           *os.File
	language      lang.Code
	verbose, live bool
	began         time.Time

	mu            sync.Mutex
	runs, skipped int
}

func newProofPrinter(out *os.File, language lang.Code, verbose bool) *proofPrinter {
	live := term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb"
	return &proofPrinter{out: out, language: language, verbose: verbose, live: live, began: time.Now()}
}

var verdictWords = map[quality.Verdict]lang.Text{
	quality.Proven:     {EN: "PROVEN     ", ZH: "已证明"},
	quality.Weak:       {EN: "WEAK       ", ZH: "偏弱  "},
	quality.NotPassing: {EN: "NOT_PASSING", ZH: "未通过"},
}

func (p *proofPrinter) line(indent int, en, zh string, args ...any) {
	if p.live {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
	fmt.Fprintln(p.out, strings.Repeat("  ", indent)+guard.Inert(lang.Textf(en, zh, args...).In(p.language)))
}

func (p *proofPrinter) note(text lang.Text) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.line(0, "%s", "%s", text)
}

func (p *proofPrinter) progress(progress prove.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.runs = progress.Done
	if progress.Skip != "" {
		p.skipped++
		p.line(0, "SKIPPED     %s: %s", "已跳过 %s：%s", showable(progress.Case.Name), showable(progress.Skip))
	} else if progress.Proof != nil {
		p.proof(progress.Proof, progress.Steps)
	}
	if p.live {
		fmt.Fprint(p.out, "\r\x1b[K"+lang.Textf("%d of %d runs", "已运行 %d 次，共 %d 次", progress.Done, progress.Planned).In(p.language))
	}
}

func (p *proofPrinter) proof(proof *quality.Proof, steps []record.Step) {
	if len(proof.Faults) == 0 {
		p.line(0, "%s %s", "%s %s", verdictWords[proof.Verdict], proof.Name)
	} else {
		p.line(0, "%s %s (caught %d of %d)", "%s %s（发现 %d/%d）", verdictWords[proof.Verdict], proof.Name, proof.Score.Part, proof.Score.Of)
	}
	if !proof.Why.IsZero() {
		p.line(1, "%s", "%s", proof.Why)
	}
	for _, fault := range proof.Faults {
		description := lang.Text{EN: fault.Description, ZH: fault.DescriptionZH}
		switch {
		case fault.Caught && p.verbose:
			p.line(1, "caught: %s", "已发现：%s", description)
			p.line(2, "by %s", "%s", fault.CaughtBy)
		case fault.Waiver != nil:
			p.line(1, "waived: %s: %s", "已豁免：%s：%s", description, fault.Waiver.Reason)
		case !fault.Caught && fault.Decisive:
			p.line(1, "not caught: %s [%s]", "未发现：%s [%s]", description, fault.ID)
			p.remedy(fault, steps)
		case !fault.Caught:
			p.line(1, "not caught, lesser: %s [%s]", "未发现（次要）：%s [%s]", description, fault.ID)
			if p.verbose {
				p.remedy(fault, steps)
			}
		}
	}
	for _, id := range proof.UnusedWaivers {
		p.line(1, "the waiver %s names no fault of this case", "豁免 %s 不对应该用例的任何故障", id)
	}
}

func (p *proofPrinter) remedy(fault quality.Fault, steps []record.Step) {
	p.line(2, "%s", "%s", fault.Risk)
	if fault.Proposal == "" {
		return
	}
	place := steps[fault.ProposalAfter-1].Source
	where := fmt.Sprintf("%s:%d", place.File, place.Line)
	if place.Clause != "" {
		where += ", " + place.Clause
	}
	p.line(2, "To catch it, add after step %d (%s):", "要发现它，请在第 %d 步（%s）之后加上：", fault.ProposalAfter, where)
	for line := range strings.Lines(fault.Proposal) {
		p.line(3, "%s", "%s", strings.TrimSuffix(line, "\n"))
	}
}

func (p *proofPrinter) summary(proofs quality.Proofs, cases int, file string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	verdicts := map[quality.Verdict]int{}
	for _, proof := range proofs.Cases {
		verdicts[proof.Verdict]++
	}
	counts := []lang.Text{lang.Textf("%d proven", "%d 个已证明", verdicts[quality.Proven])}
	add := func(n int, en, zh string) {
		if n > 0 {
			counts = append(counts, lang.Textf(en, zh, n))
		}
	}
	add(verdicts[quality.Weak], "%d weak", "%d 个偏弱")
	add(verdicts[quality.NotPassing], "%d not passing", "%d 个未通过")
	add(p.skipped, "%d skipped", "%d 个已跳过")
	add(cases-len(proofs.Cases)-p.skipped, "%d stopped", "%d 个已停止")
	p.line(0, "", "")
	p.line(0, "%s, in %s and %s", "%s；%s，用时 %s", lang.Join(counts, ", ", "，"), lang.Count(p.runs, "%d run", "%d runs", "运行 %d 次"),
		time.Since(p.began).Round(100*time.Millisecond))
	p.line(0, "%s", "%s", file)
	if verdicts[quality.Weak] > 0 {
		p.line(0, "A fault that does not matter can be waived in its case: waive: {ID: the reason}",
			"无关紧要的故障可以在用例中豁免：waive: {ID: 理由}")
	}
}
