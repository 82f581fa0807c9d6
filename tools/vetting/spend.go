package vetting

import (
	"cmp"
	"context"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

type spendArgs struct {
	Project string `json:"project,omitempty" jsonschema:"default: all"`
	Days    int    `json:"days,omitempty"`
}

func (a *area) spendTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[spendArgs, []tools.Quoted]{
		Name: "list_spend", Line: "Show credit balances and spending.",
		Help:   "days is how far back to look, 30 by default.",
		Effect: tools.Read, Role: access.Viewer,
		Prepare: func(ctx context.Context, r tools.Request, _ spendArgs) ([]tools.Quoted, error) {
			return a.quotes(ctx, r, "", nil)
		},
		Run: runListSpend,
	}.Tool()}
}

// A total is what one project or person has spent.
type total struct {
	Name     string        `json:"name"`
	Charged  provider.Cost `json:"charged"`
	Unsure   provider.Cost `json:"possibly_charged,omitzero"`
	Reserved provider.Cost `json:"reserved,omitzero"`
}

func (t *total) add(s records.Spend) {
	t.Charged, t.Unsure, t.Reserved = t.Charged.Plus(s.Charged), t.Unsure.Plus(s.Unsure), t.Reserved.Plus(s.Reserved)
}

func (t total) Say(l text.Lang) string {
	said := t.Charged.Say(l)
	if !t.Unsure.IsZero() {
		said = text.Dots(said, l.T("spend.unsure", t.Unsure))
	}
	if !t.Reserved.IsZero() {
		said = text.Dots(said, l.T("spend.reserved", t.Reserved))
	}
	return l.T("card.field", t.Name, said)
}

// totals groups spends by a key, the dearest first.
func totals[Key comparable](spends []records.Spend, key func(records.Spend) Key, name func(Key) string) []total {
	all, places := []total{}, map[Key]int{}
	for _, s := range spends {
		if _, seen := places[key(s)]; !seen {
			places[key(s)], all = len(all), append(all, total{Name: name(key(s))})
		}
		all[places[key(s)]].add(s)
	}
	slices.SortFunc(all, func(a, b total) int {
		return cmp.Or(cmp.Compare(b.Charged.Credits, a.Charged.Credits), cmp.Compare(a.Name, b.Name))
	})
	return all
}

type account struct {
	Source string `json:"source"`
	*tools.Funds
	Error string `json:"error,omitempty"`
}

type spendData struct {
	Days      int       `json:"days"`
	Total     total     `json:"total"`
	Projects  []total   `json:"by_project"`
	People    []total   `json:"by_person"`
	Providers []account `json:"providers"`
}

func runListSpend(env *tools.Env, args spendArgs, quotes []tools.Quoted) (_ tools.Result, err error) {
	const usualDays, mostDays = 30, 3650
	l, days := env.Lang, cmp.Or(args.Days, usualDays)
	if days < 1 || days > mostDays {
		return tools.Result{}, fault.New(fault.Invalid, "spend.bad_days", mostDays)
	}
	v := view.View{Title: l.T("spend.title", days)}
	var only campaign.Project
	if args.Project != "" {
		if only, err = env.Project(args.Project); err != nil {
			return tools.Result{}, err
		}
		v = env.Card(v.Title, only)
	}
	since := env.Now.AddDate(0, 0, -days)
	spends := env.DB.SpendsWhere(func(s *records.Spend) bool {
		return !s.At.Before(since) && (only.ID == "" || s.Project == only.ID) && !s.Counted().IsZero()
	})

	data := spendData{Days: days, Total: total{Name: l.T("spend.total")}, Providers: []account{}}
	for _, s := range spends {
		data.Total.add(s)
	}
	data.People = totals(spends, func(s records.Spend) access.MemberID { return s.By }, env.DB.MemberName)
	data.Projects = totals(spends, func(s records.Spend) campaign.ProjectID { return s.Project }, func(id campaign.ProjectID) string {
		if p, found := env.DB.Project(id); found {
			return env.DB.Label(p)
		}
		return l.T("spend.no_project")
	})

	v.Lines = []string{data.Total.Say(l)}
	section := func(heading string, rows []total) {
		for i, t := range rows {
			if i == 0 {
				v.Lines = append(v.Lines, "▸ "+heading)
			}
			v.Lines = append(v.Lines, t.Say(l))
		}
	}
	section(l.T("spend.by_project"), data.Projects)
	section(l.T("spend.by_person"), data.People)
	for _, from := range quotes {
		entry := account{Source: from.Provider.Name()}
		if from.Err != nil {
			entry.Error = fault.Say(from.Err, l)
			v.Notes = append(v.Notes, entry.Error)
		} else {
			entry.Funds = new(env.Funds(from, only))
			v.Notes = append(v.Notes, text.Dots(from.Provider.Say(l), entry.Say(l)))
		}
		data.Providers = append(data.Providers, entry)
	}
	return tools.Result{View: v, Data: tools.JSON(data), Gist: "The user sees this card: do not repeat it.\n" + v.String()}, nil
}
