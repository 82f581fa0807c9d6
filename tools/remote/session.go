package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/internal/text"
)

// lastWithSessions is the newest version of the protocol that opens with a handshake.
const lastWithSessions = "2025-11-25"

var errUnreachable = errors.New("cannot connect")

// A denial is the HTTP status with which a server turned Daren's credentials away.
type denial int

func (d denial) Error() string {
	return fmt.Sprintf("it refuses the credentials in its headers (HTTP %d)", int(d))
}

// session connects for as long as fn runs. With no connection kept, a server
// that has died and come back needs nothing done.
func (s Server) session(ctx context.Context, fn func(*sdk.ClientSession) error) error {
	session, err := s.connect(ctx)
	if err != nil {
		return fmt.Errorf("%w: %s", errUnreachable, s.conceal(err))
	}
	defer session.Close()
	if err := fn(session); err != nil {
		return errors.New(s.conceal(err))
	}
	return nil
}

func (s Server) connect(ctx context.Context) (*sdk.ClientSession, error) {
	// It offers the server nothing: no model, no files and no way to ask a person.
	client := sdk.NewClient(&sdk.Implementation{Name: "daren", Version: "1"}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{}, MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: true},
	})
	if s.URL == "" {
		// At the newer opening, many an older program exits or says nothing. A newer one answers the older opening, if only to refuse it.
		session, err := client.Connect(ctx, s.transport(ctx), &sdk.ClientSessionOptions{ProtocolVersion: lastWithSessions})
		if _, refused := errors.AsType[*jsonrpc.Error](err); !refused {
			return session, err
		}
	}
	return client.Connect(ctx, s.transport(ctx), nil)
}

func (s Server) transport(ctx context.Context) sdk.Transport {
	if s.URL != "" {
		// The SDK's retries only resume a stream of answers. They never send a call again.
		return &sdk.StreamableClientTransport{Endpoint: s.URL, DisableStandaloneSSE: true, HTTPClient: &http.Client{
			Transport: bounded{ctx, s.Headers},
			// A redirect would take the headers along.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}}
	}
	command := exec.CommandContext(ctx, s.Command[0], s.Command[1:]...)
	command.Env = inherited()
	for name, value := range s.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	return &sdk.CommandTransport{Command: command, TerminateDuration: time.Second}
}

// inherited returns what a program needs in order to start, on Windows too, and none of Daren's secrets.
func inherited() []string {
	env := []string{"PATH=" + os.Getenv("PATH")} // never nil, which would pass on everything
	for _, name := range []string{"HOME", "PATHEXT", "COMSPEC", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// bounded adds a server's headers, caps its responses, and sends nothing once the session's time is up.
type bounded struct {
	session context.Context
	headers map[string]string
}

func (b bounded) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	context.AfterFunc(b.session, cancel)
	r = r.Clone(ctx)
	for name, value := range b.headers {
		r.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	switch status := response.StatusCode; {
	case r.Method == http.MethodGet && status != http.StatusOK:
		// Only the stream of a call that was taken is resumed. The SDK would give this refusal as the call's own.
		_ = response.Body.Close()
		response.Body = http.NoBody
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		_ = response.Body.Close()
		return nil, denial(status) // the SDK would keep only its name, as text
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	return response, nil
}

// conceal returns an error's words without the settings that may be secret.
func (s Server) conceal(err error) string { return text.Clip(text.Clean(s.hide(err.Error(), 8)), 300) }

// hide masks the settings that have at least the given length.
func (s Server) hide(said string, shortestSecret int) string {
	for _, setting := range slices.Concat([]string{s.URL}, slices.Collect(maps.Values(s.Headers)), slices.Collect(maps.Values(s.Env))) {
		if secret := strings.TrimPrefix(setting, "Bearer "); len(secret) >= shortestSecret {
			said = strings.ReplaceAll(said, secret, text.Masked)
		}
	}
	return said
}
