package requirement

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// meaning is what a column, a key or a labelled line holds.
type meaning uint8

const (
	unknownField meaning = iota
	ignoredField
	remarkField
	numberField
	idField
	requirementIDField
	moduleField
	titleField
	featureField // a title, or beside a test case's title the requirement that it tests
	descriptionField
	statementField // a description that is plainly a requirement's
	storyField
	actorField
	wishField
	benefitField
	priorityField
	securityField
	preconditionField
	dataField
	triggerField
	stepField
	expectedField
	outputField
	criteriaField
	ruleField
	meanings
)

// fieldNames are written without spaces and in lower case, as fieldKey leaves them.
var fieldNames = map[meaning]string{
	ignoredField: `author owner assignee tester createdby created createdon updated lastupdated date version release sprint status state type
		category casetype testtype requirementtype actual actualresult actualresults passfail testresult executedby executiondate estimate
		storypoints points effort source tags labels dependencies rationale whythispriority actor actors primaryactor secondaryactors
		stakeholders frequency frequencyofuse automated automation automationstatus bugid defectid stepno stepnumber featurebranch
		issueid issuetype reviewer
		作者 负责人 创建人 编写人 编写者 设计者 设计人 测试人 测试人员 执行人 提出人 审核人 日期 创建时间 创建日期 编写日期 更新时间 更新日期 最后更新
		执行时间 执行日期 测试日期 版本 版本号 文档版本 文档编号 文档状态 项目名称 迭代 状态 用例状态 类型 分类 类别 用例类型 测试类型 需求类型 实际结果
		测试结果 执行结果 是否通过 工作量 工时 来源 需求来源 标签 关键词 依赖 参与者 主要参与者 执行者 使用频率 适用阶段 是否自动化 执行方式 缺陷编号
		步骤编号 步骤序号 步骤号 所属产品`,
	remarkField: `remark remarks note notes comment comments 备注 补充说明 注 注意 注意事项`,
	numberField: `no sn sno srno slno number index 序号`,
	idField: `id key ref identifier caseid testid tcid testcaseid testcaseno usecaseid ucid storyid featureid issuekey acid
		编号 标识 标识符 用例编号 用例id 用例标识 测试用例编号 测试用例id 测试编号 案例编号 功能编号 功能id 故事编号`,
	requirementIDField: `requirementid reqid reqno frid nfrid relatedrequirement 需求编号 需求id 需求标识 关联需求 相关需求 对应需求`,
	moduleField: `module modulename submodule component area epic section suite testsuite folder
		模块 模块名称 所属模块 功能模块 测试模块 子模块 一级模块 二级模块 三级模块 子系统 用例目录 所属分组`,
	titleField: `testsummary title name summary testcase testcasename testcasetitle testname testtitle casename casetitle usecase usecasename scenario
		testscenario requirementname requirementtitle 标题 名称 用例 用例标题 用例名称 用例名 测试用例 测试标题 测试用例名称 测试用例标题 案例名称
		需求名称 需求标题 场景 测试场景`,
	featureField: `feature featurename function functionality capability 功能 功能名称 功能点 功能项 子功能 一级功能 二级功能 测试项 测试项目 需求项`,
	descriptionField: `description desc details detail briefdescription testcasedescription testdescription
		 描述 说明 内容 简述 简要说明 简要描述 详细描述 详细说明 用例描述 用例说明 测试目的 测试内容`,
	statementField: `requirement requirements requirementdescription requirementtext requirementstatement statement functionalrequirement
		featuredescription descriptionandpriority 需求 要求 需求描述 需求说明 需求内容 需求详情 功能描述 功能说明 功能需求 功能要求 功能简介 功能概述 具体要求`,
	storyField:        `story userstory 用户故事 故事`,
	actorField:        `asa asan 作为`,
	wishField:         `iwant iwantto 我想 我想要 我希望`,
	benefitField:      `sothat 以便 以便于`,
	priorityField:     `testpriority priority prio moscow importance 优先级 优先级别 优先程度 级别 等级 用例等级 用例级别 重要程度 重要级别 重要性 需求优先级`,
	securityField:     `security securityrelated issecurity 安全 安全相关 是否安全 是否安全相关 安全标记`,
	preconditionField: `pc precondition preconditions prerequisite prerequisites given 前置条件 前提条件 预置条件 前提 先决条件 前置`,
	dataField:         `testdata data input inputs inputdata 测试数据 输入 输入数据 输入项 输入参数`,
	triggerField:      `trigger triggers stimulus 触发 触发条件 触发事件 触发方式`,
	stepField: `step steps teststep teststeps action actions stepaction stepdescription procedure testprocedure when flow mainflow basicflow
		normalflow normalcourse basicpath flowofevents mainscenario mainsuccessscenario 步骤 操作 操作步骤 测试步骤 执行步骤 用例步骤 步骤描述 操作描述
		流程 主流程 主要流程 基本流程 正常流程 操作流程 基本流 事件流 基本事件流 主事件流 基本路径 主成功场景`,
	expectedField: `expected expectedresult expectedresults expectedoutcome expectedoutput expectedbehavior expectedbehaviour stepexpected then
		postcondition postconditions systemresponse response 预期 预期结果 期望结果 期望 预期输出 期望输出 后置条件 系统响应`,
	outputField: `output outputs behavior behaviour 输出 输出结果 输出项 行为`,
	criteriaField: `acceptancecriteria acceptancecriterion acceptancescenarios acceptance criteria criterion ac functionalrequirements
		验收标准 验收条件 验收准则 验收要点 准则 测试点 测试要点`,
	ruleField: `rules businessrules validation exception exceptions exceptionflow exceptionflows alternativeflow alternativeflows alternateflow
		alternateflows extensions edgecases errorhandling processing specialrequirements stimulusresponsesequences
		 规则 业务规则 校验 校验规则 异常 异常流程 异常流 异常处理
		异常情况 异常事件流 备选流 备选流程 备选事件流 替代流程 扩展流程 扩展 分支流程 特殊需求 处理 处理逻辑 处理过程
		交互说明 交互规则 交互逻辑 业务逻辑 规则说明 字段说明 字段规则 validationrules fieldrules interactionrules`,
}

var fieldMeanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for m, names := range fieldNames {
		for name := range strings.FieldsSeq(names) {
			all[name] = m
		}
	}
	return all
})

var (
	bracketed = lazyRegexp(`[(（][^)）]*[)）]`)
	labelEnd  = lazyRegexp(`^(?:[【\[]([^】\]]{2,20})[】\]]\s*[:：]?|([^:：“"]{2,30})[:：])\s*`)
	qualifier = lazyRegexp(`\s*(?:[-–—].*|\d+)$`)
)

// fieldKey keeps the letters of a name, less what stands in brackets.
func fieldKey(name string) string {
	if strings.ContainsAny(name, "(（") {
		name = bracketed().ReplaceAllString(name, "")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// meaningOf knows a name in either language, or in both at once.
func meaningOf(name string) meaning {
	const longest = 80 // bytes
	if len(name) > longest {
		return unknownField
	}
	key := fieldKey(name)
	if strings.TrimSpace(name) == "#" {
		return numberField
	} else if m, known := fieldMeanings()[key]; known {
		return m
	}
	latin := func(r rune) bool { return !isWide(r) }
	if fieldMeanings()[strings.TrimFunc(key, isWide)] == unknownField {
		return unknownField
	}
	return fieldMeanings()[strings.TrimFunc(key, latin)]
}

// field is one labelled value of a requirement or a test case.
type field struct {
	meaning   meaning
	label     string
	text      string  // its lines are parted by "\n"
	source    block   // where it stood
	blocks    []block // the list or the paragraphs that stood under its label
	continues bool    // its label is merged with the one above, or left blank
}

// cutLabel reads "Label: value", or a label alone.
func cutLabel(text string) field {
	f := field{label: text}
	if found := labelEnd().FindStringSubmatch(text); found != nil {
		f.label, f.text = strings.TrimSpace(found[1]+found[2]), text[len(found[0]):]
	}
	if f.meaning = meaningOf(f.label); f.meaning == unknownField && f.label != text {
		if m := meaningOf(qualifier().ReplaceAllString(f.label, "")); m == stepField || m == ruleField { // "Main flow - saving"
			f.meaning = m
		}
	}
	return f
}

func (f field) labelled(text string) string {
	if f.label == "" {
		return text
	}
	if strings.ContainsFunc(f.label, isWide) {
		return f.label + "：" + text
	}
	return f.label + ": " + text
}

// isBlank reports a value that is empty, or says that it is.
func isBlank(text string) bool {
	const longest = 12 // bytes
	if text = strings.TrimSpace(text); len(text) > longest {
		return false
	}
	blanks := []string{"", "-", "--", "—", "——", "/", "\\", "无", "暂无", "none", "n/a", "na"}
	return slices.Contains(blanks, strings.ToLower(strings.TrimRight(text, ".。")))
}
