package dispatch

import (
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/settings"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// refusal says why a case may not run here, if it may not.
func (s *snapshot) refusal(c *testcase.Case, approved bool, resolved *settings.Resolved) lang.Text {
	writes := c.Generated && c.Writes
	switch {
	case writes && s.Environment.Protected:
		return lang.Text{EN: "a generated case that writes never runs on a protected environment", ZH: "会写入数据的生成用例不能在受保护的环境中运行"}
	case writes && !approved && !s.Options.AllowWrites:
		return lang.Text{EN: "a generated draft that writes runs only once it is approved, or with writes allowed", ZH: "会写入数据的生成草稿，须经批准或允许写入后才会运行"}
	}
	if name := s.storedSecretOf(c, resolved); name != "" && choosesItsRoute(c) {
		return lang.Textf("a case with its own proxy, ca or Host header cannot use the environment's secret %s",
			"自带代理、证书或 Host 请求头的用例不能使用环境的密钥 %s", name)
	}
	return lang.Text{}
}

// storedSecretOf names one of the environment's secrets that the case may send, itself or in a default header.
func (s *snapshot) storedSecretOf(c *testcase.Case, resolved *settings.Resolved) string {
	names := c.Secrets()
	for _, header := range testcase.OverrideHeaders(resolved.Engine.Environment.Headers, c.Overrides.Headers) {
		names = append(names, template.Secrets(tree.NewString(header.Value))...)
	}
	for _, name := range names {
		if s.Stored[name] != "" && s.Options.Secrets[name] == "" {
			return name
		}
	}
	return ""
}

// choosesItsRoute reports whether a request for an allowed origin might reach someone else.
func choosesItsRoute(c *testcase.Case) bool {
	own := c.Overrides
	if own.Proxy != "" || len(own.CAFiles) > 0 || slices.ContainsFunc(own.Headers, func(header testcase.Pair) bool { return mayBeHost(header.Key) }) {
		return true
	}
	for step := range testcase.Reached(c.AllSteps()) {
		headers := step.Args.Get("headers")
		// What is not written as a map is a template, which may give any header.
		if headers != nil && (headers.Kind != tree.Map || slices.ContainsFunc(headers.Members, func(header tree.Member) bool { return mayBeHost(header.Key) })) {
			return true
		}
	}
	return false
}

func mayBeHost(name string) bool {
	return strings.EqualFold(strings.TrimSpace(name), "Host") || strings.Contains(name, "{{")
}
