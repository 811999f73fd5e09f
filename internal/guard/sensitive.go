package guard

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	sensitiveWords = []string{
		"authorization", "bearer", "cookie", "cookies", "credential", "credentials", "csrf", "xsrf", "jwt", "otp", "totp",
		"passcode", "passphrase", "passwords", "pwd", "secrets", "cvv", "cvc",
	}
	// sensitiveEndings also count at the end of a word, as in csrftoken and JSESSIONID.
	sensitiveEndings = []string{
		"password", "passwd", "token", "secret", "apikey", "accesskey", "privatekey", "secretkey", "sessionid", "sessid",
	}
	keyKinds = []string{
		"api", "access", "app", "auth", "client", "encryption", "license", "master", "private", "session", "signing", "subscription",
	}
	// descriptiveWords end the name of a fact about a secret, such as token_type.
	descriptiveWords = []string{
		"at", "count", "enabled", "endpoint", "expiration", "expires", "expiry", "in", "length", "limit", "name", "policy",
		"required", "status", "ttl", "type", "uri", "url", "usage", "used",
	}
	sensitiveChinese = []string{"密码", "密碼", "口令", "令牌", "密钥", "秘钥", "私钥", "凭据"}
)

// Sensitive reports whether a field, parameter or header of this name holds a secret.
func Sensitive(name string) bool {
	if utf8.RuneCountInString(name) != len(name) &&
		slices.ContainsFunc(sensitiveChinese, func(word string) bool { return strings.Contains(name, word) }) {
		return true
	}
	found, previous := false, ""
	for word, rest := nextWord(name); word != ""; word, rest = nextWord(rest) {
		word = strings.ToLower(word)
		found = found || isSensitiveWord(previous, word)
		previous = word
	}
	// Access-Control-Allow-Credentials is a switch.
	return found && !slices.Contains(descriptiveWords, previous) && !strings.HasPrefix(strings.ToLower(name), "access-control-")
}

func isSensitiveWord(previous, word string) bool {
	switch word {
	case "key":
		return slices.Contains(keyKinds, previous)
	case "id":
		return previous == "session"
	case "auth":
		return previous == "x"
	}
	return slices.Contains(sensitiveWords, word) ||
		slices.ContainsFunc(sensitiveEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// nextWord splits off the first word of a name in camel, snake or kebab case.
func nextWord(name string) (word, rest string) {
	start := 0
	for start < len(name) && !isLetter(name[start]) {
		start++
	}
	end := start
	for ; end < len(name) && isLetter(name[end]); end++ {
		beforeLower := end+1 < len(name) && isLetter(name[end+1]) && !isUpper(name[end+1])
		if end > start && isUpper(name[end]) && (!isUpper(name[end-1]) || beforeLower) {
			break
		}
	}
	return name[start:end], name[end:]
}
