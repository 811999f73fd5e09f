package library

import (
	"path"
	"slices"
	"strings"

	"sentinel/internal/draft"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// piece is one YAML document of a file, with its comments and without markers, so that any can follow any other after "---".
type piece struct {
	lastLine int
	text     string
}

func piecesOf(text string) (pieces []piece) {
	var current strings.Builder
	number, filled := 0, false
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))) {
		number++
		if (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) && strings.TrimSpace(line[3:min(4, len(line))]) == "" {
			if filled {
				pieces = append(pieces, piece{number - 1, current.String()})
				current.Reset()
			}
			line, filled = strings.TrimLeft(line[3:], " \t\n"), false
		} else if line[0] == '%' && !filled {
			continue
		}
		content := strings.TrimSpace(line)
		filled = filled || content != "" && content[0] != '#'
		current.WriteString(line)
	}
	if filled || len(pieces) == 0 {
		pieces = append(pieces, piece{number, current.String()})
	} else {
		pieces[len(pieces)-1].text += current.String()
	}
	for i := range pieces {
		own := strings.TrimLeft(pieces[i].text, "\n")
		if !strings.HasSuffix(own, "\n") || !strings.Contains(own, "|+") && !strings.Contains(own, ">+") { // those keep their blank lines
			own = strings.TrimRight(own, "\n") + "\n"
		}
		pieces[i].text = own
	}
	return pieces
}

// incoming is a case on its way into a project.
type incoming struct {
	store.CaseFacts
	text     string
	position int64
}

// separate gives each loaded case a text of its own: as it was typed if that can stand alone, and otherwise written out.
func separate(drafts []testcase.Draft, files contents) (cases []incoming) {
	for len(drafts) > 0 {
		name := drafts[0].File
		count := slices.IndexFunc(drafts, func(d testcase.Draft) bool { return d.File != name })
		if count < 0 {
			count = len(drafts)
		}
		cases, drafts = append(cases, separateFile(drafts[:count], name, files[name])...), drafts[count:]
	}
	return cases
}

func separateFile(drafts []testcase.Draft, name string, content []byte) (cases []incoming) {
	var pieces []piece
	if extension := path.Ext(name); strings.EqualFold(extension, ".json") {
		name = strings.TrimSuffix(name, extension) + ".yaml"
	} else if text, err := textfile.Decode(content, ""); err == nil {
		pieces = piecesOf(text)
	}
	for i, d := range drafts {
		var text string
		if len(pieces) == len(drafts) && pieces[i].holdsOnly(d) {
			text = pieces[i].text
		} else {
			text = render(d.Node)
		}
		cases = append(cases, incoming{CaseFacts: factsOf(d.Case, name, text), text: text, position: int64(i)})
	}
	return cases
}

// holdsOnly reports whether the piece, read by itself, is this case. It is not if it leans on an earlier document's anchor.
func (p piece) holdsOnly(d testcase.Draft) bool {
	if !strings.ContainsAny(p.text, "*&") && d.Node.Column == 1 && d.Line <= p.lastLine && d.Line > p.lastLine-strings.Count(p.text, "\n") {
		return true
	}
	roots, err := tree.ParseYAML(p.text, tree.Limits{})
	return err == nil && len(roots) == 1 && roots[0].Kind == tree.Map && roots[0].Get("steps") != nil && d.Node.Get("steps") != nil &&
		string(roots[0].Get("steps").AppendJSON(nil)) == string(d.Node.Get("steps").AppendJSON(nil))
}

func render(node *tree.Node) string {
	return string(draft.Render(draft.File{Documents: []*tree.Node{node}}))
}
