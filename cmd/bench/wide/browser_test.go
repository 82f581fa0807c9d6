package wide

import (
	"bufio"
	"bytes"
	"encoding/json"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"daren/internal/access"
	"daren/internal/fake"
	"daren/store"
	"daren/store/records"
)

// A tab does what the page's script does: it posts forms, and reads the stream of bubbles.
type tab struct {
	*seat
	member access.Member
	http   http.Client
	events *bufio.Reader
	seen   int64 // the last event's id
	posts  []fake.Post
}

// tabs is the browser as a screen. A member's id names them and their room.
type tabs map[string]*tab

func (s *seat) browserDriver() driver {
	open := tabs{string(s.admin.ID): s.openTab(s.admin), string(s.client.ID): s.openTab(s.client)}
	c := chatter{seat: s, screen: open, surface: access.Browser, shown: func() {
		s.settle()
		for _, t := range open {
			t.catchUp()
		}
	}}
	c.shown()
	return func(f feature, spent *cost) error {
		if f.page == "" {
			return c.use(f, spent)
		}
		s.db.add(spent, func() { open[string(s.admin.ID)].fetch(http.MethodGet, f.page, "", nil) })
		return nil
	}
}

const formType = "application/x-www-form-urlencoded"

func (s *seat) openTab(m access.Member) *tab {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	t := &tab{seat: s, member: m, http: http.Client{Jar: jar}}
	var link string
	s.edit(func(w *records.Writer, _ store.Tx) { link = w.IssueLink(m.ID, s.app.Now()) })
	t.fetch(http.MethodPost, "/sign-in", formType, strings.NewReader(url.Values{"link": {link}}.Encode()))
	stream := t.request(http.MethodGet, "/chat/events?after=0&member="+string(m.ID), "", nil)
	s.leave = append(s.leave, stream)
	t.events = bufio.NewReader(stream)
	return t
}

func (t *tab) request(method, path, contentType string, body io.Reader) io.ReadCloser {
	request, err := http.NewRequestWithContext(t.t.Context(), method, t.app.Site.URL+path, body)
	must(t.t, err)
	request.Header.Set("Content-Type", contentType)
	response, err := t.http.Do(request)
	must(t.t, err)
	if response.StatusCode >= http.StatusMultipleChoices {
		t.t.Fatalf("%s %s: %s", method, path, response.Status)
	}
	return response.Body
}

func (t *tab) fetch(method, path, contentType string, body io.Reader) {
	page := t.request(method, path, contentType, body)
	defer page.Close()
	_, err := io.Copy(io.Discard, page)
	must(t.t, err)
}

var (
	bubbleID = regexp.MustCompile(`<article id="m-([^"]+)"`)
	button   = regexp.MustCompile(`<button name="button" value="([^"]+)"[^>]*>([^<]*)<`)
)

// catchUp reads the stream up to the DM's last change.
func (t *tab) catchUp() {
	var last int64
	must(t.t, t.db.View(t.t.Context(), func(snapshot store.Reader) error {
		last = records.Read(snapshot, t.member.Caller(t.member.Scope())).LastChange()
		return nil
	}))
	for id := t.seen; t.seen < last; {
		line, err := t.events.ReadString('\n')
		must(t.t, err)
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); field {
		case "id":
			id, err = strconv.ParseInt(value, 10, 64)
		case "data":
			var bubble string
			err = json.Unmarshal([]byte(value), &bubble)
			t.show(bubble)
			t.seen = id
		}
		must(t.t, err)
	}
}

func (t *tab) show(bubble string) {
	post := fake.Post{ID: bubbleID.FindStringSubmatch(bubble)[1]}
	for _, found := range button.FindAllStringSubmatch(bubble, -1) {
		post.Buttons = append(post.Buttons, fake.Button{ID: html.UnescapeString(found[1]), Label: html.UnescapeString(found[2])})
	}
	t.posts = append(slices.DeleteFunc(t.posts, func(p fake.Post) bool { return p.ID == post.ID }), post)
}

func (tabs) DM(user string) string { return user }

func (open tabs) Posts(room string) []fake.Post { return open[room].posts }

func (open tabs) Say(m fake.Message) string {
	var body bytes.Buffer
	t, form := open[m.User], multipart.NewWriter(&body)
	id := t.id()
	must(t.t, form.WriteField("id", id))
	must(t.t, form.WriteField("text", m.Text))
	if m.FileName != "" {
		file, err := form.CreateFormFile("file", m.FileName)
		must(t.t, err)
		_, err = file.Write(m.FileData)
		must(t.t, err)
	}
	must(t.t, form.Close())
	t.fetch(http.MethodPost, "/chat/say", form.FormDataContentType(), &body)
	return id
}

func (open tabs) Click(user string, on fake.Post, button string, ticked ...string) {
	form := url.Values{"message": {on.ID}, "button": {button}, "ticked": ticked}
	open[user].fetch(http.MethodPost, "/chat/click", formType, strings.NewReader(form.Encode()))
}
