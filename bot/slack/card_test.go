package slack_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"daren/internal/chat"
	"daren/internal/fake"
	fakeslack "daren/internal/fake/slack"
)

const profileLink = "https://www.youtube.com/channel/UC0000000000000000000001?a=1&b=2"

func shortlist() *chat.Card {
	return &chat.Card{
		Title: "找到 3 位", Tone: chat.Asking, Lines: []string{"已排除 1 位"},
		Rows: []chat.Row{
			{ID: "r1", Number: 1, Title: "PixelOtter", Link: profileLink, Facts: "英国", Detail: "均播 8.4万", Tickable: true},
			{ID: "r2", Number: 2, Title: "TechnikDachs", Tickable: true, Ticked: true},
			{ID: "r10", Number: 10, Title: "LabRenard", Detail: "法语开箱", Tickable: true},
			{ID: "r4", Title: "Added", Link: "https://www.tiktok.com/@added", Facts: "德国", Detail: "已在候选"},
		},
		Notes:   []string{"示例数据源", "报价未查"},
		Buttons: []chat.Button{{ID: "add", Label: "加入候选", Kind: chat.Approve}, {ID: "next", Label: "下一页", Kind: chat.Action}},
	}
}

func TestCard(t *testing.T) {
	r := newRig(t)
	got := r.send(chat.Post{Body: chat.Plain("库里有这些：\n\n挑几位"), Card: shortlist()})
	equal(t, got, fake.Post{
		Room: r.room, ID: got.ID,
		Text: "库里有这些：\n\n挑几位\n找到 3 位\n已排除 1 位\n1 PixelOtter · 英国\n均播 8.4万 youtube.com\n2 TechnikDachs\n" +
			"10 LabRenard\n法语开箱\nAdded · 德国\n\u3000已在候选\n示例数据源\n报价未查",
		Rows:    []fake.Row{{ID: "r1", Text: "1 PixelOtter · 英国"}, {ID: "r2", Text: "2 TechnikDachs", Ticked: true}, {ID: "r10", Text: "10 LabRenard"}},
		Buttons: []fake.Button{{ID: "add", Label: "加入候选"}, {ID: "next", Label: "下一页"}},
	})
	equal(t, r.Links(got), []string{profileLink, "https://www.tiktok.com/@added"})
}

