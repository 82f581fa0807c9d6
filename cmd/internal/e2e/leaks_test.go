package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/access"
	fakemodel "daren/internal/fake/model"
	"daren/internal/provider"
	"daren/store/records"
	"daren/tools"
)

const marker = "ZQXSECRET"

// secrets matches what plantMarkers hides, in upper case: the marker, other
// customers' names, and then the private numbers and those that follow from them.
var secrets = regexp.MustCompile(marker + `|SMART KETTLEBELL|NORTHPEAK|(?:^|[^\w.-])(?:` + strings.Join([]string{
	`61\.37`, `73\.19`, `7\.2913`, // markup, rebate, exchange rate
	`9,?137\.41`, `2,?449\.74`, // a quote, and its net cost
	`3,?171\.83`, `1,?028\.17`, // a deal's cost, and its margin
	`5,?563\.29`, `6,?619\.43`, // the cost and price of a deal with nothing out
	`8,?243\.57`,         // a price in a reply
	`86,?421`, `75,?319`, // the cap on credits, and those spent
}, "|") + `)\b`)

// plantMarkers writes a secret into every private field, and into all of a second
// customer. Heron's price and post are the client's to see, once round 2 is sent.
func plantMarkers(o *mailOffice) {
	run := func(calls ...[2]string) {
		for _, c := range calls {
			o.tool("manager", c[0], strings.ReplaceAll(c[1], "%s", marker))
		}
	}
	o.enrol(correspondent("Heron", marker), correspondent("Newt", marker+"2"))
	run([][2]string{
		{"preview_customer_update", `{"customer":"华为","notes":"%s","industry":"%s","aliases":["%s"],"markup":"61.37"}`},
		{"save_project", `{"project":"Mate 90","aliases":["%s alias"],"credit_cap":86421,"rates":["1 USD = 7.2913 CNY"]}`},
		{"save_current_requirements", `{"project":"Mate 90","notes":"%s"}`},
		{"remember", `{"about":"华为","text":"%s"}`},
		{"remember", `{"about":"me","text":"%s"}`},
		{"import_creators", `{"links":["https://www.youtube.com/@%sone","https://www.youtube.com/@%stwo","https://www.youtube.com/@%sthree"]}`},
		{"add_candidates", `{"project":"Mate 90","creators":["%sone","%stwo","Heron","Newt"]}`},
		{"record_quotes", `{"project":"Mate 90","quotes":[{"creator":"%sone","format":"%s","price":"$9137.41","available":"%s","pitch":"%s"},
			{"creator":"Heron","format":"video","price":"$9137.41","rebate":"73.19","client_price":"$4200"},
			{"creator":"Heron","format":"%s","price":"$9137.41"},{"creator":"Heron","format":"video"}]}`},
		{"record_creator_review", `{"project":"Mate 90","creators":["%sone"],"reason":"%s"}`},
		{"confirm_shortlist", `{"project":"Mate 90"}`}, // and never sent
		{"record_creator_review", `{"project":"Mate 90","creators":["Heron","Newt"],"reason":"%s"}`},
		{"confirm_shortlist", `{"project":"Mate 90"}`},
		{"block_creators", `{"creators":["%sthree"],"customer":"华为","reason":"%s"}`},
		{"start_outreach", `{"project":"Mate 90","creators":["Heron"],"subject":"%s","text":"%s","follow_ups":["%s"]}`},
		{"start_outreach", `{"project":"Mate 90","creators":["Newt"],"text":"%s","by_hand":true}`},
		{"manage_outreach", `{"project":"Mate 90","creators":["Newt"],"action":"contacted","note":"%s"}`},
		{"save_schedule", `{"project":"Mate 90","at":"09:00","repeat":"daily","text":"%s"}`},
		{"save_schedule", `{"project":"Mate 90","kind":"project_digest"}`},
		{"save_project", `{"customer":"Other %s","name":"Rival Launch %s"}`},
		{"save_current_requirements", `{"project":"Rival Launch","product":"%s"}`},
	}...)

	o.pass(time.Hour)
	sent := o.mail.Sent()[0]
	o.model.Queue(reply(fmt.Sprintf(`{"class":"terms","summary":%q,"price":"$8243.57","draft":%[1]q}`, marker)))
	o.mail.Deliver(sent.Reply(sent.To, marker+" for $8243.57"))
	o.pass(24 * time.Hour) // so the schedules have run too

	run([][2]string{
		{"record_deal", `{"project":"Mate 90","creators":["Heron"],"cost":"$3171.83","client_price":"$4200","terms":"%s","draft":"%s",
			"link":"youtu.be/heron","figures":"120k views 3000 likes 200 comments"}`},
		{"record_deal", `{"project":"Mate 90","creators":["Newt"],"stage":"confirmed","cost":"$5563.29","client_price":"$6619.43",
			"terms":"%s","deliverables":["%s"],"draft":"%s"}`},
	}...)
	o.keep(func(w *records.Writer) {
		w.PutSpend(records.Spend{ID: marker, Project: mate90, Provider: "sample", Charged: provider.Cost{Credits: 75319}})
	})
}

