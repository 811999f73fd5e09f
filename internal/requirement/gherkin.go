package requirement

import (
	"cmp"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"sentinel/internal/document"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

var (
	chineseFeature = lazyRegexp(`(?m)^\s*功能\s*[:：]`)
	traditional    = lazyRegexp(`(?m)^\s*(?:場景|劇本|當|那麼)`)
	wideColon      = lazyRegexp(`(?m)^([ \t]*(?:功能|规则|背景|场景|场景大纲|剧本|剧本大纲|例子|場景|場景大綱|劇本|劇本大綱))[ \t]*：`)
	stepLike       = lazyRegexp(`(?im)^\s*(?:(?:given|when|then|and|scenario)\b|假如|假设|当|那么|场景)`)
)

// featureReader makes a heading of the feature and of each rule, and an item of each scenario or row of examples.
type featureReader struct {
	pickles  map[string][]*messages.Pickle // by scenario
	keywords map[string]string             // by step
	blocks   []block
	warnings []Warning
}

func gherkinBlocks(text string) ([]block, []Warning, error) {
	dialect := "en"
	if chineseFeature().MatchString(text) {
		if dialect, text = "zh-CN", wideColon().ReplaceAllString(text, "$1:"); traditional().MatchString(text) {
			dialect = "zh-TW"
		}
	}
	newID := (&messages.Incrementing{}).NewId
	builder := gherkin.NewAstBuilder(newID)
	parser := gherkin.NewParser(builder)
	parser.StopAtFirstError(true)
	if err := parser.Parse(&lineScanner{rest: text}, gherkin.NewLanguageMatcher(gherkin.DialectsBuiltin(), dialect)); err != nil {
		return nil, nil, gherkinFailure(err)
	}
	parsed := builder.GetGherkinDocument()
	if parsed.Feature == nil {
		return nil, nil, nil
	}
	r := featureReader{pickles: map[string][]*messages.Pickle{}, keywords: map[string]string{}}
	for _, pickle := range gherkin.Pickles(*parsed, "", newID) {
		r.pickles[pickle.AstNodeIds[0]] = append(r.pickles[pickle.AstNodeIds[0]], pickle)
	}
	feature := parsed.Feature
	r.addHeading(1, feature.Name, feature.Description, feature.Tags, feature.Location)
	for _, child := range feature.Children {
		r.add(child.Background, child.Scenario)
		if rule := child.Rule; rule != nil {
			r.addHeading(2, rule.Name, rule.Description, rule.Tags, rule.Location)
			for _, child := range rule.Children {
				r.add(child.Background, child.Scenario)
			}
		}
	}
	return r.blocks, r.warnings, nil
}

// lineScanner stands in for the library's own, which ends at a line of 64 KB.
type lineScanner struct {
	rest   string
	number int
}

func (s *lineScanner) Scan() (*gherkin.Line, bool, error) {
	atEnd := s.rest == ""
	line, rest, _ := strings.Cut(s.rest, "\n")
	line = strings.TrimSuffix(line, "\r")
	s.rest = rest
	s.number++
	return &gherkin.Line{LineText: line, LineNumber: s.number, TrimmedLineText: strings.TrimLeft(line, " \t\u3000\u00a0"), AtEof: atEnd}, atEnd, nil
}

func gherkinFailure(err error) error {
	cause := strings.TrimPrefix(err.Error(), "Parser errors:\n")
	if found := gherkinPlace().FindStringSubmatch(cause); found != nil {
		cause = cause[len(found[0]):]
		if _, got, unexpected := strings.Cut(cause, ", got "); unexpected {
			cause = got
		}
		return failure.New(failure.Data, "bad_gherkin", "line %s is not valid Gherkin: %s", "第 %s 行不是有效的 Gherkin：%s", found[1], excerpt(cause)).
			Try("begin with Feature:, start each step with Given, When, Then or And, and give each row of a table the same number of cells",
				"以“功能:”开头，每个步骤以假如、当、那么或而且开头，表格每行的单元格数要相同")
	}
	return failure.New(failure.Data, "bad_gherkin", "this is not valid Gherkin: %s", "这不是有效的 Gherkin：%s", cause)
}

var gherkinPlace = lazyRegexp(`^\((\d+):\d+\): `)

func lineOf(location *messages.Location) document.Place {
	return document.Place{Line: int(location.Line)}
}

func (r *featureReader) addHeading(level int, name, description string, labels []*messages.Tag, at *messages.Location) {
	b := block{kind: heading, level: level, said: cmp.Or(name, "Feature"), place: lineOf(at), certain: true}
	for _, label := range labels {
		b.known.takeLabel(label.Name)
	}
	if b.story = storyIn(strings.Join(strings.Fields(description), " ")); b.story == "" {
		r.checkDescription(description, at)
	}
	r.blocks = append(r.blocks, b)
}

// checkDescription warns of a mistyped step, which Gherkin takes for free text.
func (r *featureReader) checkDescription(description string, at *messages.Location) {
	if found := stepLike().FindStringIndex(description); found != nil {
		line, _, _ := strings.Cut(strings.TrimSpace(description[found[0]:]), "\n")
		r.warnings = append(r.warnings, Warning{Place: lineOf(at), Message: lang.Textf(
			"%s was taken for a description; if it is a step or a scenario, check its keyword",
			"%s 被当作了描述；如果它是步骤或场景，请检查关键字", excerpt(line))})
	}
}

// takeLabel reads a Gherkin tag as a priority, a security mark or an ID.
func (t *tags) takeLabel(label string) {
	label = strings.TrimPrefix(label, "@")
	value := label[strings.IndexAny(label, ":=")+1:]
	switch key, found := fieldKey(label), readTags(value); {
	case key == "security" || key == "安全":
		t.mark = markedSecurity
	case key == "notsecurity" || key == "nonsecurity" || key == "非安全":
		t.mark = markedNotSecurity
	case found.id != "" && found.text == "":
		t.id = found.id
	case strings.HasPrefix(key, "priority") || strings.HasPrefix(key, "优先级") || strings.Trim(label, "0123456789") != "":
		t.priority = cmp.Or(priorityOf(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(value), "priority"), "优先级")), t.priority)
	}
}

