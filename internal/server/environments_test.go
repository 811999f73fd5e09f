package server_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sentinel/internal/datastore"
	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// wantNowhere looks for a secret in the database's files and in the answers of some routes.
func wantNowhere(t *testing.T, s *servertest.Server, secret string, paths ...string) {
	t.Helper()
	for _, name := range []string{"sentinel.db", "sentinel.db-wal"} {
		if content, err := os.ReadFile(filepath.Join(s.Data, name)); err != nil || bytes.Contains(content, []byte(secret)) {
			t.Errorf("%s holds the secret, or: %v", name, err)
		}
	}
	for _, path := range paths {
		if answer := wantStatus(t, 200, s.Admin.Do("GET", path, nil)); bytes.Contains(answer.Body, []byte(secret)) {
			t.Errorf("%s: %s", path, answer)
		}
	}
}

func withEnvironment(t *testing.T) (s *servertest.Server, project int64, path string) {
	t.Helper()
	s = servertest.Start(t)
	project = s.Project("shop")
	var environment store.Environment
	s.Admin.Must("POST", fmt.Sprintf("/projects/%d/environments", project), fields{"name": "staging", "web_url": " http://shop.test "}, &environment)
	return s, project, fmt.Sprintf("/projects/%d/environments/%d", project, environment.ID)
}

func stagingWith(version int, changes fields) fields {
	all := fields{"name": "staging", "web_url": "http://shop.test", "version": version}
	maps.Copy(all, changes)
	return all
}

func TestOnlyAdministratorsSayWhereSecretsGo(t *testing.T) {
	s, project, path := withEnvironment(t)
	tester := s.Member(project, "tester", store.Tester)
	for _, change := range []fields{
		{"web_url": "http://other.test"}, {"api_url": "http://other.test"}, {"allow_origins": []string{"http://other.test"}},
		{"proxy": "http://other.test"}, {"protected": true},
	} {
		wantStatus(t, 403, tester.Do("PUT", path, stagingWith(1, change)))
	}
	tester.Must("PUT", path, stagingWith(1, fields{"timeout": "9s", "second_look": "0s", "headers": fields{"Authorization": "Bearer {{secret:TOKEN}}"}}), nil)
	wantStatus(t, 409, s.Admin.Do("PUT", path, stagingWith(1, nil)))
	s.Admin.Must("PUT", path, stagingWith(2, fields{"protected": true, "proxy": "http://proxy.test"}), nil)
}

func TestBadSettingsAreRefusedByFieldWithoutTheirCredentials(t *testing.T) {
	s, _, path := withEnvironment(t)
	for _, change := range []fields{
		{"web_url": "shop.test"}, {"api_url": "http://user:hunter2@shop.test"}, {"allow_origins": []string{"ftp://shop.test"}}, {"viewport": "big"},
		{"timezone": "Nowhere/Land"}, {"timeout": "soon"}, {"second_look": "soon"}, {"name": " "}, {"headers": fields{"Bad Name": "x"}},
		{"headers": fields{"Authorization": "Bearer hunter2"}}, {"headers": fields{"X-Api-Key": "hunter2"}}, {"headers": fields{"Cookie": "sid=hunter2"}},
		{"vars": fields{"password": "hunter2"}}, {"vars": fields{"user": "{{secret:USER}}"}}, {"proxy": "http://user:hunter2@proxy.test"},
	} {
		answer := s.Admin.Do("PUT", path, stagingWith(1, change))
		faults := answer.Problem().Faults
		if len(faults) != 1 || change[strings.TrimPrefix(faults[0].File, "body.")] == nil || bytes.Contains(answer.Body, []byte("hunter2")) {
			t.Fatalf("%v: %s", change, answer)
		}
	}
}

func TestASecretIsNeverReadBack(t *testing.T) {
	s, _, path := withEnvironment(t)
	const value = "correct-horse-battery"
	s.Admin.Must("PUT", path+"/secrets/PASSWORD", fields{"value": value}, nil)
	for name, body := range map[string]any{
		"no-dash": fields{"value": value}, "A": fields{"valeu": value}, "B": fields{"value": []string{value}}, "C": []byte(`{"value":"` + value),
	} {
		if answer := s.Admin.Do("PUT", path+"/secrets/"+name, body); answer.Status/100 != 4 || bytes.Contains(answer.Body, []byte(value)) {
			t.Errorf("%s: %s", name, answer)
		}
	}
	wantNowhere(t, s, value, path, path+"/secrets", "/audit")
	wantStatus(t, 404, s.Admin.Do("GET", path+"/secrets/PASSWORD", nil))
	if secrets, err := s.Platform.Store.Secrets(t.Context(), 1, s.Platform.Vault); err != nil || len(secrets) != 1 || secrets["PASSWORD"] != value {
		t.Errorf("a run would get %v, %v", secrets, err)
	}
	s.Admin.Must("DELETE", path+"/secrets/PASSWORD", nil, nil)
	wantStatus(t, 404, s.Admin.Do("DELETE", path+"/secrets/PASSWORD", nil))
}

func TestTestDataIsSetKeptAndForgotten(t *testing.T) {
	s, _, path := withEnvironment(t)
	learned := datastore.Entry{
		Name: "order_id", Value: []byte("9007199254740993"), LearnedFrom: "http://shop.test", ExpiresAt: time.Now().Add(time.Hour),
	}
	if err := s.Platform.Store.Write(t.Context(), func(tx *store.Tx) error {
		return tx.UpdateTestData(t.Context(), 1, func([]datastore.Entry) []datastore.Entry { return []datastore.Entry{learned} })
	}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tenantName", "tenant_name", "租户"} {
		s.Admin.Must("PUT", path+"/data/"+name, fields{"value": "for " + name}, nil)
	}
	wantStatus(t, 422, s.Admin.Do("PUT", path+"/data/api_token", fields{"value": "x"}))
	s.Admin.Must("POST", path+"/data/orderId/keep", nil, nil)
	s.Admin.Must("DELETE", path+"/data/租户", nil, nil)
	wantStatus(t, 404, s.Admin.Do("POST", path+"/data/租户/keep", nil))
	var page store.Page[server.TestValue]
	s.Admin.Must("GET", path+"/data", nil, &page)
	if page.Total != 2 || page.Items[0].Value != "9007199254740993" || !page.Items[0].ExpiresAt.IsZero() || page.Items[1].Value != "for tenant_name" {
		t.Errorf("got %+v", page)
	}
}
