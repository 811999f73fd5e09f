package quality

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"sentinel/internal/record"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

func judge(subject Subject) Gate { return Judge(subject, Cover(subject)) }

// healthy has a passing case for each criterion: A.1 is P0, B.1 to B.10 are P1, and C.1 is P2 and about security.
func healthy() Subject {
	subject := Subject{Requirements: []Requirement{
		{Code: "A", Priority: "P0", Criteria: []Criterion{{Code: "A.1", Priority: "P0"}}},
		{Code: "B", Priority: "P1"},
		{Code: "C", Priority: "P2", Criteria: []Criterion{{Code: "C.1", Priority: "P2", Security: true}, {Code: "C.2", Priority: "P2"}}},
	}}
	for n := 1; n <= 10; n++ {
		subject.Requirements[1].Criteria = append(subject.Requirements[1].Criteria, Criterion{Code: fmt.Sprint("B.", n), Priority: "P1"})
	}
	for _, requirement := range subject.Requirements {
		for _, k := range requirement.Criteria {
			subject.Cases = append(subject.Cases, Case{Name: k.Code, Priority: k.Priority, Covers: []string{k.Code}, Result: Result{Status: record.Passed}})
		}
	}
	return subject
}

func with(name string, change func(*Case)) func(*Subject) {
	return func(s *Subject) {
		change(&s.Cases[slices.IndexFunc(s.Cases, func(c Case) bool { return c.Name == name })])
	}
}

func ending(name string, status record.Status) func(*Subject) {
	return with(name, func(c *Case) { c.Result.Status = status })
}

func without(names ...string) func(*Subject) {
	return func(s *Subject) {
		s.Cases = slices.DeleteFunc(s.Cases, func(c Case) bool { return slices.Contains(names, c.Name) })
	}
}

func TestTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Subject)
		want   string
	}{
		"all passed":               {func(*Subject) {}, "PASS RELEASE"},
		"P0 failed":                {ending("A.1", record.Failed), "BLOCK HOLD p0-failed"},
		"P0 failed and is flaky":   {with("A.1", func(c *Case) { c.Flaky, c.Result = true, Result{Status: record.Failed, Cause: Flaky} }), "BLOCK HOLD p0-failed"},
		"P0 uncovered":             {without("A.1"), "BLOCK HOLD p0-coverage"},
		"P0 covered without leave": {with("A.1", func(c *Case) { c.Unapproved = true }), "BLOCK HOLD p0-coverage"},
		"security failing":         {ending("C.1", record.Failed), "BLOCK HOLD security-failing failed"},
		"security uncovered":       {without("C.1"), "BLOCK HOLD security-uncovered"},
		"P1 failed":                {ending("B.1", record.Failed), "WARN NEEDS_HUMAN failed"},
		"P0 blocked":               {ending("A.1", record.Blocked), "WARN NEEDS_HUMAN blocked"},
		"interrupted":              {ending("C.2", record.Interrupted), "WARN NEEDS_HUMAN interrupted"},
		"stopped":                  {ending("C.2", record.Cancelled), "WARN NEEDS_HUMAN interrupted"},
		"skipped":                  {ending("C.2", record.Skipped), "WARN NEEDS_HUMAN no-result"},
		"not run":                  {ending("C.2", ""), "WARN NEEDS_HUMAN no-result"},
		"still running":            {ending("C.2", "RUNNING"), "WARN NEEDS_HUMAN no-result"},
		"P1 coverage at 90%":       {without("B.1"), "PASS RELEASE"},
		"P1 coverage at 80%":       {without("B.1", "B.2"), "WARN NEEDS_HUMAN p1-coverage"},
		"P2 uncovered":             {without("C.2"), "PASS RELEASE"},
		"P1 weak":                  {with("B.1", func(c *Case) { c.Proof = Weak }), "WARN NEEDS_HUMAN weak"},
		"P2 weak":                  {with("C.2", func(c *Case) { c.Proof = Weak }), "PASS RELEASE"},
		"P0 recovered":             {ending("A.1", record.PassedWithRecovery), "WARN NEEDS_HUMAN recovered"},
		"P2 recovered":             {ending("C.2", record.PassedWithRecovery), "PASS RELEASE"},
		"a criterion changed":      {func(s *Subject) { s.Requirements[2].Criteria[1].ChangedAt = time.Unix(1, 0) }, "WARN NEEDS_HUMAN needs-review"},
		"a requirement reopened":   {func(s *Subject) { s.Reopened, s.Requirements = s.Requirements[:1], s.Requirements[1:] }, "WARN NEEDS_HUMAN reopened"},
		"P0 with no criterion":     {func(s *Subject) { s.Requirements[0].Criteria = nil }, "WARN NEEDS_HUMAN empty-requirement"},
		"a run under way":          {func(s *Subject) { s.RunsUnderWay = 1 }, "WARN NEEDS_HUMAN under-way"},
		"no requirements":          {func(s *Subject) { s.Requirements = nil }, "PASS RELEASE"},
		"nothing":                  {func(s *Subject) { *s = Subject{} }, "WARN NEEDS_HUMAN nothing-to-judge"},
	} {
		subject := healthy()
		c.change(&subject)
		gate := judge(subject)
		got := fmt.Sprint(gate.Signal, " ", gate.Advice)
		for _, finding := range gate.Findings {
			got += " " + string(finding.Rule)
		}
		if got != c.want || strings.Contains(gate.Summary.EN+gate.Summary.ZH, "%!") {
			t.Errorf("%s: got %s, want %s\n%s", name, got, c.want, gate.Summary)
		}
	}
}

