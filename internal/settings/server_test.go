package settings

import (
	"testing"
	"time"

	"sentinel/internal/tree"
)

func TestFromMapTakesNothingOfTheMachine(t *testing.T) {
	t.Setenv("SENTINEL_TIMEOUT", "1s")
	t.Setenv("SENTINEL_BROWSER", "/bin/other")
	vars := func(values map[string]any) *tree.Node { return tree.FromValue(map[string]any{"vars": values}) }
	resolved, err := FromMap(vars(map[string]any{"a": "1", "b": "1"}), vars(map[string]any{"b": "2"}))
	if err != nil {
		t.Fatal(err)
	}
	if got := resolved.Engine; got.Timeout != 5*time.Second || got.Browser != "" || got.Vars["a"] != "1" || got.Vars["b"] != "2" || resolved.Store != "" {
		t.Errorf("got %+v", resolved)
	}
	for _, key := range []string{"ca", "openapi", "headed", "timeout"} {
		if _, err := FromMap(tree.NewMap().Set(key, tree.NewString("server_test.go"))); err == nil {
			t.Errorf("%s was taken", key)
		}
	}
}
