package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/fake"
	fakemail "daren/internal/fake/mail"
	"daren/internal/text"
)

const outdoorsRoster = `Name,Channel,Subs,Avg views,Country,Niche,Email
Bothy Vole,https://youtube.com/@bothyvole,310K,88K,UK,Hiking,vole@creator.example
Wald Luchs,https://youtube.com/@waldluchs,220K,52K,Germany,Hiking,luchs@creator.example
Trail Marten,https://youtube.com/@trailmarten,182K,41K,UK,Hiking,marten@creator.example
Fell Pipit,https://youtube.com/@fellpipit,96K,22K,UK,Hiking,pipit@creator.example
Ridge Hare,https://youtube.com/@ridgehare,64K,9K,Ireland,Hiking,hare@creator.example
`

// A fernwayCampaign is an invented client's, run by a manager in a hurry. The
// model's steps are those that an ordinary one would take on what it was sent.
type fernwayCampaign struct {
	*mailOffice
	channel string // shared with the client
}

func TestACampaignInEnglish(t *testing.T) {
	t.Parallel()
	withMail(t, []venue{slackDM}, func(t *testing.T, o *mailOffice) {
		c := fernwayCampaign{o, o.AddGroup("ext-fernway", o.users["manager"], o.users["admin"])}
		o.keepDiary(o.room, c.channel, o.DM(o.users["admin"]))
		c.brief()
		c.shareChannel()
		c.signOff(c.shortlist())
		c.pass(3 * 24 * time.Hour)
		c.outreach()
		c.deals()
		c.pass(7 * 24 * time.Hour)
		c.close()

		o.wantModelCalls(19)
		for _, room := range []string{o.room, c.channel} {
			for _, p := range o.Posts(room) {
				lacks(t, p.Text, "%!", "ERROR", "cr_", "_outreach", "_creators")
			}
		}
	}, func(_ *office, options *app.Options) { options.Config.Agency.Language = text.EN })
}

// confirm says something that leads to a card, presses its first button, and returns it as it was before.
func (c fernwayCampaign) confirm(words string, step step) (card fake.Post) {
	c.t.Helper()
	card = c.say("manager", words, step)
	if len(card.Buttons) == 0 {
		c.t.Fatalf("%q led to no card, but to:\n%s", words, card.Text)
	}

	has(c.t, c.click("manager", card, card.Buttons[0].Label).Text, "✓")
	return card
}

func (c fernwayCampaign) inChannel(user, words string, steps ...step) fake.Post {
	c.t.Helper()
	return c.send(fake.Message{Room: c.channel, User: c.users[user], Text: words, Mention: true}, steps...)
}

func (c fernwayCampaign) brief() {
	card := c.confirm(`new client, Fernway: "4 youtubers for our Ridgeline 2 jacket, UK + Ireland, hiking, 50-400k. £15k all in, 150k views and CPM under £60". we add 25%`,
		call("preview_customer_update", `{"customer":"Fernway","markup":"25%"}`).
			Call("save_project", `{"customer":"Fernway","name":"Ridgeline 2"}`).
			Call("save_current_requirements", `{"platforms":["youtube"],"countries":["UK","Ireland"],"categories":["hiking"],
				"followers":"50-400k","creator_count":"4","budget":"£15k","kpis":"150k views and CPM under £60"}`))
	if n := strings.Count(card.Text, "Fernway / Ridgeline 2"); n != 1 {
		c.t.Errorf("the project is named %d times on:\n%s", n, card.Text)
	}
	c.confirm("oh wait they also want germany", call("save_current_requirements", `{"countries":["GB","IE","DE"]}`))
}

