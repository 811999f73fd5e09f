package match

import "testing"

func TestFind(t *testing.T) {
	for _, row := range []struct {
		text, part string
		at         int
	}{
		{"12 rows", "2 rows", -1},
		{"12 rows, 2 rows", "2 rows", 9},
		{"12.5", "5", -1},
		{"12.5", "12", -1},
		{"12.5", "12.", -1},
		{"It is 12.", "12", 6},
		{"-5", "5", -1},
		{"余额−5", "5", -1},
		{"-$5", "$5", -1},
		{"-$5", "5", -1},
		{"-5", "-5", 0},
		{"A-5", "5", 2},
		{"1,500", "5", -1},
		{"1,500", "500", -1},
		{"1,500", "1", -1},
		{"1,500,000", "1,500", -1},
		{"1,500,000", "000", -1},
		{"Kettle,2,19.90", "Kettle,2", 0},
		{"Kettle,2,199.00", "Kettle,2", 0},
		{"2027,100", "100", 5},
		{"2027-01-02T10:00", "2027-01-02", 0},
		{"2027-01-02T10:00", "10:00", 11},
		{"3kg", "3", 0},
		{"3kg", "kg", 1},
		{"共3件", "3", 3},
		{"１２件", "２件", -1},
		{"invalid", "valid", -1},
		{"café", "caf", -1},
		{"cafe\u0301", "cafe", -1},
		{"user1", "user", -1},
		{"You can’t", "You can", -1},
		{"Ann's", "Ann", 0},
		{"打开API文档", "API", 6},
		{"工作台首页", "作台", 3},
		{"anything", "", -1},
	} {
		if got := Find(row.text, row.part); got != row.at {
			t.Errorf("Find(%q, %q) = %d, want %d", row.text, row.part, got, row.at)
		}
	}
}
