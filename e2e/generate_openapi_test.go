package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sentinel/internal/demo"
)

// shopUnderTest is the demo shop, with an administrator signed in.
type shopUnderTest struct {
	*project
	handler http.Handler
	token   string
}

// draftShopCases generates the cases once, and returns their folder.
func draftShopCases(t *testing.T) string {
	p := newProject(t)
	document, err := os.ReadFile(filepath.Join("..", "internal", "demo", "openapi.json"))
	p.must(err)
	p.write("openapi.json", string(document))
	p.exits(0, "generate openapi.json --out api")
	return filepath.Join(p.dir, "api")
}

func openShop(t *testing.T, defects ...string) *shopUnderTest {
	s := &shopUnderTest{project: newProject(t)}
	handler, err := demo.New(demo.Options{Defects: defects})
	s.must(err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	s.handler, s.url, s.env = handler, server.URL, []string{"SENTINEL_SECRET_PASSWORD=" + demo.Password, "SENTINEL_WORKERS=8"}
	var session struct{ Token string }
	s.must(json.Unmarshal([]byte(s.ask("POST", "/api/login", `{"username": "admin", "password": "`+demo.Password+`"}`)), &session))
	s.token = session.Token
	return s
}

func (s *shopUnderTest) ask(method, path, body string) string {
	request, answer := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	if s.handler.ServeHTTP(answer, request); answer.Code != http.StatusOK {
		s.Fatalf("%s %s: %d %s", method, path, answer.Code, answer.Body)
	}
	return answer.Body.String()
}

func (s *shopUnderTest) data() string {
	return s.ask("GET", "/api/products?per_page=50", "") + s.ask("GET", "/api/orders?per_page=50", "")
}

// byStatus runs cases, and groups their names and failures by how they ended.
func (p *project) byStatus(args ...string) map[string][]string {
	out := filepath.Join(p.TempDir(), "out")
	printed, _ := finish(p.T, p.command(append([]string{"run", "--out", out}, args...)...))
	ended := map[string][]string{}
	for _, got := range readResults(p.T, out, printed).Cases {
		ended[got.Status] = append(ended[got.Status], got.Name+": "+got.Failure.Message)
	}
	return ended
}

func (s *shopUnderTest) runDrafts(args ...string) map[string][]string {
	return s.byStatus(append(args, "--header", "Authorization: Bearer "+s.token, "--var", "username=customer")...)
}

func TestDraftsPassOnTheShopAndLeaveItsDataAlone(t *testing.T) {
	cases, shop := draftShopCases(t), openShop(t)
	before := shop.data()
	for _, args := range [][]string{{cases}, {cases, "--allow-writes"}, {cases, "--allow-writes", "--parallel"}} {
		ended := shop.runDrafts(args...)
		if wrong := slices.Concat(ended["FAILED"], ended["BLOCKED"]); len(wrong) > 0 || len(ended["PASSED"]) < 20 {
			t.Errorf("%v: %d passed, and these did not:\n%s", args[1:], len(ended["PASSED"]), strings.Join(wrong, "\n"))
		}
		if len(args) > 1 && slices.ContainsFunc(ended["SKIPPED"], func(name string) bool { return !strings.Contains(name, "/logout") }) {
			t.Errorf("only signing out should be skipped: %v", ended["SKIPPED"])
		}
		if after := shop.data(); after != before {
			t.Fatalf("%v changed the shop's data:\n%s\n%s", args[1:], before, after)
		}
	}
}

func TestDraftsCatchTheShopsDefects(t *testing.T) {
	cases := draftShopCases(t)
	for defect, catcher := range map[string]string{
		"largest-quantity-crashes": "POST /api/orders accepts", "zero-price": "POST /api/products refuses",
		"emoji-crashes": "POST /api/products survives", "unknown-order-crashes": "GET /api/orders/{id} does not find",
		"price-as-text": "GET /api/products succeeds", "bare-field-errors": "POST /api/products refuses",
		"delete-without-sign-in": "DELETE /api/orders/{id} refuses missing", "any-token": "GET /api/me refuses missing",
		"deleted-still-readable": "POST /api/products a record", "price-change-not-saved": "PUT /api/products/{id} accepts",
	} {
		t.Run(defect, func(t *testing.T) {
			t.Parallel()
			shop := openShop(t, defect)
			before := shop.data()
			failed := shop.runDrafts(cases, "--allow-writes")["FAILED"]
			if !slices.ContainsFunc(failed, func(name string) bool { return strings.HasPrefix(name, catcher) }) {
				t.Errorf("no case %q… failed; these did: %v", catcher, failed)
			}
			if after := shop.data(); after != before {
				t.Errorf("the shop's data changed:\n%s\n%s", before, after)
			}
		})
	}
}

const boardsDocument = `
openapi: 3.0.3
info: {title: Boards, version: "1"}
paths:
  /boards:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              required: [name, size]
              properties:
                name: {type: string, minLength: 1, maxLength: 30, example: a}
                size: {type: integer, minimum: 1}
      responses:
        "201": {description: made, content: {application/json: {schema: {properties: {name: {type: string}}}}}}
  /boards/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    delete: {responses: {"204": {description: gone}}}
  /boards/{name}/rename:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    post:
      requestBody:
        required: true
        content: {application/json: {schema: {required: [new_name], properties: {new_name: {type: string}}}}}
      responses: {"204": {description: renamed}}
`

// The server checks nothing, and a create overwrites the board of that name.
func TestDraftsCleanUpAfterAServerThatAcceptsAnything(t *testing.T) {
	p := newProject(t, "boards.yaml", boardsDocument)
	var mu sync.Mutex
	boards := map[string]string{}
	for _, name := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		boards[string(name)] = "real"
	}
	before := maps.Clone(boards)
	handle := func(pattern string, act func(name string, body map[string]any, w http.ResponseWriter)) {
		p.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			var body map[string]any
			_ = json.NewDecoder(r.Body).Decode(&body)
			mu.Lock()
			defer mu.Unlock()
			act(r.PathValue("name"), body, w)
		})
	}
	handle("POST /boards", func(_ string, body map[string]any, w http.ResponseWriter) {
		name, given := body["name"].(string)
		if !given {
			name = fmt.Sprintf("unnamed-%p", w)
		}
		boards[name] = "made"
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_ = json.NewEncoder(w).Encode(map[string]string{"name": name})
	})
	handle("DELETE /boards/{name}", func(name string, _ map[string]any, w http.ResponseWriter) {
		delete(boards, name)
		w.WriteHeader(http.StatusNoContent)
	})
	handle("POST /boards/{name}/rename", func(name string, body map[string]any, w http.ResponseWriter) {
		if renamed, given := body["new_name"]; given {
			delete(boards, name)
			boards[fmt.Sprint(renamed)] = "renamed"
		}
		w.WriteHeader(http.StatusNoContent)
	})
	p.exits(0, "generate boards.yaml --out api")
	ended := p.byStatus("api", "--allow-writes")
	if slices.ContainsFunc(ended["PASSED"], func(name string) bool { return strings.Contains(name, "refuses") }) || len(ended["FAILED"]) < 3 {
		t.Errorf("every refusal should fail: %v", ended)
	}
	if !slices.ContainsFunc(ended["PASSED"], func(name string) bool { return strings.Contains(name, "rename succeeds") }) {
		t.Errorf("no board was renamed: %v", ended)
	}
	mu.Lock()
	defer mu.Unlock()
	if !maps.Equal(boards, before) {
		t.Errorf("the boards afterwards: %v", boards)
	}
}

