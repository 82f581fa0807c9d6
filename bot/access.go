package bot

import (
	"cmp"
	"context"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// admission is the arguments of save_member that let an applicant in.
type admission struct {
	Member   string      `json:"member"`
	Role     access.Role `json:"role"`
	New      bool        `json:"new"`
	Feishu   chat.UserID `json:"feishu,omitempty"`
	Slack    chat.UserID `json:"slack,omitempty"`
	TimeZone string      `json:"time_zone,omitempty"`
}

// askAccess sends a stranger's request to each admin, at most once a day.
func (c *click) askAccess(ctx context.Context) error {
	profile, err := c.adapter.Profile(ctx, c.Sender)
	if err != nil {
		c.Log.Warn("read a profile", "surface", c.name, "err", err) // the request goes without a name
	}
	applicant := admission{Member: cmp.Or(text.Clip(text.Clean(profile.Name), 40), string(c.Sender)), New: true, TimeZone: profile.TimeZone}
	switch c.name {
	case access.Feishu:
		applicant.Feishu = c.Sender
	case access.Slack:
		applicant.Slack = c.Sender
	}
	return c.finish(ctx, func(o *outbox) error {
		answer := text.P("access.asked")
		switch {
		case c.member.Role.Valid():
			answer = text.P("access.already")
		case !queue.First(o.tx, c.label("access", string(c.name), string(c.Sender), c.Now().Format(time.DateOnly))):
		case c.petition(o, applicant) == 0:
			answer = text.P("access.no_admin", string(c.Sender))
		}
		o.tell(c.where(), c.member.Lang, answer)
		return nil
	})
}

// petition returns how many admins it could reach.
func (c *click) petition(o *outbox, applicant admission) (reached int) {
	for _, admin := range o.db.Admins() {
		place, linked := dm(admin, c.name)
		if !linked {
			continue
		}
		l := admin.Lang
		card := view.View{
			Title: l.T("access.request"), Subject: applicant.Member, Tone: chat.Asking,
			Lines: []string{l.T("card.field", string(c.name), string(c.Sender))}, Notes: []string{l.T("access.or_say")},
		}
		for _, role := range []access.Role{access.Manager, access.Viewer} {
			applicant.Role = role
			offer := tools.Button(l.T("button.admit_as", role), "save_member", applicant)
			offer.Call.Shown = true
			card.Offers = append(card.Offers, offer)
		}
		card.Offers = append(card.Offers, view.Offer{Label: l.T("button.decline"), Command: view.Dismiss})
		o.put(records.Post{Place: place, For: admin.ID, Lang: l, View: card, Applicant: c.Sender})
		o.note(place.Conversation(), place.Scope, records.Note{Member: admin.ID, View: card})
		reached++
	}
	return reached
}

// answerApplicant tells the person whose request a card carried how it was decided.
func (c *click) answerApplicant(o *outbox) {
	if c.post.Applicant == "" {
		return
	}
	applicant, answer := o.whoever(c.name, c.post.Applicant), text.P("access.declined")
	if applicant.Role.Valid() {
		answer = text.P("access.granted", applicant.Role)
	}
	o.tell(records.Place{Surface: c.name, To: chat.Address{User: c.post.Applicant}}, applicant.Lang, answer)
}
