package apicase

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/openapi"
	"sentinel/internal/sample"
	"sentinel/internal/template"
	"sentinel/internal/tree"
)

// line makes a map on one line from keys and texts in turn.
func line(pairs ...string) *tree.Node {
	node := &tree.Node{Kind: tree.Map, Style: tree.Flow}
	for pair := range slices.Chunk(pairs, 2) {
		node.Set(pair[0], tree.NewString(pair[1]))
	}
	return node
}

func step(name string, arguments *tree.Node) *tree.Node { return tree.NewMap().Set(name, arguments) }

func texts(all ...string) *tree.Node {
	list := &tree.Node{Kind: tree.List, Style: tree.Flow}
	for _, text := range all {
		list.Items = append(list.Items, tree.NewString(text))
	}
	return list
}

func requestStep(spelled *tree.Node) *tree.Node {
	if len(spelled.Members) == 1 {
		return step("API_REQUEST", spelled.Get("url"))
	}
	return step("API_REQUEST", spelled)
}

func statusStep(statuses ...string) *tree.Node {
	list := texts(statuses...)
	for _, item := range list.Items {
		if tree.IsNumber(item.Text) {
			item.Kind = tree.Number
		}
	}
	if len(list.Items) == 1 {
		return step("ASSERT_STATUS", list.Items[0])
	}
	return step("ASSERT_STATUS", list)
}

func schemaStep(r *route) *tree.Node {
	return step("ASSERT_JSON_SCHEMA", line("operation", template.Escape(r.Name())))
}

func successStatuses(r *route) (statuses []string) {
	if isRedirect(r.Operation) {
		return []string{"3xx"}
	}
	for _, response := range successes(r.Operation) {
		statuses = append(statuses, strings.ToLower(response.Status))
	}
	if statuses == nil {
		return []string{"2xx"}
	}
	return statuses
}

// succeeded checks an answer that must be the documented success.
func (g *generator) succeeded(r *route) []*tree.Node {
	steps := []*tree.Node{statusStep(successStatuses(r)...)}
	if len(successes(r.Operation)) > 0 || isRedirect(r.Operation) {
		steps = append(steps, schemaStep(r))
	}
	return append(steps, g.envelopeSaysYes(r)...)
}

// worked checks a call that only prepares a case. Another case holds its answer against the document.
func (g *generator) worked(r *route) []*tree.Node {
	status := "2xx"
	if isRedirect(r.Operation) {
		status = "3xx"
	}
	return append([]*tree.Node{statusStep(status)}, g.envelopeSaysYes(r)...)
}

// envelopeSaysYes keeps {code: 500, msg: …} with status 200 from passing as a success.
func (g *generator) envelopeSaysYes(r *route) []*tree.Node {
	answer := g.answer(r)
	has := func(names string) bool {
		return slices.ContainsFunc(answer.fields, func(m tree.Member) bool { return among(m.Key, names) })
	}
	if has("id name") || !has("msg message errmsg") || !has("data result") && len(answer.fields) > 4 {
		return nil
	}
	if flag, _ := g.field(answer, "success"); flag.kind == "boolean" {
		return []*tree.Node{step("ASSERT_JSON_PATH", line("path", flag.path).Set("equals", tree.NewBool(true)))}
	}
	code, _ := g.field(answer, "code")
	if !code.isScalar() || !has("data result") {
		return nil
	}
	if example := code.schema.Get("example"); example != nil && example.IsScalar() {
		return []*tree.Node{step("ASSERT_JSON_PATH", line("path", code.path, "matches", "^"+template.Escape(regexp.QuoteMeta(example.Text))+"$"))}
	}
	return []*tree.Node{step("ASSERT_JSON_PATH", line("path", code.path, "matches", `(?i)^(0+|20+[14]?|1000+|ok|success)$`))}
}

// answeredWith checks an error answer, against the document too if that describes one of the statuses.
func answeredWith(r *route, statuses ...string) []*tree.Node {
	steps := []*tree.Node{statusStep(statuses...)}
	describes := func(status string) bool {
		code, _ := strconv.Atoi(status)
		response := r.Response(code)
		return response != nil && len(response.Content) > 0
	}
	if slices.ContainsFunc(statuses, describes) {
		steps = append(steps, schemaStep(r))
	}
	return steps
}

func documents(r *route, status string) bool {
	return slices.ContainsFunc(r.Responses, func(response openapi.Response) bool { return response.Status == status })
}

// refused checks that a faulty request was turned down for its fault.
func refused(r *route, variant sample.Variant) []*tree.Node {
	statuses := []string{"400", "422"}
	for _, status := range strings.Fields("406 411 412 413 414 415 416") {
		if documents(r, status) {
			statuses = append(statuses, status)
		}
	}
	if variant.Field.In != "path" {
		return answeredWith(r, statuses...)
	}
	if !documents(r, "404") || !documents(r, "400") && !documents(r, "422") { // a router may answer before the operation does
		return []*tree.Node{statusStep(append(statuses, "404")...)}
	}
	return answeredWith(r, append(statuses, "404")...)
}

// echoes checks that a record holds the plain values that were sent. only, if not empty, names the one field to check.
func (g *generator) echoes(record shape, c *call, sent sample.Request, only string) (steps []*tree.Node) {
	if sent.Body == nil {
		return nil
	}
	for _, member := range sent.Body.Members {
		given, _ := g.field(g.input(c.Operation), member.Key)
		held, key := g.field(record, member.Key)
		if key == member.Key && (only == "" || only == key) && held.kind == given.kind && isKept(member, given, held) {
			expected := member.Value
			if !strings.Contains(sent.MediaType, "json") && held.kind != "string" && expected.Kind == tree.String {
				continue
			}
			steps = append(steps, step("ASSERT_JSON_PATH", line("path", held.path).Set("equals", expected)))
		}
	}
	return steps
}

// isKept reports whether a correct server gives a value back exactly. It may respell times, colours and addresses, and trim text.
func isKept(member tree.Member, given, held shape) bool {
	value := member.Value
	if !held.isScalar() || !value.IsScalar() || value.Kind == tree.Null || guard.Sensitive(member.Key) || isFresh(value) {
		return false
	}
	if value.Text == "" || strings.TrimSpace(value.Text) != value.Text || mentions(member.Key, "color colour url time date at") {
		return false
	}
	for _, schema := range []*tree.Node{given.schema, held.schema} {
		isRespelled := held.kind == "string" && !among(textOf(schema.Get("format")), "email uuid date") && schema.Get("format") != nil
		if isRespelled || textOf(schema.Get("format")) == "float" || textOf(schema.Get("writeOnly")) == "true" ||
			textOf(schema.Get("readOnly")) == "true" {
			return false
		}
	}
	return true
}
