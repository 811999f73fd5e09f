package apicase

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"sentinel/internal/draft"
	"sentinel/internal/lang"
	"sentinel/internal/openapi"
)

// describeAPI makes a document from lines such as "POST /pets <Pet >201 Pet", where a schema is a name or inline YAML
// without spaces around its ends. What follows " + " goes into the operation as it is.
func describeAPI(schemas string, operations ...string) string {
	content := func(schema string) string {
		if name, isList := strings.CutPrefix(schema, "[]"); isList {
			schema = "{type: array, items: {$ref: '#/components/schemas/" + name + "'}}"
		} else if schema[0] != '{' {
			schema = "{$ref: '#/components/schemas/" + schema + "'}"
		}
		return "content: {application/json: {schema: " + schema + "}}"
	}
	var order []string
	paths := map[string]string{}
	for _, operation := range operations {
		operation, more, _ := strings.Cut(operation, " + ")
		operation, answer, _ := strings.Cut(operation, " >")
		operation, body, _ := strings.Cut(operation, " <")
		method, path, _ := strings.Cut(operation, " ")
		if paths[path] == "" {
			order = append(order, path)
			var declared []string
			for _, name := range regexp.MustCompile(`\{(\w+)}`).FindAllStringSubmatch(path, -1) {
				kind := map[bool]string{true: "integer", false: "string"}[among(strings.ToLower(name[1]), "id petid index")]
				declared = append(declared, fmt.Sprintf("{name: %s, in: path, required: true, schema: {type: %s}}", name[1], kind))
			}
			paths[path] = "    parameters: [" + strings.Join(declared, ", ") + "]\n"
		}
		parts := []string{more}
		if status, schema, has := strings.Cut(answer, " "); has {
			parts = append(parts, "responses: {'"+status+"': {description: x, "+content(schema)+"}}")
		} else if answer != "" {
			parts = append(parts, "responses: {'"+status+"': {description: x}}")
		}
		if body != "" {
			parts = append(parts, "requestBody: {required: true, "+content(body)+"}")
		}
		paths[path] += "    " + strings.ToLower(method) + ": {" + strings.Trim(strings.Join(parts, ", "), ", ") + "}\n"
	}
	text := "openapi: 3.0.3\ninfo: {title: t, version: '1'}\ncomponents: {schemas: {" + schemas + "}}\npaths:\n"
	for _, path := range order {
		text += "  '" + path + "':\n" + paths[path]
	}
	return text
}

