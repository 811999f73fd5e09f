package requirement

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/lang"
)

var (
	actionWord = lazyRegexp(`(?i)^(?:(?:open|go to|click|type|enter|select|choose|press|submit|send|upload|fill|tap|navigate|log in|sign in)\b|` +
		`打开|进入|访问|点击|单击|双击|输入|填写|选择|勾选|提交|上传|发送|调用|在.*(?:输入|点击|选择)|(?:测试)?步骤|step)`)
	casePrefix = lazyRegexp(`(?i)^(?:tc|case|用例)(?:-(p\d))?\s*[:：]\s*`)
)

// ignoreMark is how testers switch a topic off. "#12" is a number.
var ignoreMark = lazyRegexp(`^(?:\[P\d\] )?#\s*[^\d\s]`)

// tidyTopics drops the topics that are switched off, and the keys that a tracker put after the names of branches.
func tidyTopics(topics []block, warnings *[]Warning) []block {
	var kept []block
	for _, t := range topics {
		// A last topic may be a result that only happens to start so, such as "#general is listed".
		if len(t.children) > 0 && ignoreMark().MatchString(t.ownText()) {
			*warnings = append(*warnings, Warning{Place: t.place, OnPurpose: true, Message: lang.Textf(
				"this topic was left out because it starts with #", "此主题以 # 开头，已略过")})
			continue
		}
		if last := len(t.lines) - 1; last >= 0 && (len(t.children) > 0 || t.kind == heading) {
			t.lines[last].Text = cmp.Or(withoutExportedKey(t.lines[last].Text), t.lines[last].Text)
		}
		t.children = tidyTopics(t.children, warnings)
		kept = append(kept, t)
	}
	return kept
}

// mindMapBlocks decides which topics are modules and requirements, and which are cases with their steps and results.
func mindMapBlocks(topics []block) []block {
	var blocks []block
	for len(topics) > 0 {
		end := 1
		for end < len(topics) && topics[end].kind == item {
			end++
		}
		blocks, topics = appendBranches(append(blocks, topics[0]), topics[1:end], 2), topics[end:]
	}
	return blocks
}

// appendBranches puts criteria before sub-headings, or the last of those would take them.
func appendBranches(blocks, branches []block, level int) []block {
	var deeper []block
	for _, branch := range branches {
		if found := appendTopic(nil, branch, level); found[0].kind == heading {
			deeper = append(deeper, found...)
		} else {
			blocks = append(blocks, found...)
		}
	}
	return append(blocks, deeper...)
}

// labelOf reads "Steps: …", or "Steps" with topics under it. A topic such as "Step 1" is the step itself.
func labelOf(t block) field {
	if f := fieldOf(t); f.text != "" || !strings.ContainsAny(f.label, "0123456789(（") {
		return f
	}
	return field{}
}

func appendTopic(blocks []block, t block, level int) []block {
	if len(t.children) == 0 {
		t.children = t.notes
		return append(blocks, t)
	}
	if b, isCase := caseOfTopic(t, level); isCase {
		return append(blocks, b)
	}
	if level > 2 && isChain(t) { // "Wrong password > An error is shown"
		return append(blocks, withNotes(t))
	}
	branches := t.children
	t.kind, t.level, t.children = heading, level, nil
	return appendBranches(append(append(blocks, t), t.notes...), branches, level+1)
}

func withNotes(t block) block {
	children := slices.Clone(t.notes)
	for _, child := range t.children {
		children = append(children, withNotes(child))
	}
	t.children = children
	return t
}

func isChain(t block) bool {
	return len(t.children) == 0 || len(t.children) == 1 && isChain(t.children[0])
}

// caseOfTopic reads a topic whose branches are labelled as steps and results, or are steps with their results under them.
func caseOfTopic(t block, level int) (block, bool) {
	title := readTags(t.ownText())
	prefix := casePrefix().FindStringSubmatch(title.text)
	if prefix != nil {
		if title.text = title.text[len(prefix[0]):]; prefix[1] != "" {
			title.priority = priorityOf(prefix[1])
		}
	}
	var r record
	labelled, acts, answered := false, 0, 0
	for _, note := range t.notes { // by custom, a case's note is its precondition
		if f := fieldOf(note); f.meaning == unknownField {
			r = append(r, field{meaning: preconditionField, text: note.ownText(), source: note})
		} else if f.text != "" {
			r = append(r, f)
		}
	}
	for _, branch := range t.children {
		f, text := labelOf(branch), branch.ownText()
		if f.meaning >= preconditionField && f.meaning <= expectedField || f.meaning == priorityField {
			labelled = labelled || f.meaning >= stepField
			r = appendBranch(r, f, branch.children)
			continue
		}
		isStep := actionWord().MatchString(text) || cutNumber(text).number > 0 && len(branch.children) > 0
		isDeep := slices.ContainsFunc(branch.children, func(b block) bool { return len(b.children) > 0 })
		if readTags(text).priority != "" || isDeep && (!isStep || title.priority == "") {
			return t, false
		} else if isStep {
			acts++
		}
		answered += min(len(branch.children), 1)
		r = appendBranch(r, field{meaning: stepField, text: text, source: branch}, branch.children)
	}
	marked := title.priority != "" && (answered > 0 || acts == len(t.children))
	if !labelled && prefix == nil && !marked && (level == 2 || acts < len(t.children) || answered == 0) {
		return t, false
	}
	b := r.asCase()
	if b.place, b.known = t.place, title; title.priority == "" {
		b.known.priority = r.tags().priority
	}
	if b.said == "" {
		b.said = title.text
	}
	return b, true
}

// appendBranch adds a field. Under a bare label each topic is one more of its kind, and under a step each is a result.
func appendBranch(r record, f field, under []block) record {
	if f.text != "" {
		r = append(r, f)
	}
	for _, note := range f.source.notes {
		r = append(r, field{meaning: f.meaning, text: note.ownText(), source: note})
	}
	for _, b := range under {
		next := labelOf(b)
		if next.meaning != expectedField && next.meaning != stepField {
			if next = (field{meaning: f.meaning, text: strings.TrimSpace(b.ownText()), source: b}); f.meaning == stepField && f.text != "" {
				next.meaning = expectedField
			}
		}
		r = appendBranch(r, next, b.children)
	}
	return r
}
