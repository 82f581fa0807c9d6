package bot

import (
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
	"daren/tools/gate"
)

const maxWaitingShown = 5

// home returns the card from which buttons lead to all the routine work: the
// actor's projects, the cards that wait for them, and any file that they have just sent.
func (s *Surface) home(ctx context.Context, actor gate.Actor, files []records.Attachment) view.View {
	l := actor.Member.Lang
	listing := s.Gate.Step(ctx, actor, records.Focus{}, []gate.Call{{Tool: "list_projects", Args: json.RawMessage("{}")}})
	card := listing.Results[0].View
	if !actor.Caller().Scope.Staff {
		return card
	}
	if len(files) > 0 {
		label := l.T("button.import", text.Clip(files[len(files)-1].Name, 30))
		card.Offers = slices.Insert(card.Offers, 0, tools.Button(label, "import_creators", struct{}{}))
	}
	var waiting []records.Proposal
	// Without them the card is still of use.
	_ = s.books(ctx, func(db *records.Reader) { waiting = waitingFor(db, actor.Member, s.Now()) })
	for _, p := range waiting[:min(len(waiting), maxWaitingShown)] {
		label := l.T("home.waiting", p.View.Heading())
		card.Lines = append(card.Lines, label)
		card.Offers = append(card.Offers, view.Offer{Label: label, Recall: p.ID})
	}
	return card
}

// waitingFor returns a member's own open cards, and the large ones that need them.
func waitingFor(db *records.Reader, m access.Member, now time.Time) []records.Proposal {
	waiting := db.OpenProposals(m.ID, now)
	for _, p := range db.AllOpenProposals(now) {
		colleague, found := db.Member(p.Requester)
		if found && colleague.ID != m.ID && gate.MayDecide(db, colleague, p, true) != nil && gate.MayDecide(db, m, p, true) == nil {
			waiting = append(waiting, p)
		}
	}
	return waiting
}

// openHome shows a person their home card: on a home tab each time that they
// open it, and in a DM, where it would push the conversation away, once a day.
func (s *Surface) openHome(ctx context.Context, job *queue.Job, user chat.UserID) error {
	var member access.Member
	if err := s.books(ctx, func(db *records.Reader) { member = whoever(db, s.name, user) }); err != nil {
		return err
	}
	l := member.Lang
	post := records.Post{Place: records.Place{Surface: s.name, To: chat.Address{User: user}, Scope: member.Scope()}, For: member.ID, Lang: l}
	words, ask := strangersWelcome(l)
	post.View = view.View{Lines: []string{words}, Offers: []view.Offer{ask}}
	if member.Role.Valid() {
		post.View = s.home(ctx, gate.Actor{Member: member, Scope: post.Scope}, nil)
		if s.Site != "" && s.name == access.Terminal {
			post.View.Offers = append(post.View.Offers, tools.Button(l.T("web.open"), "open_browser", struct{}{}))
		}
		if s.Agent != nil && post.Scope.Staff {
			post.View.Notes = append(post.View.Notes, l.T("home.things_to_say"))
		}
	}
	if _, post.Home = s.adapter.(HomeTab); post.Home {
		post.ID = records.PostID(digest(string(s.name), string(user))) // one post, drawn again and again
	}
	return job.Finish(ctx, s.within(func(o *outbox) error {
		today := member.Local(s.Now()).Format(time.DateOnly)
		if post.Home || s.name.Own() || queue.First(o.tx, s.label("home", string(s.name), string(user), today)) {
			o.put(post)
		}
		return nil
	}))
}
