// Package remote runs local files on a server: it sends them, follows the run and brings its folder back.
package remote

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"sentinel/internal/guard"
	"sentinel/internal/server"
)

// Client talks to one server.
type Client struct {
	// Patience is how long a server that has answered before may stay away.
	Patience time.Duration
	// Lost is told when it begins to.
	Lost func()

	base, token string
	http        *http.Client
	met         atomic.Bool
}

// New makes a client for the server at an address.
func New(address, token string) (*Client, error) {
	base, err := guard.ParseURL(address)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", err)
	}
	base.RawQuery, base.Fragment = "", ""
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = time.Minute
	return &Client{
		Patience: 2 * time.Minute, Lost: func() {},
		base: strings.TrimSuffix(strings.TrimSuffix(base.String(), "/"), server.APIPrefix), token: token,
		// A redirect would take the token, or the secrets in a body, to where the user did not send them.
		http: &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}, nil
}

// away is an error that may pass.
type away struct{ error }

func (a away) Unwrap() error { return a.error }

// Refusal is an answer of the server that is not a success.
type Refusal struct{ server.Problem }

func (r *Refusal) Error() string {
	lines := []string{"the server refused: " + r.Message.EN}
	for _, fault := range r.Faults {
		if fault.Line > 0 {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", fault.File, fault.Line, fault.Message))
		}
	}
	if r.Status == http.StatusUnauthorized {
		lines = append(lines, "try: set SENTINEL_TOKEN to an API token of this server")
	} else if !r.Hint.IsZero() {
		lines = append(lines, "try: "+r.Hint.EN)
	}
	return strings.Join(lines, "\n")
}

func refusedWith(err error, status int) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Status == status
}

// request is one call of the API.
type request struct {
	method, path string
	body         any
	header       http.Header
}

// send returns only a successful response, whose body the caller closes.
func (c *Client) send(ctx context.Context, r request) (*http.Response, error) {
	var body bytes.Buffer
	if r.body != nil {
		if err := json.NewEncoder(&body).Encode(r.body); err != nil {
			return nil, err
		}
	}
	outgoing, err := http.NewRequestWithContext(ctx, r.method, c.base+server.APIPrefix+r.path, &body)
	if err != nil {
		return nil, err
	}
	maps.Copy(outgoing.Header, r.header)
	outgoing.Header.Set("Authorization", "Bearer "+c.token)
	outgoing.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(outgoing)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return nil, fmt.Errorf("the certificate of %s is not trusted: %w", c.base, errors.Unwrap(err))
	} else if err != nil {
		return nil, away{fmt.Errorf("cannot reach the server at %s: %w", c.base, errors.Unwrap(err))}
	}
	if response.StatusCode/100 == 2 {
		c.met.Store(true)
		return response, nil
	}
	defer response.Body.Close()
	return nil, c.refusalOf(response)
}

func (c *Client) refusalOf(response *http.Response) error {
	if response.StatusCode/100 == 3 {
		return fmt.Errorf("%s redirects to %q, and the token follows no redirect\ntry: give --server the address that it ends at",
			c.base, response.Header.Get("Location"))
	}
	refusal := &Refusal{}
	var err error = refusal
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&refusal.Problem) != nil || refusal.Message.IsZero() {
		err = fmt.Errorf("%s answered %s, and not as a Sentinel server does", c.base, response.Status)
	}
	if response.StatusCode >= http.StatusInternalServerError && response.StatusCode <= http.StatusGatewayTimeout {
		return away{err} // as a server that is stopping answers, or a proxy in front of it
	}
	return err
}

// once makes one attempt at a call, and reads its answer into out unless that is nil.
func (c *Client) once(ctx context.Context, r request, out any) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	response, err := c.send(ctx, r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return away{err}
	}
	if out != nil && json.Unmarshal(data, out) != nil {
		return fmt.Errorf("%s did not answer as a Sentinel server does", c.base)
	}
	return nil
}

// call is for a request that may be repeated.
func (c *Client) call(ctx context.Context, r request, out any) error {
	return c.persist(ctx, func(func()) error { return c.once(ctx, r, out) })
}

// persist tries again while the server is away. An attempt calls heard when it gets somewhere, which starts the wait afresh.
// A server that has never answered is more likely a wrong address, and is not waited for.
func (c *Client) persist(ctx context.Context, attempt func(heard func()) error) error {
	var since time.Time
	for faults := 0; ; {
		err := attempt(func() { since, faults = time.Time{}, 0 })
		if refusedWith(err, http.StatusInternalServerError) { // a server that keeps saying so is not restarting
			faults++
		}
		if _, passing := errors.AsType[away](err); !passing || !c.met.Load() || ctx.Err() != nil || faults > 3 {
			return err
		}
		if since.IsZero() {
			since = time.Now()
			c.Lost()
		} else if time.Since(since) > c.Patience {
			return fmt.Errorf("gave up after %s: %w", c.Patience, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(max(time.Since(since)/4, 100*time.Millisecond), 2*time.Second)):
		}
	}
}
