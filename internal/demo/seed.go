package demo

import "time"

// The sample project and the benchmark rely on these rows, and change none of them.
var seedProducts = []productInput{
	{"Desk Lamp", "护眼台灯", "desk", 12900, false},
	{"Dotted Notebook", "点阵笔记本", "desk", 1850, false},
	{"Ceramic Mug", "陶瓷马克杯", "kitchen", 3500, false},
	{"Glass Teapot", "玻璃茶壶", "kitchen", 8800, false},
	{"Camping Lantern", "露营灯", "outdoor", 9900, false},
	{"USB Fan", "USB 小风扇", "desk", 4590, false},
	{"Picnic Blanket", "野餐垫", "outdoor", 7600, false},
	{"Fountain Pen", "钢笔", "desk", 15800, true},
	{"Bamboo Cutting Board", "竹砧板", "kitchen", 5200, false},
	{"Folding Stool", "折叠凳", "outdoor", 6400, false},
	{"Monitor Stand", "显示器支架", "desk", 18900, false},
	{"Cast Iron Pan", "铸铁煎锅", "kitchen", 21900, false},
	{"Travel Mug", "随行保温杯", "outdoor", 6900, false},
	{"USB Hub", "USB 扩展坞", "desk", 11900, false},
	{"Linen Apron", "亚麻围裙", "kitchen", 4800, false},
	{"Rain Poncho", "雨披", "outdoor", 2990, false},
	{"Cable Clips", "理线夹", "desk", 990, false},
	{"Kitchen Scale", "厨房秤", "kitchen", 5900, false},
	{"Trekking Poles", "登山杖", "outdoor", 16800, false},
	{"Pepper Grinder", "胡椒研磨器", "kitchen", 4200, false},
}

var seedOrders = []struct {
	customer string
	status   status
	shipping shipping
	items    []item
}{
	{"customer", shipped, shipping{"Front Desk", "5550101", "1 Harbour Road", "east", "standard"}, []item{{1, 1}, {2, 2}}},
	{"customer", pending, shipping{"Mail Room", "5550102", "2 Station Street", "north", "express"}, []item{{4, 1}}},
	{"customer", cancelled, shipping{"Gatehouse", "5550103", "3 Orchard Lane", "south", "standard"}, []item{{7, 1}}},
	{"other-customer", pending, shipping{"Loading Dock", "5550104", "4 Quarry Way", "west", "standard"}, []item{{5, 3}}},
}

func (s *shop) seed() {
	s.products.firstID, s.orders.firstID = 1, 1001
	for _, in := range seedProducts {
		s.products.add(func(id int) product { return product{id, in} })
	}
	for i, o := range seedOrders {
		placedAt := time.Now().UTC().Truncate(time.Hour).AddDate(0, 0, i-len(seedOrders))
		s.orders.add(func(id int) order {
			return order{id, o.customer, o.status, placedAt, o.shipping, s.billFor(o.items, o.shipping.Delivery)}
		})
	}
}
