package feishu

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
)

func shortlist(rows int) *chat.Card {
	c := &chat.Card{
		Title: "找到达人 · 华为", Tone: chat.Asking, Lines: []string{"英德法", "10万–50万粉"}, Notes: []string{"示例数据源"},
		Buttons: []chat.Button{{ID: "add", Label: "加入候选", Kind: chat.Approve}, {ID: "next", Label: "下一页", Kind: chat.Action}},
	}
	for i := 1; i <= rows; i++ {
		c.Rows = append(c.Rows, chat.Row{
			ID: fmt.Sprint("c", i), Number: i, Title: "Pixel_Otter", Link: fmt.Sprint("https://example.com/@pixel_", i),
			Facts: "英国 · 32.4万粉", Detail: "均播 8.4万", Tickable: true, Ticked: i == 2,
		})
	}
	return c
}

func TestCardLayout(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	p := r.send(chat.Post{Body: chat.Plain("都合适。"), Card: shortlist(2)})
	one, two := "1 Pixel_Otter · 英国 · 32.4万粉\n均播 8.4万", "2 Pixel_Otter · 英国 · 32.4万粉\n均播 8.4万"
	same(t, p, fake.Post{
		Room: r.room, ID: p.ID,
		Text:    strings.Join([]string{"找到达人 · 华为", "都合适。", "英德法", "10万–50万粉", one, two, "示例数据源"}, "\n"),
		Rows:    []fake.Row{{ID: "c1", Text: one}, {ID: "c2", Text: two, Ticked: true}},
		Buttons: []fake.Button{{ID: "add", Label: "加入候选"}, {ID: "next", Label: "下一页"}},
	})
	same(t, r.Links(p), []string{"https://example.com/@pixel_1", "https://example.com/@pixel_2"})
}

func TestOddCardsAreAccepted(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	row := []chat.Row{{ID: "x", Title: "row", Tickable: true}}
	for want, c := range map[string]*chat.Card{
		"":      {Buttons: []chat.Button{{ID: "x", Label: strings.Repeat("长", 300)}}},
		"title": {Title: "title", Tone: chat.Closed},
		"row":   {Rows: row},
		"row\n": {Rows: row, Notes: []string{""}, Buttons: []chat.Button{{ID: "x", Label: "same id as the row"}}},
	} {
		same(t, r.send(chat.Post{Card: c}).Text, want)
	}
}

func TestEveryButtonReportsTheTicks(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig) {
		p := r.send(chat.Post{Card: shortlist(3)})
		r.Click(r.amy, p, "add", "c3", "c1")
		r.Click(r.bo, p, "next", "c2")
		r.Click(r.bo, p, "next")
		got, room, id := r.clicked(), chat.RoomID(r.room), chat.MessageID(p.ID)
		same(t, got, []chat.Click{
			{Room: room, Message: id, Sender: chat.UserID(r.amy), Button: "add", Ticked: []string{"c1", "c3"}},
			{Room: room, Message: id, Sender: chat.UserID(r.bo), Button: "next", Ticked: []string{"c2"}},
			{Room: room, Message: id, Sender: chat.UserID(r.bo), Button: "next"},
		})
		if got[1].ID == got[2].ID {
			t.Errorf("two presses share the id %q", got[1].ID)
		}
		same(t, r.Refusals(), nil)
	})
}

func TestFailedClickIsShownAsFailed(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.inbox.next(func() error { return errors.New("the disk is full") })
	r.Click(r.amy, r.send(chat.Post{Card: shortlist(0)}), "add")
	r.Emit(clickCallback, []byte(`{}`))
	if got := r.Refusals(); len(got) != 2 || got[0].Code != 200671 || got[1].Code != 200671 {
		t.Errorf("refusals = %v", got)
	}
}