func (r *featureReader) add(background *messages.Background, scenario *messages.Scenario) {
	if background != nil {
		r.learn(background.Steps)
		r.checkDescription(background.Description, background.Location)
	}
	if scenario == nil {
		return
	}
	r.learn(scenario.Steps)
	r.checkDescription(scenario.Description, scenario.Location)
	var own tags
	for _, label := range scenario.Tags {
		own.takeLabel(label.Name)
	}
	rows := map[string][]string{}
	for _, examples := range scenario.Examples {
		for _, row := range examples.TableBody {
			for _, cell := range row.Cells {
				rows[row.Id] = append(rows[row.Id], cell.Value)
			}
		}
	}
	pickles := r.pickles[scenario.Id]
	if len(pickles) == 0 {
		r.warnings = append(r.warnings, Warning{Place: lineOf(scenario.Location), Message: lang.Textf(
			"this outline was not read: it has no rows of examples",
			"未读取此场景大纲：它的例子没有数据行")})
	}
	for i, pickle := range pickles {
		b := r.scenario(pickle)
		if b.known.id = cmp.Or(own.id, b.known.id); len(pickle.AstNodeIds) > 1 {
			b.known.text += " (" + strings.Join(rows[pickle.AstNodeIds[1]], ", ") + ")"
			if b.known.id != "" {
				b.known.id, b.counted = b.known.id+"."+strconv.Itoa(i+1), true
			}
		}
		r.blocks = append(r.blocks, b)
	}
}

func (r *featureReader) learn(steps []*messages.Step) {
	for _, step := range steps {
		r.keywords[step.Id] = step.Keyword
	}
}

func (r *featureReader) scenario(pickle *messages.Pickle) block {
	var labels tags
	for _, label := range pickle.Tags {
		labels.takeLabel(label.Name)
	}
	b := block{kind: item, place: lineOf(pickle.Location), known: readTags(pickle.Name)}
	b.known.priority, b.known.mark = cmp.Or(b.known.priority, labels.priority), cmp.Or(b.known.mark, labels.mark)
	var clauses []string
	for _, step := range pickle.Steps {
		role, text := Action, step.Text+argumentText(step.Argument)
		switch step.Type {
		case messages.PickleStepType_CONTEXT:
			role = Precondition
		case messages.PickleStepType_OUTCOME:
			role = Expectation
		}
		b.parts, clauses = append(b.parts, Part{role, strings.TrimSpace(text)}), append(clauses, r.keywords[step.AstNodeIds[0]]+text)
	}
	b.said = cmp.Or(joinClauses(clauses), b.known.text, pickle.Name, "Scenario")
	return b
}

// argumentText is a step's doc string and data table, on the lines after it.
func argumentText(argument *messages.PickleStepArgument) string {
	var text strings.Builder
	if argument != nil && argument.DocString != nil {
		text.WriteString("\n" + argument.DocString.Content)
	}
	if argument != nil && argument.DataTable != nil {
		for _, row := range argument.DataTable.Rows {
			text.WriteString("\n|")
			for _, cell := range row.Cells {
				text.WriteString(" " + cell.Value + " |")
			}
		}
	}
	return text.String()
}
