package outreach

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/markdown"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// maxQuotedRunes is how much of a reply a card shows. The mailbox has the rest.
const maxQuotedRunes = 1200

// card returns all that has passed with one creator, and what can be done next.
func (s subject) card(env *tools.Env, title string) view.View {
	l, t, card := env.Lang, s.thread, env.Card(title, s.project)
	card.Lines = slices.Concat([]string{text.Dots(s.creator.Name, standing(env, t))}, s.history(env))
	if next := t.Next(); next != nil {
		card.Lines = append(card.Lines, nextLines(env, *next)...)
	}
	if reply := t.LastReply(); reply != nil {
		move, _ := t.Waits(env.Now)
		s.addReply(&card, l, *reply, move == outreach.AnswerThem)
		card.Offers = append(card.Offers, s.bookButton(env, *reply)...)
	}
	if env.Caller.Role.AtLeast(access.Manager) {
		card.Offers = append(card.Offers, s.buttons(env)...)
	}
	return card
}

// history returns a line for each word from the agency, oldest first.
func (s subject) history(env *tools.Env) (lines []string) {
	type event struct {
		at   time.Time
		what string
	}
	var events []event
	l := env.Lang
	for _, letter := range s.thread.Letters {
		what := step(l, len(letter.Follows))
		if letter.Answer {
			what = l.T("letter.answer")
		}
		switch {
		case letter.ByHand():
		case letter.State == outreach.Gone:
			events = append(events, event{letter.At, l.T("letter.sent", what)})
		case letter.State == outreach.Unknown:
			events = append(events, event{letter.At, l.T("letter.unknown", what, letter.Subject)})
		case letter.State == outreach.Refused:
			events = append(events, event{letter.At, l.T("letter.refused", what)})
		}
	}
	for _, a := range s.thread.Attempts {
		events = append(events, event{a.At, text.Dots(l.T("letter.by_hand", env.DB.MemberName(a.By)), a.Note)})
	}
	slices.SortStableFunc(events, func(a, b event) int { return a.at.Compare(b.at) })
	for _, e := range events {
		lines = append(lines, env.Day(e.at)+" "+e.what)
	}
	return lines
}

func nextLines(env *tools.Env, next outreach.Letter) []string {
	l, later := env.Lang, next.NotBefore.After(env.Now)
	switch {
	case next.ByHand() && later:
		return []string{l.T("outreach.next_reminder", env.Day(next.NotBefore))}
	case next.ByHand() && next.Body != "":
		return append([]string{divider(l.T("outreach.to_copy"))}, words(l, next)...)
	case next.ByHand():
		return nil
	case later:
		return append([]string{l.T("outreach.next_mail", env.Day(next.NotBefore))}, outages(env)...)
	default:
		return append([]string{l.T("outreach.next_soon")}, outages(env)...)
	}
}

// addReply shows a reply as what it is: an outsider's words, whose links lead nowhere.
func (s subject) addReply(card *view.View, l text.Lang, r outreach.Reply, withDraft bool) {
	inert := func(words string) string { return markdown.Defang(text.Mask(words), creator.KnownHost) }
	card.Lines = append(card.Lines, nonEmpty(inert(r.Summary))...)
	if !r.Price.IsZero() {
		card.Lines = append(card.Lines, l.T("reply.price", r.Price))
	}
	if r.Elsewhere {
		card.Lines = append(card.Lines, l.T("reply.elsewhere", text.Mask(r.From)))
	}
	if r.Among > 1 {
		card.Lines = append(card.Lines, l.T("reply.among", r.Among))
	}
	for line := range strings.Lines(text.Clip(inert(tidy(text.Mask(r.Text))), maxQuotedRunes)) {
		if line = strings.TrimSpace(line); line != "" {
			card.Lines = append(card.Lines, "│ "+line)
		}
	}
	if r.Summary != "" {
		card.Notes = append(card.Notes, l.T("reply.by_model"))
	}
	if withDraft && r.Draft != "" {
		card.Lines = slices.Concat(card.Lines, []string{divider(l.T("reply.draft"))}, strings.Split(r.Draft, "\n"))
		card.Offers = append(card.Offers, tools.Button(l.T("reply.use_draft"), answerTool, answerArgs{string(s.project.ID), string(s.creator.ID), r.Draft}))
	}
}

// bookArgs are those of record_deal that agree a deal.
type bookArgs struct {
	Project  campaign.ProjectID `json:"project"`
	Creators []creator.ID       `json:"creators"`
	Stage    deal.Stage         `json:"stage"`
	Cost     string             `json:"cost,omitempty"`
}

// bookButton returns the way from a willing reply to the card that agrees its deal, if there is one to agree.
func (s subject) bookButton(env *tools.Env, r outreach.Reply) []view.Offer {
	willing := r.Class == outreach.Interested || r.Class == outreach.Conditional || r.Class == outreach.Terms
	if !willing || !env.Caller.Role.AtLeast(access.Manager) || unwelcome(env.DB.Reader, s.project, s.creator, "") != "" {
		return nil
	}
	args := bookArgs{Project: s.project.ID, Creators: []creator.ID{s.creator.ID}, Stage: deal.Confirmed}
	// A price that repeats the quote is left to the deal, which knows the quote's rebate and fees.
	candidate, _ := env.DB.CandidateOf(s.project.ID, s.creator)
	if q := candidate.Quote(env.DB.Brief(s.project.ID).Formats); !r.Price.IsZero() && (q.Estimate || !q.Amount.Equal(r.Price)) {
		args.Cost = r.Price.String()
	}
	return []view.Offer{tools.Button(env.Lang.T("reply.book"), "record_deal", args)}
}

func (s subject) historyButton(l text.Lang) view.Offer {
	return tools.Button(l.T("outreach.history"), getTool, getArgs{string(s.project.ID), []string{string(s.creator.ID)}})
}

func (s subject) buttons(env *tools.Env) (offers []view.Offer) {
	l, t, project, id := env.Lang, s.thread, string(s.project.ID), string(s.creator.ID)
	if t.InDoubt() != nil {
		return []view.Offer{
			tools.Button(l.T("outreach.take_as_sent"), settleTool, settleArgs{project, id, false}),
			tools.Button(l.T("outreach.resend"), settleTool, settleArgs{project, id, true}),
		}
	}
	if forbidden(env.DB.Reader, s.project, s.creator, "") != "" {
		return nil
	}
	confirming := func(offer view.Offer) {
		offer.Call.Shown = true
		offers = append(offers, offer)
	}
	add := func(a action) {
		label, _ := a.titles(l)
		confirming(manageButton(label, s.project, a, id))
	}
	if len(s.creator.Contacts) > 0 {
		confirming(tools.Button(l.T("reveal.button"), revealTool, creatorArgs{project, id}))
	}
	if upcoming := cmp.Or(t.Upcoming(), &outreach.Letter{}); upcoming.ByHand() {
		add(contacted)
	}
	if status := t.Status(env.Now); status == outreach.Sent || status == outreach.NoReply {
		add(replied)
	}
	switch {
	case t.Live() && t.Brake.Holds():
		add(resume)
	case t.Live() && t.Status(env.Now) != outreach.Drafted:
		add(hold)
	}
	return offers
}