func TestTheParagraph(t *testing.T) {
	subject := healthy()
	with("A.1", func(c *Case) { c.Result = Result{Status: record.Failed, Cause: Product} })(&subject)
	without("B.1", "B.2", "B.3", "B.4")(&subject)
	const en = "Hold: 1 P0 case failed (“A.1”), probably through a product defect. Also, P1 coverage is 60%, under 90% " +
		"(no case for B.1, B.2, B.3 and 1 more). 8 of 9 cases passed. Criteria: 9 of 13 covered, 8 effectively, 0 with proof."
	const zh = "暂缓发布：1 个 P0 用例失败（“A.1”），疑似产品缺陷。此外，P1 覆盖率为 60%，低于 90%（没有用例：B.1、B.2、B.3 及另外 1 个）。" +
		"9 个用例中有 8 个通过。13 条验收标准中，9 条已覆盖，8 条有效覆盖，0 条已获证明。"
	if got := judge(subject).Summary; got.EN != en || got.ZH != zh {
		t.Errorf("got\n%s\n%s", got.EN, got.ZH)
	}
}

func TestAReleaseByOverrideLapsesWithNewFindings(t *testing.T) {
	subject := healthy()
	ending("A.1", record.Failed)(&subject)
	release := Override{Advice: Release, By: "lead", Reason: "known", Grounds: judge(subject).Grounds}
	if gate := judge(subject).Overridden(release); gate.Signal != Block || gate.Advice != Release || gate.Override == nil {
		t.Errorf("got %+v", gate)
	}
	ending("B.1", record.Failed)(&subject)
	if gate := judge(subject).Overridden(release); gate.Advice != Hold || gate.Override != nil {
		t.Errorf("after another failure: got %+v", gate)
	}
	if gate := judge(healthy()).Overridden(Override{Advice: Hold, Grounds: "other"}); gate.Advice != Hold {
		t.Errorf("a hold lapsed: %+v", gate)
	}
}

// bestFirst has the results that rank alike in one list.
var bestFirst = [][]record.Status{
	{record.Passed}, {record.PassedWithRecovery}, {"", record.Skipped, record.Cancelled, record.Blocked, record.Interrupted}, {record.Failed},
}

func anySubject(t *rapid.T) (subject Subject) {
	priority, codes := rapid.SampledFrom([]string{"P0", "P1", "P2", "P3"}), []string{"unknown"}
	for r := range rapid.IntRange(0, 3).Draw(t, "requirements") {
		requirement := Requirement{Code: fmt.Sprint(r), Priority: priority.Draw(t, "priority")}
		for k := range rapid.IntRange(1, 2).Draw(t, "criteria") {
			codes = append(codes, fmt.Sprint(r, ".", k))
			requirement.Criteria = append(requirement.Criteria,
				Criterion{Code: codes[len(codes)-1], Priority: priority.Draw(t, "priority"), Security: rapid.Bool().Draw(t, "security")})
		}
		subject.Requirements = append(subject.Requirements, requirement)
	}
	for range rapid.IntRange(1, 4).Draw(t, "cases") {
		subject.Cases = append(subject.Cases, Case{
			Priority: priority.Draw(t, "priority"), Covers: rapid.SliceOfN(rapid.SampledFrom(codes), 0, 6).Draw(t, "covers"),
			Result: Result{Status: rapid.SampledFrom(slices.Concat(bestFirst...)).Draw(t, "status")}, Unapproved: rapid.IntRange(0, 5).Draw(t, "sent") == 5,
			Proof: rapid.SampledFrom([]Verdict{"", Proven, Weak, NotPassing}).Draw(t, "proof"), Flaky: rapid.Bool().Draw(t, "flaky"),
		})
	}
	return subject
}

func severity(s Subject) int { return slices.Index([]Signal{Pass, Warn, Block}, judge(s).Signal) }

func TestAWorseResultNeverImprovesTheGateOrTheCoverage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		subject := anySubject(t)
		before, covered := severity(subject), Cover(subject).Total
		c := &subject.Cases[rapid.IntRange(0, len(subject.Cases)-1).Draw(t, "case")]
		rank := slices.IndexFunc(bestFirst, func(alike []record.Status) bool { return slices.Contains(alike, c.Result.Status) })
		c.Result.Status = rapid.SampledFrom(slices.Concat(bestFirst[rank:]...)).Draw(t, "worse")
		if rapid.Bool().Draw(t, "found weak") {
			c.Proof = Weak
		}
		if now := Cover(subject).Total; severity(subject) < before || now.Effective > covered.Effective || now.Proven > covered.Proven {
			t.Fatalf("got %s and %+v, from %d and %+v", judge(subject).Signal, now, before, covered)
		}
	})
}

func TestOnlyPassesPassAndNoLabelExcusesAFailure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		subject := anySubject(t)
		before := severity(subject)
		if before == 0 && slices.ContainsFunc(subject.Cases, func(c Case) bool { return !c.Result.Status.IsPass() }) {
			t.Fatal("the gate passed with a case that did not")
		}
		for i := range subject.Cases {
			subject.Cases[i].Flaky, subject.Cases[i].Result.Cause = true, rapid.SampledFrom(Causes).Draw(t, "cause")
		}
		if slices.Reverse(subject.Cases); severity(subject) != before {
			t.Fatal("labels or order changed the gate")
		}
	})
}

func TestOnlyADecidedRunClearsAFailure(t *testing.T) {
	for _, status := range record.WorstFirst {
		later := Result{Status: status}
		if later.Replaces(Result{Status: record.Failed}) != (status.IsPass() || status == record.Failed) || !later.Replaces(Result{Status: record.Passed}) {
			t.Errorf("%s replaces wrongly", status)
		}
	}
}
