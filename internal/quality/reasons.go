package quality

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sentinel/internal/lang"
)

// Name is the advice in words.
func (a Advice) Name() lang.Text {
	return map[Advice]lang.Text{Release: {EN: "Release", ZH: "可以发布"}, NeedsHuman: {EN: "A person must decide", ZH: "需人工确认"}, Hold: {EN: "Hold", ZH: "暂缓发布"}}[a]
}

func sayCounted(one, many, zh string) func(Finding, Coverage) lang.Text {
	return func(finding Finding, _ Coverage) lang.Text {
		return lang.Textf("%s (%s)", "%s（%s）", lang.Count(finding.Count, one, many, zh), examples(finding))
	}
}

func sayFailed(one, many, zh string) func(Finding, Coverage) lang.Text {
	return func(finding Finding, coverage Coverage) lang.Text {
		text, defects := sayCounted(one, many, zh)(finding, coverage), 0
		for _, c := range finding.Cases {
			if c.Result.Cause == Product {
				defects++
			}
		}
		switch defects {
		case 0:
			return text
		case finding.Count:
			return lang.Textf("%s, probably through a product defect", "%s，疑似产品缺陷", text)
		}
		return lang.Textf("%s, %d of them probably through a product defect", "%s，其中 %d 个疑似产品缺陷", text, defects)
	}
}

func sayCoverage(priority string, percent int) func(Finding, Coverage) lang.Text {
	return func(finding Finding, coverage Coverage) lang.Text {
		return lang.Textf("%s coverage is %d%%, under %d%% (no case for %s)", "%s 覆盖率为 %d%%，低于 %d%%（没有用例：%s）",
			priority, coverage.ByPriority[priority].Ratio().Percent(), percent, examples(finding))
	}
}

// examples names the first few, so that the paragraph stays readable at any size.
func examples(finding Finding) lang.Text {
	const shown, longest = 2, 40
	var names []lang.Text
	for _, code := range finding.Criteria[:min(len(finding.Criteria), shown+1)] {
		names = append(names, lang.Plain(code))
	}
	for _, c := range finding.Cases[:min(len(finding.Cases), shown)] {
		name := strings.Join(strings.Fields(c.Name), " ")
		if utf8.RuneCountInString(name) > longest {
			name = strings.TrimSpace(string([]rune(name)[:longest-1])) + "…"
		}
		names = append(names, lang.Plain("“"+name+"”"))
	}
	listed := lang.Join(names, ", ", "、")
	if more := finding.Count - len(names); more > 0 {
		return lang.Textf("%s and %d more", "%s 及另外 %d 个", listed, more)
	}
	return listed
}

// summarise gives the advice, what decided it, what else is open, and what has been shown to work.
func summarise(gate Gate, subject Subject, coverage Coverage) lang.Text {
	sentences := []lang.Text{gate.Advice.Name()}
	var deciding, others []lang.Text
	for _, finding := range gate.Findings {
		if finding.Signal == gate.Signal {
			deciding = append(deciding, finding.Text)
		} else {
			others = append(others, finding.Text)
		}
	}
	if len(deciding) > 0 {
		sentences[0] = lang.Textf("%s: %s", "%s：%s", sentences[0], lang.Join(deciding, "; ", "；"))
	}
	if len(others) > 0 {
		sentences = append(sentences, lang.Textf("Also, %s", "此外，%s", lang.Join(others, "; ", "；")))
	}
	if outcomes := CountOutcomes(subject); outcomes.Total > 0 {
		sentences = append(sentences, lang.Textf("%d of %s passed", "%[2]s中有 %[1]d 个通过", outcomes.Passed+outcomes.Recovered,
			lang.Count(outcomes.Total, "%d case", "%d cases", "%d 个用例")))
	}
	if total := coverage.Total; total.Criteria > 0 {
		sentences = append(sentences, lang.Textf("Criteria: %d of %d covered, %d effectively, %d with proof",
			"%[2]d 条验收标准中，%[1]d 条已覆盖，%[3]d 条有效覆盖，%[4]d 条已获证明", total.Covered, total.Criteria, total.Effective, total.Proven))
	} else if len(subject.Cases) > 0 {
		sentences = append(sentences, lang.Text{EN: "No approved criterion is known, so coverage was not judged", ZH: "没有已批准的验收标准，因此未评判覆盖率"})
	}
	return lang.Join(slices.Concat(sentences, []lang.Text{{}}), ". ", "。").Map(strings.TrimSpace)
}
