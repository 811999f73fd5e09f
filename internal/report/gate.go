package report

import (
	"encoding/json"
	"io"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
)

// Judgement is one build's gate, from runs' folders or from a server.
type Judgement struct {
	Build, Environment string
	Gate               quality.Gate
	Coverage           quality.Coverage
	Outcomes           quality.Outcomes
	Runs               []string // the IDs of the folders
	Against            *Against
}

// Against is a comparison with another build.
type Against struct {
	Build string `json:"build"`
	quality.Comparison
	Changes []quality.Change `json:"changes"` // a server lists only the first few hundred
}

// Judge applies the gate to a subject.
func Judge(subject quality.Subject) Judgement {
	coverage := quality.Cover(subject)
	return Judgement{Gate: quality.Judge(subject, coverage), Coverage: coverage, Outcomes: quality.CountOutcomes(subject)}
}

// WriteJSON writes what `gate --json` prints.
func (j Judgement) WriteJSON(out io.Writer, language lang.Code) error {
	reasons := []string{}
	for _, finding := range j.Gate.Findings {
		reasons = append(reasons, finding.Text.In(language))
	}
	if j.Gate.Override != nil {
		reasons = append(reasons, words{language}.decided(j.Gate.Override))
	}
	return WriteJSON(out, struct {
		Signal      quality.Signal    `json:"gate"`
		Advice      quality.Advice    `json:"advice"`
		Reasons     []string          `json:"reasons"`
		Summary     string            `json:"summary"`
		Build       string            `json:"build"`
		Environment string            `json:"environment"`
		Runs        []string          `json:"runs,omitempty"`
		Override    *quality.Override `json:"override,omitempty"`
		Outcomes    quality.Outcomes  `json:"outcomes"`
		Coverage    quality.Coverage  `json:"coverage"`
		Findings    []quality.Finding `json:"findings"`
		Against     *Against          `json:"against,omitempty"`
	}{
		j.Gate.Signal, j.Gate.Advice, reasons, j.Gate.Summary.In(language), j.Build, j.Environment, j.Runs, j.Gate.Override,
		j.Outcomes, j.Coverage, j.Gate.Findings, j.Against,
	})
}

// WriteJSON writes a value for scripts.
func WriteJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