func (c fernwayCampaign) shortlist() (round fake.Post) {
	upload := c.message("manager", "heres our outdoors roster, pull it in and show me who fits")
	upload.FileName, upload.FileData = "roster.csv", []byte(outdoorsRoster)
	card := c.send(upload, call("import_creators", `{"then":"search by the brief"}`))
	c.model.Queue(call("search_creators", `{"final":true}`))
	c.click("manager", c.open("manager", card, "Import"), "Add", 1, 2, 3, 4, 5)

	vetted := c.say("manager", "vet 1-4", call("vet_creators", `{"creators":["1-4"]}`), reply("The provider has no data on them."))
	has(c.t, vetted.Text, "Bothy Vole", "Fell Pipit")
	card = c.confirm("vole £3.8k, luchs 2500, trail martin 2,200, pipit 1200. hare is too small, rest are good, lock it",
		call("record_quotes", `{"quotes":[{"creator":"vole","price":"£3.8k"},{"creator":"luchs","price":"2500"},
			{"creator":"trail martin","price":"2,200"},{"creator":"pipit","price":"1200"}]}`).
			Call("record_creator_review", `{"creators":["hare"],"decision":"rejected","reason":"too small"}`).
			Call("record_creator_review", `{"creators":["1-4"],"decision":"approved"}`).
			Call("confirm_shortlist", `{}`))
	has(c.t, card.Text, "Trail Marten", "£2,750")
	return c.current(card)
}

func (c fernwayCampaign) shareChannel() {
	c.users["dana"] = c.slack.AddOutsider("Dana")
	c.Join(c.channel, c.users["dana"])
	c.inChannel("admin", "this is Fernway's channel", call("save_group", `{"customer":"Fernway"}`))
	has(c.t, c.click("admin", c.last(c.DM(c.users["admin"])), "Save").Text, "ext-fernway", "Shared with: Fernway")
}

func (c fernwayCampaign) signOff(round fake.Post) {
	c.click("manager", c.open("manager", round, "Send"), "Send")
	offered := c.Await(c.channel, func(p fake.Post) bool { return len(p.Rows) == 4 })

	// The client's person is a stranger until an admin lets her in, as a client and nothing more.
	c.click("dana", c.open("dana", offered, "Approve", 1), "Ask for access")
	request := c.last(c.DM(c.users["admin"]))
	has(c.t, request.Text, "Dana", "Asked in ext-fernway")
	lacks(c.t, fmt.Sprint(request.Buttons), "manager", "viewer")
	c.click("admin", request, "Add as client (Fernway)")
	has(c.t, c.last(c.channel).Text, "Dana, you're in")
	c.click("dana", offered, "Approve", 1, 3, 4)
}

func (c fernwayCampaign) outreach() {
	const mail = `"subject":"Fernway Ridgeline 2","text":"Hi {name}, are you free for a video in %s?","follow_ups":["Any thoughts, {name}?"]`
	first := c.say("manager", "back from the shoot. mail them, video in march", call("start_outreach", fmt.Sprintf("{"+mail+"}", "March")))
	has(c.t, first.Text, "To 4 creators", "Not approved by the client yet: Wald Luchs")
	if n := strings.Count(first.Text, "are you free"); n != 1 {
		c.t.Errorf("the text is given %d times on:\n%s", n, first.Text)
	}
	c.confirm("make it april, and only pipit and marten. ill text vole",
		call("start_outreach", fmt.Sprintf(`{"creators":["pipit","marten"],`+mail+"}", "April")))
	if old := c.current(first); len(old.Buttons) > 0 {
		c.t.Errorf("the first wording can still be sent:\n%s", old.Text)
	}
	c.pass(time.Hour)
	sent := c.mail.Sent()
	if len(sent) != 2 || !strings.Contains(sent[0].Text, "April") {
		c.t.Fatalf("sent %+v, want two mails about April", sent)
	}

	answer := func(who, words, reading string) fake.Post {
		m := sent[slices.IndexFunc(sent, func(m fakemail.Sent) bool { return strings.HasPrefix(m.To, who) })]
		c.model.Queue(reply(reading))
		c.mail.Deliver(m.Reply(m.To, words))
		c.pass(10 * time.Minute)
		return c.last(c.room)
	}
	dearer := answer("marten", "Yes, but it's £2,600 now.", `{"class":"terms","summary":"Wants £2,600","price":"£2,600"}`)
	lacks(c.t, dearer.Text, "draft") // it has none
	booking := c.open("manager", dearer, "Confirm the deal")
	has(c.t, booking.Text, "Cost: £2,600", "Client price: £2,750 (as in round 1)")
	c.click("manager", booking, "Save")

	answer("pipit", "I'd love to!", `{"class":"interested","summary":"Keen"}`)
	card := c.confirm("tell her yes, book her. vole's in too, 3500",
		call("answer_creator", `{"creator":"pipit","text":"That's a yes from us."}`).
			Call("record_deal", `{"creators":["pipit"],"stage":"confirmed"}`).
			Call("record_deal", `{"creators":["vole"],"stage":"confirmed","cost":"3500"}`))
	has(c.t, card.Text, "Cost: £1,200 (as quoted)", "Cost: £3,500 (GBP assumed)", "£9,000 committed")
	lacks(c.t, card.Text, "£4,250 committed", "follow-ups will stop")
	has(c.t, c.mail.Sent()[2].Text, "That's a yes from us.")
}

