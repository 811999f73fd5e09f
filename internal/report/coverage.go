package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/record"
)

// listedOperations is how many operations are shown before anything is clicked.
const listedOperations = 15

func (w words) coverage(c record.Coverage) string {
	return w.f("%d of %d called, %d reached a 2xx, %d answered 5xx; %d of %d documented statuses seen",
		"共 %[2]d 个，调用了 %[1]d 个，%[3]d 个返回过 2xx，%[4]d 个返回过 5xx；文档中的 %[6]d 个状态码见到了 %[5]d 个",
		c.Called, c.Operations, c.Succeeded, c.ServerErrors, c.Seen, c.Documented)
}

// concern ranks an operation: a server error comes first, then an undocumented status, no success, and no call.
func concern(operation record.OperationResult) int {
	return slices.Index([]bool{
		operation.Answered(5), len(operation.Undocumented) > 0,
		len(operation.Statuses) > 0 && !operation.Answered(2), len(operation.Statuses) == 0, true,
	}, true)
}

func (p *page) operations() {
	operations := slices.Clone(p.run.Results.Operations)
	if len(operations) == 0 {
		return
	}
	slices.SortStableFunc(operations, func(a, b record.OperationResult) int { return cmp.Compare(concern(a), concern(b)) })
	p.put(`<h2>$ <small>$</small></h2>`+"\n"+`<div class="card">`, p.t("API operations", "接口覆盖"), p.coverage(p.run.Results.Coverage()))
	first := min(len(operations), listedOperations)
	p.operationTable(operations[:first])
	if rest := operations[first:]; len(rest) > 0 {
		p.put(`<details class="more"><summary>$</summary>`, p.f("%d more", "另外 %d 个", len(rest)))
		p.operationTable(rest)
		p.put("</details>")
	}
	p.put("</div>\n")
}

func (p *page) operationTable(operations []record.OperationResult) {
	p.put(`<table class="operations"><thead><tr><th>$<th>$<th>$</thead>`+"\n",
		p.t("Operation", "接口"), p.t("Answers", "实际状态码"), p.t("Documented, not seen", "文档中有但未见到"))
	for _, operation := range operations {
		p.put(`<tr><td><code><b>$</b> $</code> <span class="muted">$</span><td>`, operation.Method, operation.Path, operation.Contract)
		if len(operation.Statuses) == 0 {
			p.put(`<span class="muted">$</span>`, p.t("not called", "未调用"))
		}
		for _, status := range slices.Sorted(maps.Keys(operation.Statuses)) {
			label, shade := strconv.Itoa(status), record.NotRun
			if status/100 == 2 {
				shade = record.Passed
			}
			if times := operation.Statuses[status]; times > 1 {
				label += fmt.Sprintf(" ×%d", times)
			}
			if slices.Contains(operation.Undocumented, status) {
				label, shade = label+p.t(", undocumented", "，文档中没有"), record.Blocked
			}
			if status/100 == 5 {
				shade = record.Failed
			}
			p.put(`<span class="pill $">$</span> `, tone(shade), label)
		}
		p.put(`<td class="muted">$`+"\n", strings.Join(operation.NotSeen, " "))
	}
	p.put("</table>")
}
