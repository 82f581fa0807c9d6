package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"daren/agent/trace"
	fakemodel "daren/internal/fake/model"
)

// A watchedServer is daren serve, and its log.
type watchedServer struct {
	*operator
	stop      func()
	listening chan string
	address   string

	mu  sync.Mutex
	log strings.Builder
}

var listeningAt = regexp.MustCompile(`listening\W+address\W+([\d.:]+)`)

func (s *watchedServer) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found := listeningAt.FindSubmatch(line); found != nil {
		s.listening <- string(found[1])
	}
	return s.log.Write(line)
}

func (o *operator) watchServe(flags ...string) *watchedServer {
	s := &watchedServer{operator: o, listening: make(chan string, 1)}
	ctx, cancel := context.WithCancel(o.Context())
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, &invocation{args: append(flags, "serve"), dir: o.dir, out: io.Discard, errOut: s, getenv: o.getenv})
	}()
	s.stop = sync.OnceFunc(func() {
		cancel()
		o.must(<-ended)
	})
	select {
	case s.address = <-s.listening:
		o.Cleanup(s.stop)
	case err := <-ended:
		o.Fatal(err)
	}
	return s
}

func (s *watchedServer) get(path, token string) string {
	request, err := http.NewRequestWithContext(s.Context(), http.MethodGet, "http://"+s.address+path, nil)
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	s.must(err)
	return fmt.Sprintf("%d %s", response.StatusCode, body)
}

func (o *operator) configureModel(more string) *fakemodel.Server {
	llm := fakemodel.Start(o.T)
	o.write("daren.yaml", boss+more+fmt.Sprintf("model: {base_url: %q, api_key: %s, name: %s}\n", llm.URL(), fakemodel.Key, fakemodel.Name))
	return llm
}

func TestATurnIsCountedAndLoggedWithNothingPrivate(t *testing.T) {
	o := newOperator(t)
	llm := o.configureModel("log_format: json\nhttp: {listen: 127.0.0.1:0}\n")
	server := o.watchServe()
	llm.Queue(fakemodel.Call("made_up_by_the_model", `{"mail":"amy@creator.example"}`), fakemodel.BadKey())
	o.succeeds(`{"text":"write to amy@creator.example"}`, "chat", "--json")

	o.same(server.get("/healthz", "")+server.get("/readyz", ""), "200 ok\n200 ready\n")
	metrics := server.get("/metrics", "")
	o.sees(metrics, `daren_turns_total{state="failed"} 1`, `daren_model_calls_total{outcome="ok"} 1`, `daren_tool_calls_total{status="failed"} 1`,
		`daren_queue_work{kind="retention",standing="later"} 1`, "daren_store_up 1", "go_goroutines")
	server.stop()

	task := traced[trace.Detail](&tracedAgency{operator: o}, "last")
	log := server.log.String()
	for _, line := range []string{"the model failed", "turn ended"} {
		o.sees(regexp.MustCompile(line+".*").FindString(log), `"turn":"`+task.ID+`"`)
	}
	shown := log + metrics + o.succeeds("", "trace", "last")
	for _, private := range []string{fakemodel.Key, "amy@"} {
		o.same(strings.Contains(shown, private), false)
	}
	o.same(strings.Contains(metrics, "boss") || strings.Contains(metrics, "made_up"), false)
}

func TestMetricsAreNotPublicWhenTheListenerIs(t *testing.T) {
	o := newOperator(t)
	const public, token = "http: {listen: 127.0.0.1:0, public_url: https://daren.example}\n", "sixteen-letters-and-more"
	o.write("daren.yaml", boss+public)
	server := o.watchServe()
	o.same(server.get("/readyz", "")[:3]+server.get("/metrics", "")[:3], "200404")
	server.stop()

	o.write("daren.yaml", boss+public+"metrics_token: "+token)
	server = o.watchServe()
	o.same(server.get("/metrics", "")[:3]+server.get("/metrics", token+"x")[:3]+server.get("/metrics", token)[:3], "401401200")
}

func TestATurnCutShortByAShutdownRunsAgain(t *testing.T) {
	o := newOperator(t)
	llm := o.configureModel("http: {listen: 127.0.0.1:0}\n")
	held, gate := fakemodel.Hold(fakemodel.Say("Never."))
	llm.Queue(held)
	server := o.watchServe()
	var chat sync.WaitGroup
	chat.Go(func() { _, _ = o.run(t.Context(), strings.NewReader(`{"text":"hello"}`), "chat", "--json") }) // it loses its server
	<-gate.Reached()
	server.stop()
	chat.Wait()

	llm.Queue(fakemodel.Say("Hello again."), fakemodel.Say("Yes."))
	o.sees(o.succeeds(`{"text":"still there?"}`, "chat", "--json"), "Hello again.", "Yes.")
}
