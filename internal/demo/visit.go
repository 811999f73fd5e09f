package demo

import (
	"net/http"
	"strconv"
	"strings"

	"sentinel/internal/lang"
)

const languageCookie = "shop_language"

// visit is one request, to a page or to the API, with who sent it.
type visit struct {
	w        http.ResponseWriter
	r        *http.Request
	who      account
	language lang.Code
	shared   *sharedData
}

func (s *shop) newVisit(w http.ResponseWriter, r *http.Request) *visit {
	return &visit{w: w, r: r, who: s.accountOf(r), language: chooseLanguage(w, r), shared: s.shared}
}

// id is the {id} of the path. What is not a number becomes 0, which no row has.
func (v *visit) id() int { return number(v.r.PathValue("id")) }

func (v *visit) field(name string) string { return strings.TrimSpace(v.r.PostFormValue(name)) }

func number(text string) int {
	value, err := strconv.Atoi(text)
	if err != nil {
		return 0
	}
	return value
}

// chooseLanguage takes ?lang=, which it remembers, then the remembered choice, then Accept-Language.
func chooseLanguage(w http.ResponseWriter, r *http.Request) lang.Code {
	if code, ok := firstKnownLanguage(r.URL.Query().Get("lang")); ok {
		setCookie(w, languageCookie, string(code))
		return code
	}
	code, _ := firstKnownLanguage(cookieValue(r, languageCookie) + "," + r.Header.Get("Accept-Language"))
	return code
}

// firstKnownLanguage ignores weights: browsers list languages in order of preference.
func firstKnownLanguage(list string) (lang.Code, bool) {
	for tag := range strings.SplitSeq(strings.ToLower(list), ",") {
		tag, _, _ = strings.Cut(strings.TrimSpace(tag), ";")
		tag, _, _ = strings.Cut(tag, "-")
		if code := lang.Code(tag); code == lang.EN || code == lang.ZH {
			return code, true
		}
	}
	return lang.EN, false
}
