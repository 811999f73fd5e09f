package store

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/datastore"
	"sentinel/internal/vault"
)

// commit ends the test unless the change succeeds.
func commit(t *testing.T, s *Store, change func(*Tx) error) {
	t.Helper()
	if err := s.Write(t.Context(), change); err != nil {
		t.Fatal(err)
	}
}

func addedEnvironment(t *testing.T, s *Store, settings EnvironmentSettings) Environment {
	t.Helper()
	project, environment := Project{Name: "for " + settings.Name}, Environment{EnvironmentSettings: settings}
	commit(t, s, func(tx *Tx) error { return tx.AddProject(t.Context(), &project) })
	environment.ProjectID = project.ID
	commit(t, s, func(tx *Tx) error { return tx.AddEnvironment(t.Context(), &environment) })
	return environment
}

func TestATokenHasTheLesserOfItsOwnRoleAndItsOwners(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	root, member, a, b := User{Name: "root", Administrator: true}, User{Name: "member"}, Project{Name: "a"}, Project{Name: "b"}
	commit(t, s, func(tx *Tx) error {
		return errors.Join(tx.AddUser(ctx, &root), tx.AddUser(ctx, &member), tx.AddProject(ctx, &a), tx.AddProject(ctx, &b),
			tx.PutMember(ctx, Member{ProjectID: a.ID, UserID: member.ID, Role: Viewer}),
			tx.PutMember(ctx, Member{ProjectID: a.ID, UserID: member.ID, Role: Tester}))
	})
	for _, c := range []struct {
		owner User
		token Token
		want  [2]Role
	}{
		{root, Token{}, [2]Role{Administrator, Administrator}},
		{root, Token{ProjectID: b.ID, Role: Viewer}, [2]Role{"", Viewer}},
		{member, Token{}, [2]Role{Tester, ""}},
		{member, Token{Role: Administrator}, [2]Role{Tester, ""}},
		{member, Token{Role: Viewer}, [2]Role{Viewer, ""}},
		{member, Token{ProjectID: b.ID, Role: Tester}, [2]Role{}},
	} {
		var listed [2]Role
		page, err := s.ProjectsFor(ctx, c.owner, c.token, "", Paging{Limit: 5})
		for _, project := range page.Items {
			listed[project.ID-a.ID] = project.Role
		}
		if err != nil || listed != c.want || page.Total != len(page.Items) {
			t.Errorf("%s with %+v: listed %+v, %v", c.owner.Name, c.token, page, err)
		}
		for i, id := range []int64{a.ID, b.ID} {
			if project, err := s.ProjectFor(ctx, c.owner, c.token, id); project.Role != c.want[i] || errors.Is(err, ErrNotFound) != (c.want[i] == "") {
				t.Errorf("%s with %+v: read %+v, %v", c.owner.Name, c.token, project, err)
			}
		}
	}
	if members, err := s.Members(ctx, a.ID, Paging{Limit: 5}); err != nil || members.Total != 1 || members.Items[0].Name != "member" {
		t.Errorf("got %+v, %v", members, err)
	}
}

func TestTokensExpire(t *testing.T) {
	s, ctx, user := newStore(t), t.Context(), User{Name: "Mixed"}
	commit(t, s, func(tx *Tx) error { return tx.AddUser(ctx, &user) })
	east := time.Now().In(time.FixedZone("east", 8*60*60))
	for secret, expiry := range map[string]time.Time{"past": east.Add(-time.Minute), "future": east.Add(time.Minute), "never": {}} {
		commit(t, s, func(tx *Tx) error {
			return tx.AddToken(ctx, &Token{UserID: user.ID, Kind: SessionToken, ExpiresAt: expiry}, secret)
		})
		if _, _, err := s.Bearer(ctx, secret); (err != nil) != (secret == "past") {
			t.Errorf("%s: %v", secret, err)
		}
	}
	if err := s.Write(ctx, func(tx *Tx) error { return tx.AddUser(ctx, &User{Name: "mIXED"}) }); !errors.Is(err, ErrTaken) {
		t.Errorf("a name in another letter case: %v", err)
	}
}

