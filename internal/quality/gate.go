package quality

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"sentinel/internal/lang"
	"sentinel/internal/record"
)

// Signal is what the gate shows.
type Signal string

// The signals.
const (
	Pass  Signal = "PASS"
	Warn  Signal = "WARN"
	Block Signal = "BLOCK"
)

// Advice is what to do with the build.
type Advice string

// The kinds of advice.
const (
	Release    Advice = "RELEASE"
	NeedsHuman Advice = "NEEDS_HUMAN"
	Hold       Advice = "HOLD"
)

// ExitCode is what `sentinel gate` exits with.
func (a Advice) ExitCode() int {
	switch a {
	case Release:
		return 0
	case NeedsHuman:
		return 3
	default:
		return 1
	}
}

// Gate says whether a build can be released, and why.
type Gate struct {
	Signal   Signal    `json:"gate" enum:"PASS,WARN,BLOCK"`
	Advice   Advice    `json:"advice" enum:"RELEASE,NEEDS_HUMAN,HOLD" doc:"The override's, if one holds."`
	Summary  lang.Text `json:"summary" doc:"The reasons, in one paragraph."`
	Findings []Finding `json:"findings" doc:"Those that block come first."`
	Grounds  string    `json:"grounds" doc:"Changes with the findings. An override names the grounds that its author saw."`
	Override *Override `json:"override,omitempty"`
}

// Finding is a rule that does not hold, with what breaks it.
type Finding struct {
	Rule     Rule      `json:"rule"`
	Signal   Signal    `json:"gate" enum:"WARN,BLOCK"`
	Text     lang.Text `json:"text"`
	Count    int       `json:"count" doc:"Of its cases or codes, which an answer may list only in part."`
	Cases    []*Case   `json:"cases,omitempty"`
	Criteria []string  `json:"criteria,omitempty" doc:"Codes of criteria or requirements."`
}

// Override is a person's decision against the advice.
type Override struct {
	Advice  Advice    `json:"advice" enum:"RELEASE,HOLD"`
	By      string    `json:"by"`
	Reason  string    `json:"reason"`
	At      time.Time `json:"at"`
	Grounds string    `json:"grounds"`
}

// Judge applies the rules to a subject and its coverage.
func Judge(subject Subject, coverage Coverage) Gate {
	gate, grounds := Gate{Signal: Pass, Advice: Release, Findings: []Finding{}}, sha256.New()
	for _, rule := range rules {
		finding, broken := rule.check(subject, coverage)
		if !broken {
			continue
		}
		slices.SortStableFunc(finding.Cases, byPriority)
		finding.Rule, finding.Signal, finding.Count = rule.name, rule.signal, len(finding.Cases)+len(finding.Criteria)
		finding.Text = rule.say(finding, coverage)
		gate.Findings = append(gate.Findings, finding)
		named := make([]string, len(finding.Cases))
		for i, c := range finding.Cases {
			named[i] = c.File + "\n" + c.Name + "\n" + c.Result.Group
		}
		slices.Sort(named)
		_, _ = fmt.Fprintln(grounds, rule.name, finding.Criteria, named) // a hash takes any write
		if gate.Signal != Block {
			gate.Signal, gate.Advice = rule.signal, map[Signal]Advice{Warn: NeedsHuman, Block: Hold}[rule.signal]
		}
	}
	gate.Grounds, gate.Summary = fmt.Sprintf("%x", grounds.Sum(nil)[:12]), summarise(gate, subject, coverage)
	return gate
}

// Overridden is the gate with a person's decision. A release holds only on the grounds that they saw; a hold stands until it is withdrawn.
func (g Gate) Overridden(override Override) Gate {
	if override.Advice != Hold && override.Grounds != g.Grounds {
		return g
	}
	decided := lang.Textf("%s decided to release: “%s”. The gate's own advice: %s", "%s 决定发布：“%s”。门禁本身的建议：%s", override.By, override.Reason, g.Summary)
	if override.Advice == Hold {
		decided = lang.Textf("%s decided to hold: “%s”. The gate's own advice: %s", "%s 决定暂缓：“%s”。门禁本身的建议：%s", override.By, override.Reason, g.Summary)
	}
	g.Advice, g.Override, g.Summary = override.Advice, &override, decided
	return g
}

// Outcomes counts the cases by their current result.
type Outcomes struct {
	record.Counts
	NoResult int           `json:"no_result"`
	Causes   map[Cause]int `json:"causes" doc:"Of the failed cases."`
	Flaky    int           `json:"flaky"`
	Proven   int           `json:"proven"`
	Weak     int           `json:"weak"`
}

// CountOutcomes adds up a subject's cases.
func CountOutcomes(subject Subject) Outcomes {
	outcomes := Outcomes{Counts: record.Counts{Total: len(subject.Cases)}, Causes: map[Cause]int{}}
	for i := range subject.Cases {
		c := &subject.Cases[i]
		if c.Result.Status == "" {
			outcomes.NoResult++
		} else if outcomes.Add(c.Result.Status); c.Result.Status == record.Failed && c.Result.Cause != "" {
			outcomes.Causes[c.Result.Cause]++
		}
		if c.Flaky {
			outcomes.Flaky++
		}
		switch c.Proof {
		case Proven:
			outcomes.Proven++
		case Weak:
			outcomes.Weak++
		}
	}
	return outcomes
}
