package triage

import (
	"regexp"
	"sync"
)

// pattern is compiled when it is first used, since most runs of the program diagnose nothing.
type pattern func() *regexp.Regexp

func lazily(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p pattern) MatchString(text string) bool { return p().MatchString(text) }

// What addresses look like.
var (
	identifier  = lazily(`^(\d+|[0-9a-fA-F-]{8,}\d[0-9a-fA-F-]*|[A-Za-z]{1,8}[-_]?\d{3,}|\*+)$`)
	sideChannel = lazily(`(?i)[/._-](analytics|beacons?|telemetry|metrics|collect|track|tracker|pixel|heartbeat|ping|rum|sentry|gtag|gtm|ads?|log|` +
		`favicon|sockjs-node)([/._?-]|$)`)
	apiPrefix = lazily(`^(api|rest|ajax|v\d+)$`)
	verb      = lazily(`^(add|create|new|save|submit|update|edit|set|rename|toggle|delete|remove|reset|clear|empty|cancel|list|get|index(\.\w+)?)$`)
	addition  = lazily(`(?i)/(add|create|new)\w*/?$`)
	idInQuery = lazily(`(?i)[?&](\w*_)?(id|no|key)=`)
	removal   = lazily(`(?i)/(delete|remove|reset|clear|empty|purge|truncate)[\w-]*/?$`)
	signIn    = lazily(`(?i)/((log|sign)[-_]?(in|on)|sessions?|token|auth(enticate)?)/?$`)
	signOut   = lazily(`(?i)(log|sign)[-_]?(out|off)|password|revoke`)
)

// What bodies look like.
var (
	graphQuery  = lazily(`"query"\s*:\s*"\s*(query\b|\{)`)
	errorInside = lazily(`"errors"\s*:\s*\[\s*[{"]|"error"\s*:\s*(\{|"[^"])|"(success|ok)"\s*:\s*false`)
)

// What products say.
var (
	saysUnderWay = lazily(`(?i)^\W*(in[ _-]?progress|pending|queued|running|processing|started|building|waiting|处理中|排队中|进行中)\W*$`)
	saysTrouble  = lazily(`(?i)\berror\b|\bfail(ed|ure)?\b|could ?n[o'’]t|can ?n?[o'’]t|unable|unavailable|went wrong|try again|timed? ?out|offline|` +
		`gateway|oops|sorry|problem|retry|\b(50[234]|429)\b|网络|失败|错误|异常|出错|无法|不可用|重试|超时|繁忙`)
	saysBusy = lazily(`(?i)\b(loading|saving|sending|please wait|pending|processing|calculating|generating|fetching)\b|` +
		`加载中|正在|请稍[候后]|处理中|计算中|生成中`)
	placeholder = lazily(`^[\s\p{Sc}0.,…?–—-]*$|^(?i:n/a|tbd)$|(…|\.\.\.)$`)
	saysGarbage = lazily(`\b(undefined|NaN|null)\b|\[object Object\]|Exception|Traceback`)
	saysCrash   = lazily(`Traceback|panic:|NullPointer|\b(Type|Reference|Key|Index|Value|Attribute)Error\b|nil pointer|SQLSTATE|INTERNAL_SERVER_ERROR`)
	saysTaken   = lazily(`(?i)already[ _](been )?(exists?|taken|registered|used|in[ _]use|booked|reserved|redeemed|claimed|assigned)|\bduplicate|` +
		`\b(is|was) taken\b|must be unique|unique constraint|已存在|已经存在|已被(使用|占用|注册|预[订约定]|领取)|已注册|重复`)
	saysContested = lazily(`(?i)(some(one|body) else|another (user|person|session|device|process|editor))|(signed|logged) in elsewhere|locked by|` +
		`version (conflict|mismatch)|"conflict"|\bstale\b|(changed|modified) (since|meanwhile|in the meantime)|其他(用户|人|设备)|他人|别处|版本冲突|已被(修改|锁定)`)
	saysUsedUp = lazily(`(?i)out of stock|sold out|no longer|not enough|insufficient|already|limit reached|库存不足|售罄|余额不足|已被|已经`)
	saysEmpty  = lazily(`(?i)\b(empty|no|none|nothing|0)\b|空|暂无|没有`)
	digits     = lazily(`\d+([.,]\d+)*`)
)

// What selectors look like.
var (
	// A hook is an ID, a class or the value of an attribute.
	hook = lazily(`[#.]((?:[\w-]|\\.)+)|\[[\w-]+[*^$~]?=["']?([^\]"']+)`)
	// Frameworks number their elements, or end their names with a hash.
	framework = lazily(`(?i)^(ember|ext-?(gen|comp|element)|mui|mat-[a-z-]+|cdk-[a-z-]+|react-(select|aria)|radix|headlessui[a-z-]*|` +
		`el-id|rc_[a-z]+|j_idt?|ctl|yui|gwt-uid|ui-id|input|field|uid|id)[-_:]*\d|^\\?:r\w+\\?:$`)
	styled     = lazily(`^(css|sc|jss|jsx|svelte|emotion|styled)-?[A-Za-z0-9]{3,}$|__[\w-]{5}$`)
	positional = lazily(`:(nth|first|last)-|>[^>]*>`)
	dataRow    = lazily(`(?i)row|item|order|user|product|record|entry|line|task|post|card|ticket|invoice`)
)
