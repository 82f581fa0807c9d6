package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/bot/slack"
	"daren/cmd/internal/doctor"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
	fakeyoutube "daren/internal/fake/youtube"
	"daren/internal/health"
	"daren/store"
	"daren/store/bolt"
	"daren/store/queue"
)

const terminalOnlyConfig = "members: [{id: admin, role: admin}]\n"

// diagnosis returns "level subject" for each finding that is not ok, and all that the findings say.
// It leaves out the warning that there is no model.
func (o *operator) diagnosis(flags ...string) (faults []string, said string) {
	o.Helper()
	out, err := o.run(o.Context(), nil, append([]string{"doctor", "--json"}, flags...)...)
	var report doctor.Report
	if json.Unmarshal([]byte(out), &report) != nil || (err != nil) != (report.Count(health.Fail) > 0) {
		o.Errorf("it ended with %v after:\n%s", err, out)
	}
	o.seesNoSecret(out)
	for _, f := range report {
		said += fmt.Sprintln(f.Subject, f.Problem, f.Fix)
		if f.Level != health.OK && f.Subject != "model" {
			faults = append(faults, string(f.Level)+" "+f.Subject)
		}
		if f.Level != health.OK && (f.Problem == "" || f.Fix == "") {
			o.Errorf("no problem or no fix: %+v", f)
		}
	}
	return faults, said
}

func (o *operator) finds(want ...string) (said string) {
	o.Helper()
	faults, said := o.diagnosis()
	o.same(faults, want)
	return said
}

// install writes a config, and creates its store.
func (o *operator) install(config string) {
	o.write("daren.yaml", config)
	o.succeeds("", "tool", "list")
}

// serve runs daren serve until the function that it returns is called.
func (o *operator) serve(flags ...string) (stop func()) {
	ctx, cancel := context.WithCancel(o.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if _, err := o.run(ctx, nil, append(flags, "serve")...); err != nil {
			o.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	o.Cleanup(stop)
	return stop
}

func TestDoctorReportsFilesThatAreWrong(t *testing.T) {
	o := newOperator(t)
	o.sees(o.finds("fail config"), "run daren init")
	o.write("daren.yaml", terminalOnlyConfig+"limits:\n  replans: hunter2\n")
	o.sees(o.fails("", "doctor"), "fail  config\n", "line 3: limits.replans", "Fix: ", "1 of 1 checks failed")

	o.write("daren.yaml", terminalOnlyConfig)
	o.sees(o.finds("warn store file"), "only buttons work")
	o.finds()

	o.write("daren.yaml", terminalOnlyConfig+"skills_dir: skills\n")
	o.write("skills/ours/SKILL.md", "no front matter")
	o.write("daren.env", "")
	o.must(os.Chmod(o.path("daren.env"), 0o644))
	o.must(os.Chmod(o.path("daren.db"), 0o644))
	o.sees(o.finds("warn config", "fail skills", "warn store"), "ours/SKILL.md", "chmod 600")

	o.write("daren.db", strings.Repeat("not a store\n", 2000))
	o.finds("warn config", "fail skills", "fail store")
}

func TestDoctorReportsWorkThatWasGivenUp(t *testing.T) {
	o := newOperator(t)
	o.install(terminalOnlyConfig)
	db, err := bolt.Open(t.Context(), o.path("daren.db"))
	o.must(err)
	o.must(db.Update(t.Context(), func(tx store.Tx) error {
		for i, age := range []time.Duration{30 * 24 * time.Hour, time.Hour} {
			store.Save(tx, store.K("queue", "failed", store.Ordinal(i)), queue.Failed{Work: store.Work{Kind: "delivery"}, At: time.Now().Add(-age)})
		}
		return nil
	}))
	o.must(db.Close())
	o.sees(o.finds("warn background work"), "seven days: 1, the latest being delivery")
}

func TestDoctorTriesEachModelWithATool(t *testing.T) {
	obedient := func(r fakemodel.Request) fakemodel.Step {
		if last := r.Last(); last.Role == "tool" {
			return fakemodel.Say("The code is " + last.Text)
		}
		return fakemodel.Call(r.ToolNames()[0], `{"project":"Aurora"}`)
	}
	noTools := fakemodel.Fail(400, `{"error":{"message":"tools are not supported"}}`)
	for name, c := range map[string]struct {
		key    string
		steps  []fakemodel.Step
		passes bool
		says   string
	}{
		"good":               {"fallback_model", nil, true, "fallback_model fake-model (called a tool"},
		"bad key":            {"fallback_model", []fakemodel.Step{fakemodel.BadKey()}, false, "Check fallback_model.api_key"},
		"no credit":          {"small_model", []fakemodel.Step{fakemodel.NoCredit()}, false, "Top up"},
		"down":               {"image_model", []fakemodel.Step{fakemodel.Down()}, false, "Check image_model.base_url"},
		"only talks":         {"fallback_model", []fakemodel.Step{fakemodel.Say("It is 1234.")}, false, "did not call the tool"},
		"invents":            {"fallback_model", []fakemodel.Step{fakemodel.Call("get_check_code", `{}`), fakemodel.Say("1234")}, false, "did not use the result"},
		"refuses tools":      {"fallback_model", []fakemodel.Step{noTools}, false, "tools are not supported"},
		"need only talk":     {"small_model", []fakemodel.Step{fakemodel.Say("Hello")}, true, "needs no tools"},
		"need take no tools": {"image_model", []fakemodel.Step{noTools, fakemodel.Say("Hello")}, true, "needs no tools"},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			main, other := fakemodel.Start(t), fakemodel.Start(t)
			main.Respond(obedient)
			other.Respond(obedient)
			other.Queue(c.steps...)
			block := func(key string, s *fakemodel.Server) string {
				return fmt.Sprintf("%s: {base_url: %q, name: %s, api_key: %s}\n", key, s.URL(), fakemodel.Name, fakemodel.Key)
			}
			o.install(terminalOnlyConfig + block("model", main) + block(c.key, other))
			var want []string
			if !c.passes {
				want = []string{"fail " + c.key + " " + fakemodel.Name}
			}
			o.sees(o.finds(want...), c.says)
			o.same(len(main.Requests()), 2)
		})
	}
}

