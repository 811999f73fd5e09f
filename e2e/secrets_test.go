package e2e

import (
	"image/png"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func TestSecretsShowNowhere(t *testing.T) {
	p := newProject(t, "take.flow.yaml", `{name: take, steps: [EXTRACT_VARIABLE: {name: n, path: $.n, sensitive: true}]}`,
		"a.case.yaml", cases(
			`name: echo, tags: [FAILED], steps: [API_REQUEST: "/echo?a={{secret:PIN}}&b={{totp:SEED}}", ASSERT_BODY: {equals: x}]`,
			`name: unreached, tags: [FAILED], steps: [API_REQUEST: /issue, ASSERT_STATUS: 201, USE: take]`,
			`name: page, tags: [FAILED], steps: [UI_GOTO: /page, UI_FILL: {target: Password, value: typed4you}, ASSERT_TEXT: Code,
 ASSERT_TEXT: {contains: absent, timeout: 200ms}, EXTRACT_VARIABLE: {name: code, target: {css: b}, sensitive: true}]`))
	p.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		writePage(w, "\x1b[2J\u202e"+r.URL.RawQuery+" "+r.FormValue("a")+" "+r.Header.Get("X-Api-Key"))
	})
	p.page("/issue", `{"n": "issuedvalue"}`)
	p.page("/page", `<body><input placeholder=Password oninput="console.log(this.value)"> Code <b style="color: red; font-size: 40px">shownonce</b>
<script>document.cookie = "s=crumb12345"; document.body.append(" crumb12345")</script>`)
	p.env = []string{"SENTINEL_SECRET_PIN=open sesame&co", "SENTINEL_SECRET_SEED=JBSWY3DPEHPK3PXP"}
	printed := p.run(1, "--header X-Api-Key:key12345678")
	p.showsNowhere(printed, "sesame", "JBSWY3DP", "key12345678", "issuedvalue", "typed4you", "shownonce", "crumb12345", "\x1b")

	shots, _ := filepath.Glob(filepath.Join(p.dir, "out", "evidence", "*.png"))
	if len(shots) != 1 {
		t.Fatalf("want one screenshot, got %v", shots)
	}
	picture, err := png.Decode(strings.NewReader(p.read("out/evidence/" + filepath.Base(shots[0]))))
	p.must(err)
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if red, green, _, _ := picture.At(x, y).RGBA(); red > 0xf000 && green < 0x1000 {
				t.Fatalf("the red secret shows at %d,%d", x, y)
			}
		}
	}
}
