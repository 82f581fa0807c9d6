package jobs

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"daren/agent/model"
	"daren/cmd/bench/tokens"
)

// A meter stands between one agent and the model, so that both sides are counted by the same code.
type meter struct {
	tb       testing.TB
	upstream string
	// model is what the agent is pointed at.
	model model.Config

	mu      sync.Mutex
	counter *tokens.Counter
	usage   tokens.Usage
}

func newMeter(tb testing.TB, m model.Config) *meter {
	counter, err := tokens.NewCounter()
	must(tb, err)
	me := &meter{tb: tb, upstream: strings.TrimSuffix(m.BaseURL, "/") + "/chat/completions", counter: counter}
	server := httptest.NewServer(me)
	tb.Cleanup(server.Close)
	me.model = model.Config{BaseURL: server.URL, APIKey: m.APIKey, Name: m.Name, Stream: new(false), Retries: new(0), Timeout: slowestModel}
	return me
}

func (m *meter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, reply, err := m.forward(r)
	if err != nil {
		m.tb.Errorf("the meter: %v", err)
		status = http.StatusBadGateway
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(reply) // the agent reports a reply that it did not get
}

func (m *meter) forward(r *http.Request) (status int, reply []byte, err error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return 0, nil, err
	}
	request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, m.upstream, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header = http.Header{"Authorization": r.Header["Authorization"], "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	if reply, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return response.StatusCode, reply, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	usage, err := m.counter.Count(body, reply)
	m.usage.Add(usage)
	return response.StatusCode, reply, err
}

// take returns the usage since it was last called, and the size of the fixed prefix.
func (m *meter) take() (usage tokens.Usage, prefix int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	usage, m.usage = m.usage, tokens.Usage{}
	return usage, m.counter.Prefix
}
