package requirement

import (
	"slices"
	"strings"

	"sentinel/internal/sentence"
)

const manualCheck = "MANUAL_CHECK"

// topic is what a heading says of the text under it.
type topic uint8

const (
	anyTopic topic = iota
	// requirementsTopic holds requirements, even if they are plain prose.
	requirementsTopic
	// backgroundTopic holds none, unless one has an ID.
	backgroundTopic
	// foreignTopic holds none, and its IDs name other things or repeat those above.
	foreignTopic
)

var (
	backgroundTitle = lazyRegexp(`^(?:(?:project|product|system|document|business|general|overall|executive|feature)?` +
		`(?:introduction|purpose|background|overview|summary|scope|context|vision|goals?|objectives?|perspective|motivation)|` +
		`(?:overall|general)description|problem(?:statement)?|(?:intended|target)(?:audience|users?).*|audience|documentconventions|` +
		`user(?:classes|characteristics|personas?|roles|types)|userclassescharacteristics|personas?|actors|roles|stakeholders|assumptions?|dependencies|` +
		`(?:success|key)metrics|kpis|keyentities|datadictionary|datamodel|appendi(?:x|ces).*|tech(?:nology)?stack|` +
		`(?:项目|产品|系统|文档|业务|需求|编写|总体|任务|建设)?(?:引言|前言|目的|背景|概述|简介|介绍|范围|目标|定位|愿景|概况)|.{0,4}总览|总体描述|综合描述|总体说明|文档(?:说明|约定)|` +
		`(?:预期)?读者.*|目标用户|用户(?:的?特[征点]|角色|画像|群体|分析|类型?)|角色(?:定义|说明)?|涉众|干系人|假[定设]|依赖|成功指标|核心价值|(?:市场|竞品)分析|` +
		`数据(?:字典|模型)|附录.*|技术(?:栈|选型))$`)
	foreignTitle = lazyRegexp(`^(?:glossary.*|definitions?|acronyms|abbreviations|terms|terminology|references?|related(?:documents|links)|` +
		`(?:revision|version|change|document)(?:history|log|control|information)|(?:tableof)?contents|toc|outofscope.*|nongoals|notinscope|notdoing|` +
		`future(?:work|enhancements|considerations|scope)|(?:project|release)?(?:schedule|timeline|milestones|roadmap)|releaseplan|risks?|mitigations?|` +
		`open(?:questions|issues)|clarifications|approvals?|signoff|` +
		`(?:requirements?)?traceability(?:matrix)?|(?:review)?acceptancechecklist|review|executionstatus|` +
		`术语.*|名词(?:解释|定义)|定义|缩略语|缩写词?|词汇表|参考(?:资料|文献|文档)|引用(?:文件|文档)|相关文档|(?:文档|版本|需求)?(?:修订|变更|修改|更新|版本)(?:历史|记录|日志|控制)|` +
		`文档信息|目录|非目标|范围外|不在.{0,4}范围.*|本期不做.*|不做.*|不包含.{0,4}|(?:未来|后续)(?:规划|计划|扩展|迭代)|(?:项目|开发|上线|发布|迭代|版本)(?:计划|排期|进度|规划)|` +
		`排期|里程碑|进度安排|风险(?:分析|评估)?|应对(?:措施)?|待(?:确认|定|解决)(?:问题|事项|项)?|需求(?:跟踪|追踪|追溯)(?:矩阵|表)?|审批|评审记录|` +
		`(?:ai|人工智能)(?:标注|声明|使用说明)|致谢|acknowledge?ments)$`)
	// Among the requirements, these name features.
	featureLike = lazyRegexp(`roles|actors|schedule|timeline|milestones|roadmap|history|approval|review|risk|goal|terms|角色|` +
		`排期|里程碑|审批|记录|历史|目录|风险|目标|画像|字典`)
	titleJoint        = lazyRegexp(`(?i)\s+and\s+|[&,/、与和及]`)
	requirementsTitle = lazyRegexp(`requirement|features|userstories|usecases|acceptance|testcases|需求|功能|要求|用户故事|用例|验收|规定|` +
		`^(?:design|设计)?(?:andimplementation)?(?:constraints|约束)`)
	generalTitle = lazyRegexp(`^(?:(?:specific|functional|system|product|detailed|core|key|added|modified)?` +
		`(?:requirements?|features)|userstories|` +
		`userscenariostesting|usecases|sheet|工作表|(?:具体|详细|核心|系统|产品)?(?:功能性?)?(?:需求|功能)(?:规定|说明|描述|列表|清单|详情|详述)?|用户故事)$`)
	obligation = lazyRegexp(`(?i)\b(?:shall|must|should|is required to)\b|必须|不得|禁止|不允许|` +
		`(?:系统|平台|软件)(?:需[^求]|须|支持|提供)|(?:^|[^响对适相供反效感回])应[^用答对聘急]`)
	restriction = lazyRegexp(`(?i)\b(?:cannot|can't|only|never|at (?:most|least)|up to)\b|不可|不能|不超过|仅|只能|只有|最多|至少`)
	storyStart  = lazyRegexp(`(?i)^(?:(?:user story|story|objective|用户故事|目标)\s*[:：]\s*)?` +
		`((?:as (?:an?|the) .*\bI(?: want| need| can| would|'d| should)|作为.*(?:希望|想|需要)).*)`)
	announcement = lazyRegexp(`(?i)follow|below|these|如下|以下|下列|下述`)
	caption      = lazyRegexp(`(?i)^(?:!\[|(?:图|表|figure|fig\.|table)\s*\d)`)
)