func TestUpdateWaitsForTheAnswerToAClick(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig) {
		p := r.send(chat.Post{Card: shortlist(1)})
		other := r.send(chat.Post{Card: shortlist(1)})
		updated := make(chan error, 1)
		r.inbox.next(func() error {
			go func() { updated <- r.adapter.Update(t.Context(), at(p), saying("receipt")) }()
			// Other cards do not wait. These calls also give an impatient update the time to go wrong.
			return errors.Join(r.adapter.Update(t.Context(), at(other), saying("a")), r.adapter.Update(t.Context(), at(other), saying("b")))
		})
		r.Click(r.amy, p, "add")
		must(t, <-updated)
		same(t, r.Posts(r.room)[0].Text, "receipt")
		same(t, r.Refusals(), nil)
	})
}

func TestTheAnswerToAClickShowsWhatItChanged(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig) {
		p := r.send(chat.Post{Card: shortlist(1)})
		r.inbox.next(func() error {
			ctx, cancel := context.WithCancel(t.Context())
			cancel() // so that the update itself is never sent
			same(t, errors.Is(r.adapter.Update(ctx, at(p), saying("receipt")), context.Canceled), true)
			return nil
		})
		r.Click(r.amy, p, "add")
		same(t, r.Posts(r.room)[0].Text, "receipt")
		same(t, r.Refusals(), nil)
	})
}

func TestUpdateThatAClickOverlapsIsTriedAgain(t *testing.T) {
	t.Parallel()
	var clicks clickLog
	err := clicks.between(t.Context(), "om_1", func() error {
		_, answered := clicks.begin("om_1")
		answered()
		return nil
	})
	same(t, failure(err), chat.Transient)
}

// hostile returns text made of everything that Feishu or CommonMark could take for markup.
func hostile(rng *rand.Rand) string {
	pieces := []string{
		"<at id=all></at>", `<at user_id="all"></at>`, "@_all", "![x](y)", "[a](https://example.net)", "<https://example.net>", "<br>",
		"&#60;", "&amp;", ":DONE:", "**", "*", "_", "~~", "`", `\`, "# ", "- ", "+ ", "1. ", "2) ", "> ", "---", "===", "|", "$",
		" ", "    ", "报价：", "五千", "a", "。", "😀", `"`,
	}
	var s strings.Builder
	for range 1 + rng.IntN(4) {
		s.WriteString(pieces[rng.IntN(len(pieces))])
	}
	return s.String()
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	rng := rand.New(rand.NewPCG(1, 2))
	const address, escapedAddress = "https://example.com/a) <at id=all>", "https://example.com/a%29%20%3Cat%20id=all%3E"
	for range 150 {
		var body chat.Body
		var lines, links []string
		for range 1 + rng.IntN(3) {
			var line chat.Line
			var words string
			for range 1 + rng.IntN(4) {
				style := rng.IntN(32) & rng.IntN(32)
				span := chat.Span{Text: hostile(rng), Bold: style&1 > 0, Italic: style&2 > 0, Strike: style&4 > 0, Code: style&8 > 0}
				if style&16 > 0 {
					span.Link, links = address, append(links, escapedAddress)
				}
				line, words = append(line, span), words+span.Text
			}
			body, lines = append(body, append(line, chat.Span{Text: "."})), append(lines, words+".")
		}
		same(t, r.send(chat.Post{Body: body}).Text, strings.Join(lines, "\n"))

		row := chat.Row{ID: "r", Title: hostile(rng), Link: address, Facts: hostile(rng) + ".", Detail: hostile(rng) + ".", Tickable: true}
		c := &chat.Card{Lines: []string{hostile(rng)}, Rows: []chat.Row{row}}
		p := r.send(chat.Post{Body: body, Card: c})
		same(t, p.Text, strings.Join(append(lines, c.Lines[0], row.Title+" · "+row.Facts, row.Detail), "\n"))
		same(t, r.Links(p), append(links, escapedAddress))
	}
	same(t, r.Pinged(), nil)
}

func TestMarkdownStyles(t *testing.T) {
	got := markdown(chat.Body{
		{{Text: "报价：", Bold: true}, {Text: "五千"}, {Text: "old", Strike: true}},
		{},
		{{Text: "  • "}, {Text: "a_b", Code: true}, {Text: " "}, {Text: "Amy", Italic: true, Link: "https://example.com"}},
	})
	same(t, got, "**报价：\u200b**五千~~old~~<br><br>&nbsp;&nbsp;• `a_b` [*Amy*](https://example.com)")
}
