package shortlist

import (
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/tools"
)

func sendTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[roundArgs, tools.None]{
		Name: sendTool, Line: "Send a confirmed round to the client.",
		Effect: tools.External, Role: access.Manager,
		Run: runSendRound,
	}.Tool()}
}

func runSendRound(env *tools.Env, args roundArgs, _ tools.None) (tools.Result, error) {
	d, round, err := openRound(env, args)
	if err != nil {
		return tools.Result{}, err
	}
	l, p, rooms := env.Lang, d.project, d.ClientRooms(d.project)
	if len(rooms) == 0 {
		return tools.Result{}, fault.New(fault.Conflict, "send.no_room", d.customer.Name)
	}
	notes, err := d.lastCheck(round)
	if err != nil {
		return tools.Result{}, err
	}
	round.Sent = campaign.Sending{Card: round.Sent.Card + 1, At: env.Now}
	env.DB.PutShortlist(round)

	theirs := d.ClientLanguage(p)
	show := tools.JSON(showArgs{roundArgs{string(p.ID), round.Round}, theirs, true})
	for _, room := range rooms {
		env.Announce(tools.Announcement{As: env.Caller.Member, Place: room, Call: view.Call{Tool: showTool, Args: show}}, time.Time{})
	}
	copies := env.DB.ClientCopies(p.ID)
	preview := clientCard(env, p, copies, copies[round.Round-1])
	preview.Title = l.T("send.title", round.Round)
	preview.Lines = d.SaySending(p, rooms, theirs)
	preview.Notes = append(preview.Notes, notes...)
	return tools.Result{
		View: preview, Confirm: l.T("send.confirm"), Creators: len(round.Creators), Data: tools.JSON(d.roundData(round)),
		ReadBack: d.roundReceipt(l.T("send.done", round.Round), round.Round),
	}, nil
}

// lastCheck refuses a round with a creator who was blocked after it was
// confirmed, and returns what else has changed since.
func (d *desk) lastCheck(round campaign.Shortlist) (notes []string, err error) {
	l := d.Lang
	var expired, requoted []string
	for _, e := range d.entries(func(c campaign.Candidate) bool { return c.Round == round.Round }) {
		if err := d.DB.CheckBlocks(d.project.Customer, e.creator); err != nil {
			return nil, err
		}
		if d.pick(e).Price.Expired {
			expired = append(expired, e.Name)
		}
		if d.requoted(e) {
			requoted = append(requoted, e.Name)
		}
	}
	if len(expired) > 0 {
		notes = append(notes, l.T("send.expired", l.List(expired)))
	}
	if len(requoted) > 0 {
		notes = append(notes, l.T("send.requoted", l.List(requoted)))
	}
	if d.brief.Version > round.BriefVersion {
		notes = append(notes, l.T("send.brief_changed", d.brief.Version))
	}
	if round.WasSent() {
		notes = append(notes, l.T("send.replaces"))
	}
	return notes, nil
}
