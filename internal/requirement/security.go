package requirement

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"sentinel/internal/sentence"
)

// mark is a person's word on whether something is about security.
type mark uint8

const (
	unmarked mark = iota
	markedSecurity
	markedNotSecurity
)

const markPattern = `[\[【]\s*(not[ -]|non-?|非)?(?:security|安全)\s*[\]】]`

var outerMark = lazyRegexp(`(?i)^` + markPattern + `\s*|\s*` + markPattern + `$`)

// takeMark takes [security] off either end of a text, unless a step reads it as a name, as in "Click [Security]".
func (t *tags) takeMark() {
	if !strings.ContainsAny(t.text, "]】") {
		return
	}
	found := outerMark().FindStringSubmatchIndex(t.text)
	if found == nil {
		return
	}
	for _, clause := range sentence.Compile(t.text).Clauses {
		if clause.Type != manualCheck && clause.Start < found[1] && found[0] < clause.End {
			return
		}
	}
	t.mark = markedSecurity
	if found[2] >= 0 || found[4] >= 0 {
		t.mark = markedNotSecurity
	}
	t.text = t.text[:found[0]] + t.text[found[1]:]
}

// markOf reads a cell of a security column.
func markOf(text string) mark {
	switch strings.ToLower(strings.Trim(text, " []【】")) {
	case "y", "yes", "true", "1", "x", "✓", "✔", "√", "是", "security", "安全":
		return markedSecurity
	case "n", "no", "false", "0", "否", "not security", "非安全":
		return markedNotSecurity
	}
	return unmarked
}

// In these lists _ is the edge of a word.
var (
	// securityWords count wherever they stand.
	securityWords = wordList(`_security_ _secure _insecure _permission _privilege _authoris _authoriz _unauthori _unauthenticated
		_forbidden_ _access_control _access_denied _access_is_denied _deny_access _denied_access _cannot_access _not_access _can_access _no_access
		_access_right _restricted_to_ _rbac_ _acl_ _role_based _only_admin _only_an_admin _only_the_owner _admins_only _non_admin _encrypt _decrypt
		_unencrypted _hashed_ _bcrypt _plaintext _tls_ _ssl_
		_over_https _use_https _injection _xss_ _csrf_ _ssrf_ _cross_site _sanitiz _sanitis _privacy_ _gdpr_ _pii_
		_personal_data _sensitive_data _sensitive_information _confidential _audit_log _audit_trail _brute_force _lockout _locked_out _captcha _2fa_
		_mfa_ _two_factor _multi_factor _oauth _sso_ _jwt_ _vulnerab _tamper _session_expir _session_time _rate_limit _401_ _403_
		安全 权限 越权 无权 授权 鉴权 未认证 访问控制 禁止访问 拒绝访问 无法访问 不能访问 仅管理员 只有管理员 非管理员 未登录 加密 解密 明文 密文
		脱敏 隐私 敏感信息 敏感数据 保密 泄露 泄漏 注入 跨站 篡改 审计 暴力破解 防刷 漏洞 攻击 密钥 单点登录 会话超时 会话过期 账号锁定 账户锁定`)
	// accessWords do not count in quotations and steps, where they are only names on a page.
	accessWords = wordList(`_role_ _roles_ _token_ _tokens_ 令牌 角色`)
	// signInWords count only beside guardWords: an ordinary sign-in is not about security.
	signInWords = wordList(`_password _credential _login _log_in_ _logout_ _log_out_ _sign_in_ _signin_ _sign_out_ _auth_ _authenticat
		密码 口令 登录 登陆 登出 验证码 认证 身份验证`)
	guardWords = wordList(`_wrong_ _incorrect _invalid _fail _lock _attempt _expir _reject _refus _denied_ _without_ _weak_ _strength_ _at_least_
		_mask _hidden_ _reset _chang _stored_ _never_ 错误 失败 不正确 锁 冻结 过期 失效 无效 有效期 拒绝 强度 至少 长度 掩码 重置 找回 修改密码 才能`)
	// badSignIn counts even in a quotation.
	badSignIn = lazyRegexp(`(?i)\b(?:wrong|incorrect|invalid|bad) (?:\w+ ){0,3}(?:password|credential)|password is (?:wrong|incorrect|invalid)|` +
		`account (?:\w+ ){0,2}locked|locks? (?:\w+ )?account|密码(?:错误|不正确|有误)|错误的?密码|锁定账[号户]|账[号户].{0,3}锁定`)
	harmless = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("安全库存", "", "安全区", "", "线程安全", "", "类型安全", "", "依赖注入", "", "dependency injection", "",
			"登录后", "", "已登录", "", "after login", "", "sign in as", "", "log in as", "", "authenticated user", " ", "unauthenticated", "unauthenticated")
	})
	pathOrTemplate = lazyRegexp(`\{\{.*?\}\}|(?:^|\s)/\S+`)
)

func wordList(words string) func() []string {
	return sync.OnceValue(func() []string {
		list := strings.Fields(words)
		for i := range list {
			list[i] = strings.ReplaceAll(list[i], "_", " ")
		}
		return list
	})
}

func mentions(text string, words []string) bool {
	text = " " + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return ' '
	}, harmless().Replace(strings.ToLower(text))) + " "
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func namesSecurity(title string) bool {
	return title != "" && (plainlySecurity(title) || guardsAccess(title, false))
}

func plainlySecurity(text string) bool {
	return mentions(text, securityWords()) || badSignIn().MatchString(text)
}

func guardsAccess(text string, underSignIn bool) bool {
	return mentions(text, accessWords()) || mentions(text, guardWords()) && (underSignIn || mentions(text, signInWords()))
}

func (c Criterion) soundsLikeSecurity(heading string) bool {
	underSignIn := mentions(heading, signInWords())
	states := func(text string) bool {
		return plainlySecurity(text) ||
			guardsAccess(text, underSignIn) && guardsAccess(pathOrTemplate().ReplaceAllString(withoutLiterals(text), " "), underSignIn)
	}
	if c.Title != "" && (plainlySecurity(c.Title) || guardsAccess(c.Title, underSignIn)) {
		return true
	} else if len(c.Parts) == 0 {
		return states(c.Text)
	}
	return slices.ContainsFunc(c.Parts, func(p Part) bool { return p.Role == Expectation && states(p.Text) || plainlySecurity(p.Text) })
}

// withoutLiterals blanks quotations and JSON, and keeps every other byte in its place.
func withoutLiterals(text string) string {
	masked := []byte(text)
	for _, span := range sentence.Literals(text) {
		for i := span.Start; i < span.End; i++ {
			masked[i] = '_'
		}
	}
	return string(masked)
}
