package requirement

import (
	"slices"
	"strings"

	"sentinel/internal/document"
)

var (
	fieldColumn      = lazyRegexp(`^(?:(?:field|parameter|element|control)(?:name)?|(?:字段|参数|元素|控件|输入项|数据项)(?:名称?)?)$`)
	constraintColumn = lazyRegexp(`rule|valid|constraint|required|mandatory|规则|校验|约束|限制|必填|必须`)
)

// fieldRules makes a rule of each row of a table such as "Field | Type | Required | Rule". It gives nil for any other table.
func fieldRules(header row, rows []row) []block {
	name := slices.IndexFunc(header.Cells, func(c document.Cell) bool { return fieldColumn().MatchString(fieldKey(c.Text)) })
	if name < 0 || !constraintColumn().MatchString(strings.ToLower(strings.Join(header.values(), " "))) {
		return nil
	}
	var rules []block
	for _, r := range rows {
		clauses := []string{r.cell(name)}
		for i := range r.Cells {
			if i != name && !isBlank(r.cell(i)) && !r.Cells[i].FromLeft && meaningOf(header.cell(i)) != numberField {
				clauses = append(clauses, field{label: header.cell(i)}.labelled(r.cell(i)))
			}
		}
		b := r.source()
		b.said, b.rule = strings.Join(strings.Fields(strings.Join(clauses, " | ")), " "), true
		if b.said != "" {
			rules = append(rules, b)
		}
	}
	return rules
}
