package template

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"sentinel/internal/failure"
	"sentinel/internal/tree"
)

// sourceChecks say, for each word before a colon, what may follow it.
var sourceChecks = map[string]func(name string) error{
	"var":    func(string) error { return nil },
	"secret": checkSecretName,
	"totp":   checkSecretName,
	"mock":   func(name string) error { _, err := parseMock(name); return err },
	"date":   func(name string) error { _, err := shiftDate(time.Time{}, name); return err },
}

// read returns a template's value before its filters.
func (s *Scope) read(p piece) (*tree.Node, error) {
	if p.source == "var" {
		return s.stored(p.name)
	}
	if p.source != "" {
		text, err := s.readSource(p.source, p.name)
		return tree.NewString(text), err
	}
	value, err := s.lookup(p.name)
	if value == nil && err == nil {
		return nil, s.undefined(p.name)
	}
	return value, err
}

func (s *Scope) readSource(source, name string) (string, error) {
	switch source {
	case "secret":
		return s.secret(name)
	case "totp":
		return s.oneTimeCode(name)
	case "date":
		return shiftDate(s.sources.Now(), name)
	}
	generate, err := parseMock(name)
	if err != nil {
		return "", err
	}
	if s.random == nil {
		// Neighbouring seeds must not give related streams.
		const spread = 0x9e3779b97f4a7c15
		s.random = rand.New(rand.NewPCG(s.sources.Seed*spread, ^s.sources.Seed))
	}
	return generate(s.random), nil
}

func (s *Scope) stored(name string) (*tree.Node, error) {
	if s.sources.Stored != nil {
		if value, ok := s.sources.Stored(name); ok {
			return value, nil
		}
	}
	return nil, failure.New(failure.Data, "undefined_variable", "{{var:%s}} is not defined", "{{var:%s}} 未定义", name).
		Try("pass it with --var %s=…", "请用 --var %s=… 传入", name)
}

func checkSecretName(name string) error {
	if strings.ContainsFunc(name, func(r rune) bool { return !isNameCharacter(r) }) {
		return errors.New("a secret's name is made of letters, digits and _, as in SENTINEL_SECRET_NAME")
	}
	return nil
}

func (s *Scope) secret(name string) (string, error) {
	if s.sources.Secret != nil {
		if value, ok := s.sources.Secret(name); ok {
			s.remember(value)
			return value, nil
		}
	}
	return "", failure.New(failure.Data, "missing_secret", "the secret %[1]s is missing: SENTINEL_SECRET_%[1]s is not set",
		"缺少机密 %[1]s：未设置 SENTINEL_SECRET_%[1]s", name).
		Try("set the environment variable SENTINEL_SECRET_%s", "请设置环境变量 SENTINEL_SECRET_%s", name)
}

func (s *Scope) remember(secret string) {
	if secret != "" && !slices.Contains(s.secrets, secret) {
		s.secrets = append(s.secrets, secret)
	}
}

// oneTimeCode takes the key as authenticator apps do: in base32, perhaps in groups, or as an otpauth:// address.
func (s *Scope) oneTimeCode(name string) (string, error) {
	key, err := s.secret(name)
	if err != nil {
		return "", err
	}
	options := totp.ValidateOpts{Digits: otp.DigitsSix}
	if address, err := otp.NewKeyFromURL(key); err == nil && address.Type() == "totp" {
		key = address.Secret()
		options = totp.ValidateOpts{Period: uint(address.Period()), Digits: address.Digits(), Algorithm: address.Algorithm()}
	}
	key = strings.NewReplacer(" ", "", "-", "").Replace(key)
	code, err := totp.GenerateCodeCustom(key, s.sources.Now(), options)
	if err != nil || key == "" {
		return "", failure.New(failure.Data, "bad_totp_key", "the secret %s is not a TOTP key", "机密 %s 不是有效的 TOTP 密钥", name).
			Try("use the base32 key or the otpauth:// address from the set-up page", "请使用绑定页面给出的 base32 密钥或 otpauth:// 地址")
	}
	s.remember(code)
	if s.sources.Derived != nil {
		s.sources.Derived(code)
	}
	return code, nil
}

// shiftDate applies an offset such as +3d. A month after 31 January is the last day of February.
func shiftDate(now time.Time, offset string) (string, error) {
	if offset == "today" {
		offset = "0d"
	}
	count, err := strconv.ParseInt(offset[:len(offset)-1], 10, 17)
	unit, known := map[byte]struct{ months, days int }{'d': {0, 1}, 'w': {0, 7}, 'm': {1, 0}, 'y': {12, 0}}[offset[len(offset)-1]]
	if err != nil || !known {
		return "", errors.New("write today, or an offset in days, weeks, months or years, such as +3d, -1w, +6m or +1y")
	}
	month := time.Date(now.Year(), now.Month()+time.Month(int(count)*unit.months), 1, 0, 0, 0, 0, time.UTC)
	day := min(now.Day(), month.AddDate(0, 1, -1).Day())
	return month.AddDate(0, 0, day-1+int(count)*unit.days).Format(time.DateOnly), nil
}

const (
	digits        = "0123456789"
	hexDigits     = digits + "abcdef"
	alphanumerics = digits + "abcdefghijklmnopqrstuvwxyz"
	maxRandom     = 100_000
)

var mocks = map[string]func(*rand.Rand) string{
	"phone": func(r *rand.Rand) string { return "13" + draw(r, "012356789", 1) + draw(r, digits, 8) },
	"email": func(r *rand.Rand) string { return "user" + draw(r, alphanumerics, 10) + "@example.com" },
	"uuid": func(r *rand.Rand) string {
		hex := draw(r, hexDigits, 30)
		return hex[:8] + "-" + hex[8:12] + "-4" + hex[12:15] + "-" + draw(r, "89ab", 1) + hex[15:18] + "-" + hex[18:]
	},
}

func parseMock(name string) (func(*rand.Rand) string, error) {
	if generate := mocks[name]; generate != nil {
		return generate, nil
	}
	if length, ok := strings.CutPrefix(name, "random:"); ok {
		count, err := strconv.Atoi(strings.TrimSpace(length))
		if err != nil || count < 1 || count > maxRandom {
			return nil, fmt.Errorf("the length of mock:random is a number from 1 to %d", maxRandom)
		}
		return func(r *rand.Rand) string { return draw(r, alphanumerics, count) }, nil
	}
	return nil, fmt.Errorf("unknown mock %q; use one of email, phone, random:N, uuid", name)
}

func draw(r *rand.Rand, alphabet string, count int) string {
	out := make([]byte, count)
	for i := range out {
		out[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(out)
}