func TestAdministratorsCannotAllStepDownAtOnce(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	users := make([]User, 6)
	for i := range users {
		users[i] = User{Name: fmt.Sprint(i), PasswordHash: "set", Administrator: true}
		commit(t, s, func(tx *Tx) error { return tx.AddUser(ctx, &users[i]) })
	}
	var all sync.WaitGroup
	for i, user := range users {
		all.Go(func() {
			_ = s.Write(ctx, func(tx *Tx) error { _, err := tx.SetStanding(ctx, user.ID, i%2 == 0, i%2 == 0); return err })
		})
	}
	all.Wait()
	if left, err := s.db.NewSelect().Model((*User)(nil)).Where("administrator AND NOT disabled").Count(ctx); err != nil || left == 0 || left == 6 {
		t.Errorf("%d are left, %v", left, err)
	}
}

func TestAnEnvironmentReadsBackAndRefusesAStaleEdit(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	first := addedEnvironment(t, s, EnvironmentSettings{
		Name: "预发'?", WebURL: "http://a.test", Protected: true, AllowOrigins: []string{"http://b.test"}, Vars: map[string]string{"q": `\n "?' \`},
	})
	second := first
	commit(t, s, func(tx *Tx) error { return tx.UpdateEnvironment(ctx, &first) })
	if err := s.Write(ctx, func(tx *Tx) error { return tx.UpdateEnvironment(ctx, &second) }); !errors.Is(err, ErrStale) {
		t.Errorf("got %v", err)
	}
	if all, err := s.ProtectedEnvironments(ctx); err != nil || !cmp.Equal(all, []Environment{first}) {
		t.Errorf("got %+v, %v", all, err)
	}
}

func TestASecretOpensOnlyWithItsKeyAndInItsPlace(t *testing.T) {
	s, ctx, keys := newStore(t), t.Context(), vault.New([vault.KeyBytes]byte{1})
	here, there := addedEnvironment(t, s, EnvironmentSettings{Name: "a"}), addedEnvironment(t, s, EnvironmentSettings{Name: "b"})
	for _, value := range []string{"old", "新\x00"} {
		commit(t, s, func(tx *Tx) error {
			return errors.Join(tx.BindKey(ctx, keys), tx.PutSecret(ctx, Secret{EnvironmentID: here.ID, Name: "PASSWORD"}, value, keys))
		})
		if got, err := s.Secrets(ctx, here.ID, keys); err != nil || !cmp.Equal(got, map[string]string{"PASSWORD": value}) {
			t.Errorf("got %q, %v", got, err)
		}
	}
	if err := s.Write(ctx, func(tx *Tx) error { return tx.BindKey(ctx, vault.New([vault.KeyBytes]byte{2})) }); !errors.Is(err, vault.ErrWrongKey) {
		t.Errorf("another key: %v", err)
	}
	commit(t, s, func(tx *Tx) error {
		_, err := tx.db.ExecContext(ctx, "UPDATE secrets SET environment_id = ?", there.ID)
		return err
	})
	if _, err := s.Secrets(ctx, there.ID, keys); !errors.Is(err, vault.ErrWrongKey) {
		t.Errorf("another place: %v", err)
	}
}

func TestRunsThatEndTogetherLoseNoTestData(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	environment := addedEnvironment(t, s, EnvironmentSettings{Name: "staging"})
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			entry := datastore.Entry{Name: fmt.Sprint("id", i), Value: []byte("9007199254740993"), ExpiresAt: time.Now().Add(time.Duration(i) * time.Hour)}
			if err := s.Write(ctx, func(tx *Tx) error {
				return tx.UpdateTestData(ctx, environment.ID, func(entries []datastore.Entry) []datastore.Entry { return append(entries, entry) })
			}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	entries, err := s.TestData(ctx, environment.ID)
	if err != nil || len(entries) != 7 || entries[0].Name != "id1" || entries[0].Environment != "staging" || entries[0].Text() != "9007199254740993" {
		t.Errorf("all but the expired id0 should be there: %+v, %v", entries, err)
	}
}
