package jobs

import (
	"strings"
	"testing"

	"daren/agent/model"
	"daren/cmd/bench/peer"
	"daren/cmd/bench/tokens"
	fakemodel "daren/internal/fake/model"
	"daren/store/records"
)

// A lab is a model on which to run the sides, one after another.
type lab struct {
	tb    testing.TB
	model model.Config
	fake  *fakemodel.Server // nil if the model is real, and chooses its own routes
}

func scripted(tb testing.TB) lab {
	fake := fakemodel.Start(tb, fakemodel.Forgetful())
	return lab{tb, model.Config{BaseURL: fake.URL(), APIKey: fakemodel.Key, Name: fakemodel.Name}, fake}
}

// A run is how one side did some jobs.
type run struct {
	jobs   []tokens.Usage
	total  tokens.Usage
	prefix int
	wrong  []string
	state  string
}

// A route is how Daren is driven.
type route int

const (
	typed      route = iota
	commenting       // typed, with a model that never sets final, and adds a word to each card
	clicking
)

func (l lab) daren(how route, jobs []job) run {
	m := newMeter(l.tb, l.model)
	s := newScreen(newAgency(l.tb, "manager", &m.model))
	return l.measure(s.agency, m, jobs, func(j job) string {
		if how == clicking && j.buttons != nil {
			j.buttons(s)
			return s.take()
		}
		switch {
		case l.fake == nil:
		case j.answer != "":
			l.fake.Queue(fakemodel.Say(j.answer))
		case j.shows && how == commenting:
			l.fake.Queue(step(j.calls), fakemodel.Say("见卡片。"))
		case j.shows:
			l.fake.Queue(fakemodel.Call(j.calls[0].Name, `{"final":true}`))
		default:
			l.fake.Queue(step(j.calls))
		}
		s.say(j.message)
		return s.take()
	})
}

// A retelling is how much of a tool's result the scripted peer writes out.
type retelling int

const (
	whole retelling = iota // what Daren's user sees
	terse                  // less: a receipt's first line, and of a list only the rows that the user goes on to pick
)

func (l lab) peer(how retelling, jobs []job) run {
	m, a := newMeter(l.tb, l.model), newAgency(l.tb, "manager", nil)
	chat, err := peer.New(l.tb.Context(), a.App, a.user, m.model)
	must(l.tb, err)
	return l.measure(a, m, jobs, func(j job) string {
		if l.fake != nil {
			l.fake.Queue(step(j.calls))
			l.fake.Respond(func(r fakemodel.Request) fakemodel.Step { return fakemodel.Say(retell(j, r, how)) })
		}
		shown, err := chat.Say(l.tb.Context(), j.message)
		if err != nil {
			l.tb.Logf("the peer gave up on %s: %v", j.name, err)
		}
		return shown
	})
}

// retell returns the scripted peer's answer: the last result, with no word added.
func retell(j job, r fakemodel.Request, how retelling) string {
	const headingAndFiveRows = 7
	lines := strings.Split(r.Last().Text, "\n")
	switch {
	case j.answer != "":
		return j.answer
	case how == terse && j.shows:
		lines = lines[:min(len(lines), headingAndFiveRows)]
	case how == terse:
		lines = lines[:1]
	}
	return strings.Join(lines, "\n")
}

func step(calls []fakemodel.ToolCall) (s fakemodel.Step) {
	for _, call := range calls {
		s = s.Call(call.Name, call.Args)
	}
	return s
}

// measure has do take each job to its end, and return what the user was shown.
func (l lab) measure(a *agency, m *meter, jobs []job, do func(job) string) (r run) {
	for _, j := range jobs {
		shown := do(j)
		var usage tokens.Usage
		usage, r.prefix = m.take()
		r.jobs = append(r.jobs, usage)
		r.total.Add(usage)
		a.read(func(db *records.Reader) {
			if !j.right(db, shown) {
				r.wrong = append(r.wrong, j.name)
			}
		})
	}
	if l.fake != nil && len(r.wrong)+l.fake.Pending() > 0 {
		l.tb.Fatalf("on a scripted route, %q went wrong, and %d steps were not asked for", r.wrong, l.fake.Pending())
	}
	r.state = a.state()
	return r
}
