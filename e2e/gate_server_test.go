package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/insight"
	"sentinel/internal/quality"
	"sentinel/internal/store"
)

func TestTheGateOfAServer(t *testing.T) {
	p, setBroken := breakable(t, gatedFiles...)
	s := serve(p, 1)
	s.call("POST", s.path+"/environments", store.EnvironmentSettings{Name: "staging", WebURL: p.url}, nil)
	p.env = []string{"SENTINEL_TOKEN=" + adminToken}
	there := "--server http://" + s.address + " --project shop --env staging "
	p.judges(there, "WARN", "nothing-to-judge")

	p.exits(0, "run cases --build 1.0 --tag one --out one "+there, "Build: 1.0")
	p.judges("one --build 1.0 --env staging", "WARN", "no-result")
	p.judges(there, "WARN", "no-result")
	p.exits(0, "run cases --build 1.0 --tag two --out two "+there)
	p.judges("one two", "PASS")
	if got := p.judges(there, "PASS"); got.Build != "1.0" || got.Environment != "staging" {
		t.Errorf("got %+v", got)
	}
	if !strings.Contains(p.read("two/report.html"), "of this run alone") {
		t.Error("the report does not say what its gate is of")
	}

	setBroken("pay")
	p.exits(1, "run cases --build 1.1 --out bad "+there)
	p.judges(there+"--build 1.0", "PASS")
	p.judges(there+"--build 1.1", "BLOCK", "p0-failed")
	p.judges(there+"--build 9", "WARN", "nothing-to-judge")
	p.exits(1, "gate --markdown - --against 1.0 "+there, "Against 1.0: worse", "| Broken | P0 | pay |")
	p.exits(2, "gate --against 0.9 "+there, `has the build "0.9"`)

	var held insight.ProjectGate
	s.call("GET", s.path+"/quality/gate", nil, &held)
	s.call("PUT", fmt.Sprintf("%s/builds/%d/override", s.path, held.Build.ID),
		insight.Decision{Advice: quality.Release, Reason: "paying is switched off", Grounds: held.Gate.Grounds}, &held)
	p.exits(0, "gate "+there, "BLOCK", "RELEASE", "Overridden by "+held.Gate.Override.By, "paying is switched off")
	p.exits(0, "gate --json "+there, `"gate": "BLOCK"`, `"advice": "RELEASE"`, `"reason": "paying is switched off"`)

	var selection struct{ Names []string }
	p.must(json.Unmarshal([]byte(p.exits(0, "select --json --operation /api/list "+there)), &selection))
	if !slices.Equal(selection.Names, []string{"pay", "list"}) {
		t.Errorf("selected %q", selection.Names)
	}
}

func TestAServerLearnsOfCriteriaThatHaveNoCase(t *testing.T) {
	p, _ := breakable(t, "shop.md", gatedRequirements)
	s := serve(p, 1)
	p.exits(0, "generate shop.md --out cases")
	p.remove("cases/PAY*.case.yaml")
	if printed, code := finish(t, s.client("cases", "--out", "out")); code != 0 {
		t.Fatal(printed)
	}
	p.judges("out", "BLOCK", "p0-coverage")
}
