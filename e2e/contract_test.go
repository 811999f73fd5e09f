package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

const petsDocument = `{"openapi": "3.0.0", "servers": [{"url": "/v1"}], "paths": {"/pets/{id}": {"get": {"operationId": "readPet", "responses": {
  "200": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Pet"}}}}, "404": {"description": "gone"}}}}},
  "components": {"schemas": {"Pet": {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}}}}}`

// answers serves a fixed status and JSON body.
func (p *project) answers(pattern string, status int, body string) {
	p.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body)
	})
}

func TestResponsesAreCheckedAgainstTheirOperation(t *testing.T) {
	t.Parallel()
	check := func(name, tags string) string {
		return fmt.Sprintf(`name: %s, tags: [%s], steps: [{API_REQUEST: /v1/pets/%[1]s}, {ASSERT_JSON_SCHEMA: {operation: readPet}}]`, name, tags)
	}
	const fails = "FAILED, ASSERTION"
	p := newProject(t, "api.json", petsDocument, "pets.case.yaml",
		cases(check("right", ""), check("gone", ""), check("text-id", fails), check("teapot", fails), check("page", fails), check("empty", fails)))
	p.answers("/v1/pets/right", 200, `{"id": 1}`)
	p.answers("/v1/pets/text-id", 200, `{"id": "1"}`)
	p.answers("/v1/pets/teapot", 418, `{"id": 1}`)
	p.answers("/v1/pets/empty", 200, "")
	p.page("/v1/pets/page", `{"id": 1}`)

	p.exits(2, "run .", "--openapi")
	printed := p.run(1, "--openapi api.json")
	for _, cause := range []string{"$.id: got string", "418 is not documented", "text/html"} {
		if !strings.Contains(printed, cause) {
			t.Errorf("%q is not in:\n%s", cause, printed)
		}
	}
	p.write("pets.case.yaml", cases(`name: a, steps: [{ASSERT_JSON_SCHEMA: {operation: readPets}}]`))
	p.exits(2, "run . --openapi api.json", `did you mean "readPet"`)
}

func TestGeneratedCasesLieBelowTheBasePathUnlessTheAPIURLIsGiven(t *testing.T) {
	t.Parallel()
	p := newProject(t, "contract.openapi.json", petsDocument,
		"pets/read.case.yaml", cases(`name: a, generated: true, steps: [{API_REQUEST: /pets/1}, {ASSERT_STATUS: 404}]`))
	p.exits(0, "run pets")
	p.exits(0, "run pets --api-url "+p.url)
	p.sent("/", "v1/pets/1 pets/1")
}

func TestCleanupRemovesOnlyWhatWasMade(t *testing.T) {
	t.Parallel()
	create := func(name, tags string) string {
		return fmt.Sprintf(`name: %s, tags: [%s], cleanup: [{USE: {flow: remove, if_set: id}}],
  steps: [{API_REQUEST: POST /%[1]s}, {EXTRACT_VARIABLE: {name: id, path: $.id, if_status: 2xx}}, {ASSERT_STATUS: 409}]`, name, tags)
	}
	p := newProject(t, "remove.flow.yaml", `steps: [{API_REQUEST: "DELETE /ok/{{id}}"}, {ASSERT_STATUS: 200}]`,
		"a.case.yaml", cases(create("taken", "PASSED, DONE"), create("made", "FAILED, ASSERTION, DONE"), create("nameless", "FAILED, DATA")))
	p.answers("/taken", 409, `{"id": 7}`)
	p.answers("/made", 201, `{"id": 8}`)
	p.answers("/nameless", 201, `{}`)
	p.run(1, "")
	p.sent("/ok/", "8")
	p.exits(0, "verify out")

	p.write("a.case.yaml", cases(`name: a, cleanup: [{API_REQUEST: {url: /ok/again, unless_set: gone}}],
  steps: [{API_REQUEST: /ok/once}, {EXTRACT_VARIABLE: {name: gone, value: "yes", if_status: 2xx}}, {ASSERT_STATUS: 200}]`))
	p.run(0, "")
	p.sent("/ok/", "8 once")

	p.write("a.case.yaml", cases(`name: a, steps: [{ASSERT_STATUS: {equals: 200, if_set: id}}]`))
	p.exits(2, "run .", "go only on a step of a case's cleanup")
}

func TestTestDataComesFromTheStoreThenAProbe(t *testing.T) {
	t.Parallel()
	p := newProject(t,
		"probe.case.yaml", cases(`name: probe, steps: [{API_REQUEST: "/ok/{{id}}"}, {ASSERT_STATUS: 200}],
  setup: [{PROBE_API: {url: /pets, path: "$.items[*].id", name: id, stored: pet_id}}]`),
		"read.case.yaml", cases(`name: read, steps: [{API_REQUEST: "/ok/read{{var:petId}}"}, {ASSERT_STATUS: 200}]`),
		"write.case.yaml", cases(`name: write, generated: true, writes: true, steps: [{API_REQUEST: "DELETE /ok/{{var:pet_id}}"}, {ASSERT_STATUS: 200}]`))
	p.answers("/pets", 200, `{"items": [{"id": 41, "sessionId": "abc"}, {"id": 42}]}`)

	p.exits(3, "run read.case.yaml", "needs test data: petId")
	p.exits(0, "run probe.case.yaml")
	p.exits(0, "run probe.case.yaml read.case.yaml --workers 1")
	p.exits(3, "run write.case.yaml --allow-writes", "needs test data: pet_id")
	p.sent("/", "pets ok/41 ok/41 ok/read41")
	if listed := p.exits(0, "data", "pet_id", "41"); strings.Contains(listed, "abc") {
		t.Errorf("a session was learned:\n%s", listed)
	}
	p.exits(3, "run read.case.yaml --api-url "+p.url+"/other", "needs test data")

	p.exits(0, "data set pet_id mine")
	p.exits(0, "run write.case.yaml --allow-writes")
	p.sent("/ok/m", "ine")
	p.exits(0, "data forget pet_id")
	p.exits(2, "data forget pet_id", "has no")
	p.exits(2, "data set password x", "SENTINEL_SECRET_")

	p.write(".sentinel/test-data.json", "{")
	p.exits(2, "run read.case.yaml", "test-data.json", "cannot be read")
}

func TestGeneratedWritesWaitForTheOtherCases(t *testing.T) {
	t.Parallel()
	p := newProject(t,
		"0.case.yaml", cases(`name: alone, alone: true, steps: [{API_REQUEST: /ok/alone}, {ASSERT_STATUS: 200}]`),
		"a.case.yaml", cases(`name: write, generated: true, writes: true, steps: [{API_REQUEST: POST /ok/write}, {ASSERT_STATUS: 200}]`),
		"b.case.yaml", cases(`name: read, generated: true, steps: [{UI_WAIT: 100ms}, {API_REQUEST: /ok/read}, {ASSERT_STATUS: 200}]`))
	p.run(0, "--allow-writes")
	p.sent("/ok/", "read write alone")
}
