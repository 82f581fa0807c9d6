package campaign_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"daren/internal/campaign"
	"daren/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Run(m) }

// A selection is a project's candidates and rounds, with what people did to them.
type selection struct {
	candidates [4]campaign.Candidate
	rounds     []campaign.Shortlist

	approved  [4]bool // by the agency's last review that was taken
	clientHas int     // the rounds up to this one can no longer be taken back
}

func (s *selection) someone(t *rapid.T) *campaign.Candidate {
	return &s.candidates[rapid.IntRange(0, len(s.candidates)-1).Draw(t, "candidate")]
}

func (s *selection) someRound(t *rapid.T) *campaign.Shortlist {
	if len(s.rounds) == 0 {
		t.Skip("there is no round")
	}
	return &s.rounds[rapid.IntRange(0, len(s.rounds)-1).Draw(t, "round")]
}

func (s *selection) follow(round campaign.Shortlist) {
	for _, pick := range round.Creators {
		s.candidates[pick.Number].Follow(s.rounds)
	}
}

func (s *selection) Review(t *rapid.T) {
	c := s.someone(t)
	verdict := rapid.SampledFrom([]campaign.Selection{campaign.Approved, campaign.Rejected, campaign.Maybe, campaign.Pending}).Draw(t, "verdict")
	_, _, frozen := campaign.LatestPick(s.rounds, c.Number)
	if err := c.Review(verdict, ""); (err != nil) != frozen {
		t.Fatalf("reviewing %+v gave %v", c, err)
	}
	if !frozen {
		s.approved[c.Number] = verdict == campaign.Approved
	}
}

// Confirm offers everyone to a new round, at the price that they had.
func (s *selection) Confirm(t *rapid.T) {
	round := campaign.Shortlist{Round: len(s.rounds) + 1}
	for _, c := range s.candidates {
		_, _, frozen := campaign.LatestPick(s.rounds, c.Number)
		if err := round.Admit(c, campaign.Pick{Number: c.Number}, s.rounds); (err == nil) != (s.approved[c.Number] && !frozen) {
			t.Fatalf("admitting %+v gave %v", c, err)
		}
	}
	if len(round.Creators) > 0 {
		s.rounds = append(s.rounds, round)
		s.follow(round)
	}
}

func (s *selection) Send(t *rapid.T) {
	round := s.someRound(t)
	round.Sent.Card++
	s.clientHas = max(s.clientHas, round.Round)
	s.follow(*round)
}

func (s *selection) Judge(t *rapid.T) {
	round := s.someRound(t)
	pick := &round.Creators[rapid.IntRange(0, len(round.Creators)-1).Draw(t, "pick")]
	pick.Verdict.Selection = rapid.SampledFrom([]campaign.Selection{campaign.ClientApproved, campaign.ClientRejected, campaign.Backup}).Draw(t, "verdict")
	s.clientHas = max(s.clientHas, round.Round)
	if s.follow(*round); s.candidates[pick.Number].Selection != pick.Verdict.Selection {
		t.Fatalf("the client said %s of %+v", pick.Verdict.Selection, s.candidates[pick.Number])
	}
}

func (s *selection) Reopen(t *rapid.T) {
	round := *s.someRound(t)
	err := round.CheckReopen(s.rounds)
	if (err == nil) != (round.Round == len(s.rounds) && round.Round > s.clientHas) {
		t.Fatalf("reopening %+v of %d gave %v", round, len(s.rounds), err)
	}
	if err == nil {
		s.rounds = s.rounds[:len(s.rounds)-1]
		s.follow(round)
	}
}

func (s *selection) Check(t *rapid.T) {
	clients := []campaign.Selection{campaign.Submitted, campaign.ClientApproved, campaign.ClientRejected, campaign.Backup}
	for _, c := range s.candidates {
		if (c.Round > 0 || c.Selection == campaign.Approved) != s.approved[c.Number] || c.Round > len(s.rounds) {
			t.Fatalf("%+v, where the agency's approval is %v", c, s.approved[c.Number])
		}
		if slices.Contains(clients, c.Selection) && (c.Round == 0 || c.Round > s.clientHas) {
			t.Fatalf("the client never had %+v", c)
		}
	}
	p := campaign.Count(s.candidates[:])
	if p.Pending+p.Approved+p.Maybe+p.Rejected+p.Shortlisted+p.Submitted+p.ClientApproved+p.ClientRejected+p.Backup != len(s.candidates) {
		t.Fatalf("%+v does not count each of %+v once", p, s.candidates)
	}
}

func TestOnlyTheApprovedReachARoundAndWhatAClientHasStays(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var s selection
		for i := range s.candidates {
			s.candidates[i] = campaign.Candidate{Number: i, Selection: campaign.Pending}
		}
		t.Repeat(rapid.StateMachineActions(&s))
	})
}
