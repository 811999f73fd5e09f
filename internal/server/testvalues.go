package server

import (
	"context"
	"slices"
	"time"

	"sentinel/internal/datastore"
	"sentinel/internal/guard"
	"sentinel/internal/store"
	"sentinel/internal/tree"
)

// TestValue is what {{var:NAME}} reads.
type TestValue struct {
	Name        string    `json:"name"`
	Value       string    `json:"value"`
	LearnedFrom string    `json:"learned_from,omitempty" doc:"The base URL whose answer held it; absent if a person set it."`
	UpdatedAt   time.Time `json:"updated_at"`
	ExpiresAt   time.Time `json:"expires_at,omitzero" required:"false"`
}

// TestValueText sets a value.
type TestValueText struct {
	Value string `json:"value" maxLength:"10000"`
}

// TestValuePath names a value in any spelling: productId is product_id.
type TestValuePath struct {
	InEnvironment
	Name string `path:"name" maxLength:"200" pattern:"^\\P{Cc}*$" patternDescription:"one line of text"`
}

type testValueEdit struct {
	TestValuePath
	Body TestValueText
}

func (s *Server) routeTestData() {
	const value = environmentPath + "/data/{name}"
	route(s, endpoint{pattern: "GET" + environmentPath + "/data", id: "listTestData", summary: "List test data", need: viewer}, s.listTestData)
	routeAction(s, endpoint{pattern: "PUT" + value, id: "setTestValue", summary: "Set a value, which stays until it is forgotten", need: tester},
		s.setTestValue)
	routeAction(s, endpoint{pattern: "POST" + value + "/keep", id: "keepTestValue", summary: "Keep a learned ID past its time", need: tester},
		s.expireTestValue("data.keep", func() time.Time { return time.Time{} }))
	routeAction(s, endpoint{pattern: "DELETE" + value, id: "forgetTestValue", summary: "Forget a value", need: tester},
		s.expireTestValue("data.forget", time.Now))
}

func (s *Server) listTestData(ctx context.Context, in *environmentList) (store.Page[TestValue], error) {
	if _, err := s.store.Environment(ctx, in.Project, in.ID); err != nil {
		return store.Page[TestValue]{}, err
	}
	entries, err := s.store.TestData(ctx, in.ID)
	page := store.Page[TestValue]{Items: []TestValue{}, Total: len(entries)}
	for _, e := range entries[min(in.Offset, len(entries)):min(in.Offset+in.Limit, len(entries))] {
		page.Items = append(page.Items, TestValue{
			Name: e.Name, Value: e.Text(), LearnedFrom: e.LearnedFrom, UpdatedAt: e.UpdatedAt, ExpiresAt: e.ExpiresAt,
		})
	}
	return page, err
}

func (s *Server) setTestValue(ctx context.Context, in *testValueEdit) error {
	switch {
	case datastore.Key(in.Name) == "":
		return refuseField("path.name", "a name needs a letter or a digit", "名称至少需要一个字母或数字")
	case guard.Sensitive(in.Name):
		return refuseField("path.name", "every viewer can read test data, and %s sounds secret: make it a secret and use {{secret:NAME}}",
			"所有查看者都能读到测试数据，而 %s 像是机密：请把它保存为机密，并使用 {{secret:NAME}}", in.Name)
	}
	return s.changeEnvironment(ctx, in.InEnvironment, "data.set", in.Name, func(tx *store.Tx) error {
		return tx.UpdateTestData(ctx, in.ID, func(entries []datastore.Entry) []datastore.Entry {
			return append(entries, datastore.Entry{Name: in.Name, Value: tree.AppendQuoted(nil, in.Body.Value), UpdatedAt: time.Now()})
		})
	})
}

// expireTestValue makes a handler that says when the entries of one name expire.
func (s *Server) expireTestValue(action string, when func() time.Time) func(context.Context, *TestValuePath) error {
	return func(ctx context.Context, in *TestValuePath) error {
		return s.changeEnvironment(ctx, in.InEnvironment, action, in.Name, func(tx *store.Tx) error {
			missing := store.ErrNotFound
			err := tx.UpdateTestData(ctx, in.ID, func(entries []datastore.Entry) []datastore.Entry {
				for i, entry := range entries {
					if datastore.Key(entry.Name) == datastore.Key(in.Name) {
						entries[i].ExpiresAt, missing = when(), nil
					}
				}
				return slices.DeleteFunc(entries, func(entry datastore.Entry) bool { return entry.Expired(time.Now()) })
			})
			if err != nil {
				return err
			}
			return missing
		})
	}
}