func (c fernwayCampaign) deals() {
	c.confirm("on mate 90, bump the budget to 50k", call("save_current_requirements", `{"project":"Mate 90","budget":"50k"}`))
	card := c.confirm("all live! vole youtu.be/a pipit youtu.be/b marten youtu.be/c",
		call("record_deal", `{"creators":["vole"],"link":"youtu.be/a"}`).
			Call("record_deal", `{"creators":["pipit"],"link":"youtu.be/b"}`).
			Call("record_deal", `{"creators":["marten"],"link":"youtu.be/c"}`))
	has(c.t, card.Text, "Fernway / Ridgeline 2") // though the focus had moved
	lacks(c.t, card.Text, "Budget")
}

func (c fernwayCampaign) close() {
	c.confirm("vole 102k views, 4.1k likes and 310 comments. pipit 31k views / 1900 likes / 140 comments, marten 44k views so far",
		call("record_deal", `{"creators":["vole"],"figures":"102k views, 4.1k likes and 310 comments"}`).
			Call("record_deal", `{"creators":["pipit"],"figures":"31k views / 1900 likes / 140 comments"}`).
			Call("record_deal", `{"creators":["marten"],"figures":"44k views so far"}`))
	status := c.say("manager", "where are we?", call("get_project_status", `{"final":true}`))
	has(c.t, status.Text, "Published 3", "£9,000 committed, £6,000 left")
	lacks(c.t, status.Text, "Data spend", "none")

	c.say("manager", "wrap it up", call("closing_report", `{"final":true}`))
	has(c.t, c.await("3 posts out").Text, "Views: 177,000", "CPM: £50.85 (target ≤ £60, met)", "Net cost: £7,300 · Margin: £1,700",
		"Worth rebooking, by CPM: Bothy Vole, Fell Pipit")
	file := c.inChannel("dana", "could I have the report?", call("closing_report", `{"final":true}`))
	has(c.t, unpacked(c.t, file.FileData), "£50.85")
	lacks(c.t, unpacked(c.t, file.FileData), "7,300", "Net cost", "rebooking")
}

func TestOnlyTheCallAtFaultIsReported(t *testing.T) {
	t.Parallel()
	o := newOffice(t, slackDM, func(_ *office, options *app.Options) { options.Config.Agency.Language = text.EN })
	o.tool("manager", "add_candidates", `{"project":"Mate 90","creators":["PixelHeron"]}`)
	said := o.say("manager", "Mate 90: PixelHeron and Zzyzx are booked",
		call("record_deal", `{"creators":["PixelHeron"],"stage":"confirmed"}`).Call("record_deal", `{"creators":["Zzyzx"],"stage":"confirmed"}`),
		reply("Right."), reply("Right."))
	has(t, said.Text, "“Zzyzx” is not in the creator library")
	lacks(t, said.Text, "another call")
}
