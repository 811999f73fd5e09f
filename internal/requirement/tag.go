package requirement

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

const labelPattern = `(?i:acceptance(?: criteria| criterion| tests?| scenarios)?|criteria|ACs?|test cases|scenarios|验收(?:标准|条件|准则|要点|项)?|测试(?:用例|要点|点))`

const idPattern = `([A-Z][A-Z0-9]*(?:[-_][A-Z][A-Z0-9]*)*[-_]\d+(?:[-_.]\d+)*[a-z]?|[A-Z]{2,}\d{2,}(?:\.\d+)*|(?:R|AC|TC|US|FR|NFR|UC|REQ)\d+(?:\.\d+)*)`

var (
	leadingID       = lazyRegexp("^[\\[【(（`]?" + idPattern + "(?:[\\]】)）`]|\\b)\\s*([:：|]|[.、]|[-–—]+\\s)?\\s*")
	trailingID      = lazyRegexp(`\s*[\[【(（]` + idPattern + `[\]】)）]$`)
	spelledID       = lazyRegexp(`^(?i:requirement|需求)\s*(\d+(?:\.\d+)*)\s*[:：.、–—-]?\s*`)
	storyID         = lazyRegexp(`^(?i:user story|用户故事)\s*(\d+(?:\.\d+)*)\s*[:：.、–—-]?\s*`)
	shortID         = lazyRegexp(`^(?:(?i:module|feature|模块|功能)\s*)?([A-UW-Z]\d+(?:\.\d+)+|F\d+)(?:\s*[:：]\s*|\s+)`)
	namedTitle      = lazyRegexp(`^(?i:requirement|需求)\s*[:：]`)
	wordPriority    = lazyRegexp(`(?i)\s*[\[【(（]\s*(?:priority|优先级)\s*[:：]\s*([^\]】)）]+)[\]】)）]`)
	sectionNumber   = lazyRegexp(`^(?:\d+(?:\.\d+)*(?:[.、]\s*|\s+)|[一二三四五六七八九十]+、\s*)`)
	titlePriority   = lazyRegexp(`(?i)\s*(?:[\[【(（]\s*(?:(?:priority|优先级)\s*[:：]?\s*)?(P[0-3])\s*[\]】)）]|(?:[-–—|]\s*|\s)(P[0-3])$)`)
	leadingPriority = lazyRegexp(`(?i)^(?:[\[【(（](P[0-3])[\]】)）]\s*[:：]?|(P[0-3])\s*[:：])\s*`)
	label           = lazyRegexp(`^[\[【]?` + labelPattern + `[\]】]?\s*[:：]?$`)
	inlineLabel     = lazyRegexp(`^(\**` + labelPattern + `\**\s*[:：]\**)\s*[^\s*]`)
)

// Names of standards look like IDs, and some prefixes never name anything else.
var (
	standards     = []string{"UTF", "ISO", "SHA", "RFC", "AES", "GB", "HTTP", "TLS", "IE", "ES"}
	usualPrefixes = []string{"AC", "TC", "US", "UC", "FR", "NFR", "REQ", "R"}
)

// tags is a heading or an item with its ID and priority taken out.
type tags struct {
	id, priority, text string
	// certain says that the ID cannot be the subject of the sentence, as SKU-7 is in "SKU-7 is listed".
	certain bool
	mark    mark
}

func isLabel(text string) bool {
	return len(text) < 40 && label().MatchString(sectionNumber().ReplaceAllString(text, ""))
}

// standsAlone reports a line that does not continue the one before it.
func standsAlone(line string) bool {
	return isLabel(line) || priorityIn(line) != "" || readTags(line).certain || scenarioTitle().MatchString(line)
}

func prefixOf(id string) string {
	if end := strings.IndexAny(id, "-_0123456789"); end >= 0 {
		return id[:end]
	}
	return id
}

func readTags(text string) tags {
	t := tags{text: text}
	t.takePriority()
	t.takeMark()
	t.takePriority()
	if found := leadingID().FindStringSubmatch(t.text); found != nil && !slices.Contains(standards, prefixOf(found[1])) {
		t.id, t.text = found[1], t.text[len(found[0]):]
		t.certain = found[2] != "" || slices.Contains(usualPrefixes, prefixOf(t.id))
		t.takePriority()
		t.takeMark()
	}
	return t
}

func (t *tags) takePriority() {
	if found := leadingPriority().FindStringSubmatch(t.text); found != nil {
		t.priority, t.text = strings.ToUpper(found[1]+found[2]), t.text[len(found[0]):]
	}
}

// readTitle is readTags for a heading, where tags may stand anywhere because it holds no values.
func readTitle(text string) tags {
	priority := ""
	if found := titlePriority().FindStringSubmatch(text); found != nil {
		priority, text = strings.ToUpper(found[1]+found[2]), without(text, found[0])
	} else if found := wordPriority().FindStringSubmatch(text); found != nil && priorityOf(found[1]) != "" {
		priority, text = priorityOf(found[1]), without(text, found[0])
	}
	t := readTags(sectionNumber().ReplaceAllString(text, ""))
	if priority != "" {
		t.priority = priority
	}
	if t.id != "" {
		return t
	}
	if found := trailingID().FindStringSubmatch(t.text); found != nil && !slices.Contains(standards, prefixOf(found[1])) {
		t.id, t.text = found[1], strings.TrimPrefix(strings.TrimSuffix(t.text, found[0]), "用例：")
	} else if found := spelledID().FindStringSubmatch(t.text); found != nil {
		t.id, t.text = "REQ-"+found[1], t.text[len(found[0]):]
	} else if found := storyID().FindStringSubmatch(t.text); found != nil {
		t.id, t.text = "US-"+found[1], t.text[len(found[0]):]
	} else if found := shortID().FindStringSubmatch(t.text); found != nil {
		t.id, t.text = found[1], t.text[len(found[0]):]
	}
	return t
}

func without(text, part string) string {
	before, after, _ := strings.Cut(text, part)
	return strings.TrimSpace(before + " " + strings.TrimSpace(after))
}

// namesRequirement tells the ID of a requirement from that of a criterion or a test case.
func namesRequirement(t tags) bool {
	return t.certain && prefixOf(t.id) != "AC" && prefixOf(t.id) != "TC"
}

// fingerprint makes part of an ID from words alone, so that it survives edits elsewhere.
func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(strings.ToLower(text)), "")))
	return strings.ToUpper(hex.EncodeToString(sum[:3]))
}

// idSet counts the uses of each ID.
type idSet map[string]int

// claim returns id, or id~2, id~3… if it is taken. No document spells an ID with a tilde.
func (s idSet) claim(id string) string {
	s[id]++
	if s[id] == 1 {
		return id
	}
	return id + "~" + strconv.Itoa(s[id])
}
