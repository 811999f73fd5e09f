package requirement

import (
	"slices"
	"strings"
	"unicode"
)

var (
	priorityLine = lazyRegexp(`(?i)^(?:priority|优先级)\s*[:：]\s*(.{1,20}?)[.。]?$`)
	priorityRank = lazyRegexp(`(?i)^(?:(p)|level|l)?\s*(\d)(?:$|[^\d.])`)
)

var priorityWords = [...]string{
	"critical blocker highest urgent veryhigh must musthave mandatory essential required 最高 极高 紧急 核心 必须 必需 必备 必做 一级",
	"high major important should shouldhave h 高 较高 重要 应该 应当 应有 二级",
	"medium med normal moderate could couldhave desirable 中 中等 一般 普通 可以 可有 三级",
	"low lowest minor trivial optional nicetohave wont wonthave l 低 较低 最低 次要 可选 暂不 四级",
}

// priorityOf reads the usual scales as P0 to P3, or gives "". Plain numbers count from 1.
func priorityOf(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if found := priorityRank().FindStringSubmatch(text); found != nil {
		rank := int(found[2][0] - '0')
		if found[1] == "" {
			rank--
		}
		return rankName(rank)
	}
	key := strings.TrimSuffix(strings.TrimSuffix(fieldKey(text), "priority"), "优先级")
	for rank, words := range priorityWords {
		if slices.Contains(strings.Fields(words), key) {
			return rankName(rank)
		}
	}
	return ""
}

func rankName(rank int) string { return []string{"P0", "P1", "P2", "P3"}[min(max(rank, 0), 3)] }

// priorityIn reads a line such as "Priority: High".
func priorityIn(line string) string {
	if found := priorityLine().FindStringSubmatch(line); found != nil {
		return priorityOf(found[1])
	}
	return ""
}

var priorityGroup = lazyRegexp(`(?i)\bhaves?\b|priority|优先级|^P\d\b`)

// priorityOfGroup reads a heading such as "Must have" or "P1 features".
func priorityOfGroup(title string) string {
	if !priorityGroup().MatchString(title) {
		return ""
	}
	return priorityOf(strings.TrimSuffix(title, "s"))
}
