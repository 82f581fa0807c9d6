package app_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/bot"
	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/internal/chat"
	fakemodel "daren/internal/fake/model"
	"daren/internal/sheet"
	"daren/internal/text"
	"daren/store/bolt"
)

// A sitting is the sample agency at a terminal, with a count of what people do there.
type sitting struct {
	t                *testing.T
	model            *fakemodel.Server
	client           *term.Client
	skipped          atomic.Int64
	messages, clicks int
}

func sit(t *testing.T) *sitting {
	s := &sitting{t: t, model: fakemodel.Start(t)}
	now := func() time.Time { return time.Now().Add(time.Duration(s.skipped.Load())) }
	yaml := sample.Config(text.ZH) + fmt.Sprintf("model: {base_url: %q, api_key: %s, name: %s}\n", s.model.URL(), fakemodel.Key, fakemodel.Name)
	c, err := config.Parse([]byte(yaml), func(string) string { return "" })
	s.must(err)
	dir := t.TempDir()
	db, err := bolt.Open(t.Context(), filepath.Join(dir, "daren.db"))
	s.must(err)
	s.must(sample.Load(t.Context(), db, c.Agency.ID, now()))
	a, err := app.New(t.Context(), app.Options{
		Config: c, DB: db, Reach: app.TerminalOnly, Now: now, Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	s.must(err)
	tenant, err := a.Tenant("")
	s.must(err)

	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := a.Run(ctx); err != nil {
			t.Error(err)
		}
	})
	s.client = term.Connect(func(in io.Reader, out io.Writer) error {
		return tenant.Terminal.Serve(ctx, term.Session{User: "manager", Dir: dir, Now: now}, in, out)
	})
	t.Cleanup(func() {
		s.must(s.client.Close())
		stop()
		running.Wait()
		s.must(db.Close())
	})
	return s
}

func (s *sitting) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// A screenful is all that followed from one input.
type screenful []term.Event

func (s *sitting) say(in term.Input, steps ...fakemodel.Step) screenful {
	s.t.Helper()
	s.messages++
	s.model.Queue(steps...)
	events, err := s.client.Do(in)
	s.must(err)
	return events
}

// click presses the last button on a screenful whose label has some words, with some rows ticked.
func (s *sitting) click(user chat.UserID, on screenful, label string, ticked ...int) screenful {
	s.t.Helper()
	for _, e := range slices.Backward(on) {
		if e.Card == nil {
			continue
		}
		at := slices.IndexFunc(e.Card.Buttons, func(b chat.Button) bool { return strings.Contains(b.Label, label) })
		if at < 0 {
			continue
		}
		in := term.Input{User: user, Chat: e.Chat, Click: e.Card.Buttons[at].ID}
		for _, row := range e.Card.Rows {
			if slices.Contains(ticked, row.Number) {
				in.Ticked = append(in.Ticked, row.ID)
			}
		}
		s.clicks += 1 + len(ticked)
		events, err := s.client.Do(in)
		s.must(err)
		return events
	}
	s.t.Fatalf("no button %q on:\n%s", label, on)
	return nil
}

func (on screenful) String() string {
	var out strings.Builder
	for _, e := range on {
		fmt.Fprintln(&out, "@", e.User, e.Chat, e.Text, filepath.Base(e.File))
		if e.Card != nil {
			fmt.Fprintf(&out, "%+v\n", *e.Card)
		}
	}
	return out.String()
}

func (on screenful) in(room chat.RoomID) screenful {
	return slices.DeleteFunc(slices.Clone(on), func(e term.Event) bool { return e.Chat != room })
}

func (s *sitting) shows(on screenful, wants ...string) {
	s.t.Helper()
	for _, want := range wants {
		if !strings.Contains(on.String(), want) {
			s.t.Fatalf("%q is missing from:\n%s", want, on)
		}
	}
}

