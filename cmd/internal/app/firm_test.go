package app_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"daren/bot"
	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/creator"
	fakemail "daren/internal/fake/mail"
	fakemodel "daren/internal/fake/model"
	fakeyoutube "daren/internal/fake/youtube"
	"daren/internal/logs"
	"daren/internal/mail"
	"daren/internal/provider"
	"daren/store"
	"daren/store/backup"
	"daren/store/bolt"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/upkeep"
)

// A firm is an agency with a mailbox and providers, whose clock stands still until it is moved. It can be stopped and restored.
type firm struct {
	*sitting
	*app.App
	config config.Config
	mail   *fakemail.Server
	db     store.DB
	dir    string
	stop   func()
}

func (f *firm) now() time.Time {
	return time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC).Add(time.Duration(f.skipped.Load())) // a Monday morning in London
}

func newFirm(t *testing.T) *firm {
	f := &firm{sitting: &sitting{t: t, model: fakemodel.Start(t)}, dir: t.TempDir()}
	f.mail = fakemail.Start(t, mail.Plaintext, f.now)
	small := fakemodel.Start(t)
	small.Respond(func(r fakemodel.Request) fakemodel.Step { return fakemodel.Say("They spoke of: " + r.Last().Text) })
	youtube := fakeyoutube.Start(t, fakeyoutube.Channel{
		Title: "Quokka Zeal", Handle: "quokkazeal", Videos: []fakeyoutube.Video{{Published: f.now().Add(-time.Hour), Title: "Rivalphone review", Views: 900}},
	})
	var err error
	f.config, err = config.Parse(fmt.Appendf(nil, `
agency: {name: Example Agency, language: en, time_zone: Europe/London}
members: [{id: admin, role: admin}, {id: manager, role: manager}]
limits: {turns_per_minute: 1000, history_tokens: 900}
model: {base_url: %q, api_key: %[2]s, name: %[3]s}
small_model: {base_url: %[4]q, api_key: %[2]s, name: %[3]s}
providers: {sample: true, youtube: {api_key: %[5]s, base_url: %[6]q}}
`, f.model.URL(), fakemodel.Key, fakemodel.Name, small.URL(), fakeyoutube.Key, youtube.URL()), func(string) string { return "" })
	f.must(err)
	f.config.Mail = &config.Mail{From: fakemail.Address, Name: "Example Agency", PostalAddress: "1 Example Road", SMTP: f.mail.SMTP, IMAP: f.mail.IMAP}
	f.db = f.newStore()
	f.start()
	t.Cleanup(func() { f.stop() })
	return f
}

func (f *firm) newStore() store.DB {
	db, err := bolt.Open(f.t.Context(), filepath.Join(f.t.TempDir(), "daren.db"))
	f.must(err)
	f.t.Cleanup(func() {
		f.stop()
		f.must(db.Close())
	})
	return db
}

func (f *firm) start() {
	var err error
	f.App, err = app.New(f.t.Context(), app.Options{
		Config: f.config, DB: f.db, Reach: app.TerminalOnly, Now: f.now, Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Log: logs.New(f.t.Output(), logs.Text, slog.LevelWarn, nil),
	})
	f.must(err)
	tenant, err := f.Tenant("")
	f.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := f.Run(ctx); err != nil {
			f.t.Error(err)
		}
	})
	f.client = term.Connect(func(in io.Reader, out io.Writer) error {
		return tenant.Terminal.Serve(ctx, term.Session{User: "manager", Dir: f.dir, Now: f.now}, in, out)
	})
	f.stop = sync.OnceFunc(func() {
		f.must(f.client.Close())
		cancel()
		running.Wait()
	})
}

// reading runs fn while the terminal is being read, and returns what appeared there.
func (f *firm) reading(fn func()) (seen screenful) {
	var working sync.WaitGroup
	done := make(chan struct{})
	working.Go(func() {
		defer close(done)
		fn()
	})
	defer working.Wait()
	for last := false; !last; {
		select {
		case <-done:
			last = true
		default:
		}
		seen = append(seen, f.say(term.Input{Chat: "lobby", Aside: true, Text: "."})...)
	}
	return seen
}

// wait moves the clock, and returns what fell due.
func (f *firm) wait(d time.Duration) screenful {
	return f.reading(func() {
		// First without moving the clock, so that it does not jump under a job that is running.
		for _, jump := range []time.Duration{0, d} {
			f.skipped.Add(int64(jump))
			if err := f.Runner.CatchUp(f.t.Context()); err != nil {
				f.t.Error(err)
			}
		}
	})
}

