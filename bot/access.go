package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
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
	Member   string
	Role     access.Role
	Customer access.CustomerID
	TimeZone string
	On       access.Surface
	User     chat.UserID
}

// MarshalJSON gives the applicant's id under their platform's name, as the tool takes it.
func (a admission) MarshalJSON() ([]byte, error) {
	args := map[string]any{"new": true, "member": a.Member, "role": a.Role, "customer": a.Customer, "time_zone": a.TimeZone}
	if !a.On.Own() {
		args[string(a.On)] = a.User
	}
	return json.Marshal(args)
}

// askAccess sends a stranger's request to each admin, at most once a day.
func (c *click) askAccess(ctx context.Context) error {
	profile, err := c.adapter.Profile(ctx, c.Sender)
	if err != nil {
		c.Log.Warn("read a profile", "surface", c.name, "err", err) // the request goes without a name
	}
	applicant := admission{
		Member: cmp.Or(text.Clip(text.Clean(profile.Name), 40), string(c.Sender)), TimeZone: profile.TimeZone, On: c.name, User: c.Sender,
	}
	outsider := profile.Outsider
	if _, inGroup := c.post.Group(); inGroup {
		scope, _ := c.scopeOf(ctx, c.post.To) // an audience that is unknown counts as outsiders
		outsider, applicant.Customer = outsider || !scope.Staff, scope.Customer
	}
	return c.finish(ctx, func(o *outbox) error {
		answer := text.P("access.asked")
		switch {
		case c.member.Role.Valid():
			answer = text.P("access.already")
		case !queue.First(o.tx, c.label("access", string(c.name), string(c.Sender), c.Now().Format(time.DateOnly))):
		case c.petition(o, applicant, outsider) == 0:
			answer = text.P("access.no_admin", string(c.Sender))
		}
		o.tell(c.where(), c.member.Lang, answer)
		return nil
	})
}

// petition returns how many admins it could reach.
func (c *click) petition(o *outbox, applicant admission, outsider bool) (reached int) {
	group, _ := c.post.Group()
	for _, admin := range o.db.Admins() {
		place, linked := dm(admin, c.name)
		if !linked {
			continue
		}
		card := c.request(o, admin.Lang, applicant, outsider)
		o.put(records.Post{Place: place, For: admin.ID, Lang: admin.Lang, View: card, Applicant: c.Sender, Focus: records.Focus{Group: group}})
		o.note(place.Conversation(), place.Scope, records.Note{Member: admin.ID, View: card})
		reached++
	}
	return reached
}

// request returns an admin's card. Staff read every customer's data, so no
// single click makes staff of someone who may be an outsider.
func (c *click) request(o *outbox, l text.Lang, applicant admission, outsider bool) view.View {
	card := view.View{Title: l.T("access.request"), Subject: applicant.Member, Tone: chat.Asking}
	if group, inGroup := c.post.Group(); inGroup && o.db.Talk(group).Name != "" {
		card.Lines = []string{l.T("access.asked_in", o.db.Talk(group).Name)}
	}
	admit := func(label string, role access.Role) {
		applicant.Role = role
		offer := tools.Button(label, "save_member", applicant)
		offer.Call.Shown = true
		card.Offers = append(card.Offers, offer)
	}
	switch customer, bound := o.db.Customer(applicant.Customer); {
	case bound:
		card.Lines = append(card.Lines, l.T("access.client_may", customer.Name))
		admit(l.T("button.admit_client", customer.Name), access.Client)
	case outsider:
		card.Lines = append(card.Lines, l.T("access.outsider"))
	default:
		admit(l.T("button.admit_as", access.Manager), access.Manager)
		admit(l.T("button.admit_as", access.Viewer), access.Viewer)
	}
	platform := access.Platform{Title: string(c.name)}
	if at := slices.IndexFunc(c.Platforms, func(p access.Platform) bool { return p.Name == c.name }); at >= 0 {
		platform = c.Platforms[at]
	}
	card.Notes = []string{l.T("access.or_say"), l.T("card.field", platform, string(c.Sender))}
	card.Offers = append(card.Offers, view.Offer{Label: l.T("button.decline"), Command: view.Dismiss})
	return card
}

// answerApplicant tells the person whose request a card carried how it was
// decided. A client hears in the room where they asked, since that is where they work.
func (c *click) answerApplicant(o *outbox) {
	if c.post.Applicant == "" {
		return
	}
	applicant, to := o.whoever(c.name, c.post.Applicant), chat.Address{User: c.post.Applicant}
	answer := text.P("access.declined")
	switch room := c.post.Focus.Group.Room; {
	case applicant.Role == access.Client && room != "":
		to, answer = chat.Address{Room: room}, text.P("access.granted_client", applicant.Name)
	case applicant.Role.Valid():
		answer = text.P("access.granted", applicant.Role)
	}
	o.tell(records.Place{Surface: c.name, To: to}, applicant.Lang, answer)
}

// strangersWelcome is all that someone who is no member is shown.
func strangersWelcome(l text.Lang) (words string, ask view.Offer) {
	return l.T("access.stranger"), view.Offer{Label: l.T("button.ask_access"), Command: view.AskAccess}
}
