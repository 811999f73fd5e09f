package prove

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/tree"
)

// rewrites are the lesser faults that change a real answer.
func rewrites() []fault {
	return []fault{
		{kind: alteredValues, injection: engine.Fault{Rewrite: rewriter(alter)}},
		{kind: emptiedLists, injection: engine.Fault{Rewrite: rewriter(empty)}},
	}
}

// rewriter applies a change to a body. One that is not JSON, or that the change finds nothing in, stays as it is.
func rewriter(change func(*tree.Node)) func(string) string {
	return func(body string) string {
		root, err := tree.ParseJSON(body)
		if err != nil {
			return body
		}
		before := string(root.AppendJSON(nil))
		change(root)
		if after := string(root.AppendJSON(nil)); after != before {
			return after
		}
		return body
	}
}

var identifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i:(^|[_-])(id|uuid|key|url|href)s?)$|[a-z](Id|ID|Key|Url|URL)s?$`)
})

// alter changes every value and keeps its type. It spares what says where to go next, or as whom.
func alter(node *tree.Node) {
	switch node.Kind {
	case tree.Bool:
		node.Text = strconv.FormatBool(node.Text != "true")
	case tree.Number:
		end := strings.IndexAny(node.Text+"e", "eE")
		node.Text = strings.Map(nextDigit, node.Text[:end]) + node.Text[end:]
	case tree.String:
		node.Text = "altered"
	}
	for _, item := range node.Items {
		alter(item)
	}
	for _, member := range node.Members {
		if !identifier().MatchString(member.Key) && !guard.Sensitive(member.Key) {
			alter(member.Value)
		}
	}
}

// nextDigit never gives a zero, which could not lead a number.
func nextDigit(r rune) rune {
	if r < '0' || r > '9' {
		return r
	}
	return '1' + (r-'0')%9
}

func empty(node *tree.Node) {
	node.Items = nil
	for _, member := range node.Members {
		empty(member.Value)
	}
}