func generate(t *testing.T, text string, language lang.Code) (map[string]string, Result) {
	t.Helper()
	document, err := openapi.Parse("api.yaml", []byte(text), openapi.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	result := Generate(document, Options{Language: language})
	files := map[string]string{}
	for _, file := range result.Files {
		files[file.Name] = string(draft.Render(file))
	}
	return files, result
}

const schemas = `Pet: {required: [name], properties: {id: {type: integer, example: 10}, name: {type: string}}},
  Repo: {properties: {id: {type: integer}, name: {type: string}, owner: {properties: {id: {type: integer}, login: {type: string}}}}},
  Issue: {properties: {id: {type: integer}, number: {type: integer}}}`

func TestFindsWhereKeysComeFrom(t *testing.T) {
	const idInQuery = " + parameters: [{name: id, in: query, schema: {type: integer}}]"
	for name, test := range map[string]struct {
		operations []string
		file       string
		want       []string
	}{
		"two keys, from a create at another path": {
			[]string{"POST /user/repos <Pet >201 Repo", "GET /repos/{owner}/{repo} >200 Repo", "DELETE /repos/{owner}/{repo} >204"},
			"flows/create-repo.flow.yaml", []string{"name: repo_owner, path: $.owner.login", "name: repo_name, path: $.name"},
		},
		"an index is a number": {
			[]string{"POST /issues <Pet >201 Issue", "DELETE /issues/{index} >204"}, "flows/create-issue.flow.yaml", []string{"path: $.number"},
		},
		"an envelope": {
			[]string{"POST /pets <Pet >200 {properties: {code: {type: integer}, msg: {type: string}, data: {$ref: '#/components/schemas/Pet'}}}",
				"DELETE /pets/{petId} >204"},
			"flows/create-pet.flow.yaml", []string{"path: $.data.id", "path: $.code"},
		},
		"a Location header": {
			[]string{"POST /pets <Pet + responses: {'201': {description: x, headers: {Location: {schema: {type: string}}}}}", "DELETE /pets/{id} >204"},
			"flows/create-pet.flow.yaml", []string{"header: Location"},
		},
		"a link": {
			[]string{"POST /pets <Pet + responses: {'201': {description: x, links: {l: {operationId: drop, parameters: {id: '$response.body#/a/b'}}}}}",
				"DELETE /pets/{id} >204 + operationId: drop"},
			"flows/create-pet.flow.yaml", []string{"path: $.a.b"},
		},
		"a PUT that creates": {
			[]string{"PUT /buckets/{name} >201", "DELETE /buckets/{name} >204"},
			"flows/create-bucket.flow.yaml", []string{"new_name: sentinel{{mock:random:10}}", "PUT /buckets/{{new_name}}"},
		},
		"verbs in paths, and an optional ID in the query": {
			[]string{"POST /pet/add <Pet >200 Pet", "GET /pet/delete >200" + idInQuery},
			"flows/delete-pet.flow.yaml", []string{"GET /pet/delete", "id: '{{pet_id}}'"},
		},
		"a reference in a body": {
			[]string{"POST /pets <Pet >201 Pet", "DELETE /pets/{id} >204", "DELETE /visits/{id} >204",
				"POST /visits <{required: [petId], properties: {petId: {type: integer}}} >201 Issue"},
			"visits/post-visits.case.yaml", []string{"create-pet.flow", "{{pet_id|number}}", "delete-visit.flow", "delete-pet.flow"},
		},
		"a probe in a page": {
			[]string{"GET /pets >200 {properties: {items: {type: array, items: {$ref: '#/components/schemas/Pet'}}}}", "GET /pets/{id} >200 Pet"},
			"pets/get-pets-id.case.yaml", []string{"PROBE_API: {url: /pets, path: '$.items[*].id', name: pet_id, stored: pet_id}"},
		},
		"a guess that another path has the record": {
			[]string{"POST /pets <Pet >201 Pet", "GET /pets/{id} >200 Pet", "DELETE /pets/{id} >204", "GET /passports/{petId} >200 Issue"},
			"passports/get-passports-petId.case.yaml", []string{"create-pet.flow", "GET /passports/{{pet_id}}", "[2xx, 3xx, 5xx]", "steps:"},
		},
		"no list to probe": {[]string{"GET /pets/{id} >200 Pet"}, "pets/get-pets-id.case.yaml", []string{"GET /pets/{{var:pet_id}}"}},
	} {
		t.Run(name, func(t *testing.T) {
			files, _ := generate(t, describeAPI(schemas, test.operations...), lang.EN)
			rest := files[test.file]
			for _, want := range test.want {
				var found bool
				if _, rest, found = strings.Cut(rest, want); !found {
					t.Fatalf("%s lacks %q, or has it too early:\n%s", test.file, want, files[test.file])
				}
			}
		})
	}
}

func TestSkipsWritesThatAreNotItsOwn(t *testing.T) {
	runs := []string{
		"POST /pets <Pet >201 Pet", "GET /pets >200 []Pet", "PUT /pets/{id} <Pet >200 Pet", "DELETE /pets/{id} >204",
		"POST /pets/{id}/vaccinate >204", "PUT /favourites/{petId} >204", "POST /pets/search <Pet >200 []Pet",
		"GET /archive/pets/{id} >200 Pet",
	}
	skipped := []string{
		"PUT /settings <Pet >200", "GET /logout >204", "DELETE /pets >204", "DELETE /owners/{id} >204", "POST /notes <Pet >201 Issue",
		"POST /pets/{id}/webhooks <Pet >201", "POST /pets/{id}/clone >201 Pet", "DELETE /archive/pets/{id} >204",
		"DELETE /pets/{id}/photos/{name} >204", "PUT /owners/{id}/pets/{petId} >204", "POST /pets/{id}/default >204",
		"POST /tags <Pet >200 {properties: {data: {type: integer}}}", "DELETE /tags/{id} >204", // data may be a count of rows
	}
	files, result := generate(t, describeAPI(schemas, append(runs, skipped...)...), lang.EN)
	for _, listed := range result.Operations {
		want := !strings.Contains("\n"+strings.Join(runs, "\n"), "\n"+listed.Method+" "+listed.Path+" ")
		if listed.Skipped.IsZero() == want || len(listed.Cases) == 0 {
			t.Errorf("%s %s: %d cases, skipped: %q", listed.Method, listed.Path, len(listed.Cases), listed.Skipped.EN)
		}
	}
	writes := regexp.MustCompile(`(API_REQUEST|url): (POST|PUT|DELETE|GET /logout)|create-\w+\.flow`)
	for name, text := range files {
		for one := range strings.SplitSeq(text, "\n---\n") {
			if !strings.HasSuffix(name, ".case.yaml") || !writes.MatchString(one) {
				continue
			}
			if !strings.Contains(one, "writes: true") || strings.Contains(one, "PROBE_API") || strings.Contains(one, "id: 10") {
				t.Errorf("a write must be marked, and use no real record's ID:\n%s", one)
			}
		}
	}
}

func TestCredentialsThatAuthNoneDoesNotKnowAreEmptied(t *testing.T) {
	text := strings.Replace(describeAPI("", "GET /me >200 + security: [{app: []}]"),
		"components: {", "components: {securitySchemes: {app: {type: apiKey, in: header, name: X-App}}, ", 1)
	files, _ := generate(t, text, lang.EN)
	if got := files["me/get-me.case.yaml"]; !regexp.MustCompile(`X-App: (''|"")`).MatchString(got) || !strings.Contains(got, wrongCredential) {
		t.Error(got)
	}
}

func TestNamesAreUniqueAndDraftsRepeat(t *testing.T) {
	text := describeAPI(schemas, "POST /pets <Pet >201 Pet", "DELETE /pets/{id} >204", "GET /a-b >200", "GET /a/b >200", "GET /A/b >200")
	files, result := generate(t, text, lang.ZH)
	if again, _ := generate(t, text, lang.ZH); fmt.Sprint(again) != fmt.Sprint(files) || len(files) != len(result.Files) {
		t.Error("two drafts of one document differ, or two files share a name")
	}
	seen := map[string]bool{}
	for _, listed := range result.Operations {
		for _, name := range listed.Cases {
			if seen[name] || !regexp.MustCompile(`\p{Han}`).MatchString(name) {
				t.Errorf("%q is repeated, or not Chinese", name)
			}
			seen[name] = true
		}
	}
}
