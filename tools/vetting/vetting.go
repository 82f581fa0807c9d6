// Package vetting holds the tools that buy reads about single creators, and the
// account of what has been spent.
//
// One approval covers a list of reads at the prices shown. They run as a chain
// of paced calls, each at most once, and none is made whose answer is stored.
package vetting

import (
	"context"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/provider"
	"daren/store"
	"daren/tools"
)

// Area returns the package's tools.
func Area(db store.DB, providers tools.Providers) tools.Area {
	a := &area{db, providers}
	return tools.Area{
		Tools: slices.Concat([]*tools.Tool{a.vetCreators(), a.unlockCreators()}, a.spendTools(), []*tools.Tool{tools.StopJob()}),
		Jobs:  []tools.Job{a.reads().Job()},
	}
}

type area struct {
	db        store.DB
	providers tools.Providers
}

// A purpose is what a job's reads are for.
type purpose string

const (
	toVet    purpose = "vet"
	toUnmask purpose = "unmask"
	toReach  purpose = "contacts"
)

// items returns the reads that a purpose takes, in order. The profile is only for a masked row.
func (p purpose) items() []provider.Item {
	switch p {
	case toVet:
		return []provider.Item{provider.Profile, provider.Audience, provider.Content, provider.Deals}
	case toReach:
		return []provider.Item{provider.Profile, provider.Contacts}
	}
	return []provider.Item{provider.Profile}
}

const (
	vetTool    = "vet_creators"
	unlockTool = "unlock_creators"
)

type vetArgs struct {
	Creators []string `json:"creators,omitempty"`
	Source   string   `json:"source,omitempty"`
	Project  string   `json:"project,omitempty"`
}

func (a *area) vetCreators() *tools.Tool {
	return tools.Def[vetArgs, []tools.Quoted]{
		Name: vetTool, Line: "Vet audience, fake followers and conflicts (default: all under review). Paid.",
		Help:   "creators takes row numbers, names, handles or links. source is a provider; by default, the first that covers them.",
		Effect: tools.Paid, Role: access.Manager, Restates: true,
		Prepare: func(ctx context.Context, r tools.Request, args vetArgs) ([]tools.Quoted, error) {
			return a.quotes(ctx, r, args.Source, toVet.items())
		},
		Run: func(env *tools.Env, args vetArgs, quotes []tools.Quoted) (tools.Result, error) {
			p, err := env.OpenProjectInView(args.Project, args.Creators...)
			if err != nil {
				return tools.Result{}, err
			}
			if len(args.Creators) == 0 {
				args.Creators = underReview(env, p)
			}
			return a.propose(env, toVet, p, args.Creators, quotes)
		},
	}.Tool()
}

func underReview(env *tools.Env, p campaign.Project) (ids []string) {
	for _, c := range env.DB.Candidates(p.ID) {
		if c.Round == 0 && !c.Selection.Out() {
			ids = append(ids, string(c.Creator))
		}
	}
	return ids
}

type unlockArgs struct {
	Creators []string `json:"creators"`
	Contacts bool     `json:"contacts,omitempty"`
	Project  string   `json:"project,omitempty"`
}

func (args unlockArgs) purpose() purpose {
	if args.Contacts {
		return toReach
	}
	return toUnmask
}

func (a *area) unlockCreators() *tools.Tool {
	return tools.Def[unlockArgs, []tools.Quoted]{
		Name: unlockTool, Line: "Buy masked rows' names, or contacts.",
		Effect: tools.Paid, Role: access.Manager, Restates: true,
		Prepare: func(ctx context.Context, r tools.Request, args unlockArgs) ([]tools.Quoted, error) {
			return a.quotes(ctx, r, "", args.purpose().items())
		},
		Run: func(env *tools.Env, args unlockArgs, quotes []tools.Quoted) (_ tools.Result, err error) {
			var p campaign.Project
			if args.Project != "" || env.Focus.Project != "" {
				if p, err = env.OpenProjectInView(args.Project, args.Creators...); err != nil {
					return tools.Result{}, err
				}
			}
			return a.propose(env, args.purpose(), p, args.Creators, quotes)
		},
	}.Tool()
}

// quotes prices items with the provider that is named, or else with each.
func (a *area) quotes(ctx context.Context, r tools.Request, source string, items []provider.Item) (quotes []tools.Quoted, err error) {
	from := a.providers[r.Caller.Tenant]
	if source == provider.Library {
		from = nil
	} else if source != "" {
		named, err := from.Named(source)
		if err != nil {
			return nil, err
		}
		from = provider.Set{named}
	}
	for _, p := range from {
		quotes = append(quotes, tools.AskPrices(ctx, p, items...))
	}
	return quotes, nil
}

// rowsOf resolves creators, and keeps the numbers by which people already know them.
func rowsOf(env *tools.Env, p campaign.Project, refs []string) ([]row, error) {
	subjects, err := env.Subjects(p.ID, refs)
	if err != nil {
		return nil, err
	}
	if len(subjects) == 0 {
		return nil, fault.New(fault.Invalid, "vet.nobody")
	}
	next, listed := env.NextNumber(p.ID), env.Listed(p.ID)
	for _, known := range listed {
		next = max(next, known.Number+1)
	}
	rows := make([]row, len(subjects))
	for i, s := range subjects {
		at := slices.IndexFunc(listed, func(r row) bool { return r.Creator == s.ID })
		if candidate, found := env.DB.Candidate(p.ID, s.ID); found {
			rows[i] = row{Number: candidate.Number, Creator: s.ID}
		} else if at >= 0 {
			rows[i] = listed[at]
		} else {
			rows[i] = row{Number: next, Creator: s.ID}
			next++
		}
	}
	return rows, nil
}
