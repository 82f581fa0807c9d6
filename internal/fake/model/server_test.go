package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

// The rules and quirks are tested in agent/model, through the real client.

// A witness notes what would fail a test.
type witness struct {
	testing.TB
	failures chan string
}

func (w witness) Errorf(format string, args ...any) { w.failures <- fmt.Sprintf(format, args...) }

func post(ctx context.Context, s *Server, role string) (string, error) {
	body := fmt.Sprintf(`{"model":%q,"messages":[{"role":%q,"content":"hi"}]}`, Name, role)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL()+"/chat/completions", strings.NewReader(body))
	if err != nil {
		return "", err
	}
	req.Header.Set("Authorization", "Bearer "+Key)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	return string(answer), err
}

func TestRefusedAndUnscriptedRequestsFailTheTest(t *testing.T) {
	for role, want := range map[string]string{"user": "no step is scripted", "assistant": "at least one user message"} {
		w := witness{t, make(chan string, 1)}
		s := Start(w)
		if _, err := post(t.Context(), s, role); err != nil {
			t.Fatal(err)
		}
		if len(w.failures) != 1 || !strings.Contains(<-w.failures, want) || len(s.Refusals()) != 1 {
			t.Errorf("no failure said %q; refusals: %q", want, s.Refusals())
		}
	}
}

func TestTheQueueGoesBeforeTheResponder(t *testing.T) {
	s := Start(t)
	s.Respond(func(r Request) Step { return Say("heard" + strings.TrimSpace(r.Text())) })
	held, gate := Hold(Say("queued"))
	s.Queue(held)
	gate.Release()
	for _, want := range []string{"queued", "heardhi"} {
		if got, err := post(t.Context(), s, "user"); err != nil || !strings.Contains(got, want) {
			t.Errorf("got %s, %v; want %q", got, err, want)
		}
	}
}

func TestAClientMayLeaveWhileHeld(t *testing.T) {
	s := Start(t)
	held, gate := Hold(Say("late"))
	s.Queue(held)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error)
	go func() {
		_, err := post(ctx, s, "user")
		done <- err
	}()
	<-gate.Reached()
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) || s.Pending() != 0 || len(s.Requests()) != 1 {
		t.Errorf("got %v with %d steps left", err, s.Pending())
	}
}
