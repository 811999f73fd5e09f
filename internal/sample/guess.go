package sample

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/lang"
	"sentinel/internal/tree"
)

var (
	encoded = lang.Text{EN: "it is a key or a certificate, which cannot be made up", ZH: "它是密钥或证书，无法自动生成"}

	dialled = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\+\d[\d ().-]{7,}|1[3-9]\d{9}|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})$`)
	})
)

// isPhone reports whether a write sends a number that a server may call or text.
func (m *maker) isPhone(sh *shape, at spot) bool {
	name := snake(at.Name)
	return m.writes && (endsIn(name, phoneNames) || strings.HasPrefix(sh.format, "phone") || at.Type == "string" && !endsIn(name, technicalNames) &&
		slices.ContainsFunc(examples(sh, at), func(example *tree.Node) bool { return dialled().MatchString(example.Text) }))
}

// phones lists numbers that are kept for fiction, the one spelled like the example first. China keeps none, so a mock stands
// for its mobile numbers, and for those of a document that shows no spelling.
func phones(sh *shape, at spot) []string {
	const mock = "{{mock:phone}}"
	all := []string{mock, "+12025550142", "2025550142", "202-555-0142", "(202) 555-0142", "+1 202 555 0142", "+1-202-555-0142",
		"+447700900142", "07700900142", "+86" + mock}
	spelling := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return '0'
			}
			return r
		}, strings.Replace(text, mock, "13000000000", 1))
	}
	for _, example := range examples(sh, at) {
		if i := slices.IndexFunc(all, func(text string) bool { return spelling(text) == spelling(example.Text) }); i >= 0 {
			return slices.Insert(all, 0, all[i])
		} else if strings.HasPrefix(example.Text, "+") {
			return slices.Insert(all, 0, all[1])
		}
	}
	return all
}

// isKeyMaterial reports whether a text has to be a real public key or certificate, which the document does not show.
func isKeyMaterial(v *value) bool {
	name := snake(v.Name)
	return v.Type == "string" && v.In == "body" && endsIn(name, "key cert certificate csr 公钥 证书") && len(examples(v.shape, v.spot)) == 0 &&
		mentions(name+"_"+snake(v.shape.description), "ssh gpg pgp pem armored x509 public_key 公钥")
}

// namesFile reports whether a name is that of an uploaded file, which a server may judge by its extension.
func (m *maker) namesFile(sh *shape, at spot) bool {
	collection := strings.TrimRight(m.subject, "/")
	if strings.HasSuffix(collection, "}") {
		collection = collection[:max(strings.LastIndex(collection, "/"), 0)]
	}
	return at.Name == "name" && at.In != "path" && len(examples(sh, at)) == 0 && endsIn(snake(collection), "assets attachments uploads files")
}

// isGuess reports whether nothing tells what a text should hold. A server may want a mode, a branch or a user there.
func (v *value) isGuess() bool {
	if v.Type == "array" {
		return slices.ContainsFunc(v.children, (*value).isGuess)
	}
	sh, name := v.shape, snake(v.Name)
	_, known := meaningOf(sh, name)
	isFree := endsIn(name, proseNames) || v.In == "body" && endsIn(name, freeNames) && !mentions(name, "branch ref user")
	return v.Type == "string" && v.origin == madeUp && !known && !isFree && sh.enum == nil && sh.format == "" && len(sh.patterns) == 0 &&
		sh.length.most == unbounded && len(examples(sh, v.spot)) == 0
}

// withoutGuesses is a parameter or body with all its fields, less the optional ones that are guesses. It is nil if nothing is left.
func (r root) withoutGuesses(full *value) *tree.Node {
	if !r.sent && full.isGuess() {
		return nil
	}
	node := full.node
	if full.Type != "object" || full.shape.unsure {
		return node
	}
	for _, child := range full.children {
		if child.isGuess() && r.value.node.Get(child.Name) == nil && len(node.Members) > full.shape.size.least {
			node = withMember(node, child.Name, nil)
		}
	}
	return node
}
