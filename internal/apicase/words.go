package apicase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jinzhu/inflection"

	"sentinel/internal/datastore"
)

// snake spells a name of any case style as lower-case words joined by underscores.
func snake(name string) string { return datastore.NameFor("", name) }

func words(name string) []string { return strings.Split(snake(name), "_") }

// squash makes userName, user_name and username equal.
func squash(name string) string { return strings.ReplaceAll(snake(name), "_", "") }

func among(word, list string) bool {
	return word != "" && slices.Contains(strings.Fields(list), word)
}

func mentions(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return among(word, list) })
}

// nounOf names one record of a collection. Inflection is slow, and a document repeats few words.
func (g *generator) nounOf(collection string) string {
	noun, known := g.nouns[collection]
	if !known {
		noun = inflection.Singular(snake(collection))
		g.nouns[collection] = noun
	}
	return noun
}

// referent splits petId or pet_ids into pet and id. The noun is empty for a bare id, and both are for other names.
func referent(name string) (noun, field string) {
	parts := words(name)
	if last := parts[len(parts)-1]; among(last, "id ids uuid uuids") {
		return strings.Join(parts[:len(parts)-1], "_"), strings.TrimSuffix(last, "s")
	}
	return "", ""
}

// isGeneric reports whether a parameter's name says nothing about the kind of record that it addresses.
func isGeneric(name string) bool {
	return among(squash(name), "id ids uuid uid pk name key code slug index number no type ref sha hash digest version path")
}

// names hands out names that differ even where letter case is ignored.
type names map[string]int

func (taken names) unique(name, separator string) string {
	for candidate := name; ; {
		if key := strings.ToLower(candidate); taken[key] == 0 {
			taken[key] = 1
			return candidate
		}
		taken[strings.ToLower(name)]++
		candidate = name + separator + strconv.Itoa(taken[strings.ToLower(name)])
	}
}