// try runs a tool as daren tool --yes does.
func (f *firm) try(who access.MemberID, tool, args string) (result tools.Result) {
	var member access.Member
	f.read(func(db *records.Reader) { member, _ = db.Member(who) })
	f.reading(func() {
		result = f.Gate.Script(f.t.Context(), f.Runner, member, records.Focus{}, gate.Call{Tool: tool, Args: json.RawMessage(args)}, true)
	})
	return result
}

func (f *firm) do(who access.MemberID, tool, args string) string {
	f.t.Helper()
	result := f.try(who, tool, args)
	if result.Status != tools.OK && result.Status != tools.Partial {
		f.t.Fatalf("%s: %s: %s", tool, result.Status, result.Reason)
	}
	return result.View.String() + "\n" + string(result.Data)
}

func (f *firm) read(fn func(*records.Reader)) {
	f.must(f.db.View(f.t.Context(), func(kv store.Reader) error {
		fn(records.Read(kv, access.System("main")))
		return nil
	}))
}

func (f *firm) write(fn func(*records.Writer)) {
	f.must(f.db.Update(f.t.Context(), func(tx store.Tx) error {
		fn(records.Write(tx, access.Caller{Tenant: "main", Member: "manager", Scope: access.Staff()}))
		return nil
	}))
}

func (f *firm) backUp() []byte {
	var file bytes.Buffer
	f.must(backup.Write(f.t.Context(), f.db, &file, f.now()))
	return file.Bytes()
}

// restore starts again, on a new store.
func (f *firm) restore(file []byte) {
	f.stop()
	f.db = f.newStore()
	f.must(backup.Restore(f.t.Context(), f.db, bytes.NewReader(file), func(tx store.Tx, h backup.Header) error {
		upkeep.Hold(tx, h.Taken, f.now())
		return nil
	}))
	f.skipped.Add(int64(time.Second))
	f.start()
}

// tables returns how many records each table has, counting only those in which keep finds something.
func (f *firm) tables(keep func(record string) bool) map[string]int {
	counts := map[string]int{}
	_, err := backup.Read(bytes.NewReader(f.backUp()), func(key store.Key, value []byte) error {
		switch parts := key.Parts(); {
		case keep != nil && !keep(strings.ToLower(string(key)+string(value))):
		case parts[0] == "bookkeeping":
			counts[parts[0]+"/"+parts[2]]++
		case parts[0] == "queue":
			counts[parts[0]+"/"+parts[1]]++
		default:
			counts[parts[0]]++
		}
		return nil
	})
	f.must(err)
	return counts
}

const creatorSheet = `name,link,country,followers,email,phone,bio,notes
Quokka Zeal,https://www.youtube.com/@quokkazeal,GB,324000,marsupial@creator.example,+44 7700 900123,phones and xylophones,lives in Wombatshire
Otter Tech,https://www.youtube.com/@ottertech,GB,210000,otter@creator.example,,phones,a friend of Quokka Zeal
袋熊测评,https://www.youtube.com/@daixiong,GB,150000,daixiong@creator.example,,手机,
`

// begin imports three invented creators, and approves them in a project. It returns the card of their search.
func (f *firm) begin() screenful {
	f.do("manager", "save_project", `{"customer":"Fernway","name":"Trail Phone"}`)
	f.do("manager", "save_current_requirements", `{"project":"Trail Phone","platforms":["youtube"],"countries":["GB"],"budget":"9000 USD",
		"competitors":["Rivalphone"],"references":["@quokkazeal"],"notes":"The client likes Quokka Zeal."}`)
	f.must(os.WriteFile(filepath.Join(f.dir, "creators.csv"), []byte(creatorSheet), 0o600))
	f.click("manager", f.say(term.Input{Text: "import these for Trail Phone", File: "creators.csv"}, fakemodel.Call("import_creators", `{}`)), "Import")
	return f.say(term.Input{Text: "find creators"}, fakemodel.Call("search_creators", `{}`), fakemodel.Say("Quokka Zeal fits best."))
}

func (f *firm) approve() {
	f.click("manager", f.say(term.Input{Text: "take all three"},
		fakemodel.Call("add_candidates", `{"creators":["Quokka Zeal","Otter Tech","袋熊测评"]}`).
			Call("record_creator_review", `{"creators":["1-3"],"decision":"approved","reason":"as good as Quokka Zeal"}`)), "Confirm")
}