func TestDraftedRefusalsDoNotPassOnAServerThatRefusesEverything(t *testing.T) {
	p := newProject(t, "boards.yaml", boardsDocument)
	p.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadRequest) })
	p.exits(0, "generate boards.yaml --out api")
	if ended := p.byStatus("api", "--allow-writes"); len(ended["PASSED"]) > 0 || len(ended["BLOCKED"]) == 0 {
		t.Errorf("nothing should pass: %v", ended)
	}
}

const shelvesDocument = `
openapi: 3.0.3
info: {title: Shelves, version: "1"}
security: [{token: []}]
components:
  securitySchemes: {token: {type: http, scheme: bearer}}
  parameters:
    shelf: {name: shelfId, in: path, required: true, schema: {type: integer}}
  requestBodies:
    sized: {required: true, content: {application/json: {schema: {properties: {size: {type: integer, minimum: 1, maximum: 9}}}}}}
  responses:
    made: {description: made, content: {application/json: {schema: {properties: {id: {type: integer}}}}}}
paths:
  /shelves:
    post: {requestBody: {$ref: "#/components/requestBodies/sized"}, responses: {"201": {$ref: "#/components/responses/made"}}}
  /shelves/{shelfId}:
    parameters: [{$ref: "#/components/parameters/shelf"}]
    delete: {parameters: [{name: force, in: query, schema: {type: boolean}}], responses: {"204": {description: gone}}}
  /shelves/{shelfId}/empty:
    parameters: [{$ref: "#/components/parameters/shelf"}]
    post: {requestBody: {$ref: "#/components/requestBodies/sized"}, responses: {"204": {description: emptied}}}
  /shelves/{shelfId}/books:
    parameters: [{$ref: "#/components/parameters/shelf"}]
    post: {requestBody: {$ref: "#/components/requestBodies/sized"}, responses: {"201": {$ref: "#/components/responses/made"}}}
  /shelves/{shelfId}/books/{id}:
    parameters: [{$ref: "#/components/parameters/shelf"}, {name: id, in: path, required: true, schema: {type: integer}}]
    delete: {responses: {"204": {description: gone}}}
`

// The server checks nothing. Somebody else's record takes each ID as soon as it is free.
func TestDraftsDeleteEachRecordExactlyOnce(t *testing.T) {
	p := newProject(t, "shelves.yaml", shelvesDocument)
	var mu sync.Mutex
	deletions := map[string]int{}
	p.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case r.Method == http.MethodDelete:
			deletions[r.URL.Path]++
		case !strings.HasSuffix(r.URL.Path, "/empty"):
			id := len(deletions) + 1
			deletions[fmt.Sprintf("%s/%d", r.URL.Path, id)] = 0
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusCreated)
			_ = json.NewEncoder(w).Encode(map[string]int{"id": id})
			return
		}
		w.WriteHeader(http.StatusNoContent)
	})
	p.exits(0, "generate shelves.yaml --out api")
	if ended := p.byStatus("api", "--allow-writes"); len(ended["PASSED"]) < 15 || len(ended["BLOCKED"])+len(ended["SKIPPED"]) > 0 {
		t.Errorf("every case should run: %v", ended)
	}
	mu.Lock()
	defer mu.Unlock()
	for record, times := range deletions {
		if times != 1 {
			t.Errorf("%s was deleted %d times", record, times)
		}
	}
}