func TestDoctorChecksProviders(t *testing.T) {
	o := newOperator(t)
	o.env["KEY"] = fakeyoutube.Key
	o.install(terminalOnlyConfig + fmt.Sprintf("providers: {youtube: {api_key: '${KEY}', base_url: %q}}", fakeyoutube.Start(t).URL()))
	o.sees(o.finds(), "youtube")
	o.env["KEY"] = "hunter2"
	o.sees(o.fails("", "doctor"), "1 of 6 checks failed")
}

// A doctored workspace is a fake platform with an admin, and an installation on it.
type doctored struct {
	*operator
	fake.Platform
	name, admin      string
	block            string // the platform's part of the config
	awaitConnections func(int)
	withholdPosting  func() (subject string)
}

func (d doctored) configFor(admin string) string {
	return fmt.Sprintf("agency: {language: en}\nmembers: [{id: admin, role: admin, %s: %q}]\n%s", strings.ToLower(d.name), admin, d.block)
}

func onEachDoctored(t *testing.T, test func(doctored)) {
	t.Parallel()
	start := func(d doctored) {
		d.admin = d.AddUser("Amy")
		d.install(d.configFor(d.admin))
		test(d)
	}
	t.Run("feishu", func(t *testing.T) {
		o := newOperator(t)
		s := fakefeishu.New(t, fakefeishu.Options{})
		start(doctored{
			operator: o, Platform: s, name: "Feishu", awaitConnections: s.AwaitConnections,
			block:           fmt.Sprintf("feishu: {app_id: %s, app_secret: %s, base_url: %q}\n", fakefeishu.AppID, fakefeishu.AppSecret, s.URL),
			withholdPosting: func() string { s.Withhold("im:message:send_as_bot"); return "Feishu scope im:message:send_as_bot" },
		})
	})
	t.Run("slack", func(t *testing.T) {
		o := newOperator(t)
		s := fakeslack.New(t)
		start(doctored{
			operator: o, Platform: s, name: "Slack", awaitConnections: s.AwaitSockets,
			block:           fmt.Sprintf("slack: {bot_token: %s, app_token: %s, base_url: %q}\n", fakeslack.BotToken, fakeslack.AppToken, s.URL),
			withholdPosting: func() string { s.Install(slack.Manifest(""), "chat:write"); return "Slack scope chat:write" },
		})
	})
}

func TestDoctorChecksCredentialsScopesAndAdmin(t *testing.T) {
	onEachDoctored(t, func(d doctored) {
		d.finds()
		d.awaitConnections(0)
		d.write("daren.yaml", d.configFor(""))
		d.finds("fail "+d.withholdPosting(), "fail "+d.name+" admin")

		d.awaitConnections(0)
		d.write("daren.yaml", strings.NewReplacer(fakefeishu.AppSecret, "hunter2", fakeslack.BotToken, "xoxb-hunter2").Replace(d.configFor(d.admin)))
		d.finds(map[string]string{"Feishu": "fail Feishu credentials", "Slack": "fail Slack bot token"}[d.name])
		d.same(len(d.Posts(d.DM(d.admin))), 0)
	})
}

