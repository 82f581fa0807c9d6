package vetting

import (
	"slices"
	"time"

	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/vet"
	"daren/tools"
)

// A judgement is a verdict with its grounds. It is worked out from the store
// each time, so a changed brief or block list changes it at no cost.
type judgement struct {
	Verdict    vet.Verdict             `json:"verdict"`
	Reasons    []string                `json:"reasons"` // the worst first
	NotChecked []vet.Check             `json:"not_checked"`
	Checks     map[vet.Check]vet.Grade `json:"checks"`
	Estimate   money.Amount            `json:"estimated_fee,omitzero"`
	Sources    []string                `json:"sources,omitempty"`
	AsOf       time.Time               `json:"as_of,omitzero"` // of the oldest read

	// What a row says. It is short, so what is wrong and what is missing come before what is well.
	wrong, missing, well string
}

func (j job) judge(env *tools.Env, c creator.Creator) *judgement {
	l := env.Lang
	out := &judgement{Reasons: []string{}, NotChecked: []vet.Check{}, Checks: map[vet.Check]vet.Grade{}}
	evidence := vet.Evidence{
		Audience: out.recall(env, c, provider.Audience), Content: out.recall(env, c, provider.Content), Deals: out.recall(env, c, provider.Deals),
		Blocked: j.blocked(env, c), Elsewhere: j.claims(env, c),
	}
	verdict, findings := vet.Judge(evidence, env.DB.Brief(j.Project).Brief, env.Now)
	out.Verdict = verdict

	why := map[vet.Grade][]string{}
	var noData []vet.Check
	for _, f := range findings {
		if out.Checks[f.Check] = f.Grade; f.Why != nil {
			why[f.Grade] = append(why[f.Grade], text.Mask(f.Why.Say(l)))
		}
		if f.Grade == vet.NoData || f.Grade == vet.NotAsked {
			out.NotChecked = append(out.NotChecked, f.Check)
		}
		if f.Grade == vet.NoData {
			noData = append(noData, f.Check)
		}
	}
	out.Reasons = append(out.Reasons, slices.Concat(why[vet.Fail], why[vet.Warn], why[vet.Pass])...)

	out.wrong = text.Dots(slices.Concat(why[vet.Fail], why[vet.Warn])...)
	if noData != nil {
		out.missing = l.T("vet.not_checked", sayEach(l, noData))
	}
	if verdict == vet.Clear || verdict == vet.Incomplete {
		out.well = text.Dots(why[vet.Pass]...)
	}
	if !out.Estimate.IsZero() {
		out.well = text.Dots(out.well, l.T("vet.estimate", out.Estimate))
	}
	return out
}

// missingForAll returns what was not checked, if that is the same for each of several rows.
func missingForAll(outcomes []outcome) string {
	if len(outcomes) < 2 || slices.ContainsFunc(outcomes, func(o outcome) bool {
		return o.judgement == nil || o.missing != outcomes[0].missing
	}) {
		return ""
	}
	return outcomes[0].missing
}

// recall returns a stored read, and notes its source and date.
func (out *judgement) recall(env *tools.Env, c creator.Creator, item provider.Item) *vet.Read {
	bought, found := env.DB.BoughtRead(c, item, env.Now)
	if !found {
		return nil
	}
	if !slices.Contains(out.Sources, bought.Provider) {
		out.Sources = append(out.Sources, bought.Provider)
	}
	if out.AsOf.IsZero() || bought.At.Before(out.AsOf) {
		out.AsOf = bought.At
	}
	if item == provider.Deals {
		out.Estimate = bought.Estimate
	}
	return &vet.Read{Facts: bought.Facts, At: bought.At}
}

// blocked returns what keeps a creator out of the job's project, if anything does.
func (j job) blocked(env *tools.Env, c creator.Creator) text.Sayer {
	p, _ := env.DB.Project(j.Project)
	switch block, found := env.DB.Blocked(p.Customer, c); {
	case !found && env.DB.OptedOut(c):
		return text.P("vet.opted_out")
	case !found:
		return nil
	case block.Customer == "":
		return text.P("search.cause.blocked")
	}
	return text.P("search.cause.blocked_for_customer")
}

// claims returns what the agency's other projects have done with a creator:
// written to them, whatever came of it, or kept them on an open list.
func (j job) claims(env *tools.Env, c creator.Creator) (claims []vet.Claim) {
	for _, t := range env.DB.ThreadsOf(c) {
		if contact, made := t.LastContact(); made && t.Project != j.Project {
			p, _ := env.DB.Project(t.Project)
			claims = append(claims, vet.Claim{Colleague: env.DB.MemberName(contact.By), Project: env.DB.Label(p), Since: contact.At, Wrote: true})
		}
	}
	for _, candidate := range env.DB.Places(c) {
		p, _ := env.DB.Project(candidate.Project)
		if p.ID == j.Project || p.Closed || candidate.Selection.Out() {
			continue
		}
		claim := vet.Claim{Colleague: env.DB.MemberName(p.Owner), Project: env.DB.Label(p), Since: candidate.Added}
		if candidate.Round > 0 {
			claim.Since = env.Now // a place on a shortlist lasts as long as its project
		}
		claims = append(claims, claim)
	}
	return claims
}

// footnotes say where the data came from and when, and what no row was checked for.
func (a *area) footnotes(env *tools.Env, outcomes []outcome) (notes []string) {
	var (
		l        = env.Lang
		sources  []string
		oldest   time.Time
		notAsked []vet.Check
		covered  bool
	)
	for _, o := range outcomes {
		if o.judgement == nil {
			continue
		}
		sources = append(sources, o.Sources...)
		s, _ := env.DB.Subject(o.ID)
		covered = covered || slices.ContainsFunc(a.providers[env.Caller.Tenant], func(p provider.Provider) bool { return p.Knows(s.Creator) })
		if !o.AsOf.IsZero() && (oldest.IsZero() || o.AsOf.Before(oldest)) {
			oldest = o.AsOf
		}
		notAsked = slices.DeleteFunc(slices.Clone(o.NotChecked), func(c vet.Check) bool { return o.Checks[c] != vet.NotAsked })
	}
	if sources = slices.Compact(slices.Sorted(slices.Values(sources))); len(sources) == 0 && !covered {
		notes = append(notes, l.T("vet.not_covered"))
	} else if len(sources) == 0 {
		notes = append(notes, l.T("vet.no_source"))
	} else {
		for i, name := range sources {
			sources[i] = a.providers[env.Caller.Tenant].Label(name, l)
		}
		notes = append(notes, l.T("vet.read_on", l.List(sources), env.Day(oldest)))
	}
	if len(notAsked) > 0 {
		notes = append(notes, l.T("vet.not_in_brief", sayEach(l, notAsked)))
	}
	return append(notes, l.T("vet.colleagues_limit"))
}
