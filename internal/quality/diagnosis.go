package quality

import "sentinel/internal/lang"

// Cause is what a failure is put down to.
type Cause string

// The causes.
const (
	Product     Cause = "PRODUCT"     // a defect of the product
	Environment Cause = "ENVIRONMENT" // a passing fault of the network or the environment
	Wait        Cause = "WAIT"        // the case did not wait long enough, or for the right thing
	DataRace    Cause = "DATA_RACE"   // something else used the same test data
	Locator     Cause = "LOCATOR"     // a target no longer names one element
	Flaky       Cause = "FLAKY"       // it fails and passes, and nothing shows why
	CaseFault   Cause = "CASE"        // the case or its settings are incomplete, so the product was not tried
)

// Causes lists them in the order in which they are shown.
var Causes = []Cause{Product, Environment, Wait, DataRace, Locator, Flaky, CaseFault}

// Name is the cause in words.
func (c Cause) Name() lang.Text {
	return map[Cause]lang.Text{
		Product: {EN: "product defect", ZH: "产品缺陷"}, Environment: {EN: "network or environment", ZH: "网络或环境"},
		Wait: {EN: "wrong wait", ZH: "等待不当"}, DataRace: {EN: "test-data race", ZH: "测试数据竞争"},
		Locator: {EN: "unstable locator", ZH: "定位不稳定"}, Flaky: {EN: "flaky", ZH: "偶发不稳定"}, CaseFault: {EN: "incomplete case", ZH: "用例不完整"},
	}[c]
}

// Confidence says how far the evidence bears a diagnosis out.
type Confidence string

// The confidences.
const (
	High   Confidence = "HIGH"
	Medium Confidence = "MEDIUM"
	Low    Confidence = "LOW"
)

// Diagnosis is the likely cause of a failure. It never changes a status or the gate.
type Diagnosis struct {
	Cause      Cause      `json:"cause" enum:"PRODUCT,ENVIRONMENT,WAIT,DATA_RACE,LOCATOR,FLAKY,CASE"`
	Confidence Confidence `json:"confidence" enum:"HIGH,MEDIUM,LOW"`
	Summary    lang.Text  `json:"summary" doc:"What the failures of its group have in common."`
	Evidence   []Clue     `json:"evidence"`
	Group      string     `json:"group" doc:"The same for failures that have one cause, across runs too."`
}

// Clue is one recorded fact behind a diagnosis.
type Clue struct {
	Text     lang.Text `json:"text"`
	Instance int       `json:"instance,omitempty" doc:"Of the same run; another than the failed one, for a race."`
	Attempt  int       `json:"attempt,omitempty"`
	Step     int       `json:"step,omitempty"`
}
