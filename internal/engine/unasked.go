package engine

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/browser"
	"sentinel/internal/match"
	"sentinel/internal/testcase"
)

var (
	progressWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\s*[a-z]+ing\b|\b(wait|progress)\b|(…|\.\.\.|中)\s*$|加载|正在|请稍|等待`)
	})
	faultWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(errors?|fail\w*|invalid|incorrect|wrong|denied|refused|rejected|declined|unable|cannot|not|required|expired|` +
			`warning|missing|\w+thing|timed out)\b|n['’]t\b|失败|错误|出错|异常|无法|无效|超时|拒绝|不能|不正确|不存在|不足`)
	})
)

// appearedUnasked reports whether unwanted text came with the last action. Waiting for such text to go would let an error
// message pass by fading out. Text that was there before, that the case saw come, or that tells of progress is waited out.
func (in *Instance) appearedUnasked(text string, reading browser.Reading) bool {
	if progressWords().MatchString(text) && !faultWords().MatchString(text) {
		return false
	}
	return !mentions(reading.Earlier, text) && !slices.ContainsFunc(in.sighted, func(seen string) bool { return mentions(seen, text) })
}

// cameUnasked is appearedUnasked for the matches of an unwanted target. One that is not named by its words
// may be a spinner or a row on its way out, so it counts only if its text tells of a fault.
func (in *Instance) cameUnasked(target testcase.Target, reading browser.Reading) bool {
	if name := target.Name + target.Text + target.HasText; name != "" {
		return mentions(reading.Now, name) && in.appearedUnasked(name, reading)
	}
	return !slices.Contains(in.sighted, browser.Describe(target).EN) && slices.ContainsFunc(reading.Shown, func(text string) bool {
		expected := slices.ContainsFunc(in.sighted, func(seen string) bool { return seen != "" && mentions(text, seen) })
		return !expected && faultWords().MatchString(text) && in.appearedUnasked(text, reading)
	})
}

// noteSighted remembers a target that an assertion found, though not all the text inside it, which the case did not expect.
func (in *Instance) noteSighted(target testcase.Target, found bool) {
	if found {
		in.sighted = append(in.sighted, browser.Describe(target).EN)
	}
}

func mentions(whole, part string) bool {
	return strings.Contains(strings.ToLower(match.Fold(whole)), strings.ToLower(match.Fold(part)))
}
