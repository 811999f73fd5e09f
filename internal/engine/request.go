package engine

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/httpcall"
	"sentinel/internal/jsonquery"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// request sends a request, and with until sends it again while the assertions do not hold and there is time.
func (in *Instance) request(s *step, a *testcase.Request) error {
	ctx, cancel := context.WithTimeout(s.ctx, s.limit)
	defer cancel()
	s.method = a.Method
	var unmet error
	for tries, pause := 1, 50*time.Millisecond; ; tries, pause = tries+1, min(2*pause, 500*time.Millisecond) {
		err := in.send(ctx, s, a)
		if err == nil {
			unmet, err = in.unmetCondition(s, a.Until)
		}
		switch {
		case err == nil && unmet == nil:
			return nil
		case err != nil && (unmet == nil || ctx.Err() == nil):
			return err
		case err != nil || in.pollsInVain(s) || sleep(ctx, pause) != nil:
			problem := failure.From(unmet)
			problem.Effect = lang.Textf("asked %d times within %s", "%[2]s 内请求了 %[1]d 次", tries, s.limit)
			return problem
		}
	}
}

// unmetCondition returns the first assertion that does not hold yet, or as its error one that never could.
func (in *Instance) unmetCondition(s *step, conditions []testcase.Step) (unmet, err error) {
	for _, condition := range conditions {
		args, err := condition.Bind(s.scope)
		if err == nil {
			err = in.assertResponse(s, args)
		}
		if problem, ok := errors.AsType[*failure.Failure](err); ok && problem.Class == failure.Assertion {
			return err, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// send makes one call with the current user's cookies, and keeps its response for the steps that follow.
func (in *Instance) send(ctx context.Context, s *step, request *testcase.Request) error {
	client, err := in.engine.client(in.environment)
	if err != nil {
		return err
	}
	call := httpcall.Call{Request: request, Base: in.apiURL}
	if call.Defaults, err = in.defaultHeaders(); err != nil {
		return err
	}
	jar, err := in.user.openJar(ctx)
	if err != nil {
		return err
	}
	call.Jar = jar
	response, exchanges, err := in.call(ctx, s, client, call)
	in.noteSent(call, exchanges, err)
	if len(exchanges) > 0 {
		s.attachments = []record.Attachment{{Exchanges: exchanges}}
		in.noteCalls(s, exchanges)
		in.teach(exchanges[len(exchanges)-1], response)
	}
	in.response, in.statusExpected = response, false
	if in.redirectedFrom = ""; len(exchanges) > 1 {
		in.redirectedFrom = cmp.Or(routeOf(exchanges[0].URL), "/")
	}
	learn(in.engine.host.Masker, request, exchanges, response)
	if keepErr := in.user.keepCookies(s.ctx, jar); err == nil {
		err = keepErr
	}
	return err
}

// defaultHeaders leaves out those that would have the current user act with another's token.
func (in *Instance) defaultHeaders() (headers []testcase.Pair, _ error) {
	for _, header := range in.environment.Headers {
		if slices.ContainsFunc(template.Names(tree.NewString(header.Value)), in.belongsToAnother) {
			continue
		}
		value, err := in.scopes[0].Text(header.Value)
		if err != nil && in.signingIn {
			continue // it may hold what this very sign-in is about to extract
		}
		if err != nil {
			return nil, err
		}
		headers = append(headers, testcase.Pair{Key: header.Key, Value: value})
	}
	return headers, nil
}

func sendsRequest(step testcase.Step) bool {
	return step.Type == "API_REQUEST" || step.Type == "PROBE_API"
}

// learn tells the masker the credentials that a call carried, so that they are masked wherever else they turn up.
func learn(masker *guard.Masker, request *testcase.Request, exchanges []record.Exchange, response *httpcall.Response) {
	for _, exchange := range exchanges {
		for _, headers := range []http.Header{exchange.RequestHeaders, exchange.ResponseHeaders} {
			for name, values := range headers {
				for _, value := range values {
					masker.LearnHeader(name, value)
				}
			}
		}
	}
	for _, pairs := range [][]testcase.Pair{request.Query, request.Form} {
		for _, pair := range pairs {
			if guard.Sensitive(pair.Key) {
				masker.Learn(pair.Value)
			}
		}
	}
	if len(request.JSON) > 0 {
		if sent, err := jsonquery.Parse(string(request.JSON)); err == nil {
			masker.LearnFrom(sent)
		}
	}
	if response != nil {
		if received, err := response.JSON(); err == nil {
			masker.LearnFrom(received)
		}
	}
}
