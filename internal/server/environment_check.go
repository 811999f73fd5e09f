package server

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/settings"
	"sentinel/internal/store"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// checkEnvironment trims what people paste, and refuses what sentinel.yaml would refuse or a viewer should not read.
func checkEnvironment(e *store.EnvironmentSettings) (err error) {
	if e.Name, err = plainName(e.Name); err != nil {
		return err
	}
	for _, text := range []*string{&e.WebURL, &e.APIURL, &e.Proxy, &e.Viewport, &e.Locale, &e.Timezone, &e.Timeout, &e.SecondLook} {
		*text = strings.TrimSpace(*text)
	}
	e.AllowOrigins = strings.Fields(strings.Join(e.AllowOrigins, " "))
	if problem := plainCredential(e); problem != nil {
		problem.Code = "plain-credential"
		problem.Hint = lang.Text{
			EN: "keep it as one of the environment's secrets, and write {{secret:NAME}} in the header or the case that needs it",
			ZH: "请把它保存为该环境的机密，并在需要它的请求头或用例中写 {{secret:NAME}}",
		}
		return problem
	}
	if strings.Contains(e.Proxy, "@") {
		return refuseField("body.proxy", "every viewer could read a proxy's password here; use a proxy that admits the server without one",
			"所有查看者都能在这里读到代理的密码；请使用无需密码即可供服务器访问的代理")
	}
	for name, value := range e.Vars {
		if strings.Contains(value, "{{") {
			return refuseField("body.vars", "%s: an environment's variable is plain text; put templates under a case's vars",
				"%s：环境的变量是纯文本；模板请写在用例的 vars 中", name)
		}
	}
	for _, setting := range e.Settings().Members { // one at a time, so that a fault has its field
		_, err := settings.FromMap(tree.NewMap().Set(setting.Key, setting.Value))
		if problems, ok := errors.AsType[testcase.Problems](err); ok {
			return refuseField("body."+setting.Key, "%s", "设置有误：%s", problems[0].Message)
		} else if err != nil {
			return refuseField("body."+setting.Key, "%v", "设置有误：%v", err)
		}
	}
	return nil
}

func plainCredential(e *store.EnvironmentSettings) *Problem {
	const en, zh = "%s holds a credential, which every viewer could read here", "%s 含有凭据，而所有查看者都能在这里读到它"
	for _, name := range slices.Sorted(maps.Keys(e.Headers)) {
		if text, isLiteral := template.Literal(e.Headers[name]); isLiteral && text != "" && guard.NewMasker().Header(name, text) != text {
			return refuseField("body.headers", en, zh, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.Vars)) {
		if guard.Sensitive(name) && e.Vars[name] != "" {
			return refuseField("body.vars", en, zh, name)
		}
	}
	return nil
}
