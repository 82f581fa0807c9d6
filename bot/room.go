package bot

import (
	"cmp"
	"context"
	"fmt"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/queue"
	"daren/store/records"
)

// scopeOf asks the platform who can read a room now, and returns what they may
// all see. With an error, that is what a room full of outsiders may see.
func (s *Surface) scopeOf(ctx context.Context, to chat.Address) (scope access.Scope, err error) {
	if to.User != "" {
		err := s.books(ctx, func(db *records.Reader) { scope = whoever(db, s.name, to.User).Scope() })
		return scope, err
	}
	audience, unknown := s.adapter.Audience(ctx, to.Room)
	if unknown != nil {
		s.Log.WarnContext(ctx, "a room's audience is unknown", "surface", s.name, "room", to.Room, "err", unknown)
		unknown = fmt.Errorf("check the audience: %w", unknown)
	}
	var before records.Talk
	if err := s.books(ctx, func(db *records.Reader) {
		before, scope = db.Talk(s.group(to.Room)), s.judge(db, to.Room, audience, unknown == nil)
	}); err != nil {
		return access.Scope{}, err
	}
	if name := text.Clip(text.Clean(audience.Name), maxLabelRunes); (scope != before.Scope || name != before.Name) && unknown == nil {
		if err := s.DB.Update(ctx, s.within(func(o *outbox) error { return s.rescope(o, to.Room, name, scope) })); err != nil {
			return access.Scope{}, err
		}
	}
	return scope, unknown
}

func (s *Surface) judge(db *records.Reader, room chat.RoomID, audience chat.Audience, known bool) access.Scope {
	scope := access.Scope{Customer: db.Group(s.group(room)).Customer}
	if scope.Customer == "" && known && !audience.Outsiders {
		scope = access.Staff()
	}
	for _, user := range audience.Members {
		// Colleagues whom Daren does not know get no answers, but they are no outsiders.
		if member, found := db.MemberOn(s.name, user); found && !member.Scope().Covers(scope) {
			return access.Scope{}
		}
	}
	return scope
}

// rescope notes a room's name and scope. If that is narrower, what was said under
// the old one is forgotten, and its open cards move to DMs.
func (s *Surface) rescope(o *outbox, room chat.RoomID, name string, scope access.Scope) (err error) {
	o.db.EditTalk(s.group(room), func(talk *records.Talk) {
		if !scope.Covers(talk.Scope) {
			*talk = records.Talk{}
		}
		talk.Name, talk.Scope = name, scope
	})
	for _, p := range o.db.AllOpenProposals(s.Now()) {
		for _, id := range p.Posts {
			if post, _ := o.db.Post(id); post.Surface == s.name && post.To.Room == room && !scope.Covers(post.Scope) {
				err = cmp.Or(err, o.divert(id))
			}
		}
	}
	return err
}

// divert blanks a post that its room may no longer see, and gives it to the
// person who asked for it, by DM.
func (o *outbox) divert(id records.PostID) error {
	post, _ := o.db.Post(id)
	if post.Scope == (access.Scope{}) {
		return nil // it has been done
	}
	member, _ := o.db.Member(post.For)
	if private, linked := dm(member, post.Surface); linked && post.To.User == "" && private.Scope.Covers(post.Scope) {
		moved := post
		moved.ID, moved.To = "", private.To
		moved.ID = o.put(moved)
		if p, found := o.db.Proposal(post.Proposal); found {
			p.Posts = append(p.Posts, moved.ID)
			o.db.PutProposal(p)
		}
	}
	post.Scope, post.Body = access.Scope{}, nil
	post.View = view.View{Title: post.Lang.T("room.card_closed"), Tone: chat.Closed}
	o.put(post)
	return nil
}

func (s *Surface) runEvent(ctx context.Context, job *queue.Job) error {
	e, err := queue.Decode[chat.Event](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	if e.Kind == chat.HomeOpened {
		return s.openHome(ctx, job, e.User)
	}
	place := records.Place{Surface: s.name, To: chat.Address{Room: e.Room}}
	scope, err := s.scopeOf(ctx, place.To)
	if err != nil && e.Kind == chat.MembersChanged {
		return nil // the bot may have been removed; any later turn or delivery checks again
	}
	return job.Finish(ctx, s.within(func(o *outbox) error {
		if !scope.Staff {
			// A newcomer may not be able to read what was said before they came.
			o.db.EditTalk(s.group(e.Room), func(talk *records.Talk) { talk.Recent = nil })
		}
		if e.Kind == chat.BotAdded {
			greeting := text.P("home.greeting_group")
			if scope == (access.Scope{}) {
				greeting = text.P("room.not_bound")
			}
			o.tell(place, o.whoever(s.name, e.User).Lang, greeting)
		}
		return nil
	}))
}
