# A Chinese approval workflow for leave.
data:
  leaves:
    - {id: 1, who: 王芳, reason: 探亲, state: 待审批}
    - {id: 2, who: 赵强, reason: 体检, state: 待审批}
  balances: [{who: 我, days: 10}]
routes:
  top: |
    <!doctype html><meta charset="utf-8"><title>办公系统</title><p id="toast"></p><script>
    async function post(url, body) {
      try {
        const reply = await (await fetch(url, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)})).json();
        toast.textContent = reply.msg;
      } catch (error) { toast.textContent = '网络异常，请稍后重试'; }
    }</script>
  GET /oa/home: <% template "top" %><h1>工作台</h1><p>年假余额 <% (one "balances").days %> 天</p><p id="motto">今日寄语：天道酬勤</p>
  GET /oa/notice: <% template "top" %><h1>公司公告</h1>
  GET /oa/apply: |
    <% template "top" %><h1>请假申请</h1><label>请假事由 <input id="reason"></label><label>天数 <input id="days"></label>
    <button onclick="post('/oa/api/apply', {reason: reason.value, days: days.value})">提交申请</button>
  GET /oa/todo: |
    <% template "top" %><h1>待办审批</h1><table><% range all "leaves" "state" "待审批" %><tr><td><% .who %></td><td><% .reason %></td><td>
    <button onclick="post('/oa/api/decide/<% .id %>', {state: '已同意'})">同意</button>
    <button onclick="post('/oa/api/decide/<% .id %>', {state: '已驳回'})">驳回</button></td></tr><% end %></table>
    <button onclick="toast.textContent = '正在生成报表…'; post('/oa/api/report', {})">导出报表</button>
  POST /oa/api/apply: |
    <% $mine := one "balances" %><% if gt (num .days) (num $mine.days) %>{"code": 1001, "msg": "年假余额不足"}
    <% else if one "leaves" "reason" .reason %>{"code": 1002, "msg": "该申请已存在，请勿重复提交"}
    <% else %><% mute (add "leaves" "who" "我" "reason" .reason "state" "待审批") %><% mute (set $mine "days" (plus $mine.days (times .days -1))) %>
    {"code": 0, "msg": "提交成功"}<% end %>
  POST /oa/api/decide/{id}: '<% mute (set (one "leaves" "id" .id) "state" .state) %>{"code": 0, "msg": "<% .state %>"}'
  POST /oa/api/report: '{"code": 0, "msg": "报表已生成"}'
cases:
  公告可以打开: [打开 /oa/notice, 应看到“公司公告”]
  工作台显示年假余额: [打开 /oa/home, 应看到“年假余额 10 天”]
  工作台显示寄语: [打开 /oa/home, 应看到“天道酬勤”]
  提交请假: [打开 /oa/apply, 在“请假事由”输入“搬家”, 在“天数”输入“2”, 点击“提交申请”, 应看到“提交成功”]
  余额不足不能请假: [打开 /oa/apply, 在“请假事由”输入“旅行”, 在“天数”输入“30”, 点击“提交申请”, 应看到“年假余额不足”]
  同意申请: [打开 /oa/todo, 点击“王芳”所在行的“同意”, 应看到“已同意”]
  驳回申请: [打开 /oa/todo?tab=2, 点击“王芳”所在行的“驳回”, 应看到“已驳回”]
  同意第一条: [打开 /oa/todo, UI_CLICK: {target: {css: 'tr:first-child td:nth-child(3) > button:first-child'}}, 应看到“已同意”]
  导出报表: [打开 /oa/todo, 点击“导出报表”, 应看到“报表已生成”]
beside: [公告可以打开]
induce:
  - {cause: PRODUCT, fault: the balance is not checked, fails: [余额不足不能请假], edit: [if gt (num .days) (num $mine.days), if false]}
  - {cause: PRODUCT, fault: rejecting approves, fails: [驳回申请], edit: ["{state: '已驳回'}", "{state: '已同意'}"]}
  - {cause: PRODUCT, fault: a crash is shown as a network fault, fails: [同意申请], edit: ['(one "leaves" "id" .id)', '(one "leave" "id" .id)']}
  - {cause: PRODUCT, fault: an error inside a 200, fails: [导出报表], edit: ['{"code": 0, "msg": "报表已生成"}', '{"code": 500, "msg": "系统繁忙，请稍后再试"}']}
  - {cause: PRODUCT, fault: the reject button is missing, fails: [驳回申请],
    edit: ["<button onclick=\"post('/oa/api/decide/<% .id %>', {state: '已驳回'})\">驳回</button>", '']}
  - {cause: PRODUCT, fault: a page crashes now and then, fails: [工作台显示年假余额],
    edit: [<h1>工作台, '<% if once %><% index (all "none") 3 %><% end %><h1>工作台']}
  - {cause: ENVIRONMENT, fault: connections are reset, fails: [提交请假], outage: {kind: reset, at: /oa/api/apply, for: 1s}}
  - {cause: ENVIRONMENT, fault: a restart that outlasts the retry, fails: [工作台显示年假余额, 同意申请], outage: {kind: restart, for: 8s}}
  - {cause: WAIT, fault: the report takes three seconds, fails: [导出报表], edit: ['{"code": 0, "msg": "报表', '<% delay 2800 %>{"code": 0, "msg": "报表']}
  - {cause: DATA_RACE, fault: two cases decide one request, fails: [驳回申请], beside: [同意申请], order: [/decide/1, GET /oa/todo?tab=2]}
  - {cause: DATA_RACE, fault: the last run's request is still there, fails: [提交请假], leftover: {leaves: [{id: 9, who: 我, reason: 搬家, state: 待审批}]}}
  - {cause: LOCATOR, fault: a label is reworded, fails: [提交请假], edit: [请假事由, 请假原因]}
  - {cause: LOCATOR, fault: a column is added, fails: [同意第一条], edit: ['<tr><td><% .who %>', '<tr><td><% .id %></td><td><% .who %>']}
  - {cause: FLAKY, fault: the motto is drawn by lot, fails: [工作台显示寄语], edit: [天道酬勤, '<% if once %>厚德载物<% else %>天道酬勤<% end %>']}
