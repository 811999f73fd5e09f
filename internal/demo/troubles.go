package demo

import (
	"fmt"
	"net/http"
	"sync"
	"time"
)

// withOutages puts a gateway before the shop that loses touch with it now and then.
func withOutages(next http.Handler, options Options) http.Handler {
	if options.Outage <= 0 {
		return next
	}
	var mu sync.Mutex
	var passed int
	var until time.Time
	isDown := func() bool {
		mu.Lock()
		defer mu.Unlock()
		if passed == options.OutageEvery {
			passed, until = 0, time.Now().Add(options.Outage)
		}
		if time.Now().Before(until) {
			return true
		}
		passed++
		return false
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isDown() {
			http.Error(w, "503 Service Unavailable", http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// sharedData is what cases can get in each other's way with. The shop itself still behaves correctly.
type sharedData struct {
	carts     sync.Map // by username
	contested sync.Map
}

var errChangedMeanwhile = refusal(http.StatusConflict, "changed_meanwhile",
	"Someone else has just changed this. Look at it and try again.", "其他用户刚刚修改了这条记录，请查看后重试。")

// contest refuses the first change to a record, as if a colleague had saved it a moment before.
func (d *sharedData) contest(kind string, id int) error {
	if d == nil {
		return nil
	}
	if _, tried := d.contested.LoadOrStore(fmt.Sprint(kind, id), true); !tried {
		return errChangedMeanwhile
	}
	return nil
}

func (v *visit) sharesCart() bool { return v.shared != nil && v.who.Username != "" }

func (v *visit) storedCart() string {
	if !v.sharesCart() {
		return cookieValue(v.r, cartCookie)
	}
	stored, _ := v.shared.carts.Load(v.who.Username)
	text, _ := stored.(string)
	return text
}

func (v *visit) storeCart(text string) {
	if v.sharesCart() {
		v.shared.carts.Store(v.who.Username, text)
	} else {
		setCookie(v.w, cartCookie, text)
	}
}
