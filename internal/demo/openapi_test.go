package demo_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// contract checks real exchanges against the document that the shop serves.
type contract struct {
	t        *testing.T
	document map[string]any
	schemas  *jsonschema.Compiler
	seen     map[string]bool // pointers of the documented answers met so far
}

func newContract(c *client) *contract {
	served := c.get("/openapi.json")
	schemas := jsonschema.NewCompiler()
	schemas.AssertFormat()
	if err := schemas.AddResource("urn:shop", parse(served.body)); err != nil {
		c.t.Fatal(err)
	}
	return &contract{c.t, served.json(), schemas, map[string]bool{}}
}

func parse(text string) any { return must(jsonschema.UnmarshalJSON(strings.NewReader(text))) }

// at is the object at a JSON pointer, or nil.
func (k *contract) at(pointer string) map[string]any {
	object := k.document
	for _, key := range strings.Split(pointer, "/")[1:] {
		object, _ = object[strings.ReplaceAll(key, "~1", "/")].(map[string]any)
	}
	return object
}

func (k *contract) validate(owner, body string) error {
	return k.schemas.MustCompile("urn:shop#" + owner + "/content/application~1json/schema").Validate(parse(body))
}

func operationPointer(method, path string) string {
	return "/paths/" + strings.ReplaceAll(path, "/", "~1") + "/" + strings.ToLower(method)
}

func operationOf(request string) string {
	method, target, _ := strings.Cut(request, " ")
	path, _, _ := strings.Cut(target, "?")
	return operationPointer(method, regexp.MustCompile(`/\d+$`).ReplaceAllString(path, "/{id}"))
}

func (k *contract) expect(c *client, request, body string, status int) {
	k.t.Helper()
	got := c.call(request, body)
	got.expect(k.t, status)
	pointer := fmt.Sprintf("%s/responses/%d", operationOf(request), got.status)
	k.seen[pointer] = true
	if ref, shared := k.at(pointer)["$ref"].(string); shared {
		pointer = strings.TrimPrefix(ref, "#")
	}
	switch documented := k.at(pointer); {
	case documented == nil:
		k.t.Errorf("%s: status %d is not documented", request, got.status)
	case documented["content"] == nil:
		if got.body != "" {
			k.t.Errorf("%s: undocumented body %s", request, got.body)
		}
	default:
		if err := k.validate(pointer, got.body); err != nil || got.header.Get("Content-Type") != "application/json" {
			k.t.Errorf("%s: %s, %v", request, got.header.Get("Content-Type"), err)
		}
	}
}

