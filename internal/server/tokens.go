package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"sentinel/internal/store"
)

// NewToken is an API token to make. It never has more rights than its owner has at the time of use.
type NewToken struct {
	Name      string     `json:"name" maxLength:"100"`
	ProjectID int64      `json:"project_id,omitempty" doc:"The only project that it opens."`
	Role      store.Role `json:"role,omitempty" enum:"viewer,tester,administrator" doc:"The most that it may do."`
	Days      int        `json:"days,omitempty" minimum:"0" maximum:"3650" doc:"How long it lasts; without it, until it is revoked."`
}

// MintedToken is a new token with its secret.
type MintedToken struct {
	store.Token
	Secret string `json:"secret" doc:"Shown only now."`
}

type ofToken struct {
	ID int64 `path:"id"`
}

func (s *Server) routeTokens() {
	route(s, endpoint{pattern: "GET /tokens", id: "listTokens", summary: "List your API tokens", need: signedIn}, s.listTokens)
	route(s, endpoint{pattern: "POST /tokens", id: "addToken", summary: "Make an API token", need: signedIn, status: http.StatusCreated}, s.addToken)
	routeAction(s, endpoint{pattern: "DELETE /tokens/{id}", id: "revokeToken", summary: "Revoke one of your API tokens", need: signedIn}, s.revokeToken)
}

// ownAccount is the caller's account, unless a token could shed its limits by managing it.
func ownAccount(ctx context.Context) (store.User, error) {
	who := callerOf(ctx)
	if who.token.Limited() || who.token.Kind == store.APIToken && !who.token.ExpiresAt.IsZero() {
		return who.user, refuse(http.StatusForbidden, "limited-token",
			"a token that is limited or expires cannot manage tokens or passwords; sign in to do that", "受限或有期限的令牌不能管理令牌和密码；请登录后操作")
	}
	return who.user, nil
}

func (s *Server) listTokens(ctx context.Context, in *store.Paging) (store.Page[store.Token], error) {
	owner, err := ownAccount(ctx)
	if err != nil {
		return store.Page[store.Token]{}, err
	}
	return s.store.Tokens(ctx, owner.ID, *in)
}

func (s *Server) addToken(ctx context.Context, in *struct{ Body NewToken }) (minted MintedToken, err error) {
	owner, err := ownAccount(ctx)
	if err != nil {
		return minted, err
	}
	minted.Token = store.Token{UserID: owner.ID, Kind: store.APIToken, ProjectID: in.Body.ProjectID, Role: in.Body.Role}
	minted.Secret = "sentinel_" + rand.Text()
	if minted.Name, err = plainName(in.Body.Name); err != nil {
		return minted, err
	}
	if in.Body.Days > 0 {
		minted.ExpiresAt = time.Now().AddDate(0, 0, in.Body.Days)
	}
	err = s.change(ctx, minted.ProjectID, "token.add", func(tx *store.Tx) (string, error) {
		if minted.ProjectID != 0 {
			project, err := tx.ProjectFor(ctx, owner, store.Token{}, minted.ProjectID)
			if err != nil {
				return "", err
			}
			if !project.Role.AtLeast(minted.Role) {
				return "", refuseField("body.role", "a token cannot have more than your own role, which is %s", "令牌的角色不能高于你自己的角色：%s", roleName(project.Role))
			}
		}
		return minted.Name, tx.AddToken(ctx, &minted.Token, minted.Secret)
	})
	return minted, err
}

func (s *Server) revokeToken(ctx context.Context, in *ofToken) error {
	owner, err := ownAccount(ctx)
	if err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		token, err := tx.RemoveToken(ctx, owner.ID, in.ID)
		if err != nil {
			return err
		}
		return tx.Audit(ctx, actor(ctx, token.ProjectID), "token.revoke", token.Name)
	})
}