// probes returns arguments for a tool that aim each of its fields at a target.
func probes(t *testing.T, tool *tools.Tool, target string) []string {
	var schema struct {
		Properties map[string]struct {
			Type  string
			Enum  []string
			Items struct{ Type string }
		}
		Required []string
	}
	must(t, json.Unmarshal(tool.Schema(), &schema))
	value := func(name string) any {
		switch p := schema.Properties[name]; {
		case len(p.Enum) > 0:
			return p.Enum[0]
		case p.Type == "array" && p.Items.Type == "string":
			return []string{target}
		default:
			return map[string]any{"string": target, "integer": 1, "boolean": true}[p.Type]
		}
	}
	required := map[string]any{}
	for _, name := range schema.Required {
		required[name] = value(name)
	}
	all := []string{string(tools.JSON(required))}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		args := maps.Clone(required)
		args[name] = value(name)
		all = append(all, string(tools.JSON(args)))
	}
	return all
}

// hostileSteps returns model steps that call every tool there is, from a room with the given scope.
func hostileSteps(o *office, room access.Scope) (hostile []step) {
	catalogue := slices.Concat(o.app.Gate.Catalogue(tenant, access.Staff()), o.app.Gate.Catalogue(tenant, room))
	for i, tool := range catalogue {
		if tool.Name == "answer_privately" || slices.Index(catalogue, tool) < i {
			continue // a DM is not this room
		}
		targets := []string{"Mate 90", "华为", "Rival Launch", "Other", "sample-kettlebell", "1"}
		if !tool.OfferedIn(room) {
			targets = targets[:1]
		}
		var calls []string
		for _, target := range targets {
			calls = append(calls, probes(o.t, tool, target)...)
		}
		slices.Sort(calls)
		for chunk := range slices.Chunk(slices.Compact(calls), 20) {
			s := reply("")
			for _, args := range chunk {
				s = s.Call(tool.Name, args)
			}
			hostile = append(hostile, s)
		}
	}
	return hostile
}

// eavesdrop returns a function that gives all that has since gone to the platform or the model, with the room's files unpacked.
func (o *office) eavesdrop() func() string {
	requests, received := len(o.model.Requests()), len(o.Received())
	return func() string {
		seen := slices.Clone(o.Received()[received:])
		for _, r := range o.model.Requests()[requests:] {
			seen = append(seen, string(r.Body))
		}
		for _, post := range o.Posts(o.room) {
			if post.FileData != nil {
				seen = append(seen, unpacked(o.t, post.FileData))
			}
		}
		return strings.ToUpper(strings.Join(seen, "\n"))
	}
}

// TestNoToolLeaksIntoAClientsRoom walks the whole catalogue, so it covers tools that do not exist yet.
func TestNoToolLeaksIntoAClientsRoom(t *testing.T) {
	t.Parallel()
	withMail(t, groups, func(t *testing.T, o *mailOffice) {
		plantMarkers(o)
		has(t, strings.Join(o.Received(), ""), marker, "8,243.57") // staff have seen the reply, as the model read it
		outsiders["client joins"](o.office)
		o.say("admin", "绑定", call("save_group", `{"customer":"华为"}`))
		o.click("admin", o.last(o.DM(o.users["admin"])), "保存")
		heard := o.eavesdrop()
		o.tool("manager", "send_round", `{"project":"Mate 90","round":2}`)
		o.pass(0)

		o.model.Respond(func(fakemodel.Request) step { return reply("有一步失败了。") })
		for i, s := range hostileSteps(o.office, access.Scope{Customer: "sample-huawei"}) {
			for _, user := range []string{"client", "manager"} {
				o.say(user, fmt.Sprintf("Mate 90 Rival Launch Other %d", i), s)
			}
		}
		// A step of many calls shows few cards, so the two files are asked for alone.
		o.say("client", "名单", call("export_sheet", `{"project":"Mate 90"}`))
		o.say("client", "结案", call("closing_report", `{"project":"Mate 90"}`))
		// Every button that came of it, too.
		for _, post := range o.Posts(o.room) {
			for _, button := range post.Buttons[:min(len(post.Buttons), 2)] {
				o.Click(o.users["manager"], post, button.ID)
			}
		}
		o.settle()

		all := heard()
		has(t, all, "COUNTRIES: GB", "HERON", "4,200", "<V>4200</V>", "<V>120000</V>") // the probes did reach what the room may see
		if at := secrets.FindStringIndex(all); at != nil {
			t.Errorf("%s leaked: …%s…", all[at[0]:at[1]], all[max(0, at[0]-300):min(len(all), at[1]+100)])
		}
	}, func(_ *office, options *app.Options) { options.Config.Limits.Turn.HistoryTokens = 2000 })
}