func TestDoctorNoticesAMistypedSlackID(t *testing.T) {
	o := newOperator(t)
	o.install(fmt.Sprintf("members: [{id: a, role: admin, slack: UTYPO}]\nslack: {bot_token: %s, app_token: %s, base_url: %q}",
		fakeslack.BotToken, fakeslack.AppToken, fakeslack.New(t).URL))
	o.finds("fail Slack admin UTYPO")
}

func TestDoctorTellsItsOwnServeFromAnotherProcess(t *testing.T) {
	onEachDoctored(t, func(d doctored) {
		refusesLive := func(why string, want ...string) {
			faults, said := d.diagnosis("--live", "--wait=1ms")
			d.same(faults, want)
			d.sees(said, why)
			d.same(len(d.Posts(d.DM(d.admin))), 0)
		}
		stop := d.serve()
		d.awaitConnections(1)
		d.sees(d.finds(), "only this store's daren serve")
		d.awaitConnections(1)
		refusesLive("Stop daren serve", "fail live check")

		d.write("laptop/daren.yaml", d.configFor(d.admin))
		d.awaitConnections(1)
		d.serve("--config", "laptop/daren.yaml")
		d.awaitConnections(2)
		d.write("daren.yaml", d.configFor(d.admin)+"log_level: debug\n")
		d.sees(d.finds("warn config", "warn "+d.name+" connections"), "Restart it", "use this app: 1.")

		stop()
		d.awaitConnections(1)
		refusesLive("another process uses this app", "warn "+d.name+" connections", "fail "+d.name+" live check")
	})
}

// live runs the live check, and has act play the people once the card with the ticks is there.
func (d doctored) live(act func(ticks fake.Post)) (faults []string, said string) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		faults, said = d.diagnosis("--live")
	}()
	d.Cleanup(func() { <-done })
	act(d.Await(d.DM(d.admin), func(p fake.Post) bool { return len(p.Rows) == 3 }))
	<-done
	return faults, said
}

func TestDoctorLivePostsEveryCardAndLosesNoMessage(t *testing.T) {
	onEachDoctored(t, func(d doctored) {
		dm := d.DM(d.admin)
		faults, _ := d.live(func(ticks fake.Post) {
			d.Say(fake.Message{Room: dm, User: d.admin, Text: "where are we?"})
			preview := d.Posts(dm)[1]
			d.Click(d.admin, preview, preview.Buttons[0].ID)
			d.Click(d.admin, ticks, ticks.Buttons[0].ID, ticks.Rows[2].ID, ticks.Rows[0].ID)
		})
		d.same(faults, []string(nil))
		posts := d.Posts(dm)
		titles := []string{"Information", "Preview", "Receipt", "Warning", "Choice", "updated in place", "The click and the ticks arrived"}
		if !slices.EqualFunc(posts, titles, func(p fake.Post, title string) bool { return strings.Contains(p.Text, title) }) {
			d.Fatalf("posted %+v", posts)
		}
		d.sees(posts[0].Text, "<!channel> *a* _b_")
		d.same(len(d.Pinged()), 0)

		llm := fakemodel.Start(d.T)
		llm.Respond(func(r fakemodel.Request) fakemodel.Step {
			d.sees(r.Last().Text, "where are we?")
			return fakemodel.Say("Sorry for the wait.")
		})
		d.env = map[string]string{"OPENAI_MODEL": fakemodel.Name, "OPENAI_BASE_URL": llm.URL(), "OPENAI_API_KEY": fakemodel.Key}
		d.serve()
		d.Await(dm, func(p fake.Post) bool { return strings.Contains(p.Text, "Sorry for the wait.") })
	})
}

func TestDoctorLiveFailsOnOtherTicks(t *testing.T) {
	onEachDoctored(t, func(d doctored) {
		faults, said := d.live(func(ticks fake.Post) { d.Click(d.admin, ticks, ticks.Buttons[0].ID) })
		d.same(faults, []string{"fail " + d.name + " click and ticks"})
		d.sees(said, "the ticks [], and not [1 3]")
	})
}

func TestDoctorLiveFailsWithNoClick(t *testing.T) {
	onEachDoctored(t, func(d doctored) {
		faults, said := d.diagnosis("--live", "--wait=1ms")
		d.same(faults, []string{"fail " + d.name + " click and ticks"})
		d.sees(said, "no click arrived")
	})
}
