package vault

import "testing"

func TestOnlyThePasswordMatchesItsHash(t *testing.T) {
	hash, err := HashPassword(t.Context(), "café 密码")
	again, _ := HashPassword(t.Context(), "café 密码")
	if err != nil || hash == again {
		t.Fatalf("two hashes should differ by their salt: %s, %v", hash, err)
	}
	for _, c := range []struct {
		hash, password string
		want           bool
	}{{hash, "cafe\u0301 密码", true}, {hash, "cafe 密码", false}, {"", "", false}, {hash[:len(hash)-1], "café 密码", false}} {
		if got, err := CheckPassword(t.Context(), c.hash, c.password); got != c.want || err != nil {
			t.Errorf("%q against %q: %v, %v", c.password, c.hash, got, err)
		}
	}
}
