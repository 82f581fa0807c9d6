package outreach

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// clashWindow is how lately another project's contact is worth a warning.
const clashWindow = 30 * 24 * time.Hour

func names(creators []creator.Creator) []string {
	all := make([]string, len(creators))
	for i, c := range creators {
		all[i] = c.Name
	}
	return all
}

func (s *launch) creators() []creator.Creator {
	all := make([]creator.Creator, len(s.recipients))
	for i, r := range s.recipients {
		all[i] = r.creator
	}
	return all
}

func (s *launch) reasons() []outreach.Reason { return slices.Sorted(maps.Keys(s.leftOut)) }

func (s *launch) whyLeftOut() (lines []string) {
	for _, why := range s.reasons() {
		lines = append(lines, s.Lang.T("outreach.left_out", s.Lang.List(names(s.leftOut[why])), why))
	}
	return lines
}

// preview puts all that decides the approval first, and then every text in full.
func (s *launch) preview() view.View {
	l := s.Lang
	card := s.Card(l.T("outreach.draft"), s.project)
	card.Lines = []string{l.T("outreach.recipients", len(s.recipients), l.List(names(s.creators())))}
	card.Notes = []string{l.T("outreach.by_hand_note")}
	if !s.byHand {
		card.Title = l.T("outreach.start")
		card.Lines = append(card.Lines, l.T("outreach.from", s.box.Name, text.Mask(s.box.Address())))
		card.Lines = append(card.Lines, s.schedule()...)
		card.Notes = []string{l.T("outreach.bounds", l.Day(s.Now.AddDate(0, 0, s.script.lifeDays())))}
		if len(s.script.waits) > 0 {
			card.Notes = append(card.Notes, l.T("outreach.stops"))
		}
	}
	card.Lines = slices.Concat(card.Lines, s.whyLeftOut(), s.warnings(), s.texts())
	if slices.ContainsFunc(s.recipients, func(r recipient) bool { return slices.ContainsFunc(r.letters, hasContact) }) {
		card.Notes = append(card.Notes, l.T("outreach.masked_here"))
	}
	return card
}

// hasContact reports whether a card masks some of a letter's words.
func hasContact(letter outreach.Letter) bool {
	words := letter.Subject + "\n" + letter.Body
	return text.Mask(words) != words
}

func (s *launch) schedule() []string {
	l, days := s.Lang, (len(s.recipients)+s.box.DailyCap-1)/s.box.DailyCap
	lines := []string{l.T("outreach.pace", s.box.DailyCap)}
	if days > 1 {
		lines = append(lines, l.T("outreach.takes_days", days))
	}
	if len(s.script.waits) == 0 {
		return append(lines, l.T("outreach.no_follow_ups"))
	}
	waits := strconv.Itoa(s.script.waits[0])
	for _, wait := range s.script.waits[1:] {
		waits = l.T("outreach.then", waits, wait)
	}
	return append(lines, l.T("outreach.follow_ups", waits))
}

func (s *launch) warnings() (lines []string) {
	l := s.Lang
	var zoneless, consent []string
	sharing := map[string][]string{}
	for _, r := range s.recipients {
		c := r.creator
		if last, found := s.DB.LastContact(c); found && s.Now.Sub(last.At) < clashWindow {
			other, _ := s.DB.Project(last.Project)
			lines = append(lines, l.T("outreach.clash", c.Name, s.DB.MemberName(last.By), s.Day(last.At), s.DB.Label(other)))
		}
		if s.byHand {
			continue
		}
		sharing[r.letters[0].To] = append(sharing[r.letters[0].To], c.Name)
		if _, known := outreach.HoursIn(c.Country); !known {
			zoneless = append(zoneless, c.Name)
		}
		if c.Country == "DE" || c.Country == "CN" {
			consent = append(consent, geo.Name(c.Country, l))
		}
	}
	for _, address := range slices.Sorted(maps.Keys(sharing)) {
		if len(sharing[address]) > 1 {
			lines = append(lines, l.T("outreach.shared", l.List(sharing[address])))
		}
	}
	if early := s.aheadOfClient(); len(early) > 0 {
		lines = append(lines, l.T("outreach.not_picked", l.List(early)))
	}
	if len(zoneless) > 0 {
		lines = append(lines, l.T("outreach.zoneless", l.List(zoneless)))
	}
	if slices.Sort(consent); len(consent) > 0 {
		lines = append(lines, l.T("outreach.consent", l.List(slices.Compact(consent))))
	}
	return lines
}

