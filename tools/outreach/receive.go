package outreach

import (
	"slices"
	"strings"
	"time"

	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

const (
	// memory is how long after our last mail one in no thread still counts as its reply. An opt-out always does.
	memory = 60 * 24 * time.Hour
	// clockSlack allows for the mail server's clock.
	clockSlack = 10 * time.Minute
	// cardsADay bounds the cards and model calls that one thread's mail can cause.
	cardsADay = 5
)

// A match is a thread that a mail may belong to, and the letter that it then answers.
type match struct {
	thread outreach.Thread
	letter outreach.Letter
}

// receive files one mail. Nothing here sends any, so no two machines can keep each other talking.
func (p *Postman) receive(env *tools.Env, tx store.Tx, in mail.Incoming) {
	from, usable := outreach.Address(in.From)
	if !usable {
		from = ""
	}
	if in.Kind == mail.Noise || from == p.Mailbox.Address() {
		return
	}
	optsOut := in.Kind != mail.Bounce && outreach.Unsubscribes(in.Subject) || in.Kind == mail.Personal && outreach.OptsOut(in.Text)
	matches := byReference(env.DB.Reader, in)
	if len(matches) == 0 && usable {
		matches = byAddress(env.DB.Reader, in, from, optsOut)
	}
	if len(matches) == 0 || !queue.First(tx, p.lane()+"/"+in.Key) {
		return
	}

	for i, m := range matches {
		t := m.thread
		if i > 0 {
			t, _ = env.DB.Thread(t.Project, t.Creator) // a bar may just have ended it
		}
		switch {
		case in.Kind == mail.Bounce:
			// If the address forwards, it is another one that failed.
			bounce(env, t, m.letter.To, in.NoMailbox && from == m.letter.To)
		case in.Kind == mail.Automatic && !optsOut:
			t.Away(env.Now)
			env.DB.PutThread(t)
		default:
			reply := outreach.Reply{
				Key: in.Key, MessageID: in.ID, From: from, At: env.Now, Text: in.Text,
				Elsewhere: usable && t.LastMailTo(from) == nil, Among: len(matches),
			}
			sameProject := slices.ContainsFunc(matches[:i], func(m match) bool { return m.thread.Project == t.Project })
			p.file(env, t, reply, optsOut, !sameProject)
		}
	}
}

// byReference finds the thread by a Message-ID of ours, which only those who have the mail can know.
func byReference(db *records.Reader, in mail.Incoming) []match {
	for _, id := range in.About {
		t, _ := db.ThreadWith(id)
		if letter := t.Letter(id); letter != nil {
			if letter.State == outreach.Unknown {
				t.Left(letter, letter.At) // so it did leave
			}
			return []match{{t, *letter}}
		}
	}
	return nil
}

// byAddress finds the threads that wrote to a mail's sender, the latest first. Its subject may tell them apart.
func byAddress(db *records.Reader, in mail.Incoming, from string, optsOut bool) (all []match) {
	var named []match
	for _, t := range db.ThreadsAt(from) {
		last := t.LastMailTo(from)
		if last == nil || in.Received.Add(clockSlack).Before(t.Letters[0].Approved) || !optsOut && in.Received.Sub(last.At) > memory {
			continue
		}
		all = append(all, match{t, *last})
		if strings.Contains(text.Fold(in.Subject), text.Fold(strings.TrimPrefix(last.Subject, "Re: "))) {
			named = append(named, match{t, *last})
		}
	}
	if len(named) > 0 {
		all = named
	}
	slices.SortStableFunc(all, func(a, b match) int { return b.letter.At.Compare(a.letter.At) })
	return all
}

// file records a person's reply, which stops the follow-ups at once. The small model reads it afterwards.
func (p *Postman) file(env *tools.Env, t outreach.Thread, reply outreach.Reply, optsOut, tell bool) {
	recent := len(t.Replies) >= cardsADay && env.Now.Sub(t.Replies[len(t.Replies)-cardsADay].At) < 24*time.Hour
	tell = tell && (!recent || optsOut && t.Ended != outreach.AskedToStop)
	if optsOut {
		reply.Class = outreach.OptOut
	}
	if t.Receive(reply); optsOut {
		optOut(env.DB, t, env.Now)
	} else {
		env.DB.PutThread(t)
	}
	switch args := (replyArgs{string(t.Project), string(t.Creator), reply.Key}); {
	case !tell:
	case optsOut || p.Ask == nil || reply.Text == "":
		tellReply(env, t, args)
	default:
		env.Enqueue(store.Work{Kind: readingKind(p.Tenant), Body: tools.JSON(args), Lane: p.lane() + "/" + args.Project + "/" + args.Creator})
	}
}

func tellReply(env *tools.Env, t outreach.Thread, args replyArgs) {
	env.Announce(about(env.DB.Reader, t, call(replyTool, args)), time.Time{})
}
