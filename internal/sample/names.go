package sample

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/datastore"
)

// Lists of words that a field's name may end in.
const (
	uniqueNames  = "name username nickname login account slug sku title alias identifier 名称 用户名 账号 标题 昵称"
	uniqueCodes  = "code key no 编码 编号 代码"
	accountNames = "username user name login account email phone mobile 用户名 账号 邮箱 手机号"
	signInNames  = "login signin sign_in logon authenticate auth session sessions token 登录"
	contentNames = "body content text message query prompt 内容"
	proseNames   = contentNames + " description desc title comment note notes remark remarks summary subject reason bio q keyword keywords " +
		"search nickname full_name display_name first_name last_name 描述 备注 标题 说明 姓名 昵称 关键字 关键词"
	technicalNames = "id ids uid uuid sid username login account slug sku code key no ref sha hash path sort order type status version cursor " +
		"format mode 用户名 账号 编码 编号"
	phoneNames = "phone phones mobile mobiles tel telephone cellphone fax msisdn phone_number phone_numbers phonenumber phone_no " +
		"mobile_number mobile_no 手机 手机号 电话 手机号码 电话号码"
	freeNames = "name location address street city company organization label 名称 地址 城市 公司"
	idNames   = "id ids uid sid id_list"
	endNames  = "end to until before due deadline expires expiry expire expiration 结束 截止"
)

func snake(name string) string { return datastore.NameFor("", name) }

// endsIn reports whether a name's last words are one of a list. Chinese has no spaces to go by.
func endsIn(name, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if rest, ok := strings.CutSuffix(name, word); ok && (rest == "" || rest[len(rest)-1] == '_' || word[0] >= 0x80) {
			return true
		}
	}
	return false
}

func mentions(name, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(word string) bool {
		return strings.Contains("_"+name+"_", "_"+word+"_") || word[0] >= 0x80 && strings.Contains(name, word)
	})
}

// meaning is a kind of text that a format or a name stands for.
type meaning struct {
	formats, names string
	text           string // DAY is a day that suits the name
	reaches        bool   // a server may call or write to it, so the document's examples are not used
}

var meanings = []meaning{
	{"email idn-email", "email mail emails email_address 邮箱 邮件", "{{mock:email}}", true},
	{"uri url iri uri-reference iri-reference uri-template", "url uri urls uris link website homepage endpoint callback webhook addr 网址 链接",
		"https://example.com/test", true},
	{"hostname idn-hostname", "host hostname domain server 域名 主机", "test.example.com", true},
	{"ipv4 ip", "ip ipv4 ip_address ipaddr", "192.0.2.1", true},
	{"ipv6", "ipv6", "2001:db8::1", true},
	{"uuid guid", "uuid guid", "{{mock:uuid}}", false},
	{"phone phone-number", phoneNames, "{{mock:phone}}", false},
	{"date", "date day birthday 日期 生日", "DAY", false},
	{"date-time", "at time datetime timestamp since until 时间", "DAYT10:00:00Z", false},
	{"time", "", "10:00:00Z", false},
	{"duration", "", "PT1H", false},
	{"byte base64", "base64", "dGVzdA==", false},
	{"json-pointer", "", "/test", false},
	{"relative-json-pointer", "", "0/test", false},
	{"semver", "version 版本", "1.0.0", false},
	{"int32 int64 uint64 integer number decimal",
		"page page_num page_no page_index amount price quantity count 页码 数量 金额 价格", "1", false},
	{"", "limit size per_page 条数", "10", false},
	{"color", "color colour 颜色", "#336699", false},
	{"", "locale language lang 语言", "en", false},
	{"", "country country_code", "US", false},
	{"", "currency currency_code 币种", "USD", false},
	{"", "timezone time_zone tz 时区", "UTC", false},
	{"", "zip zipcode zip_code postcode postal_code 邮编", "100000", false},
	{"", "filename file_name 文件名", "test{{mock:random:8}}.txt", false},
}

// meaningOf goes by the format or the description, and then by the name.
func meaningOf(sh *shape, name string) (meaning, bool) {
	format := sh.format
	if format == "" && strings.Contains(strings.ToLower(sh.description), "base64") {
		format = "byte"
	}
	i := slices.IndexFunc(meanings, func(m meaning) bool { return slices.Contains(strings.Fields(m.formats), format) })
	if i < 0 {
		i = slices.IndexFunc(meanings, func(m meaning) bool { return endsIn(name, m.names) })
	}
	if i < 0 {
		return meaning{}, false
	}
	return meanings[i], true
}

// dayFor keeps a start before its end.
func dayFor(name string, writes bool, nth int) string {
	days := -30
	switch {
	case mentions(name, "birth birthday dob 生日 出生"):
		return fmt.Sprintf("%d-01-01", 1990-nth)
	case mentions(name, endNames):
		days = 30
	case writes:
		days = 1
	}
	return fmt.Sprintf("{{date:%+dd}}", days+nth)
}

func numberFor(name string) int64 {
	switch name = snake(name); {
	case endsIn(name, "offset skip"):
		return 0
	case endsIn(name, "limit size per_page pagesize 条数"):
		return 10
	case endsIn(name, "year 年份"):
		return 2025
	case endsIn(name, "age 年龄"):
		return 30
	case endsIn(name, phoneNames):
		return 2025550142
	case endsIn(name, "port 端口"):
		return 8080
	}
	return 1
}

// address finds what could lead a server to a host or a mailbox.
var address = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)://|^//|\w@\w|\b\d{1,3}(\.\d{1,3}){3}\b|localhost|\w\.(com|net|org|io|cn|dev|co|ai|app|cloud|local|internal)\b`)
})

// secretName is a name that an environment variable can have.
func secretName(name string) string {
	upper := strings.ToUpper(snake(name))
	if upper == "" || strings.ContainsFunc(upper, func(r rune) bool { return r >= 0x80 }) {
		if mentions(name, "密码 密碼 口令") {
			return "PASSWORD"
		}
		return "SECRET"
	}
	return upper
}