func TestFromABriefToASheetOfTwenty(t *testing.T) {
	t.Parallel()
	s := sit(t)
	card := s.say(term.Input{Text: "青萝新 brief：夏季防晒，小红书美妆，4-60万粉，要20个，预算40万，加价25%。先找24个"},
		fakemodel.Call("preview_customer_update", `{"customer":"青萝","markup":"25%"}`).
			Call("save_project", `{"customer":"青萝","name":"夏季防晒"}`).
			Call("save_current_requirements", `{"platforms":["小红书"],"categories":["美妆"],"followers":"4-60万","creator_count":20,"budget":"40万元","then":"find 24"}`))
	s.model.Queue(fakemodel.Call("search_creators", `{"limit":24}`), fakemodel.Say("都在粉丝范围内。"))
	s.click("manager", card, "确认")

	var typed, items []string
	for row := 1; row <= 24; row++ {
		typed = append(typed, fmt.Sprintf("%d图文%dk 返20 含税", row, 6+row))
		items = append(items, fmt.Sprintf(`{"creator":"%d","format":"图文","price":"%dk","rebate":"返20","tax":"含税"}`, row, 6+row))
	}
	card = s.say(term.Input{Text: "都加上。" + strings.Join(typed, "，")},
		fakemodel.Call("add_candidates", `{"creators":["1-24"]}`).Call("record_quotes", `{"quotes":[`+strings.Join(items, ",")+`]}`))
	s.click("manager", card, "确认")

	card = s.say(term.Input{Text: "按预算配，定第一批"}, fakemodel.Call("fill_shortlist", `{}`).Call("confirm_shortlist", `{}`))
	confirmed := s.click("manager", card, "确认")
	s.shows(confirmed, "第 1 批已确认", "共 20 位", "/ 预算 400,000 元")
	exported := s.click("manager", confirmed, "导出客户版")

	if s.messages > 3 || s.clicks > 5 {
		t.Errorf("it took %d messages and %d clicks, ticks included", s.messages, s.clicks)
	}
	data, err := os.ReadFile(exported[len(exported)-1].File)
	s.must(err)
	book, err := sheet.Read(data, "", sheet.DefaultLimits())
	s.must(err)
	rows, priced, spent := book.Tables[0].Rows, 0, int64(0)
	for _, row := range rows {
		if number, err := text.ParseCount(row.Cell(0)); err == nil {
			// A rebate of 20% and a markup of 25% cancel out.
			if want := (6 + number) * 1000; row.Cell(slices.Index(rows[2].Cells, "报价")) == fmt.Sprint(want) {
				priced, spent = priced+1, spent+want
			}
		}
	}
	if priced != 20 || spent > 400_000 {
		t.Errorf("the sheet has %d rightly priced creators, for %d", priced, spent)
	}
	t.Logf("%d messages, %d clicks, %d model calls", s.messages, s.clicks, len(s.model.Requests()))
}

func TestTheClientsCardInTheirOwnRoom(t *testing.T) {
	t.Parallel()
	const room = "huawei"
	s := sit(t)
	s.click("admin", s.say(term.Input{User: "admin", Text: "加两位客户"},
		fakemodel.Call("save_member", `{"member":"client","new":true,"role":"client","customer":"华为"}`).
			Call("save_member", `{"member":"rival","new":true,"role":"client","customer":"星舟"}`)), "确认")
	s.click("admin", s.say(term.Input{User: "admin", Chat: room, Text: "绑华为"}, fakemodel.Call("save_group", `{"customer":"华为"}`)), "保存")
	s.say(term.Input{User: "client", Chat: room, Outsiders: true, Aside: true, Text: "大家好"})
	confirmed := s.click("manager", s.say(term.Input{Text: "Mate 90 这三位都过，定第一批"},
		fakemodel.Call("add_candidates", `{"creators":["PixelHeron","CircuitNewt","PixelOtter"]}`).
			Call("record_quotes", `{"quotes":[{"creator":"1","price":"3579","client_price":"4200"}]}`).
			Call("record_creator_review", `{"creators":["1-3"]}`).Call("confirm_shortlist", `{}`)), "确认")
	modelCalls := len(s.model.Requests())

	preview := s.click("manager", confirmed, "发客户群确认")
	if early := append(confirmed.in(room), preview.in(room)...); len(early) > 0 {
		t.Fatalf("before the click that sends, the client's room got:\n%s", early)
	}
	sent := s.click("manager", preview, "发给客户")
	card := sent.in(room)
	s.shows(card, "报价 4,200 美元", "价格待确认", "第1批提报表.xlsx")
	if strings.Contains(card.String(), "3,579") {
		t.Errorf("the client sees the quote:\n%s", card)
	}

	s.shows(s.click("manager", card, "勾选的都要", 1), "只有客户本人")

	s.skipped.Add(int64(13 * 24 * time.Hour))
	answered := s.click("client", card, "勾选的都要", 1, 3)
	card = answered.in(room)
	s.shows(card, "✓ 第 1 批的反馈已收到", "已选 · 报价 4,200 美元")
	s.shows(answered.in(""), "@ manager", "客户确认 · 对客 4,200 美元")

	s.skipped.Add(int64(2 * 24 * time.Hour))
	s.shows(s.click("client", card, "不要", 2), "已超过 14 天")
	again := s.click("manager", s.click("manager", sent, "重新发给客户"), "发给客户").in(room)
	s.shows(s.click("client", card, "不要", 2), "有新的卡片")
	card = s.click("client", again, "不要", 2).in(room)
	s.shows(card, "不要 · ")
	for _, user := range []chat.UserID{"stranger", "rival"} {
		if answer := s.click(user, card, "勾选的都要", 2).String(); strings.Contains(answer, "已收到") || strings.Contains(answer, "Pixel") {
			t.Errorf("%s was answered:\n%s", user, answer)
		}
	}
	if extra := len(s.model.Requests()) - modelCalls; extra > 0 {
		t.Errorf("sending and signing off took %d model calls", extra)
	}
}
