package e2e

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fake"
	"daren/internal/text"
)

// A terminal is daren chat --json as a [fake.Platform], as far as one DM at a time needs.
type terminal struct {
	fake.Platform
	t      *testing.T
	client *term.Client
	posts  []fake.Post
}

func (p *terminal) connect(ctx context.Context, a *app.App, id access.TenantID) {
	agency, err := a.Tenant(id)
	must(p.t, err)
	session := term.Session{Dir: p.t.TempDir(), Now: a.Now}
	p.client = term.Connect(func(in io.Reader, out io.Writer) error { return agency.Terminal.Serve(ctx, session, in, out) })
	p.t.Cleanup(func() { must(p.t, p.client.Close()) })
}

func (p *terminal) AddUser(name string) string { return name }
func (p *terminal) DM(user string) string      { return user }

func (p *terminal) Say(m fake.Message) string {
	in := term.Input{User: chat.UserID(m.User), Text: m.Text, Quote: chat.MessageID(m.Quotes)}
	if m.FileName != "" {
		in.File = filepath.Join(p.t.TempDir(), m.FileName)
		must(p.t, os.WriteFile(in.File, m.FileData, 0o600))
	}
	p.do(in)
	return ""
}

func (p *terminal) Click(user string, _ fake.Post, button string, ticked ...string) {
	p.do(term.Input{User: chat.UserID(user), Click: button, Ticked: ticked})
}

func (p *terminal) do(in term.Input) {
	events, err := p.client.Do(in)
	must(p.t, err)
	for _, event := range events {
		post := postOf(event)
		if i := slices.IndexFunc(p.posts, func(old fake.Post) bool { return old.ID == post.ID }); event.Type == term.Update && i >= 0 {
			p.posts[i] = post
		} else {
			p.posts = append(p.posts, post)
		}
	}
}

func postOf(e term.Event) fake.Post {
	post, lines := fake.Post{Room: string(e.User), ID: string(e.ID)}, []string{e.Text}
	if card := e.Card; card != nil {
		lines = slices.Concat(lines, []string{card.Title}, card.Lines)
		for _, row := range card.Rows {
			first := strconv.Itoa(row.Number) + " " + text.Dots(row.Title, row.Facts)
			if lines = append(lines, first, row.Detail); row.Tickable {
				post.Rows = append(post.Rows, fake.Row{ID: row.ID, Text: first})
			}
		}
		lines = append(lines, card.Notes...)
		for _, button := range card.Buttons {
			post.Buttons = append(post.Buttons, fake.Button{ID: button.ID, Label: button.Label})
		}
	}
	post.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	return post
}

func (p *terminal) Posts(room string) []fake.Post {
	return slices.DeleteFunc(slices.Clone(p.posts), func(post fake.Post) bool { return post.Room != room })
}
