package engine

import (
	"net/url"
	"strings"

	"sentinel/internal/datastore"
	"sentinel/internal/failure"
	"sentinel/internal/httpcall"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// stored reads {{var:NAME}} for a case: the run's variables, then the test-data store.
// A learned ID names a real record, which a generated case must never change, so one that writes does not see it.
func (e *Engine) stored(c *testcase.Case, name string) (*tree.Node, bool) {
	if text, given := e.settings.Vars[name]; given {
		return tree.NewString(text), true
	}
	entry, found := e.host.Data[datastore.Key(name)]
	if !found || entry.Learned() && c.Generated && c.Writes {
		return nil, false
	}
	value, err := tree.ParseJSON(string(entry.Value))
	return value, err == nil
}

// missingData names the values of {{var:}} that a case would need and not find.
func (e *Engine) missingData(c *testcase.Case) error {
	var missing []string
	for _, name := range c.StoredNames() {
		if _, found := e.stored(c, name); !found {
			missing = append(missing, name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return failure.New(failure.Data, "test-data", "the case needs test data: %s", "用例缺少测试数据：%s", strings.Join(missing, ", ")).
		Try("give --var %[1]s=…, or keep it with `sentinel data set %[1]s VALUE`", "请用 --var %[1]s=… 传入，或用 `sentinel data set %[1]s 值` 保存", missing[0])
}

// teach shows an answer to the store. What a case with a cleanup sees may be about to go, so only its deletions count.
func (in *Instance) teach(exchange record.Exchange, response *httpcall.Response) {
	learner := in.engine.host.Learner
	address, err := url.Parse(exchange.URL)
	if learner == nil || response == nil || err != nil || in.apiURL == nil || address.Host != in.apiURL.Host {
		return
	}
	answer := datastore.Answer{Method: exchange.Method, URL: address, Status: response.Status}
	if len(in.c.Cleanup) == 0 && !in.signingIn && (!in.c.Generated || !in.c.Writes) {
		answer.Body, _ = response.JSON() // other bodies hold no fields
		if operation := in.operationAt(exchange.Method, address); operation != nil {
			answer.Route = operation.Path
		}
	}
	learner.Observe(answer)
}

// probe finds a real value: in the test-data store, or else the first in a list.
func (in *Instance) probe(s *step, a *testcase.Probe) error {
	if value, found := in.engine.stored(in.c, a.Stored); found && a.Stored != "" {
		in.keep(s, a.Name, value.Value(), false)
		in.add(record.Event{Kind: record.Noted, Step: s.Number, Note: lang.Textf(
			"%s is %s, from the test data", "%s 取自测试数据，值为 %s", a.Name, value.Text)})
		return nil
	}
	problem := in.probeList(s, a)
	if problem == nil {
		return nil
	}
	if cause := failure.From(problem); a.Stored != "" && cause.Class == failure.Data {
		return cause.Try("create such a record, or name one with --var %[1]s=… or `sentinel data set %[1]s VALUE`",
			"请先创建这样的记录，或用 --var %[1]s=… 或 `sentinel data set %[1]s 值` 指定", a.Stored)
	}
	return problem
}

func (in *Instance) probeList(s *step, a *testcase.Probe) error {
	if err := in.request(s, &testcase.Request{Method: a.Method, URL: a.URL, Follow: true}); err != nil {
		return err
	}
	if status := in.response.Status; status < 200 || status > 299 {
		return failure.New(failure.Data, "probe", "the probe was answered with status %d", "探测请求返回了状态码 %d", status)
	}
	if a.Path == "" {
		return nil
	}
	selected, _, err := in.selectFromResponse(a.Path)
	if err != nil {
		return err
	}
	values, isList := selected.([]any)
	if !isList {
		values = []any{selected}
	}
	for _, value := range values {
		if value != nil && value != "" {
			in.keep(s, a.Name, value, false)
			return nil
		}
	}
	return failure.New(failure.Data, "probe", "the probe found no %s at %s", "探测请求在 %[2]s 处没有找到 %[1]s", a.Name, a.Path).
		Try("create such a record in the case's setup", "请在用例的 setup 中先创建这样的记录")
}
