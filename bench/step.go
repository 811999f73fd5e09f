package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// spelling is one thing, a step, a target or a value, as each tool writes it.
// Workloads are built only from the constructors in this file, so both tools get the same work.
type spelling struct{ sentinel, playwright string }

type (
	step   spelling
	target spelling
	value  spelling
)

// literal is JSON, which YAML and TypeScript both read.
func literal(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err) // workloads hold only text, numbers, lists and maps
	}
	return strings.TrimSpace(text.String())
}

func text(s string) value { return value{literal(s), literal(s)} }

// secret reaches both tools through the environment.
func secret(name string) value {
	return value{literal("{{secret:" + name + "}}"), "process.env." + secretPrefix + name + "!"}
}

const secretPrefix = "SENTINEL_SECRET_"

func role(kind, name string) target {
	return target{
		fmt.Sprintf("role: %s, name: %s, exact: true", kind, literal(name)),
		fmt.Sprintf("getByRole(%s, { name: %s, exact: true })", literal(kind), literal(name)),
	}
}

func button(name string) target { return role("button", name) }

func link(name string) target { return role("link", name) }

func label(name string) target {
	return target{
		fmt.Sprintf("label: %s, exact: true", literal(name)),
		fmt.Sprintf("getByLabel(%s, { exact: true })", literal(name)),
	}
}

func (t target) inRow(holding string) target {
	return target{
		fmt.Sprintf("%s, within: {role: row, has_text: %s}", t.sentinel, literal(holding)),
		fmt.Sprintf(`getByRole("row").filter({ hasText: %s }).%s`, literal(holding), t.playwright),
	}
}

// act is an action on t. Its arguments, if any, start with a comma.
func (t target) act(name, arguments, call string) step {
	return step{fmt.Sprintf("%s: {target: {%s}%s}", name, t.sentinel, arguments), fmt.Sprintf("await page.%s.%s;", t.playwright, call)}
}

// expect is an assertion on t. Its arguments, if any, start with a comma.
func (t target) expect(name, arguments, matcher string) step {
	return step{t.act(name, arguments, "").sentinel, fmt.Sprintf("await expect(page.%s).%s;", t.playwright, matcher)}
}

func open(path string) step {
	return step{"UI_GOTO: " + literal(path), fmt.Sprintf("await page.goto(%s);", literal(path))}
}

func reload() step { return step{"UI_RELOAD: {}", "await page.reload();"} }

func click(t target) step { return t.act("UI_CLICK", "", "click()") }

func check(t target) step { return t.act("UI_CHECK", "", "check()") }

func fill(t target, v value) step {
	return t.act("UI_FILL", ", value: "+v.sentinel, "fill("+v.playwright+")")
}

func choose(t target, option string) step {
	return t.act("UI_SELECT", ", value: "+literal(option), "selectOption({ label: "+literal(option)+" })")
}

func press(t target, key string) step {
	return t.act("UI_PRESS", ", key: "+literal(key), "press("+literal(key)+")")
}

func acceptDialog() step {
	return step{"UI_DIALOG: accept", `page.once("dialog", (dialog) => dialog.accept());`}
}

func see(s string) step {
	return step{"ASSERT_TEXT: " + literal(s), fmt.Sprintf("await expect(page.getByText(%s)).toBeVisible();", literal(s))}
}

func doNotSee(s string) step {
	return step{
		fmt.Sprintf("ASSERT_TEXT: {not_contains: %s}", literal(s)),
		fmt.Sprintf("await expect(page.getByText(%s)).toBeHidden();", literal(s)),
	}
}

func urlContains(part string) step {
	return step{"ASSERT_URL: " + literal(part), fmt.Sprintf("await expect(page).toHaveURL(new RegExp(%s));", literal(regexp.QuoteMeta(part)))}
}

func visible(t target) step { return t.expect("ASSERT_VISIBLE", "", "toBeVisible()") }

func hidden(t target) step { return t.expect("ASSERT_VISIBLE", ", is: false", "toBeHidden()") }

func disabled(t target) step { return t.expect("ASSERT_ENABLED", ", is: false", "toBeDisabled()") }

func checked(t target) step { return t.expect("ASSERT_CHECKED", "", "toBeChecked()") }

func hasValue(t target, s string) step {
	return t.expect("ASSERT_VALUE", ", equals: "+literal(s), "toHaveValue("+literal(s)+")")
}

// call is one API request: a POST if it has a body, otherwise a GET.
type call struct {
	url      string
	signedIn bool
	body     any
}

func send(c call) step {
	method := "GET"
	var arguments, options string
	if c.signedIn {
		token := secret("TOKEN")
		arguments += ", auth: {bearer: " + token.sentinel + "}"
		options += ` headers: { Authorization: "Bearer " + ` + token.playwright + " },"
	}
	if c.body != nil {
		method = "POST"
		arguments += ", json: " + literal(c.body)
		options += " data: " + literal(c.body) + ","
	}
	return step{
		fmt.Sprintf("API_REQUEST: {method: %s, url: %s%s}", method, literal(c.url), arguments),
		fmt.Sprintf("const response = await request.%s(%s, {%s });", strings.ToLower(method), literal(c.url), options),
	}
}

func statusIs(code int) step {
	return step{fmt.Sprintf("ASSERT_STATUS: %d", code), fmt.Sprintf("expect(response.status()).toBe(%d);", code)}
}

// jsonIs takes a path that reads the same in JSONPath and TypeScript, such as items[0].id.
func jsonIs(path string, expected any) step {
	return step{
		fmt.Sprintf("ASSERT_JSON_PATH: {path: %s, equals: %s}", literal("$."+path), literal(expected)),
		fmt.Sprintf("expect((await response.json()).%s).toBe(%s);", path, literal(expected)),
	}
}
