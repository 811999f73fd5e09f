package reqcase

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sentinel/internal/document"
	"sentinel/internal/requirement"
)

// importAll imports each version of a Markdown document over the one before, through JSON as the command does.
func importAll(t testing.TB, versions ...string) (listing Listing) {
	t.Helper()
	for _, text := range versions {
		listing = importOver(t, listing, text)
	}
	return listing
}

func importOver(t testing.TB, earlier Listing, text string) Listing {
	t.Helper()
	var stored Listing
	data, _ := json.Marshal(earlier)
	read, err := requirement.Read("a.md", []byte(text), document.Options{})
	if err != nil || json.Unmarshal(data, &stored) != nil {
		t.Fatal(err)
	}
	return Import(stored, read.Requirements)
}

func ids(listing Listing) string {
	var words []string
	for _, criterion := range listing.Criteria() {
		words = append(words, criterion.ID)
	}
	for i, group := range [][]Change{listing.Changes.Added, listing.Changes.Changed, listing.Changes.Removed} {
		for _, change := range group {
			words = append(words, "+~-"[i:i+1]+change.ID)
		}
	}
	return strings.Join(words, " ")
}

func TestIDsSurviveEdits(t *testing.T) {
	const (
		head   = "## A-1 Cart\n"
		signIn = `- Open /login, type "kim" into "Username", click "Sign in", `
		one    = "- The cart keeps its items for 30 days\n"
		two    = "- 优惠券每个订单只能使用一张\n"
		three  = "- Shipping is free above 99 yuan\n"
		other  = "- Invoices are sent by email\n"
	)
	for want, versions := range map[string][]string{
		"A-1.4 A-1.1 A-1.2 A-1.3 +A-1.4": {head + one + two + three, head + other + one + two + three},
		"A-1.3 A-1.1 A-1.2":              {head + one + two + three, head + three + one + two},
		"A-1.2 A-1.1 ~A-1.2 ~A-1.1":      {head + one + two, head + "- 每个订单最多只能使用两张优惠券\n- The cart keeps all items for 60 days\n"},
		"A-1.1 A-1.3 +A-1.3 -A-1.2":      {head + one + two, head + one + other},
		"A-1.1 A-1.3 +A-1.3":             {head + one + two, head + one, head + one + other},
		"A-1.1 A-1.2 +A-1.2":             {head + one + two, head + one, head + one + two},
		"A-1.1 B-1.1 A-1.2":              {head + one + two + "## B-1 Pay\n" + three, head + one + "## B-1 Pay\n" + three + two},
		"AC-2 AC-1 ~AC-2 ~AC-1":          {head + "- AC-1: Items stay\n- AC-2: Coupons work\n", head + "- AC-2: Items stay\n- AC-1: Coupons work\n"},
		"B-1.1 A-1.1":                    {head + one + "## B-1 Pay\n" + one, "## B-1 Pay\n" + one + head + one},
		"A-1.1 A-1.3 ~A-1.1 +A-1.3 -A-1.2": {
			head + signIn + `expect to see "Welcome"` + "\n" + signIn + `click "Help", expect to see "Questions"` + "\n",
			head + signIn + `expect to see "Welcome back"` + "\n" + signIn + `open /orders, expect to see "No orders"` + "\n",
		},
	} {
		got, sorted := strings.Fields(ids(importAll(t, versions...))), strings.Fields(want)
		changes := slices.IndexFunc(append(sorted, "+"), func(word string) bool { return strings.ContainsAny(word[:1], "+~-") })
		slices.Sort(got[changes:])
		slices.Sort(sorted[changes:])
		expect(t, got, sorted)
	}
}

func TestARenamedHeadingKeepsItsMadeUpID(t *testing.T) {
	first := importAll(t, "## Cart\n- Items stay for 30 days\n- Coupons cannot be combined\n")
	second := importOver(t, first, "## Search\n- Results are paged\n"+
		"## Basket\n- Items stay for 60 days\n- Coupons cannot be combined\n- Prices include tax\n")
	cart, basket := first.Requirements[0], second.Requirements[1]
	expect(t, []string{basket.ID, basket.Criteria[0].ID, basket.Criteria[1].ID}, []string{cart.ID, cart.Criteria[0].ID, cart.Criteria[1].ID})
	expect(t, strings.HasPrefix(basket.Criteria[2].ID, cart.ID+"."), true)
	expect(t, second.Changes.Changed, []Change{
		{ID: cart.Criteria[0].ID, Text: "Items stay for 60 days", Was: map[string]string{"text": "Items stay for 30 days"}},
	})
}

func TestACorrectedSecurityMarkSurvives(t *testing.T) {
	const text = "## A-1 Cart\n- Items stay for 30 days\n- Coupons cannot be combined\n- Prices include tax\n"
	listing := importAll(t, text)
	listing.Criteria()[0].Security = true // as by editing generated.json
	if listing.MarkSecurity("A-1.2", true) != nil || listing.MarkSecurity("A-9", true) == nil {
		t.Fatal("only an ID that exists can be marked")
	}
	listing = importOver(t, importOver(t, listing, text), strings.Replace(text, "30", "60", 1))
	var marks []bool
	for _, criterion := range listing.Criteria() {
		marks = append(marks, criterion.Security)
	}
	expect(t, marks, []bool{true, true, false})
}

func TestAnIDNeverNamesAnUnrelatedCriterion(t *testing.T) {
	texts := []string{"apples are red", "bananas bend", "cherries come in pairs", "dates grow high", "eggs break", "figs dry well", "grapes make wine"}
	rapid.Check(t, func(rt *rapid.T) {
		var listing Listing
		named, held := map[string]string{}, map[string]string{}
		for range 4 {
			var text strings.Builder
			headings := rapid.Permutation([]string{"A-1 One", "B-1 Two", "Three", "Four"}).Draw(rt, "headings")
			for i, line := range rapid.Permutation(texts).Draw(rt, "order")[:rapid.IntRange(1, len(texts)).Draw(rt, "count")] {
				if i%2 == 0 {
					text.WriteString("## " + headings[i/2] + "\n")
				}
				text.WriteString("- " + line + "\n")
			}
			listing = importOver(t, listing, text.String())
			for _, c := range listing.Criteria() {
				if named[c.ID] != "" && named[c.ID] != c.Text || held[c.Text] != "" && held[c.Text] != c.ID {
					rt.Fatalf("%s is now %q; before: %v", c.ID, c.Text, named)
				}
				named[c.ID], held[c.Text] = c.Text, c.ID
			}
		}
	})
}

func BenchmarkReimportWithEverythingReworded(b *testing.B) {
	for _, size := range []int{5000, 50000} {
		version := func(verb string) (read []requirement.Requirement) {
			for i := range size {
				if i%10 == 0 {
					read = append(read, requirement.Requirement{ID: fmt.Sprint(verb, i), MadeUpID: true, Title: fmt.Sprint(verb, " area ", i)})
				}
				req := &read[len(read)-1]
				req.Criteria = append(req.Criteria, requirement.Criterion{
					ID: fmt.Sprint(req.ID, ".", i%10+1), MadeUpID: true, Text: fmt.Sprintf(`Open /items/%d, %s "Save", expect to see "Item n%d saved"`, i, verb, i),
				})
			}
			return read
		}
		earlier, read := Import(Listing{}, version("click")), version("press")
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if changed := len(Import(earlier, read).Changes.Changed); changed != size {
					b.Fatalf("%d were recognised", changed)
				}
			}
		})
	}
}
