package browser

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/bot"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/e2e/words"
	"daren/cmd/internal/sample"
	"daren/internal/access"
	fakemodel "daren/internal/fake/model"
	"daren/internal/text"
	"daren/store"
	"daren/store/bolt"
	"daren/store/records"
)

// deadline ends a wait for something that will never happen.
const deadline = 2 * time.Minute

// A site is the sample agency, served on loopback, with a fake model.
type site struct {
	*app.App
	t       *testing.T
	model   *fakemodel.Server
	skipped atomic.Int64 // how far the clock is ahead
	stop    func()
}

// newSite takes more of the config, and changes to its options.
func newSite(t *testing.T, l text.Lang, yaml string, changes ...func(*app.Options)) *site {
	t.Helper()
	s := &site{t: t, model: fakemodel.Start(t)}
	yaml += fmt.Sprintf("\nmodel: {base_url: %q, api_key: %s, name: %s, retries: 0, prices: {input: 2, output: 8}}\nhttp: {listen: '127.0.0.1:0'}\n",
		s.model.URL(), fakemodel.Key, fakemodel.Name)
	c, err := config.Parse([]byte(sample.Config(l)+yaml), func(string) string { return "" })
	s.must(err)
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	s.must(err)
	s.must(sample.Load(t.Context(), db, c.Agency.ID, time.Now()))
	options := app.Options{
		Config: c, DB: db, Reach: app.Everywhere, Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Now: func() time.Time { return time.Now().Add(time.Duration(s.skipped.Load())) },
		Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	for _, change := range changes {
		change(&options)
	}
	s.start(options)
	t.Cleanup(func() {
		s.stop()
		s.must(db.Close())
	})
	return s
}

func (s *site) start(o app.Options) {
	var err error
	s.App, err = app.New(s.t.Context(), o)
	s.must(err)
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := s.Run(ctx); err != nil {
			s.t.Error(err)
		}
	})
	s.stop = func() {
		stop()
		running.Wait()
	}
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) settle() {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), deadline)
	defer cancel()
	s.must(s.Runner.CatchUp(ctx))
}

func (s *site) write(fn func(*records.Writer)) {
	s.t.Helper()
	s.must(s.DB.Update(s.t.Context(), func(tx store.Tx) error {
		fn(records.Write(tx, access.System(s.Config.Agency.ID)))
		return nil
	}))
}

func (s *site) link(agency access.TenantID, member access.MemberID) string {
	s.t.Helper()
	tenant, err := s.Tenant(agency)
	s.must(err)
	link, err := s.SignInLink(s.t.Context(), tenant, member)
	s.must(err)
	return link
}

// A visitor is a browser without a page: cookies, and plain requests.
type visitor struct {
	*site
	client *http.Client
	sent   int
}

func (s *site) stranger() *visitor {
	jar, err := cookiejar.New(nil)
	s.must(err)
	return &visitor{site: s, client: &http.Client{
		Jar: jar, Timeout: deadline, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func (s *site) visitor(member access.MemberID) *visitor {
	s.t.Helper()
	v := s.stranger()
	v.redeem(s.link("", member)).is(http.StatusSeeOther)
	s.settle()
	return v
}

func (v *visitor) cookie() *http.Cookie { return v.client.Jar.Cookies(v.address())[0] }

func (v *visitor) address() *url.URL { return v.request(http.MethodGet, "/", nil).URL }

// restart stops the app and starts it again. The old port may be taken by then, so the session moves to the new one's cookie.
func (v *visitor) restart() {
	session := v.cookie().Value
	v.stop()
	v.start(v.Options)
	v.client.Jar.SetCookies(v.address(), []*http.Cookie{{Name: v.visitor("manager2").cookie().Name, Value: session}})
}

type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("got status %d, want %d:\n%s", a.status, status, a.body)
	}
	return a
}

// find returns the groups of a pattern's last match.
func (a answer) find(pattern string) []string {
	a.t.Helper()
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(a.body, -1)
	if matches == nil {
		a.t.Fatalf("nothing matches %s in:\n%s", pattern, a.body)
	}
	return matches[len(matches)-1][1:]
}

// request takes headers as names and values in turn.
func (v *visitor) request(method, path string, body io.Reader, headers ...string) *http.Request {
	r, err := http.NewRequestWithContext(v.t.Context(), method, v.Site.URL+path, body)
	v.must(err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func (v *visitor) do(r *http.Request) answer {
	v.t.Helper()
	response, err := v.client.Do(r)
	v.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	v.must(err)
	return answer{v.t, response.StatusCode, response.Header, string(body)}
}

func (v *visitor) get(path string) answer {
	v.t.Helper()
	return v.do(v.request(http.MethodGet, path, nil, "Accept", "text/html"))
}

func (v *visitor) post(path string, form url.Values, headers ...string) answer {
	v.t.Helper()
	headers = append(headers, "Content-Type", "application/x-www-form-urlencoded")
	return v.do(v.request(http.MethodPost, path, strings.NewReader(form.Encode()), headers...))
}

func (v *visitor) redeem(link string) answer {
	v.t.Helper()
	_, secret, _ := strings.Cut(link, "#")
	return v.post("/sign-in", url.Values{"link": {secret}})
}

// send posts a message, with a file if that has a name.
func (v *visitor) send(id, words, name string, data []byte) answer {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	v.must(form.WriteField("id", id))
	v.must(form.WriteField("text", words))
	if name != "" {
		file, err := form.CreateFormFile("file", name)
		v.must(err)
		_, err = file.Write(data)
		v.must(err)
	}
	v.must(form.Close())
	return v.do(v.request(http.MethodPost, "/chat/say", &body, "Content-Type", form.FormDataContentType()))
}

// say returns the chat once the model's steps have answered some words.
func (v *visitor) say(words string, steps ...fakemodel.Step) answer {
	v.t.Helper()
	v.model.Queue(steps...)
	v.sent++
	v.send(fmt.Sprintf("%08d", v.sent), words, "", nil).is(http.StatusNoContent)
	v.settle()
	return v.get("/").is(http.StatusOK)
}

// button returns the form that the page's last button with a label would send.
func (a answer) button(label string) url.Values {
	a.t.Helper()
	id := a.find(`value="((\w+?)_\w+)"[^<>]*>` + regexp.QuoteMeta(label))
	return url.Values{"button": {id[0]}, "message": {id[1]}}
}

func (v *visitor) click(form url.Values) answer {
	v.t.Helper()
	v.post("/chat/click", form).is(http.StatusNoContent)
	v.settle()
	return v.get("/").is(http.StatusOK)
}

var has, lacks = words.Has, words.Lacks

func addGermany() fakemodel.Step {
	return fakemodel.Call("save_current_requirements", `{"project":"Mate 90","countries":["GB","DE"]}`)
}