func TestStyles(t *testing.T) {
	r := newRig(t)
	got := r.Blocks(r.send(chat.Post{Body: chat.Body{
		{{Text: "报价：", Bold: true}, {Text: "五千"}},
		{{Text: "a", Italic: true, Strike: true}, {Text: "b", Code: true}, {Text: "c", Link: "https://a.example"}},
	}}))
	want := `[{"type":"text","text":"报价：","style":{"bold":true}},{"type":"text","text":"五千\n"},` +
		`{"type":"text","text":"a","style":{"italic":true,"strike":true}},{"type":"text","text":"b","style":{"code":true}},` +
		`{"type":"link","text":"c","url":"https://a.example"}]`
	if !strings.Contains(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestHostileTextStaysText(t *testing.T) {
	r := newRig(t)
	const hostile = "<!channel> @here <@U1> <http://x|y> *a* _b_ &lt;"
	got := r.send(chat.Post{Body: chat.Plain(hostile), Card: &chat.Card{
		Title: hostile, Lines: []string{hostile}, Notes: []string{hostile},
		Rows: []chat.Row{
			{ID: "a", Title: hostile, Facts: hostile, Detail: hostile, Tickable: true, Link: "https://a.example/><!channel>|x"},
			{ID: "b", Title: hostile, Facts: hostile, Detail: hostile},
		},
		Buttons: []chat.Button{{ID: "ok", Label: hostile}},
	}})
	equal(t, strings.Count(got.Text, hostile), 10)
	equal(t, got.Buttons[0].Label, hostile)
	equal(t, r.Links(got), []string{"https://a.example/><!channel>%7Cx"})
	equal(t, r.Pinged(), nil)
}

func TestAFullPageUnderAFullBodyFits(t *testing.T) {
	r := newRig(t)
	limits := r.adapter.Limits()
	card := &chat.Card{Title: "Page 1"}
	for i := range limits.PageRows {
		card.Rows = append(card.Rows, chat.Row{
			ID: fmt.Sprint("r", i), Title: strings.Repeat("🦦", 50), Link: profileLink,
			Facts: "facts", Detail: strings.Repeat("d", 200), Tickable: true,
		})
	}
	for i := range 30 {
		card.Buttons = append(card.Buttons, chat.Button{ID: fmt.Sprint("b", i), Label: strings.Repeat("长", 80)})
	}
	got := r.send(chat.Post{Body: chat.Plain(strings.Repeat("a\n", limits.BodyBytes/2)), Card: card})
	equal(t, got.Rows[9].Text, strings.Repeat("🦦", 37)+"…")
	equal(t, got.Buttons[29].Label, strings.Repeat("长", 74)+"…")
	equal(t, strings.Count(got.Text, "\nfacts · ddd"), limits.PageRows)
}

func TestEveryButtonReportsTheTicks(t *testing.T) {
	r := listening(t)
	post := r.send(chat.Post{Card: shortlist()})
	r.Tick(r.user, post, "r1")
	equal(t, r.clicks(), nil)

	ids := map[string]bool{}
	for _, fullState := range []bool{false, true} {
		r.SetQuirks(fakeslack.Quirks{FullState: fullState})
		for _, ticked := range [][]string{nil, {"r2"}, {"r1", "r10"}, {"r1", "r2", "r10"}, {"r2", "unoffered"}} {
			for _, button := range []string{"add", "next", "forged"} {
				r.Click(r.user, post, button, ticked...)
				got := only(t, r.clicks())
				equal(t, got, chat.Click{
					ID: got.ID, Room: chat.RoomID(r.room), Message: chat.MessageID(post.ID),
					Sender: chat.UserID(r.user), Button: button, Ticked: ticked,
				})
				ids[got.ID] = true
			}
		}
	}
	equal(t, len(ids), 30)
}

func TestAnUpdateResetsTheClientsTicks(t *testing.T) {
	r := newRig(t)
	before := r.send(chat.Post{Card: shortlist()})
	after := r.update(before, chat.Post{Card: shortlist()})
	ids := regexp.MustCompile(`"block_id":"[^"]+"`).FindAllString(r.Blocks(before), -1)
	equal(t, len(ids), 9)
	for _, id := range ids {
		if strings.Contains(r.Blocks(after), id) {
			t.Errorf("%s is used again", id)
		}
	}
}

func TestProgressBecomesTheAnswer(t *testing.T) {
	r := newRig(t)
	progress := r.send(chat.Post{Card: &chat.Card{Lines: []string{"Searching…"}, Buttons: []chat.Button{{ID: "stop", Label: "Stop"}}}})
	equal(t, progress, fake.Post{Room: r.room, ID: progress.ID, Text: "Searching…", Buttons: []fake.Button{{ID: "stop", Label: "Stop"}}})
	equal(t, r.update(progress, words("Nobody fits.")), fake.Post{Room: r.room, ID: progress.ID, Text: "Nobody fits.", Edits: 1})
}

func TestHome(t *testing.T) {
	r := listening(t)
	publish := func(cards ...chat.Card) fake.Post {
		must(t, r.adapter.PublishHome(t.Context(), chat.UserID(r.user), cards))
		return r.Home(r.user)
	}
	equal(t, publish().Text, "")

	other := chat.Card{Title: "Waiting", Rows: []chat.Row{{ID: "x", Title: "X", Tickable: true}}, Buttons: []chat.Button{{ID: "ok", Label: "OK"}}}
	r.Click(r.user, publish(other, *shortlist()), "add", "x", "r1", "r2")
	got := only(t, r.clicks())
	equal(t, got, chat.Click{ID: got.ID, Sender: chat.UserID(r.user), Button: "add", Ticked: []string{"r1", "r2"}})

	many := make([]chat.Card, 40)
	for i := range many {
		many[i] = other
	}
	equal(t, len(publish(many...).Buttons), 25) // three blocks each, and a rule between them
}
