package e2e

import (
	"encoding/json"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sentinel/internal/demo"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/triage"
)

// troubledCases run in order. The first two share an account, and only the first is P0.
var troubledCases = []string{
	`name: total, priority: P0, login: sign-in, steps: [UI_GOTO: "/products?lang=en", 'click "Add to cart" in the row of "Ceramic Mug"',
      ASSERT_TEXT: Ceramic Mug is in your cart., UI_GOTO: /cart, UI_FILL: {target: Quantity, value: "3"}, UI_CLICK: Update,
      ASSERT_TEXT: {contains: "Total: ¥105.00", timeout: 2s}]`,
	`name: empty, priority: P1, login: sign-in, steps: [UI_GOTO: "/cart?lang=en", ASSERT_TEXT: {contains: Your cart is empty., timeout: 2s}]`,
	`name: price, priority: P1, setup: [USE: api-sign-in], steps: [
      API_REQUEST: {url: PUT /api/products/20, json: {name: Pepper Grinder, category: kitchen, price_cents: 4300}}, ASSERT_STATUS: 200]`,
	`name: again, priority: P1, steps: [UI_GOTO: "/products?lang=en", 'click "Add to cart" in the row of "Ceramic Mug"',
      ASSERT_TEXT: Ceramic Mug is in your cart., UI_GOTO: /cart, UI_FILL: {target: Quantity, value: "2"}, UI_CLICK: Update,
      ASSERT_TEXT: {contains: "Total: ¥70.00", timeout: 1s}]`,
	`name: listing, priority: P1, steps: [API_REQUEST: {url: /api/products, timeout: 1s}, ASSERT_STATUS: 200]`,
	`name: adding, priority: P1, steps: [UI_GOTO: "/products?lang=en", 'click "Add to cart" in the row of "Desk Lamp"',
      ASSERT_TEXT: {contains: Desk Lamp is in your cart., timeout: 1s}]`,
}

func TestTheShopsTroublesGetTheirDiagnosisAndGate(t *testing.T) {
	type causes = map[string]quality.Cause
	for name, c := range map[string]struct {
		shop demo.Options
		only []string
		gate string
		want causes
	}{
		"none": {gate: "PASS", only: []string{"total", "empty", "price"}},
		// The second case repeats the first one's requests, which is no race.
		"defect": {
			shop: demo.Options{Defects: []string{"wrong-total"}}, only: []string{"total", "again"}, gate: "BLOCK",
			want: causes{"total": quality.Product, "again": quality.Product},
		},
		"slow network": {
			shop: demo.Options{Latency: 2 * time.Second}, only: []string{"listing", "adding"}, gate: "WARN",
			want: causes{"listing": quality.Environment, "adding": quality.Environment},
		},
		"outage": {
			shop: demo.Options{Outage: time.Hour, OutageEvery: 1}, only: []string{"price"}, gate: "WARN", want: causes{"price": quality.Environment},
		},
		"data races": {
			shop: demo.Options{DataRaces: true}, only: []string{"total", "empty", "price"}, gate: "WARN",
			want: causes{"empty": quality.DataRace, "price": quality.DataRace},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			shop, err := demo.New(c.shop)
			p.must(err)
			server := httptest.NewServer(shop)
			defer server.Close()
			p.must(os.CopyFS(p.dir, demo.Project()))
			// Cases that a run leaves out keep its gate from passing, so the file holds only those that are to run.
			p.write("mine/a.case.yaml", cases(slices.DeleteFunc(slices.Clone(troubledCases), func(inside string) bool {
				return !slices.ContainsFunc(c.only, func(name string) bool { return strings.HasPrefix(inside, "name: "+name+",") })
			})...))
			p.url, p.env = server.URL, []string{"SENTINEL_SECRET_PASSWORD=" + demo.Password,
				"SENTINEL_SECOND_LOOK=" + (500*time.Millisecond + c.shop.Latency*2).String()}
			printed, _ := finish(t, p.command("run", "mine", "--flows", "cases", "--out", "out"))
			run, err := record.Open(filepath.Join(p.dir, "out"))
			if err != nil {
				t.Fatalf("%v\n%s", err, printed)
			}
			got := causes{}
			for instance, diagnosis := range triage.Diagnose(run, nil) {
				got[run.Results.Cases[instance-1].Name] = diagnosis.Cause
			}
			if !maps.Equal(got, c.want) {
				t.Errorf("want %v, got %v\n%s", c.want, got, printed)
			}

			var judged struct {
				Gate     string
				Outcomes struct{ Causes map[quality.Cause]int }
			}
			answer, _ := finish(t, p.command("gate", "out", "--json"))
			p.must(json.Unmarshal([]byte(answer), &judged))
			for _, cause := range c.want {
				judged.Outcomes.Causes[cause]--
			}
			if judged.Gate != c.gate || slices.ContainsFunc(slices.Collect(maps.Values(judged.Outcomes.Causes)), func(n int) bool { return n != 0 }) {
				t.Errorf("want the gate %s with %v, got:\n%s", c.gate, c.want, answer)
			}
		})
	}
}
