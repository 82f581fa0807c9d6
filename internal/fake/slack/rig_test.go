package slack_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"daren/internal/fake/slack"
)

// A witness keeps what would have failed a test.
type witness struct {
	testing.TB
	mu       sync.Mutex
	mistakes []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.mistakes = append(w.mistakes, fmt.Sprintf(format, args...))
}

func (w *witness) Fatalf(format string, args ...any) {
	w.Errorf(format, args...)
	runtime.Goexit()
}

func (w *witness) said() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return strings.Join(w.mistakes, "\n")
}

// A rig is a workspace with one person and one channel, and a bare client.
type rig struct {
	*slack.Server
	t          *testing.T
	witness    *witness
	user, room string
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, witness: &witness{TB: t}}
	r.Server = slack.New(r.witness)
	r.Freeze()
	r.user = r.AddUser("manager")
	r.room = r.AddGroup("team", r.user)
	return r
}

type args map[string]string

type answer struct {
	OK                     bool
	Error, Needed, TS, URL string
	FileID                 string `json:"file_id"`
	UploadURL              string `json:"upload_url"`
	Messages               []json.RawMessage
	File                   struct {
		URL string `json:"url_private_download"`
	}
	status int
	header http.Header
}

func (r *rig) call(method string, a args) answer {
	r.t.Helper()
	form := url.Values{"token": {slack.BotToken}, "channel": {r.room}}
	for key, value := range a {
		if form.Set(key, value); value == "" {
			form.Del(key)
		}
	}
	resp, err := http.PostForm(r.URL+"/api/"+method, form)
	if err != nil {
		return answer{Error: "no answer"}
	}
	defer resp.Body.Close()
	got := answer{status: resp.StatusCode, header: resp.Header}
	if err := json.NewDecoder(resp.Body).Decode(&got); err != nil {
		r.t.Fatal(err)
	}
	return got
}

// post makes a faultless post, but for what a changes.
func (r *rig) post(a args) answer {
	r.t.Helper()
	all := args{"text": "hello", "unfurl_links": "false", "unfurl_media": "false"}
	maps.Copy(all, a)
	return r.call("chat.postMessage", all)
}

func (r *rig) download(address, token string) (final *url.URL, body string) {
	r.t.Helper()
	req, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, address, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		r.t.Fatal(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		r.t.Fatalf("download: %v, %s", err, resp.Status)
	}
	return resp.Request.URL, string(data)
}

type frame struct {
	Type, Reason string
	ID           string `json:"envelope_id"`
	Connections  int    `json:"num_connections"`
	Attempt      int    `json:"retry_attempt"`
	Payload      struct {
		Event struct {
			Type, Subtype, TS string
			Bot               string `json:"bot_id"`
			Files             []struct{ ID, Name string }
		}
	}
}

type socket struct {
	*websocket.Conn
	t     *testing.T
	first frame
	pings int
}

func (r *rig) dial() *socket {
	r.t.Helper()
	conn, resp, err := websocket.DefaultDialer.Dial(r.call("apps.connections.open", args{"token": slack.AppToken}).URL, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	resp.Body.Close()
	r.t.Cleanup(func() { conn.Close() })
	s := &socket{Conn: conn, t: r.t}
	conn.SetPingHandler(func(string) error { s.pings++; return nil })
	s.first = s.read()
	return s
}

func (s *socket) read() (f frame) {
	s.t.Helper()
	_ = s.SetReadDeadline(time.Now().Add(30 * time.Second))
	if err := s.ReadJSON(&f); err != nil {
		s.t.Fatal(err)
	}
	return f
}

func (s *socket) ack(f frame) {
	s.t.Helper()
	if err := s.WriteJSON(args{"envelope_id": f.ID}); err != nil {
		s.t.Fatal(err)
	}
}

const manifest = `{"display_information":{"name":"App"},
	"features":{"bot_user":{"display_name":"app"},"app_home":{"messages_tab_enabled":true,"messages_tab_read_only_enabled":false}},
	"oauth_config":{"scopes":{"bot":["app_mentions:read"]}},
	"settings":{"socket_mode_enabled":true,"interactivity":{"is_enabled":true},"event_subscriptions":{"bot_events":["app_mention"]}}}`

func xs(n int) string { return strings.Repeat("x", n) }

// list returns a JSON array of n items, in which # is the item's index.
func list(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func plain(s string) string   { return `{"type":"plain_text","text":"` + s + `"}` }
func section(t string) string { return `[{"type":"section","text":` + t + `}]` }
func actions(e string) string { return `[{"type":"actions","elements":` + e + `}]` }
func option(text, value string) string {
	return `{"text":` + plain(text) + `,"value":"` + value + `"}`
}
func button(fields string) string { return actions(`[{"type":"button",` + fields + `}]`) }
func boxes(fields string) string  { return actions(`[{"type":"checkboxes",` + fields + `}]`) }
func rich(element string) string {
	return `[{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[` + element + `]}]}]`
}
