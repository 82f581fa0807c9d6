package outreach

import (
	"time"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/tools"
)

const (
	revealTool   = "reveal_contact"
	contactsTool = "show_contact"
)

type creatorArgs struct {
	Project string `json:"project,omitempty"`
	Creator string `json:"creator"`
}

// revealTools never hold a contact. The first is a write, so that it is audited.
// The second's card names the creator, and the bot adds the values as it draws it.
func revealTools() []*tools.Tool {
	return []*tools.Tool{
		tools.Def[creatorArgs, tools.None]{
			Name: revealTool, Line: "Send a creator's contacts, unmasked, to your own DM.",
			Effect: tools.Write, Role: access.Manager, ButtonOnly: true, Run: reveal,
		}.Tool(),
		tools.Def[creatorArgs, tools.None]{
			Name: contactsTool, Line: "The card that reveal_contact sends.",
			Effect: tools.Read, Role: access.Manager, ButtonOnly: true, Run: showContacts,
		}.Tool(),
	}
}

func reveal(env *tools.Env, args creatorArgs, _ tools.None) (tools.Result, error) {
	s, err := subjectOf(env, args.Project, args.Creator)
	if err != nil {
		return tools.Result{}, err
	}
	if why := forbidden(env.DB.Reader, s.project, s.creator, ""); why != "" {
		return tools.Result{}, fault.New(fault.Conflict, "outreach.left_out", s.creator.Name, why)
	}
	if len(s.creator.Contacts) == 0 {
		return tools.Result{}, fault.New(fault.NotFound, "reveal.none", s.creator.Name)
	}
	env.DB.PutReveal(s.creator.ID, env.Now.UTC())
	args = creatorArgs{string(s.project.ID), string(s.creator.ID)}
	env.Announce(tools.Announcement{As: env.Caller.Member, Call: call(contactsTool, args)}, time.Time{})

	l, card := env.Lang, env.Card(env.Lang.T("reveal.button"), s.project)
	card.Lines, card.Notes = []string{s.creator.Name}, []string{l.T("reveal.audited")}
	return tools.Result{View: card, Data: tools.JSON(args), ReadBack: func() view.View { return s.card(env, l.T("reveal.sent")) }}, nil
}

func showContacts(env *tools.Env, args creatorArgs, _ tools.None) (tools.Result, error) {
	s, err := subjectOf(env, args.Project, args.Creator)
	card := view.View{Title: env.Lang.T("reveal.title"), Subject: s.creator.Name, Reveals: s.creator.ID, Notes: []string{env.Lang.T("reveal.audited")}}
	return tools.Result{View: card}, err
}
