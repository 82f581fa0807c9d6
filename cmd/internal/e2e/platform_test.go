package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/bot"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/doctor"
	"daren/cmd/internal/setup"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/store/records"
)

// withPigeon returns the defaults of a Daren that is built with a third platform.
func withPigeon() (config.Config, *loft) {
	c, l := config.Default(), &loft{listening: make(chan bot.Inbox, 1), arrived: make(chan letter, 100)}
	c.Platforms = append(c.Platforms, pigeon(l)) // the one line of wiring
	return c, l
}

func noVariables(string) string { return "" }

// A pigeonOffice is an office whose admin is on Pigeon, as ring1.
type pigeonOffice struct {
	*office
	loft  *loft
	inbox bot.Inbox
	last  map[chat.UserID]letter
}

func newPigeonOffice(t *testing.T) *pigeonOffice {
	defaults, l := withPigeon()
	o := newOffice(t, terminalDM, func(o *office, options *app.Options) {
		file := strings.Replace(o.yaml, "id: admin,", "id: admin, pigeon: ring1,", 1) + "pigeon: {token: grain}\n"
		var err error
		options.Config, err = defaults.Parse([]byte(file), noVariables)
		must(t, err)
	})
	return &pigeonOffice{office: o, loft: l, inbox: <-l.listening, last: map[chat.UserID]letter{}}
}

// caused marks an input, so that settle waits for all that follows from it.
func (o *pigeonOffice) caused() context.Context { return bot.WithCause(o.t.Context(), "test") }

// collect waits until Daren is done, and returns the last letter that a person got.
func (o *pigeonOffice) collect(user chat.UserID) letter {
	for o.settle(); len(o.loft.arrived) > 0; {
		got := <-o.loft.arrived
		o.last[chat.UserID(got.Room)] = got
	}
	return o.last[user]
}

func (o *pigeonOffice) write(user chat.UserID, words string, steps ...step) letter {
	o.model.Queue(steps...)
	must(o.t, o.inbox.Receive(o.caused(), chat.Message{
		ID: chat.MessageID(rand.Text()), Room: chat.RoomID(user), Direct: true, Sender: user, Sent: o.now(), Text: words,
	}))
	return o.collect(user)
}

func (o *pigeonOffice) pressFirst(user chat.UserID, on letter) letter {
	must(o.t, o.inbox.Click(o.caused(), chat.Click{ID: rand.Text(), Room: on.Room, Message: on.ID, Sender: user, Button: on.Card.Buttons[0].ID}))
	return o.collect(user)
}

func TestAThirdPlatformCarriesAMessageACardAndAClick(t *testing.T) {
	t.Parallel()
	o := newPigeonOffice(t)
	has(t, fmt.Sprint(o.write("ring1", "你好", reply("你好呀")).Body), "你好呀")

	card := o.write("ring1", "Mate 90 只做法国", call("save_current_requirements", `{"project":"Mate 90","countries":["FR"]}`))
	has(t, strings.Join(card.Card.Lines, "\n"), "法国")
	same(t, card.Card.Tone, chat.Asking)
	same(t, o.applied(), 0)

	receipt := o.pressFirst("ring1", card)
	same(t, receipt.Sent, card.Sent)
	same(t, receipt.Card.Tone, chat.Done)
	same(t, fmt.Sprint(o.brief().Countries), "[FR]")
}

func TestAStrangerOnAThirdPlatformIsLetIn(t *testing.T) {
	t.Parallel()
	o := newPigeonOffice(t)
	o.pressFirst("ring2", o.write("ring2", "你好"))
	receipt := o.pressFirst("ring1", o.collect("ring1"))
	has(t, strings.Join(receipt.Card.Lines, "\n"), "信鸽", "ring2")
	o.read(func(r *records.Reader) {
		member, _ := r.MemberOn("pigeon", "ring2")
		same(t, member.Name, "Owner of ring2")
	})
	has(t, fmt.Sprint(o.write("ring2", "在吗", reply("在的")).Body), "在的")
}

func TestAThirdPlatformIsSetUpAndExamined(t *testing.T) {
	t.Parallel()
	defaults, _ := withPigeon()
	path, out := filepath.Join(t.TempDir(), "daren.yaml"), new(strings.Builder)
	secrets, err := config.ReadSecrets(path, func(name string) string { return map[string]string{"PIGEON_TOKEN": "grain"}[name] })
	must(t, err)
	starter, err := setup.Interview{In: strings.NewReader("\npigeon\nring1\n"), Out: out, Platforms: defaults.Platforms, Secrets: secrets}.Run(t.Context())
	must(t, err)
	starter.Language = text.EN
	file, err := starter.Text()
	must(t, err)
	c, err := defaults.Parse([]byte(file), secrets.Get)
	must(t, err)
	same(t, slices.Contains(c.Credentials(), "grain"), true)

	doctor.Examine(t.Context(), path, c, doctor.Holding{}, time.Now).Print(out)
	has(t, out.String(), "1 Feishu, 2 Lark, 3 Slack, ", " Pigeon, ", "ok    Pigeon loft", "ok    Pigeon admin ring1")

	const admin = "members: [{id: a, role: admin}]\n"
	for section, want := range map[string]string{
		"pigeon: {}":         "pigeon.token: it is missing",
		"pigeon: {tokne: a}": "line 2: pigeon.tokne: there is no such key; did you mean token?",
	} {
		_, err := defaults.Parse([]byte(admin+section), noVariables)
		same(t, fmt.Sprint(err), want)
	}
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
