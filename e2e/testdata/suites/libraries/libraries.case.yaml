name: Element Plus
timeout: 20s
steps:
  - UI_GOTO: /element-plus.html
  - ASSERT_VALUE: {target: 仓库, equals: ""}
  - ASSERT_VALUE: {target: 包装, equals: "纸箱, 木架"}
  - UI_SELECT: {target: 仓库, value: 250号库}
  - UI_SELECT: {target: 包装, value: [木架, 气泡膜]}
  - UI_SELECT: {target: 承运商, value: [乙, 丙]}
  - UI_SELECT: {target: 地区, value: 浙江 / 宁波}
  - UI_SELECT: {target: 时效, value: 加急}
  - UI_FILL: {target: 发货日, value: 2027-03-04}
  - UI_FILL: {target: 件数, value: "12"}
  - UI_CHECK: 保价
  - ASSERT_TEXT: d250|木架,气泡膜|zj,nb|fast|2027-03-04|12|true|乙,丙
---
name: Ant Design
timeout: 20s
steps:
  - UI_GOTO: /antd.html
  - UI_SELECT: {target: Client, value: Nordic}
  - UI_SELECT: {target: Teams, value: [Legal, Support]}
  - UI_UPLOAD: {target: Log, files: [note.txt]}
  - ASSERT_VALUE: {target: Client, equals: Nordic}
  - ASSERT_TEXT: nordic|legal,support|note.txt
---
name: Ant Design, a select that refuses the change
tags: [FAILED, ASSERTION, unchanged]
timeout: 20s
steps:
  - UI_GOTO: /antd.html
  - ASSERT_VALUE: {target: Urgency, equals: Low}
  - UI_SELECT: {target: Urgency, value: High, timeout: 3s}
---
name: Layui
timeout: 20s
steps:
  - UI_GOTO: /layui.html
  - UI_SELECT: {target: 部门, value: 研发部}
  - UI_SELECT: {target: 用工, value: 兼职}
  - UI_CHECK: 在职
  - UI_CLICK: 保存
  - ASSERT_TEXT: 2|part|on
---
name: Tom Select and SortableJS
timeout: 20s
steps:
  - UI_GOTO: /playlist.html
  - UI_SELECT: {target: Genres, value: [Folk, s]}
  - UI_DRAG: {target: Dawn, to: Dusk}
  - UI_CLICK: Save
  - ASSERT_TEXT: f,s|Noon,Dusk,Dawn
