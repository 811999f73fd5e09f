package datastore

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/guard"
	"sentinel/internal/jsonquery"
)

var (
	today   = time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)
	inAWeek = today.AddDate(0, 0, 7)
	staging = Place{Environment: "staging", BaseURL: "http://shop.example"}
)

// learned applies answers, each written as "METHOD PATH STATUS BODY", to entries.
func learned(t *testing.T, entries []Entry, answers ...string) []Entry {
	t.Helper()
	var learner Learner
	for _, line := range answers {
		parts := strings.SplitN(line, " ", 4)
		address, _ := url.Parse(parts[1])
		answer := Answer{Method: parts[0], URL: address}
		_, _ = fmt.Sscan(parts[2], &answer.Status)
		var err error
		if answer.Body, err = jsonquery.Parse(parts[3]); err != nil {
			t.Fatal(err)
		}
		learner.Observe(answer)
	}
	masker := guard.NewMasker()
	masker.Add("hidden")
	return learner.Apply(entries, staging, today, inAWeek, masker)
}

func spelled(values Values) map[string]string {
	texts := map[string]string{}
	for _, entry := range values {
		texts[entry.Name] = string(entry.Value)
	}
	return texts
}

func TestWhatIsLearned(t *testing.T) {
	entries := learned(t, nil,
		`GET /api/v1/categories 200 {"requestId": "r", "data": {"list": [{"id": 3}, {"id": 4}]}}`,
		`GET /orders/9007199254740993001 200 {"id": 9007199254740993001, "paid": 1, "items": [{"id": "a", "skuId": "s"}], "buyer": {"uuid": "u"}}`,
		`GET /user/list 200 [{"id": 0, "sessionId": "x"}, {"id": "hidden"}, {"id": 12}]`,
		`GET /teams/core 200 {"id": 5, "name": "core"}`,
		`POST /pets 409 {"id": 6}`,
		`DELETE /categories/3 204 null`,
	)
	want := map[string]string{
		"category_id": "4", "order_id": "9007199254740993001", "item_id": `"a"`, "sku_id": `"s"`, "buyer_uuid": `"u"`, "user_id": "12", "team_id": "5",
	}
	if diff := cmp.Diff(want, spelled(ValuesAt(entries, staging, today))); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsForgotten(t *testing.T) {
	entries := learned(t, nil, `GET /pets 200 [{"id": 1, "ownerId": 2}]`)
	for name, seen := range map[string]Values{
		"after a week":           ValuesAt(entries, staging, inAWeek),
		"in another environment": ValuesAt(entries, Place{BaseURL: staging.BaseURL}, today),
		"at another address":     ValuesAt(entries, Place{Environment: "staging", BaseURL: "http://other.example"}, today),
	} {
		if len(seen) > 0 {
			t.Errorf("%s: %v", name, spelled(seen))
		}
	}
	entries = Put(entries, Entry{Environment: "staging", Name: "ownerId", Value: []byte(`"1"`)})
	entries = learned(t, entries, `GET /pets/1 404 null`, `GET /owners 200 [{"id": 3}]`)
	if diff := cmp.Diff(map[string]string{"ownerId": `"1"`}, spelled(ValuesAt(entries, staging, today))); diff != "" {
		t.Error(diff)
	}
}

func TestRunsThatEndTogetherLoseNothing(t *testing.T) {
	file := In(t.TempDir())
	var runs sync.WaitGroup
	for i := range 20 {
		runs.Go(func() {
			if err := file.Update(func(all []Entry) []Entry { return Put(all, Entry{Name: fmt.Sprint("n", i), Value: []byte("1")}) }); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if entries, err := file.Read(); len(entries) != 20 || err != nil {
		t.Errorf("%d entries, %v", len(entries), err)
	}
}