// topicOf reads a title whole, so that "Order history" and "背景图片" stay requirements. One such as "Goals and risks" is read part by part.
func topicOf(title string, around topic) topic {
	key := fieldKey(title)
	if key == "" || len(key) > 80 {
		return around
	}
	found := foreignTopic
	for _, part := range titleJoint().Split(title, -1) {
		switch part = fieldKey(part); {
		case part == "" || foreignTitle().MatchString(part):
		case backgroundTitle().MatchString(part):
			found = min(found, backgroundTopic)
		default:
			found = anyTopic
		}
	}
	switch {
	case found != anyTopic && (around != requirementsTopic || !featureLike().MatchString(key)):
		return found
	case around == foreignTopic:
		return around
	case requirementsTitle().MatchString(key):
		return requirementsTopic
	}
	return around
}

func isGeneral(title string) bool { return generalTitle().MatchString(fieldKey(title)) }

// obliges reports prose that says what must be so.
func obliges(text string) bool { return obligation().MatchString(text) }

// leadsIn reports the first half of a rule whose other halves are the items after it.
func leadsIn(text string) bool {
	return endsWithColon(text) && obliges(text) && !announcement().MatchString(text)
}

// storyIn gives the user story that a text is, or "".
func storyIn(text string) string {
	if found := storyStart().FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}

// runnable reports a sentence that was written to be run: it is understood whole, or for the most part, or it opens a page.
func runnable(text string) bool {
	clauses, understood := sentence.Compile(readTags(text).text).Clauses, 0
	for _, clause := range clauses {
		if clause.Type != manualCheck {
			understood++
		}
	}
	return understood*2 > len(clauses) || slices.ContainsFunc(clauses, opens)
}

// wholeCase reports a sentence that opens a page or sends a request, and checks what came of it.
func wholeCase(text string) bool {
	clauses := sentence.Compile(text).Clauses
	return slices.ContainsFunc(clauses, opens) && slices.ContainsFunc(clauses, func(c sentence.Clause) bool { return strings.HasPrefix(c.Type, "ASSERT_") })
}

func opens(c sentence.Clause) bool {
	return c.Type == "UI_GOTO" || c.Type == "API_REQUEST" || c.Type == "USE"
}

func anyRunnable(blocks []block) bool {
	return slices.ContainsFunc(blocks, func(b block) bool { return runnable(b.fullText()) })
}
