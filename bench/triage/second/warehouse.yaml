# A Chinese warehouse console, in the manner of a component library: a loading mask, a drop-down of boxes and a toast.
data:
  goods: [{id: 1, sku: 螺丝, stock: 50}, {id: 2, sku: 垫片, stock: 5}]
routes:
  GET /wms: |
    <!doctype html><meta charset="utf-8"><title>仓储管理</title><style>.el-loading-mask { position: fixed; inset: 0; background: #fffc }</style>
    <h2>库存查询</h2><div class="toolbar"><span>货品</span> <input id="el-id-4821-3" class="kw"><button class="el-button" onclick="find()">查询</button></div>
    <p>当班：<span id="duty"></span></p><table class="el-table"><tbody id="rows"></tbody></table><div class="el-message" id="toast"></div>
    <div class="el-loading-mask" id="mask">加载中</div><script>
    const request = (url, method) => fetch(url, {method}).then(r => r.json()).then(r => r.success ? r.result : Promise.reject(r.message));
    async function find() {
      mask.hidden = false;
      try {
        const goods = await request('/wms/stock?kw=' + document.querySelector('.kw').value);
        rows.innerHTML = goods.map(g => `<tr><td>${g.sku}</td><td>库存 ${g.stock}</td><td><a href="#" onclick="ship(${g.id})">出库</a></td>
          </tr>`).join('');
      } catch (error) { toast.textContent = '请求失败'; }
      mask.hidden = true;
    }
    const ship = id => request('/wms/ship/' + id, 'POST').then(left => toast.textContent = '出库成功，剩余 ' + left, error => toast.textContent = error);
    duty.textContent = '一组'; find();</script>
  GET /wms/ping: '{"success": true}'
  GET /wms/stock: '{"success": true, "result": <% if .kw %><% json (all "goods" "sku" .kw) %><% else %><% json (all "goods") %><% end %>}'
  POST /wms/ship/{id}: |
    <% $g := one "goods" "id" .id %><% if lt (num $g.stock) 5.0 %>{"success": false, "message": "库存不足"}
    <% else %>{"success": true, "result": <% (set $g "stock" (plus $g.stock -5)).stock %>}<% end %>
cases:
  服务可用: [调用 GET /wms/ping, 状态码应为 200]
  列表显示库存: ['打开 /wms?menu=1', “螺丝”所在行显示“库存 50”]
  按货品查询: [打开 /wms, UI_FILL: {target: {css: '#el-id-4821-3'}, value: 垫片}, 点击“查询”, 页面不显示“螺丝”]
  螺丝出库: ['打开 /wms?menu=2', 点击“螺丝”所在行的“出库”, 应看到“出库成功，剩余 45”]
  垫片出库: ['打开 /wms?menu=3', 点击“垫片”所在行的“出库”, 应看到“出库成功”]
  第一行出库: [打开 /wms, 点击第 1 个“出库”, 应看到“剩余 45”]
  显示当班小组: [打开 /wms, 应看到“当班：一组”]
  加载后显示列表: [打开 /wms, 等待 1 秒, ASSERT_COUNT: {target: {role: row}, equals: 2, timeout: 300ms}]
  接口出库螺丝: {timeout: 20s, steps: ['调用 POST /wms/ship/1?from=api', $.success 等于 true]}
  接口出库垫片: {timeout: 20s, steps: ['调用 POST /wms/ship/2?from=api', $.success 等于 true]}
beside: [服务可用]
induce:
  - {cause: PRODUCT, fault: shipping adds to the stock, fails: [螺丝出库], edit: [stock -5, stock 5]}
  - {cause: PRODUCT, fault: the last five cannot be shipped, fails: [垫片出库, 接口出库垫片], edit: [if lt, if le]}
  - {cause: PRODUCT, fault: the mask stays, fails: [螺丝出库, 按货品查询], edit: [mask.hidden = true, mask.hidden = false]}
  - {cause: PRODUCT, fault: the search word is not sent, fails: [按货品查询], edit: ['stock?kw=', 'stock?keyword=']}
  - {cause: PRODUCT, fault: bad SQL now and then, fails: [列表显示库存],
    edit: ['{"success": true, "result": <% if .kw',
      '<% if once %><% status 500 %>BadSqlGrammarException <% end %>{"success": true, "result": <% if .kw']}
  - {cause: ENVIRONMENT, fault: the gateway limits the rate, fails: [列表显示库存], outage: {kind: '429', at: /wms/stock, for: 1s}}
  - {cause: ENVIRONMENT, fault: the list stalls, fails: [螺丝出库], outage: {kind: stall, only: /wms/stock, for: 3500ms}}
  - {cause: ENVIRONMENT, fault: a bad gateway for all, fails: [接口出库螺丝, 接口出库垫片], outage: {kind: '502', for: 2s}}
  - {cause: WAIT, fault: a fixed pause before a slow list, fails: [加载后显示列表], edit: [<% if .kw %>, <% delay 2400 %><% if .kw %>]}
  - {cause: DATA_RACE, fault: another case ships the same goods, fails: [螺丝出库], beside: [接口出库螺丝], order: [from=api, menu=2]}
  - {cause: DATA_RACE, fault: an earlier case used up the stock, fails: [垫片出库], beside: [接口出库垫片], serial: true}
  - {cause: LOCATOR, fault: an ID is new on every load, fails: [按货品查询], edit: [el-id-4821-3, 'el-id-<% random %>-3']}
  - {cause: LOCATOR, fault: a button is renamed, fails: [按货品查询], edit: ['>查询<', '>搜索<']}
  - {cause: LOCATOR, fault: the rows are sorted anew, fails: [第一行出库], edit: [goods.map, goods.reverse().map]}
  - {cause: FLAKY, fault: the shift changes between attempts, fails: [显示当班小组], edit: [一组, '<% if once %>二组<% else %>一组<% end %>']}
