package engine

import (
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/jsonquery"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

func noResponse() error {
	return failure.New(failure.Data, "no-response", "there is no response to look at", "没有可供检查的响应").
		Try("put an API_REQUEST before this step", "请在这一步之前加上 API_REQUEST")
}

func (in *Instance) assertResponse(s *step, args testcase.Args) error {
	response := in.response
	if response == nil {
		return noResponse()
	}
	var check match.Check
	var subject lang.Text
	switch a := args.(type) {
	case *testcase.AssertStatus:
		check = *statusCheck(a.Equals, response)
		subject, in.statusExpected = lang.Text{EN: "the status", ZH: "状态码"}, check.Holds()
	case *testcase.AssertHeader:
		check, subject = match.Check{Mode: match.Text, Expected: a.Matchers, Missing: true}, lang.Textf("the header %s", "响应头 %s ", a.Name)
		if value, found := response.HeaderText(a.Name); found {
			check.Observed, check.Missing = value, false
		}
	case *testcase.AssertBody:
		check, subject = match.Check{Mode: match.Text, Expected: a.Matchers, Observed: response.Text}, lang.Text{EN: "the body", ZH: "响应体"}
	case *testcase.AssertDuration:
		check = match.Check{Mode: match.Number, Expected: a.Matchers, Observed: number(response.Duration.Milliseconds())}
		subject = lang.Text{EN: "the time in milliseconds", ZH: "耗时（毫秒）"}
	case *testcase.AssertJSONPath:
		value, found, err := in.selectFromResponse(a.Path)
		if err != nil {
			return err
		}
		check, subject = match.Check{Mode: match.JSON, Expected: a.Matchers, Observed: value, Missing: !found}, lang.Text{EN: a.Path, ZH: a.Path + " "}
	case *testcase.AssertJSONSchema:
		return in.assertSchema(s, a)
	default:
		return unknownStep(args)
	}
	if problem := s.compare(check, subject); problem != nil {
		if check.Mode == match.Status && response.Text != "" {
			problem.With("body", "响应体", lang.Plain(match.Show(in.engine.host.Masker.Body(response.Text))))
		}
		return problem.With("response", "响应", lang.Textf("%d from %s", "%d，来自 %s", response.Status, response.URL))
	}
	return nil
}

func statusCheck(expected any, response *httpcall.Response) *match.Check {
	return &match.Check{Mode: match.Status, Expected: match.Matchers{"equals": expected}, Observed: number(response.Status)}
}

func (in *Instance) selectFromResponse(path string) (value any, found bool, err error) {
	if in.response == nil {
		return nil, false, noResponse()
	}
	document, err := in.response.JSON()
	if err != nil {
		return nil, false, err
	}
	return jsonquery.Select(document, path)
}

func (in *Instance) assertSchema(s *step, a *testcase.AssertJSONSchema) error {
	violations, err := in.violations(a)
	if err != nil {
		return err
	}
	observed := make([]any, len(violations))
	for i, violation := range violations {
		observed[i] = violation
	}
	s.check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": []any{}}, Observed: observed}
	if s.check.Holds() {
		return nil
	}
	what := lang.Text{EN: "the schema", ZH: " Schema"}
	if a.Operation != "" {
		what = lang.Textf("what is documented for %s", " %s 的文档", a.Operation)
	}
	return failure.New(failure.Assertion, "schema", "the response does not fit %s: %s", "响应不符合%s：%s", what, violations[0]).
		With("violations", "不符之处", lang.Plain(strings.Join(violations[:min(len(violations), 10)], "\n")))
}

func (in *Instance) violations(a *testcase.AssertJSONSchema) ([]string, error) {
	if a.Operation != "" {
		return in.departures(a.Operation)
	}
	schema, err := jsonquery.CompileSchema(a.Schema)
	if err != nil {
		return nil, unusableSchema(err)
	}
	document, err := in.response.JSON()
	if err != nil {
		return nil, err
	}
	return schema.Violations(document), nil
}

func unusableSchema(err error) error {
	return failure.New(failure.Data, "schema", "the schema cannot be used: %v", "无法使用该 Schema：%v", err)
}
