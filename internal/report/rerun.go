package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"sentinel/internal/guard"
	"sentinel/internal/record"
)

// rerunCommand repeats one instance with the run's seed and settings.
func rerunCommand(plan *record.Plan, result *record.CaseResult) string {
	file := result.File
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	name := result.Name
	if covers := result.Covers; len(covers) == 1 && strings.HasPrefix(name, covers[0]+" ") {
		name = covers[0]
	}
	command := []string{"sentinel", "run", file, "--case", name}
	if result.Row > 0 {
		command = append(command, "--row", strconv.Itoa(result.Row))
	}
	command = append(command, "--seed", strconv.FormatUint(plan.Seed, 10))
	return shellLine(append(command, plan.Settings.RerunFlags...))
}

// shellLine quotes a command's words in place, and joins them.
func shellLine(command []string) string {
	for i, word := range command {
		command[i] = ShellWord(word)
	}
	return strings.Join(command, " ")
}

// ShellWord quotes a word so that sh, bash and zsh pass it on unchanged.
func ShellWord(word string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:=,@+", r)
	}
	if word != "" && word[0] != '=' && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	var out strings.Builder
	out.WriteByte('\'')
	for _, r := range word {
		switch {
		case r == '\'':
			out.WriteString(`'\''`)
		case guard.Acts(r):
			// Only the character goes into $'…', so that a shell without that form still sees balanced quotes.
			out.WriteString(`'$'`)
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&out, `\x%02x`, b)
			}
			out.WriteString(`''`)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + "'"
}
