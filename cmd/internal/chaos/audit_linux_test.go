package chaos

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"daren/internal/access"
	"daren/internal/provider"
	"daren/store"
	"daren/store/records"
)

// Evidence is what a shift left behind, from three witnesses: the platforms, the provider and the store.
type evidence struct {
	errands []*errand
	posts   []post
	effects map[string]int // by token: versions of a brief in the store, and searches at the provider

	billed                    provider.Credits // by the provider
	charged, unsure, reserved provider.Credits // in the store
}

// gather is called when daren has stopped.
func (a *agency) gather(errands []*errand) evidence {
	ev := evidence{errands: errands, posts: a.screens.all(), effects: map[string]int{}, billed: provider.Credits(a.provider.Charged() * float64(provider.Credit))}
	for _, e := range errands {
		ev.effects[e.token] = a.provider.Searched(e.token)
	}
	a.withStore(func(db store.DB) error {
		return db.View(a.t.Context(), func(snapshot store.Reader) error {
			r := records.Read(snapshot, access.System(tenant))
			for _, p := range a.people {
				for _, version := range r.BriefVersions(p.project.ID) {
					ev.effects[version.Product]++
				}
			}
			for _, s := range r.Spends() {
				ev.charged += s.Charged.Credits
				ev.unsure += s.Unsure.Credits
				ev.reserved += s.Reserved.Credits
			}
			return nil
		})
	})
	return ev
}

// A promise is one of the things that must hold after any shift.
type promise string

const (
	answered    promise = "no acked input is unanswered"
	postedOnce  promise = "no post is doubled"
	doneOnce    promise = "no effect is doubled"
	confirmed   promise = "no effect lacks an entitled click"
	reportedAll promise = "each outcome is reported as it was, or as unknown"
)

// audit returns each breach of each promise.
func (ev evidence) audit() map[promise][]string {
	breaches := map[promise][]string{}
	check := func(p promise, holds bool, format string, args ...any) {
		if !holds {
			breaches[p] = append(breaches[p], fmt.Sprintf(format, args...))
		}
	}
	about := map[string][]post{}
	for _, p := range ev.posts {
		about[p.token] = append(about[p.token], p)
		check(answered, !p.says(working), "%s still shows %q", p.Room, p.Text)
	}

	for _, e := range ev.errands {
		posts, effects := about[e.token], ev.effects[e.token]
		check(answered, e.notified || len(posts) > 0, "%s has no post", e.token)
		check(postedOnce, len(posts) == 0 || len(posts) == 1 && !e.notified, "%s has %+v", e.token, posts)
		check(doneOnce, effects <= 1, "%s took effect %d times", e.token, effects)
		check(confirmed, effects == 0 || e.approved, "%s took effect", e.token)
		check(answered, e.kind == ask || len(posts) == 0 || isClosed(posts[0]) || posts[0].says(toolFailed), "%s ends with %+v", e.token, posts)
		done := slices.ContainsFunc(posts, saying(saved, bought))
		check(reportedAll, done == (effects > 0) || slices.ContainsFunc(posts, saying(unsure)), "%s took effect %d times, and shows %+v", e.token, effects, posts)
		dropped := slices.ContainsFunc(posts, saying(cancelled))
		check(reportedAll, !dropped || !e.approved || e.manner == bothAtOnce, "%s was approved, and shows %+v", e.token, posts)
	}

	notices, notified := count(ev.posts, isNotice), count(ev.errands, func(e *errand) bool { return e.notified })
	check(postedOnce, notices <= notified, "%d notices answer %d messages", notices, notified)
	refusals, intrusions := count(ev.posts, saying(notYours, clickFailed)), count(ev.errands, func(e *errand) bool { return e.intruded })
	check(answered, refusals >= intrusions, "%d refusals answer %d clicks by colleagues", refusals, intrusions)
	check(reportedAll, ev.reserved == 0 && ev.charged <= ev.billed && ev.billed <= ev.charged+ev.unsure,
		"the provider billed %v; the store has %v charged, %v unsure and %v reserved", ev.billed, ev.charged, ev.unsure, ev.reserved)
	return breaches
}

// judge fails the test for each broken promise, and logs the shift's figures as docs/promises.md tabulates them.
func (s *shift) judge(ev evidence) {
	broken := 0
	for p, breaches := range ev.audit() {
		broken += len(breaches)
		s.t.Errorf("%s: broken %d times: %q", p, len(breaches), breaches[:min(5, len(breaches))])
	}
	posts := func(words ...string) int { return count(ev.posts, saying(words...)) }
	served := count(ev.posts, func(p post) bool { return p.says(unsure) && ev.effects[p.token] > 0 })
	s.t.Logf("Seed, people | %d, %d", *seed, len(s.people))
	s.t.Logf("Messages, clicks | %d, %d", s.messages.Load(), s.clicks.Load())
	s.t.Logf("Cards saved, bought, cancelled, failed with no charge | %d, %d, %d, %d", posts(saved), posts(bought), posts(cancelled), posts(notCharged))
	s.t.Logf("Colleagues' clicks refused | %d", posts(notYours))
	s.t.Logf("Unknown outcomes reported, and those that the provider had served | %d, %d", posts(unsure), served)
	s.t.Logf("Messages, clicks told to try again | %d, %d", count(ev.posts, isNotice)+posts(toolFailed), posts(clickFailed))
	s.t.Logf("Credits billed; charged, possibly charged in the store | %v; %v, %v", ev.billed, ev.charged, ev.unsure)
	s.t.Logf("Breaches | %d", broken)
}

// tamper spoils clean evidence in each way that a fault could, and expects the audit to say so.
func tamper(t *testing.T, clean evidence) {
	find := func(words string) int {
		i := slices.IndexFunc(clean.posts, saying(words))
		if i < 0 {
			t.Fatalf("the shift left no post that says %q", words)
		}
		return i
	}
	receipt, purchase, refused := find(saved), find(bought), slices.IndexFunc(clean.errands, func(e *errand) bool { return !e.approved })
	for name, c := range map[string]struct {
		breaks promise
		spoil  func(*evidence)
	}{
		"a post is lost":            {answered, func(ev *evidence) { ev.posts = slices.Delete(ev.posts, receipt, receipt+1) }},
		"a search never ends":       {answered, func(ev *evidence) { ev.posts[purchase].Text = "正在搜索…" }},
		"a post is sent twice":      {postedOnce, func(ev *evidence) { ev.posts = append(ev.posts, ev.posts[receipt]) }},
		"a search is bought twice":  {doneOnce, func(ev *evidence) { ev.effects[ev.posts[purchase].token]++ }},
		"a write has no click":      {confirmed, func(ev *evidence) { ev.effects[ev.errands[refused].token]++ }},
		"a saved write is lost":     {reportedAll, func(ev *evidence) { ev.effects[ev.posts[receipt].token]-- }},
		"a charge is denied":        {reportedAll, func(ev *evidence) { ev.posts[purchase].Text = notCharged }},
		"a charge is not accounted": {reportedAll, func(ev *evidence) { ev.billed += ev.unsure + 1 }},
	} {
		ev := clean
		ev.posts, ev.effects = slices.Clone(clean.posts), maps.Clone(clean.effects)
		if c.spoil(&ev); len(ev.audit()[c.breaks]) == 0 {
			t.Errorf("%s, and the audit finds that %s", name, c.breaks)
		}
	}
}
