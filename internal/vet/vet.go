// Package vet judges a creator for a brief. It does no I/O.
//
// A check with no evidence is not passed: it is reported as not checked.
package vet

import (
	"slices"
	"time"

	"daren/internal/campaign"
	"daren/internal/provider"
	"daren/internal/text"
)

// A Check is one thing that vetting looks at.
type Check string

// The checks.
const (
	BlockLists    Check = "block_lists"
	FakeFollowers Check = "fake_followers"
	AudienceFit   Check = "audience_fit"
	Competitors   Check = "competitors"
	Activity      Check = "activity"
	Disputes      Check = "disputes"
	Colleagues    Check = "colleagues"
)

// Say returns the check's name in l.
func (c Check) Say(l text.Lang) string {
	switch c {
	case BlockLists:
		return l.T("vet.check.block_lists")
	case FakeFollowers:
		return l.T("vet.check.fake_followers")
	case AudienceFit:
		return l.T("vet.check.audience_fit")
	case Competitors:
		return l.T("vet.check.competitors")
	case Activity:
		return l.T("vet.check.activity")
	case Disputes:
		return l.T("vet.check.disputes")
	default:
		return l.T("vet.check.colleagues")
	}
}

// A Grade is how one check came out.
type Grade string

// The grades.
const (
	Pass     Grade = "pass"
	Warn     Grade = "warn"
	Fail     Grade = "fail"
	NoData   Grade = "not_checked"
	NotAsked Grade = "not_in_brief" // the brief gives nothing to check against
)

// A Finding is the grade of one check. Why is nil where there is nothing to add.
type Finding struct {
	Check Check
	Grade Grade
	Why   text.Sayer
}

// A Verdict is what the findings add up to.
type Verdict string

// The verdicts, best first.
const (
	Clear      Verdict = "clear"
	Incomplete Verdict = "incomplete" // nothing is against them, but data is missing
	Risky      Verdict = "risky"
	Unfit      Verdict = "unfit"
)

// Verdicts returns every verdict, best first.
func Verdicts() []Verdict { return []Verdict{Clear, Incomplete, Risky, Unfit} }

// Say returns the verdict in l.
func (v Verdict) Say(l text.Lang) string {
	switch v {
	case Clear:
		return l.T("vet.clear")
	case Risky:
		return l.T("vet.risky")
	case Unfit:
		return l.T("vet.unfit")
	default:
		return l.T("vet.incomplete")
	}
}

// Evidence is all that is known about a creator.
type Evidence struct {
	Audience, Content, Deals *Read // nil if it was not bought

	Blocked   text.Sayer // the list that they are on, if any
	Elsewhere []Claim    // their places in other projects
}

// A Read is facts with their date.
type Read struct {
	provider.Facts
	At time.Time
}

// A Claim is a creator's place in a colleague's project, or that colleague's word to them.
type Claim struct {
	Colleague, Project string
	Since              time.Time
	Wrote              bool
}

// Judge returns a verdict, and a finding for every check.
func Judge(e Evidence, brief campaign.Brief, now time.Time) (Verdict, []Finding) {
	findings := []Finding{
		blockLists(e.Blocked), fakeFollowers(e.Audience), audienceFit(e.Audience, brief.Countries),
		competitors(e.Deals, brief.Competitors), activity(e.Content), disputes(e.Deals), colleagues(e.Elsewhere, now),
	}
	has := func(g Grade) bool { return slices.ContainsFunc(findings, func(f Finding) bool { return f.Grade == g }) }
	switch {
	case has(Fail):
		return Unfit, findings
	case has(Warn):
		return Risky, findings
	case has(NoData):
		return Incomplete, findings
	}
	return Clear, findings
}
