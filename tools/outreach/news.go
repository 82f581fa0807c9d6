package outreach

import (
	"fmt"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// The reads behind the cards that nobody has just asked for.
const (
	replyTool    = "show_reply"
	troubleTool  = "show_mail_trouble"
	endedTool    = "show_ended_outreach"
	reminderTool = "show_outreach_reminder"
	mailboxTool  = "show_mailbox"
)

func newsTools() []*tools.Tool {
	return []*tools.Tool{
		news(replyTool, "Show one reply.", showReply),
		news(troubleTool, "Show a mail that is in doubt, or late.", showTrouble),
		news(endedTool, "Show whose outreach ended by itself within an hour.", showEnded),
		news(reminderTool, "Show whom it is time for you to chase by hand.", showReminder),
		news(mailboxTool, "Show what is wrong with the mailbox.", showMailbox),
	}
}

// news defines a read that is quiet if its card is empty.
func news[Args any](name, line string, show func(*tools.Env, Args) (view.View, error)) *tools.Tool {
	return tools.Def[Args, tools.None]{
		Name: name, Line: line, Effect: tools.Read, Role: access.Viewer, ButtonOnly: true,
		Run: func(env *tools.Env, args Args, _ tools.None) (tools.Result, error) {
			card, err := show(env, args)
			return tools.Result{View: card, Quiet: card.IsZero(), Data: tools.JSON(struct {
				Card []string `json:"card"`
			}{card.Text()})}, err
		},
	}.Tool()
}

func call[Args any](tool string, args Args) view.Call {
	return view.Call{Tool: tool, Args: tools.JSON(args)}
}

// announceOnce is [tools.Env.Announce] for a card that several events lead to.
func announceOnce(env *tools.Env, a tools.Announcement, due time.Time) {
	key := fmt.Sprintf("outreach/%s/%s/%s/%s/%d", env.Caller.Tenant, a.As, a.Call.Tool, a.Call.Args, due.Unix())
	env.Enqueue(store.Work{Kind: tools.AnnouncementKind(env.Caller.Tenant), Body: tools.JSON(a), Due: due, Key: key})
}

// about addresses news of a thread to where it was approved. If whoever started
// it is no longer staff, it goes to the DM of the project's owner or an admin.
func about(db *records.Reader, t outreach.Thread, c view.Call) tools.Announcement {
	p, _ := db.Project(t.Project)
	a := tools.Announcement{As: t.Owner, Call: c}
	isStaff := func(id access.MemberID) bool {
		m, _ := db.Member(id)
		return m.Role.AtLeast(access.Viewer)
	}
	switch {
	case isStaff(t.Owner):
	case isStaff(p.Owner):
		a.As = p.Owner
	default:
		a.As = append(admins(db), t.Owner)[0]
	}
	if place := db.PlaceOf(t.Grant); a.As == t.Owner && place.Scope.Staff {
		a.Place = place
	}
	return a
}

func admins(db *records.Reader) (ids []access.MemberID) {
	for _, m := range db.Admins() {
		ids = append(ids, m.ID)
	}
	return ids
}

type replyArgs struct {
	Project string `json:"project"`
	Creator string `json:"creator"`
	Reply   string `json:"reply"`
}

func showReply(env *tools.Env, args replyArgs) (view.View, error) {
	s, err := subjectOf(env, args.Project, args.Creator)
	reply := s.thread.Reply(args.Reply)
	if err != nil || reply == nil {
		return view.View{}, err
	}
	l := env.Lang
	card := env.Card(text.Dots(l.T("reply.title", s.creator.Name), reply.Class.Say(l)), s.project)
	s.addReply(&card, l, *reply, true)
	card.Offers = append(append(card.Offers, s.bookButton(env, *reply)...), s.historyButton(l))
	switch reply.Class {
	case outreach.OptOut:
		card.Tone, card.Notes = chat.Warning, append(card.Notes, l.T("manage.opted_out_note"))
	case outreach.Automatic:
		card.Notes = append(card.Notes, l.T("reply.only_postponed"))
		card.Offers = append(card.Offers, manageButton(l.T("manage.replied"), s.project, replied, args.Creator))
	case outreach.Interested:
		card.Notes = append(card.Notes, l.T("reply.stops"))
	default:
		card.Notes = append(card.Notes, l.T("reply.stops"))
		card.Offers = append(card.Offers, manageButton(l.T("manage.opted_out"), s.project, optedOut, args.Creator))
	}
	return card, nil
}

func tellTrouble(env *tools.Env, t outreach.Thread) {
	env.Announce(about(env.DB.Reader, t, call(troubleTool, creatorArgs{string(t.Project), string(t.Creator)})), time.Time{})
}

func showTrouble(env *tools.Env, args creatorArgs) (card view.View, err error) {
	s, err := subjectOf(env, args.Project, args.Creator)
	switch l, next := env.Lang, s.thread.Next(); {
	case err != nil:
	case s.thread.InDoubt() != nil:
		card = s.card(env, l.T("outreach.in_doubt"))
		card.Tone, card.Notes = chat.Warning, append(card.Notes, l.T("outreach.doubt_note"))
	case next != nil && next.Answer:
		card = s.card(env, l.T("outreach.answer_late"))
		card.Tone = chat.Warning
	}
	return card, err
}

type endedArgs struct {
	Project string `json:"project"`
	Hour    int64  `json:"hour"` // its start, in Unix seconds
}

// surprising reports whether a reason is news, and not something that a colleague did or has been shown.
func surprising(why outreach.Reason) bool {
	return slices.Contains([]outreach.Reason{outreach.Undeliverable, outreach.AddressChanged, outreach.Expired, outreach.ApproverGone}, why)
}

// tellEnded reports an hour's bounces and lapses on one card, when the hour is over.
func tellEnded(env *tools.Env, t outreach.Thread) {
	if hour := t.EndedAt.Truncate(time.Hour); surprising(t.Ended) {
		announceOnce(env, about(env.DB.Reader, t, call(endedTool, endedArgs{string(t.Project), hour.Unix()})), hour.Add(time.Hour))
	}
}

func showEnded(env *tools.Env, args endedArgs) (view.View, error) {
	p, err := env.Project(args.Project)
	ended := slices.DeleteFunc(env.DB.Threads(p.ID), func(t outreach.Thread) bool {
		return !surprising(t.Ended) || t.EndedAt.Truncate(time.Hour).Unix() != args.Hour
	})
	if err != nil || len(ended) == 0 {
		return view.View{}, err
	}
	card := board(env, env.Lang.T("outreach.ended", len(ended)), p, ended)
	card.Tone = chat.Warning
	return card, nil
}

// remind has a thread's owner reminded when its next follow-up by hand is due.
func remind(env *tools.Env, t outreach.Thread) {
	if next := t.Next(); next != nil && next.ByHand() && next.WaitDays > 0 {
		due := slices.MaxFunc([]time.Time{next.NotBefore, env.Now.UTC()}, time.Time.Compare)
		announceOnce(env, tools.Announcement{As: t.Owner, Call: call(reminderTool, tools.InProject{Project: t.Project})}, due)
	}
}

func showReminder(env *tools.Env, args tools.InProject) (view.View, error) {
	p, err := env.Project(string(args.Project))
	due := slices.DeleteFunc(env.DB.Threads(p.ID), func(t outreach.Thread) bool {
		if move, _ := t.Waits(env.Now); move != outreach.WriteThem || t.Next().WaitDays == 0 || t.Owner != env.Caller.Member {
			return true
		}
		c, _ := env.DB.Creator(t.Creator)
		return unwelcome(env.DB.Reader, p, c, "") != ""
	})
	switch title := env.Lang.T("outreach.time_to_chase", len(due)); {
	case err != nil || len(due) == 0:
		return view.View{}, err
	case len(due) == 1:
		c, _ := env.DB.Creator(due[0].Creator)
		return subject{p, c, due[0]}.card(env, title), nil
	default:
		return board(env, title, p, due), nil
	}
}

func showMailbox(env *tools.Env, _ tools.None) (view.View, error) {
	box, lines := env.DB.Mailbox(), outages(env)
	if len(lines) == 0 {
		return view.View{}, nil
	}
	return view.View{
		Title: env.Lang.T("mailbox.trouble"), Tone: chat.Warning, Lines: lines,
		Notes: nonEmpty(box.Sending.Error, box.Reading.Error, env.Lang.T("mailbox.fix")),
	}, nil
}
