package draft

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// longestName, in bytes, leaves room for extensions within every file system's 255, and for a few folders within Windows's 260.
const longestName = 72

// FileName makes one path segment of any text, without an extension, that every file system takes and no shell reads anything into.
// Different texts may give the same name: Write tells such files apart.
func FileName(text string) string {
	words := strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mc, unicode.Mn) || unicode.Is(unicode.Variation_Selector, r)
	})
	name := strings.Join(words, "-")
	if len(name) > longestName {
		name = strings.TrimRight(strings.ToValidUTF8(name[:longestName], ""), "-")
	}
	if name == "" {
		return "untitled"
	}
	if IsReserved(strings.ToLower(name)) {
		name += "_"
	}
	return name
}

// IsReserved reports a device of Windows, or the folder that a run does not enter.
func IsReserved(name string) bool {
	return slices.Contains([]string{"con", "prn", "aux", "nul", "node_modules"}, name) ||
		len(name) == len("com1") && (name[:3] == "com" || name[:3] == "lpt") && unicode.IsDigit(rune(name[3]))
}

// Folded is what a file system that ignores letter case and Unicode forms makes of a name.
func Folded(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

// Names hands out paths that stay distinct where letter case is ignored. The zero value is ready.
type Names struct {
	taken   map[string]int
	folders map[string]string
}

// Take returns name, with a number before its extensions if it is taken, and its folder spelled as it first was.
func (n *Names) Take(name string) string {
	if n.taken == nil {
		n.taken, n.folders = map[string]int{}, map[string]string{}
	}
	folder, base := path.Split(name)
	if _, known := n.folders[Folded(folder)]; !known {
		n.folders[Folded(folder)] = folder
	}
	folder = n.folders[Folded(folder)]
	stem, _, _ := strings.Cut(base, ".")
	wanted := Folded(name)
	for name = folder + base; n.taken[Folded(name)] > 0; {
		n.taken[wanted]++
		name = folder + stem + "-" + strconv.Itoa(n.taken[wanted]) + base[len(stem):]
	}
	n.taken[Folded(name)] = 1
	return name
}