// work takes the project from its import to a published post, and so writes to every table that a person's work reaches.
func (f *firm) work() {
	f.begin()
	f.approve()
	const project = `"project":"Trail Phone"`
	for _, call := range [][2]string{
		{"record_quotes", `{` + project + `,"quotes":[{"creator":"1","price":"3000 USD","client_price":"4000 USD","pitch":"plays the xylophone"}]}`},
		{"confirm_shortlist", `{` + project + `}`},
		{"vet_creators", `{` + project + `,"creators":["Quokka Zeal"],"source":"youtube"}`},
		{"search_creators", `{` + project + `,"source":"sample","limit":2,"use_brief":false,"query":"tech"}`},
		{"reveal_contact", `{` + project + `,"creator":"Quokka Zeal"}`},
		{"remember", `{"about":"Fernway","text":"Fernway always asks for quokka zeal first"}`},
		{"block_creators", `{"creators":["Quokka Zeal"],"customer":"Fernway","reason":"moved to Wombatshire"}`},
		{"block_creators", `{"creators":["Quokka Zeal"],"customer":"Fernway","unblock":true}`},
		{"watch_competitors", `{` + project + `,"at":"10:01"}`},
		{"save_schedule", `{"kind":"reminder","at":"2027-12-01 09:00","text":"Ring Quokka Zeal"}`},
	} {
		f.do("manager", call[0], call[1])
	}
	f.click("manager", f.say(term.Input{Text: "write to them"},
		fakemodel.Call("start_outreach", `{"subject":"Trail Phone","text":"Hi {name}","follow_ups":["Any news, {name}?"]}`)), "")
	f.wait(5 * time.Minute)
	for _, sent := range f.mail.Sent() {
		if sent.To == "marsupial@creator.example" {
			f.mail.Deliver(sent.Reply(sent.To, "Yes please. I keep a numbat. Quokka Zeal"))
		}
	}
	f.shows(f.wait(5*time.Minute), "numbat")
	f.do("manager", "manage_outreach", `{`+project+`,"action":"hold","creators":["袋熊测评"]}`)
	f.do("manager", "record_deal", `{`+project+`,"creators":["Quokka Zeal"],"stage":"confirmed","cost":"2800 USD","terms":"pay Quokka Zeal in June"}`)
	f.do("manager", "record_deal", `{`+project+`,"creators":["Quokka Zeal"],"link":"https://www.youtube.com/watch?v=quokkazeal-0"}`)
	f.say(term.Input{Text: "export it"}, fakemodel.Call("export_sheet", `{}`), fakemodel.Say("Here it is."))
	f.say(term.Input{Text: "Her details:\nmarsupial@creator.example\n+44 7700 900123"}, fakemodel.Say("Noted."))
	f.say(term.Input{Chat: "team", Aside: true, Text: "Has anyone heard from Quokka Zeal?"})
	f.click("admin", f.say(term.Input{User: "admin", Chat: "pinned", Text: "pin it"}, fakemodel.Call("save_group", `{`+project+`}`)), "Save")
	f.do("admin", "save_member", `{"member":"guest","new":true,"role":"viewer","slack":"U0GUEST01"}`)
	f.do("admin", "save_member", `{"member":"leaver","new":true,"role":"viewer"}`)
	f.do("admin", "save_member", `{"member":"leaver","remove":true}`)
	f.say(term.Input{Text: "drop Quokka Zeal"}, fakemodel.Call("block_creators", `{"creators":["Quokka Zeal"]}`))

	// These come from surfaces and providers that are not running here.
	f.write(func(w *records.Writer) {
		lead := w.AddLead("noxinfluencer", provider.Subject{Creator: creator.Creator{Platform: creator.YouTube, Name: "Qu***", Bio: "xylophones"}, Token: "t1"})
		w.Unmask(lead, w.FindCreators("Quokka Zeal")[0].ID)
		w.PutBubble(records.Bubble{ID: "b1", At: f.now(), Own: true, Text: "Is Quokka Zeal free?"})
	})
	if err := records.SaveIndex(f.t.Context(), f.db, access.System("main"), 1, func(w io.Writer) error {
		_, err := io.WriteString(w, "quokka")
		return err
	}); err != nil {
		f.t.Fatal(err)
	}
}
