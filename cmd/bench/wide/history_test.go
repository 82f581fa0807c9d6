package wide

import (
	"fmt"
	"time"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/internal/provider"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A history is what has happened in a project so far. Of every twenty candidates:
//
//	1 to 4    were in round 1, and have deals
//	5 to 8    were in round 2, which awaits the client
//	1 to 8    have been mailed, and the odd ones have replied
//	9 to 14   are approved
//	1 to 17   have quoted
type history struct {
	*agency
	p  project
	w  *records.Writer
	tx store.Tx
}

func (h history) write() {
	p := h.p
	h.w.PutProject(p.Project)
	for version := 1; version <= 2; version++ {
		h.w.PutBrief(campaign.BriefVersion{Project: p.ID, Version: version, Author: p.Owner, At: p.Created, Brief: campaign.Brief{
			Product: h.word(), Goal: "新品曝光", Competitors: []string{h.word()}, Platforms: []creator.Platform{creator.YouTube},
			Countries: []string{"GB", "US"}[:version], Categories: []string{oneOf(h.agency, niches())},
			Followers: campaign.Range{Min: 50_000}, CreatorCount: int64(len(p.cast) * 4 / 5), Budget: h.dollars(6000 * len(p.cast)),
		}})
	}
	grant := h.card()
	rounds := []campaign.Shortlist{h.round(1), h.round(2)}
	for i, c := range p.cast {
		place := i%candidates + 1
		candidate := h.candidate(i+1, place, c)
		if place <= 8 {
			round := &rounds[(place-1)/4]
			price := quote.Price{Client: h.dollars(4000), Format: "video", NetCost: candidate.Quotes[0].Amount}
			round.Creators = append(round.Creators, campaign.Pick{Number: i + 1, Account: campaign.Public(c), Price: price, Quote: candidate.Quotes[0]})
			h.thread(c, grant, place%2 == 1)
		}
		if place <= 4 {
			h.deal(candidate, c)
		}
	}
	for _, round := range rounds {
		h.w.PutShortlist(round)
	}
	for range 4 {
		h.card()
		h.w.PutSpend(records.Spend{ID: h.id(), Provider: "noxinfluencer", Project: p.ID, By: p.Owner, At: h.past(), Charged: provider.Cost{Credits: 5}})
	}
	if !p.Closed {
		schedule(h.w, h.tx, records.Schedule{ID: h.id(), Kind: records.Digest, Member: p.Owner, Grant: grant, Project: p.ID}, h.now.AddDate(0, 0, 2))
	}
}

func (h history) round(n int) campaign.Shortlist {
	at := h.now.AddDate(0, 0, n-6)
	return campaign.Shortlist{
		Project: h.p.ID, Round: n, ID: h.id(), BriefVersion: 2, Budget: h.dollars(6000 * len(h.p.cast)), By: h.p.Owner, At: at,
		Sent: campaign.Sending{Card: 1, At: at},
	}
}

func (h history) candidate(number, place int, c creator.Creator) campaign.Candidate {
	candidate := campaign.Candidate{Project: h.p.ID, Creator: c.ID, Number: number, Name: c.Name, Selection: campaign.Pending, AddedBy: h.p.Owner, Added: h.past()}
	if place <= 14 {
		candidate.Selection = campaign.Approved
	}
	if place <= 17 {
		candidate.Quotes = []quote.Quote{{Format: "video", Amount: h.dollars(500 + 10*h.dice.IntN(300))}}
	}
	h.w.PutCandidate(candidate)
	return candidate
}

const letterBody = "Hello, we are planning a launch for a client and would love to work with you. Could you send us your rates and your free dates?"

func (h history) thread(c creator.Creator, grant access.ProposalID, replied bool) {
	at, address := h.past(), c.Contacts[0].Value
	t := outreach.Thread{
		Project: h.p.ID, Creator: c.ID, Name: c.Name, Owner: h.p.Owner, Grant: grant, Hours: outreach.Hours{Zone: "Europe/London"},
		Letters: []outreach.Letter{{
			ID: h.id() + "@agency.example", To: address, Subject: "Working together", Body: letterBody,
			Grant: grant, By: h.p.Owner, Approved: at, Expires: at.AddDate(0, 0, 30), NotBefore: at, State: outreach.Gone, At: at,
		}},
	}
	if replied {
		t.Replies = []outreach.Reply{{
			Key: "first", MessageID: h.id() + "@creator.example", From: address, At: at.Add(time.Hour),
			Text: "Thanks! What is the product, and when would it go out?", Reading: outreach.Reading{Class: outreach.Question},
		}}
	}
	h.w.PutThread(t)
}

func (h history) deal(candidate campaign.Candidate, c creator.Creator) {
	d := deal.Deal{
		Project: h.p.ID, Creator: c.ID, Number: candidate.Number, Name: c.Name, Platform: c.Platform, Stage: deal.Confirmed,
		Price: h.dollars(4000), Cost: candidate.Quotes[0].Amount, Posts: []deal.Post{{Format: "video"}},
	}
	if candidate.Number%2 == 1 {
		d.Stage, d.Posts[0].Link, d.Posts[0].Published = deal.Published, "https://video.example/"+h.id(), quote.DayOf(h.past())
	}
	h.w.PutDeal(d)
}

// card leaves what a confirmed turn does: its trace, proposal, post and audit entry.
func (h history) card() access.ProposalID {
	id, post, at, by := access.ProposalID(h.id()), records.PostID(h.id()), h.past(), h.p.Owner
	place := records.Place{Surface: access.Browser, To: chat.Address{User: chat.UserID(by)}, Scope: access.Staff()}
	call := records.Call{Tool: "add_candidates", Args: tools.JSON(tools.InProject{Project: h.p.ID})}
	shown := view.View{Title: "已加入候选", Subject: h.p.Name, Project: h.p.ID}
	for i := range 4 {
		c := oneOf(h.agency, h.p.cast)
		shown.Rows = append(shown.Rows, view.Row{Row: chat.Row{Number: i + 1, Title: c.Name, Facts: c.Facts(text.ZH)}, Creator: c.ID})
	}
	h.w.PutProposal(records.Proposal{
		ID: id, Requester: by, Scope: place.Scope, Lang: text.ZH, Conversation: place.Conversation(), At: at, Calls: []records.Call{call},
		Role: access.Manager, State: records.Applied, View: shown, Posts: []records.PostID{post}, DecidedBy: by, Decided: at,
	})
	h.w.PutPost(records.Post{ID: post, Place: place, For: by, Lang: text.ZH, View: shown, Proposal: id, Changed: at})
	h.w.Audit(records.AuditEntry{At: at, Proposal: id, State: records.Applied, Requester: by, DecidedBy: by, Tools: []string{call.Tool}, Shown: shown.Text()})
	h.w.PutTask(records.Task{
		ID: h.id(), Conversation: place.Conversation(), Scope: place.Scope, Member: by, Project: h.p.ID, Input: fmt.Sprintf("把这几位加到 %s", h.p.Name),
		Started: at, Took: 3 * time.Second, State: records.TaskWaitingInput, Proposal: id,
		Steps: []records.TaskStep{{Model: "model", Input: 5000, Output: 40, Calls: []records.TaskCall{{Tool: call.Tool, Args: call.Args, Status: "ok"}}}},
	}, records.Prefix{Hash: "prefix"})
	return id
}

// schedule saves a weekly schedule, and queues its next run.
func schedule(w *records.Writer, tx store.Tx, s records.Schedule, next time.Time) {
	s.Next, s.When = next, cadence.Cadence{Zone: "UTC", First: next, Last: next.AddDate(0, 3, 0), Days: []time.Weekday{next.Weekday()}}
	w.PutSchedule(s)
	tx.Enqueue(tick(s, next))
}

func tick(s records.Schedule, due time.Time) store.Work {
	return store.Work{Kind: "schedule", Due: due, Body: fmt.Appendf(nil, `{"tenant":%q,"schedule":%q,"next":%s}`, tenant, s.ID, tools.JSON(s.Next))}
}
