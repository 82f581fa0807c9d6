package shortlist

import (
	"cmp"
	"maps"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/tools"
)

// A hearing is the verdicts of one call, matched to the rounds that its caller can see.
type hearing struct {
	*tools.Env
	project campaign.Project
	rounds  []campaign.Shortlist
	rulings []ruling
	skipped int      // how many rows of a sheet gave no verdict
	unread  []string // why, for the first few
	news    []int    // the rounds that record changed, and no earlier call of the card did
}

type ruling struct {
	round   campaign.Shortlist
	pick    campaign.Pick
	verdict campaign.Verdict
}

func newHearing(env *tools.Env, args signOffArgs, answers []answer) (*hearing, error) {
	p, err := lastSubmitted(env, cmp.Or(args.Project, string(projectOf(env, answers))), args.Creators...)
	if err == nil {
		err = p.CheckOpen()
	}
	if err != nil {
		return nil, err
	}
	h := &hearing{Env: env, project: p, rounds: env.DB.Shortlists(p.ID)}
	if _, err := roundOf(h.rounds, args.Round); err != nil {
		return nil, err
	}
	if len(answers) > 0 {
		return h, h.hearSheet(answers)
	}
	return h, h.hearWords(args)
}

func (h *hearing) hearWords(args signOffArgs) error {
	var rows []campaign.Pick
	for _, round := range h.rounds {
		for _, pick := range round.Creators {
			if _, moved := movedOn(h.rounds, round, pick); !moved {
				rows = append(rows, pick)
			}
		}
	}
	picks, badName := among(h.Env, rows, args.Creators, func(ref string) error {
		return fault.New(fault.NotFound, "verdict.not_in_a_round", text.Clip(ref, longestQuote))
	})
	reason, badReason := words(args.Reason, maxReasonRunes)
	if err := cmp.Or(badName, badReason); err != nil {
		return err
	}
	if len(args.Creators) == 0 {
		if picks = h.unanswered(args.Round); len(picks) == 0 {
			return fault.New(fault.Conflict, "verdict.all_answered")
		}
	}
	for _, pick := range picks {
		round, _, _ := campaign.LatestPick(h.rounds, pick.Number)
		if args.Round != 0 && args.Round != round.Round {
			return fault.New(fault.Conflict, "verdict.other_round", pick.Account.Name, round.Round)
		}
		h.rule(round, pick, campaign.Verdict{Selection: args.Decision.selection(), Reason: reason})
	}
	return nil
}

// unanswered returns those whom "都要" is about: the rest of a round, by default the latest.
func (h *hearing) unanswered(number int) []campaign.Pick {
	round, _ := roundOf(h.rounds, number) // newHearing has found it
	return slices.DeleteFunc(slices.Clone(round.Creators), func(pick campaign.Pick) bool {
		_, moved := movedOn(h.rounds, round, pick)
		return moved || pick.Verdict.Selection != ""
	})
}

func (h *hearing) rule(round campaign.Shortlist, pick campaign.Pick, v campaign.Verdict) {
	v.Relayed, v.By, v.At, v.Proposal = h.Caller.Role != access.Client, h.Caller.Member, h.Now, h.Caller.Grant
	h.rulings = append(h.rulings, ruling{round, pick, v})
}

// latest returns the last round that a verdict is about.
func (h *hearing) latest() (number int) {
	for _, r := range h.rulings {
		number = max(number, r.round.Round)
	}
	return number
}

// record saves the verdicts that say something new, and returns their preview.
func (h *hearing) record() tools.Result {
	l := h.Lang
	result := tools.Result{View: h.Card(l.T("verdict.title"), h.project), Confirm: l.T("card.save")}
	byRound := map[int]map[int]campaign.Verdict{}
	for _, r := range h.rulings {
		if !r.verdict.Adds(r.pick.Verdict) {
			continue
		}
		if byRound[r.round.Round] == nil {
			byRound[r.round.Round] = map[int]campaign.Verdict{}
			if !slices.ContainsFunc(r.round.Creators, func(p campaign.Pick) bool { return p.Verdict.Proposal == h.Caller.Grant }) {
				h.news = append(h.news, r.round.Round)
			}
		}
		byRound[r.round.Round][r.pick.Number] = r.verdict
		before, after := r.pick.Verdict.Say(l), r.verdict.Say(l)
		if !r.verdict.Relayed {
			before, after = sayOwnVerdict(l, r.pick.Verdict), sayOwnVerdict(l, r.verdict)
		}
		result.View.Rows = append(result.View.Rows, pickRow(l, r.pick, changed(before, after)))
		result.Touches = append(result.Touches, "verdict/"+string(h.project.ID)+"/"+string(r.pick.Account.ID))
	}
	for _, number := range slices.Sorted(maps.Keys(byRound)) {
		h.DB.PutVerdicts(h.project.ID, number, byRound[number])
	}
	if h.skipped > 0 {
		result.Status, result.Reason = tools.Partial, l.T("verdict.some_unread", h.skipped)
		result.View.Notes = append([]string{result.Reason}, h.unread...)
	}
	round, _ := roundOf(h.DB.Shortlists(h.project.ID), h.latest())
	result.Data = tools.JSON(newRoundData(h.project, round))
	return result
}