func TestEveryDocumentedAnswerIsGivenAsDocumented(t *testing.T) {
	visitor := openShop(t)
	k := newContract(visitor)
	customer, staff := visitor.as("customer"), visitor.as("staff")
	admin := visitor.holding(visitor.stranger().call("POST /api/login", credentials("admin")).json()["token"].(string))
	const ship, cancel = `{"status":"shipped"}`, `{"status":"cancelled"}`

	for _, exchange := range []struct {
		who           *client
		request, body string
		status        int
	}{
		{visitor.stranger(), "POST /api/login", credentials("staff"), 200},
		{visitor, "POST /api/login", `{"username":"staff"}`, 400},
		{visitor, "POST /api/login", credentials("nobody"), 401},
		{admin, "GET /api/me", "", 200},
		{visitor.holding("expired"), "GET /api/me", "", 401},
		{visitor.as("staff"), "POST /api/logout", "", 204},
		{visitor, "POST /api/logout", "", 401},

		{visitor, "GET /api/products?per_page=50", "", 200},
		{visitor, "GET /api/products?page=10000&category=desk", "", 200},
		{visitor, "GET /api/products?per_page=51", "", 400},
		{visitor, "GET /api/products?page=0", "", 400},
		{admin, "POST /api/products", productBody, 201},
		{admin, "POST /api/products", "{", 400},
		{visitor, "POST /api/products", productBody, 401},
		{staff, "POST /api/products", productBody, 403},
		{admin, "POST /api/products", "{}", 422},
		{visitor, "GET /api/products/21", "", 200},
		{admin, "PUT /api/products/21", productBody, 200},
		{admin, "PUT /api/products/21", "[]", 400},
		{visitor, "PUT /api/products/21", productBody, 401},
		{customer, "PUT /api/products/21", productBody, 403},
		{admin, "PUT /api/products/22", productBody, 404},
		{admin, "PUT /api/products/21", "{}", 422},
		{visitor, "DELETE /api/products/21", "", 401},
		{staff, "DELETE /api/products/21", "", 403},
		{admin, "DELETE /api/products/21", "", 204},
		{admin, "DELETE /api/products/21", "", 404},
		{visitor, "GET /api/products/21", "", 404},

		{staff, "GET /api/orders", "", 200},
		{staff, "GET /api/orders?status=lost", "", 400},
		{visitor, "GET /api/orders", "", 401},
		{customer, "POST /api/orders", orderBody, 201},
		{customer, "POST /api/orders", orderBody + "}", 400},
		{visitor, "POST /api/orders", orderBody, 401},
		{customer, "POST /api/orders", strings.Replace(orderBody, `"product_id":3`, `"product_id":8`, 1), 409},
		{customer, "POST /api/orders", strings.Replace(orderBody, `"product_id":3`, `"product_id":0`, 1), 422},
		{customer, "GET /api/orders/1005", "", 200},
		{visitor, "GET /api/orders/1005", "", 401},
		{customer, "GET /api/orders/1004", "", 404},
		{staff, "PATCH /api/orders/1005", "", 400},
		{visitor, "PATCH /api/orders/1005", cancel, 401},
		{customer, "PATCH /api/orders/1005", ship, 403},
		{customer, "PATCH /api/orders/1004", cancel, 404},
		{staff, "PATCH /api/orders/1005", `{"status":"pending"}`, 422},
		{staff, "PATCH /api/orders/1005", ship, 200},
		{customer, "PATCH /api/orders/1005", cancel, 409},
		{visitor, "DELETE /api/orders/1005", "", 401},
		{staff, "DELETE /api/orders/1005", "", 403},
		{admin, "DELETE /api/orders/1005", "", 204},
		{admin, "DELETE /api/orders/1005", "", 404},
	} {
		k.expect(exchange.who, exchange.request, exchange.body, exchange.status)
	}

	for path, operations := range k.at("/paths") {
		for method := range operations.(map[string]any) {
			responses := operationPointer(method, path) + "/responses"
			for status := range k.at(responses) {
				if !k.seen[responses+"/"+status] {
					t.Errorf("%s %s documents %s, which was never given", method, path, status)
				}
			}
		}
	}
}

func TestTheShopAcceptsExactlyTheBodiesThatTheDocumentDoes(t *testing.T) {
	admin := openShop(t).as("admin")
	k := newContract(admin)
	values := []string{"null", "true", "-1", "0", "1", "1.5", "99", "100", "1000000", "1000001", "[]", "{}", `"desk"`, `"west"`, `"express"`}
	for _, length := range []int{0, 1, 6, 7, 15, 16, 40, 41, 60, 61, 120, 121} {
		values = append(values, `"`+strings.Repeat("7", length)+`"`, `"`+strings.Repeat("茶", length)+`"`)
	}
	member := regexp.MustCompile(`"(\w+)":("[^"]*"|\d+|false)`)
	for request, valid := range map[string]string{
		"POST /api/products": strings.Replace(productBody, "{", `{"name_zh":"茶巾","sold_out":false,`, 1),
		"POST /api/orders":   orderBody,
	} {
		bodies := []string{valid, strings.Replace(valid, "{", `{"colour":"red",`, 1), strings.Replace(valid, `"re`, `"Re`, 1),
			strings.Replace(valid, `"na`, `"Na`, 1)}
		for _, found := range member.FindAllStringSubmatch(valid, -1) {
			if found[1] == "product_id" {
				continue // it must also name a product on sale, which no schema can say
			}
			bodies = append(bodies, strings.NewReplacer(found[0]+",", "", ","+found[0]+"}", "}").Replace(valid))
			for _, value := range values {
				bodies = append(bodies, strings.Replace(valid, found[0], `"`+found[1]+`":`+value, 1))
			}
		}
		for _, body := range bodies {
			refusal := k.validate(operationOf(request)+"/requestBody", body)
			if status := admin.call(request, body).status; (status == http.StatusCreated) != (refusal == nil) || status >= 500 {
				t.Errorf("%s %s: status %d, but the document says %v", request, body, status, refusal)
			}
		}
	}
}

func TestAnUndocumentedMethodIsToldTheDocumentedOnes(t *testing.T) {
	got := openShop(t).get("/api/login")
	if allowed := got.header.Get("Allow"); got.status != http.StatusMethodNotAllowed || allowed != "POST" {
		t.Errorf("status %d, Allow: %s", got.status, allowed)
	}
}
