package apicase

import (
	"encoding/base64"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/openapi"
	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// wrongCredential stands for a token, a key, a user and a password. It names no account, so it locks none.
const wrongCredential = "sentinel-not-a-real-credential"

// anonymousCase sends the valid request with no credentials, and then with wrong ones.
func (g *generator) anonymousCase(c *call) *plan {
	p := g.begin(c)
	if c.reads() { // what is not there for anybody need not ask who is calling
		p.prepare(c)
	}
	p.try(c, g.valid(c), "", false)
	sent, tracking := p.steps[0].Members[0].Value, p.steps[1:]
	if sent.IsScalar() {
		sent = line("url", sent.Text)
	}
	p.steps = nil
	for _, isWrong := range []bool{false, true} {
		spelled := &tree.Node{Kind: tree.Map, Members: slices.Clone(sent.Members)}
		if withoutCredentials(spelled, c.Operation); !isWrong || addWrongCredentials(spelled, c.Security[0]) {
			p.steps = slices.Concat(p.steps, []*tree.Node{requestStep(spelled)}, tracking, answeredWith(c.route, "401", "403"))
		}
	}
	return p
}

// addWrongCredentials reports whether it knows how to spell any of the schemes.
func addWrongCredentials(spelled *tree.Node, schemes []openapi.Scheme) (added bool) {
	for _, scheme := range schemes {
		switch {
		case scheme.Type == "bearer":
			setIn(spelled, "headers", "Authorization", "Bearer "+wrongCredential)
		case scheme.Type == "basic":
			setIn(spelled, "headers", "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(wrongCredential+":"+wrongCredential)))
		case scheme.In == "header":
			setIn(spelled, "headers", scheme.Key, wrongCredential)
		case scheme.In == "query":
			setIn(spelled, "query", scheme.Key, wrongCredential)
		case scheme.In == "cookie":
			setIn(spelled, "headers", "Cookie", template.Escape(scheme.Key)+"="+wrongCredential)
		default:
			continue
		}
		added = true
	}
	return added
}

// arguments spells a request, with the API key if the only place for it is the query.
func arguments(request sample.Request) *tree.Node {
	spelled := request.Arguments()
	ways := request.Operation.Security
	inQuery := func(scheme openapi.Scheme) bool { return scheme.In == "query" }
	if len(ways) > 0 && !slices.ContainsFunc(ways, func(way []openapi.Scheme) bool { return !slices.ContainsFunc(way, inQuery) }) {
		for _, scheme := range ways[0] {
			if inQuery(scheme) {
				setIn(spelled, "query", scheme.Key, "{{secret:"+strings.ToUpper(snake(scheme.Key))+"}}")
			}
		}
	}
	if isRedirect(request.Operation) {
		spelled.Set("follow", tree.NewBool(false))
	}
	return spelled
}

// withoutCredentials spells a request that carries none. auth: none knows headers by their names, so others are emptied.
func withoutCredentials(spelled *tree.Node, operation *openapi.Operation) {
	for _, scheme := range slices.Concat(operation.Security...) {
		for _, part := range []string{"query", "headers"} {
			if sent := spelled.Get(part); sent != nil {
				rest := slices.DeleteFunc(slices.Clone(sent.Members), func(m tree.Member) bool { return strings.EqualFold(m.Key, scheme.Key) })
				spelled.Set(part, &tree.Node{Kind: tree.Map, Style: tree.Flow, Members: rest})
			}
		}
	}
	for _, scheme := range slices.Concat(operation.Security...) {
		if scheme.In == "header" && !guard.Sensitive(scheme.Key) {
			setIn(spelled, "headers", scheme.Key, "")
		}
	}
	spelled.Members = slices.DeleteFunc(spelled.Members, func(m tree.Member) bool {
		return among(m.Key, "query headers") && len(m.Value.Members) == 0
	})
	spelled.Set("auth", tree.NewString("none"))
}

func setIn(spelled *tree.Node, part, key, text string) {
	changed := line()
	if sent := spelled.Get(part); sent != nil {
		changed.Members = slices.Clone(sent.Members)
	}
	spelled.Set(part, changed.Set(template.Escape(key), tree.NewString(text)))
}
