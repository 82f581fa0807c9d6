package outreach

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/markdown"
	"daren/internal/money"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

//go:embed reading.md
var readingTask string

const maxSummaryRunes = 200

// An exchange is all that the small model is shown.
type exchange struct {
	Language text.Lang `json:"summary_language"`
	Ours     string    `json:"our_mail"`
	Theirs   string    `json:"reply"`
}

func (a replyArgs) thread(db *records.Reader) outreach.Thread {
	t, _ := db.Thread(campaign.ProjectID(a.Project), creator.ID(a.Creator))
	return t
}

// readReply has the small model read a reply, and then posts it. If the model fails, it is posted unread.
func (p *Postman) readReply(ctx context.Context, job *queue.Job) error {
	args, err := queue.Decode[replyArgs](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	var shown exchange
	if err := p.view(ctx, func(db *records.Reader) {
		t := args.thread(db)
		owner, _ := db.Member(t.Owner)
		shown = exchange{Language: owner.Lang}
		if reply := t.Reply(args.Reply); reply != nil {
			shown.Theirs = text.Mask(reply.Text)
		}
		for _, letter := range t.Letters {
			if letter.State == outreach.Gone && (letter.Answer || letter.WaitDays == 0) {
				shown.Ours = text.Clip(strings.TrimSpace(letter.Body+"\n\n"+shown.Ours), maxBodyRunes)
			}
		}
	}); err != nil {
		return err
	}
	reading, err := p.read(ctx, shown)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		p.Log.Warn("classify a reply", "err", err)
	}
	return job.Finish(ctx, func(tx store.Tx) error {
		conclude(p.env(tx), args, reading)
		return nil
	})
}

func (p *Postman) readingGivenUp(tx store.Tx, w store.Work, _ error) error {
	args, err := queue.Decode[replyArgs](w)
	if err == nil {
		conclude(p.env(tx), args, outreach.Reading{})
	}
	return err
}

// read keeps of the model's answer only what holds up: a known class, a price
// that is in the reply, and a draft that could be sent and has no link or contact of its own.
func (p *Postman) read(ctx context.Context, shown exchange) (reading outreach.Reading, err error) {
	if p.Ask == nil {
		return reading, nil // it was queued under an earlier config
	}
	said, err := p.Ask(ctx, readingTask, string(tools.JSON(shown)))
	if err != nil {
		return reading, err
	}
	var answer struct {
		Class                 outreach.Class
		Summary, Price, Draft string
	}
	object := said[max(0, strings.IndexByte(said, '{')):] // after any code fence
	if json.NewDecoder(strings.NewReader(object)).Decode(&answer) != nil || !answer.Class.Valid() {
		return reading, errors.New("the model's answer is not the object that was asked for")
	}
	reading = outreach.Reading{Class: answer.Class, Summary: text.Clip(text.Clean(answer.Summary), maxSummaryRunes)}
	if answer.Class == outreach.Automatic && !outreach.SoundsAway(shown.Theirs) {
		return outreach.Reading{}, nil // this class alone restarts mail, so the model's word is not enough
	}
	if price, err := money.Parse(answer.Price, ""); err == nil && quoted(text.Clean(shown.Theirs), text.Clean(answer.Price)) {
		reading.Price = price
	}
	draft := tidy(answer.Draft)
	ownLink := markdown.Defang(draft, func(link string) bool { return strings.Contains(shown.Ours, strings.TrimPrefix(link, "https://")) }) != draft
	if checkWords(draft, maxBodyRunes) == nil && !ownLink && text.Mask(draft) == draft && answer.Class != outreach.OptOut {
		reading.Draft = draft
	}
	return reading, nil
}

// quoted reports whether price is in words, and not as a part of a longer number.
func quoted(words, price string) bool {
	return regexp.MustCompile(`(?:^|[^\d.,]|\D[.,])` + regexp.QuoteMeta(price) + `(?:$|[^\d.,kKwW万]|[.,](?:$|\D))`).MatchString(words)
}

// conclude saves a reading and posts the reply. Whatever the model said, only approved text can leave.
func conclude(env *tools.Env, args replyArgs, reading outreach.Reading) {
	t := args.thread(env.DB.Reader)
	reply := t.Reply(args.Reply)
	if reply == nil {
		return
	}
	reply.Reading = reading
	if reading.Class == outreach.Automatic {
		t.Away(env.Now)
	}
	if env.DB.PutThread(t); reading.Class == outreach.OptOut {
		optOut(env.DB, t, env.Now)
	}
	tellReply(env, t, args)
}