// aheadOfClient names the recipients whom the client has not approved, once it has approved anyone.
func (s *launch) aheadOfClient() (early []string) {
	picked := func(c campaign.Candidate) bool { return c.Selection == campaign.ClientApproved }
	if !slices.ContainsFunc(s.DB.Candidates(s.project.ID), picked) {
		return nil
	}
	for _, r := range s.recipients {
		if candidate, _ := s.DB.CandidateOf(s.project.ID, r.creator); !picked(candidate) {
			early = append(early, r.creator.Name)
		}
	}
	return early
}

// texts returns each recipient's letters. One that is the first recipient's but for the name is not repeated.
func (s *launch) texts() (lines []string) {
	l, first := s.Lang, s.recipients[0]
	var alike []string
	for n, r := range s.recipients {
		var own, same []string
		for i, letter := range r.letters {
			switch {
			case n > 0 && !s.script.differs(i, r.creator, first.creator):
				same = append(same, step(l, i))
			case i == 0:
				own = words(l, letter)
			default:
				own = slices.Concat(own, []string{divider(step(l, i))}, strings.Split(letter.Body, "\n"))
			}
		}
		whom := text.Dots(r.creator.Name, text.Mask(r.letters[0].To), geo.Name(r.creator.Country, l))
		if len(own) == 0 {
			alike = append(alike, whom)
			continue
		}
		lines = slices.Concat(lines, []string{"", view.Section + whom}, own)
		if len(same) > 0 {
			lines = append(lines, l.T("outreach.same_as", l.List(same), first.creator.Name))
		}
		if n == 0 && !s.byHand {
			lines = append(lines, footer(l, r.letters[0])...)
		}
	}
	if len(alike) > 0 {
		lines = slices.Concat(lines, []string{"", view.Section + l.T("outreach.same_for", first.creator.Name)}, alike)
	}
	return lines
}

func divider(title string) string { return "— " + title + " —" }

// step names the letter with the given index in its sequence.
func step(l text.Lang, index int) string {
	if index == 0 {
		return l.T("letter.first")
	}
	return l.T("letter.follow_up", index)
}

func words(l text.Lang, letter outreach.Letter) []string {
	lines := strings.Split(letter.Body, "\n")
	if letter.ByHand() {
		return lines
	}
	return slices.Insert(lines, 0, l.T("letter.subject", letter.Subject))
}

func footer(l text.Lang, letter outreach.Letter) []string {
	return append([]string{divider(l.T("letter.footer"))}, strings.Split(letter.Footer, "\n")...)
}

func (s *launch) receipt(args startArgs) view.View {
	l, threads := s.Lang, threadsOf(s.Env, s.project, s.creators())
	if s.byHand {
		card := board(s.Env, l.T("outreach.drafts_saved", len(threads)), s.project, threads)
		if len(threads) == 1 {
			card = subject{s.project, s.recipients[0].creator, threads[0]}.card(s.Env, l.T("outreach.drafts_saved", 1))
		}
		return card
	}
	card := s.Card(l.T("outreach.started", len(threads)), s.project)
	card.Lines = slices.Concat(s.schedule(), s.whyLeftOut(), outages(s.Env))
	card.Notes = []string{l.T("outreach.replies_here")}
	card.Offers = []view.Offer{progressButton(l, s.project), manageButton(l.T("outreach.hold_all"), s.project, hold)}
	if without := s.leftOut[outreach.NoAddress]; len(without) > 0 && !s.script.personal() {
		drafts := startArgs{Project: string(s.project.ID), Text: args.Text, FollowUps: args.FollowUps, WaitDays: args.WaitDays, ByHand: true}
		for _, c := range without {
			drafts.Creators = append(drafts.Creators, string(c.ID))
		}
		card.Offers = append(card.Offers, tools.Button(l.T("outreach.draft_rest", len(without)), startTool, drafts))
	}
	return card
}
