package outreach

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// sendWork names a letter and nothing else: what it says, and whether it may go, are in the store.
func sendWork(tenant access.TenantID, letter string) store.Work {
	return store.Work{Kind: sendKind(tenant), Body: tools.JSON(letter), Once: true}
}

// send commits "this is leaving" before it calls the server. So after a crash a
// letter is either untouched, and goes in a later round, or is known to be in doubt.
func (p *Postman) send(ctx context.Context, job *queue.Job) error {
	id, err := queue.Decode[string](job.Work)
	if err != nil {
		return err
	}
	var letter *outreach.Letter
	if err := job.Update(ctx, func(tx store.Tx) error {
		letter = p.claim(p.env(tx), id)
		return nil
	}); err != nil || letter == nil {
		return err
	}
	outcome := p.Mailbox.Send(ctx, mail.Outgoing{
		ID: letter.ID, Follows: letter.Follows, To: letter.To, Subject: letter.Subject, Text: letter.Text(), Date: letter.At,
	})
	if outcome != nil {
		p.Log.Warn("send a mail", "err", outcome)
	}
	return job.Finish(ctx, func(tx store.Tx) error {
		p.settle(p.env(tx), id, outcome)
		return nil
	})
}

func (p *Postman) sendGivenUp(tx store.Tx, w store.Work, _ error) error {
	id, err := queue.Decode[string](w)
	if err == nil {
		p.settle(p.env(tx), id, mail.ErrUnknown)
	}
	return err
}

// claim returns a letter, marked as leaving, if every rule lets it go now.
func (p *Postman) claim(env *tools.Env, id string) *outreach.Letter {
	t, _ := env.DB.ThreadWith(id)
	letter, box := t.Next(), env.DB.Mailbox()
	if letter == nil || letter.ID != id || letter.NotBefore.After(env.Now) {
		return nil
	}
	if why := cmp.Or(lapse(env.DB.Reader, t, *letter, env.Now), unapproved(env.DB.Reader, *letter)); why != "" {
		end(env, t, why)
		return nil
	}
	if !letter.Answer {
		if p.allowance(env, &box) == 0 || !t.Hours.Open(env.Now) {
			return nil
		}
		if letter.Postpone(nextTurn(env.DB.Reader, t, letter.To)); letter.NotBefore.After(env.Now) {
			env.DB.PutThread(t)
			return nil
		}
		box.Sent++
	}
	letter.State, letter.At = outreach.Leaving, env.Now
	env.DB.PutThread(t)
	env.DB.PutMailbox(box)
	return letter
}

// unapproved returns why a letter's confirmation does not stand. No mail leaves without one on record.
func unapproved(db *records.Reader, letter outreach.Letter) outreach.Reason {
	grant, _ := db.Proposal(letter.Grant)
	switch approver, _ := db.Member(grant.DecidedBy); {
	case grant.DecidedBy == "":
		return outreach.Expired
	case !approver.Role.AtLeast(access.Manager):
		return outreach.ApproverGone
	}
	return ""
}

// lapse returns why an approved letter may no longer go.
func lapse(db *records.Reader, t outreach.Thread, letter outreach.Letter, now time.Time) outreach.Reason {
	project, _ := db.Project(t.Project)
	c, _ := db.Creator(t.Creator)
	check := unwelcome
	if letter.Answer {
		check = forbidden // whoever wrote may be told no, even after the project has closed
	}
	switch why := check(db, project, c, letter.To); {
	case why != "":
		return why
	case now.After(letter.Expires):
		return outreach.Expired
	case !letter.Answer && !slices.Contains(records.Addresses(c), letter.To):
		return outreach.AddressChanged
	}
	return ""
}

// nextTurn returns when an address that stands for several creators may be written to again: one mail a working day.
func nextTurn(db *records.Reader, t outreach.Thread, address string) (turn time.Time) {
	for _, other := range db.ThreadsAt(address) {
		if last := other.LastMailTo(address); last != nil && t.Hours.After(last.At, 1).After(turn) {
			turn = t.Hours.After(last.At, 1)
		}
	}
	return turn
}

func end(env *tools.Env, t outreach.Thread, why outreach.Reason) {
	t.End(why, env.Now)
	env.DB.PutThread(t)
	tellEnded(env, t)
}

// settle records how a letter that was leaving has fared.
func (p *Postman) settle(env *tools.Env, id string, outcome error) {
	t, _ := env.DB.ThreadWith(id)
	letter, box := t.Letter(id), env.DB.Mailbox()
	if letter == nil || letter.State != outreach.Leaving {
		return
	}
	// A refusal may be a quota or a greylist, so the last try comes more than a day after the first.
	waits := []time.Duration{time.Hour, 6 * time.Hour, 24 * time.Hour}
	var down error
	switch {
	case outcome == nil:
		t.Left(letter, env.Now)
	case errors.Is(outcome, mail.ErrUnknown):
		letter.State = outreach.Unknown
	case errors.Is(outcome, mail.ErrUnavailable):
		if letter.State, down = outreach.Waiting, outcome; !letter.Answer {
			box.Sent--
		}
	case errors.Is(outcome, mail.ErrRefused) && letter.Refusals < len(waits):
		letter.State, letter.NotBefore = outreach.Waiting, env.Now.Add(waits[letter.Refusals])
		letter.Refusals++
	default:
		letter.State = outreach.Refused
	}
	box.Sending = outage(env, box.Sending, down)
	env.DB.PutMailbox(box)

	late := letter.State == outreach.Waiting && letter.Answer && !letter.Late
	if letter.Late = letter.Late || late; late || letter.State == outreach.Unknown {
		tellTrouble(env, t)
	}
	if env.DB.PutThread(t); letter.State == outreach.Refused {
		bounce(env, t, letter.To, errors.Is(outcome, mail.ErrNoMailbox))
	}
}

// bounce ends a thread whose mail did not arrive. An address that does not exist is barred for every project.
func bounce(env *tools.Env, t outreach.Thread, address string, noMailbox bool) {
	end(env, t, outreach.Undeliverable)
	if noMailbox {
		for _, other := range bar(env.DB, creator.Creator{}, []string{address}, records.Bar{Why: outreach.Undeliverable, At: env.Now}) {
			tellEnded(env, other)
		}
	}
}
