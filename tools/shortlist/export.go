package shortlist

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/internal/workbook"
	"daren/tools"
)

// An audience says whom a sheet is for.
type audience string

const (
	clientCopy   audience = "client"
	internalCopy audience = "internal"
)

type exportArgs struct {
	roundArgs
	Copy     audience  `json:"copy,omitempty" enum:"client,internal"`
	Language text.Lang `json:"language,omitempty" enum:"zh,en" rare:"true"`
}

func exportTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[exportArgs, tools.None]{
		Name: exportTool, Line: "Post a round's xlsx (提报表) here; default: latest, client copy.",
		Effect: tools.Read, Role: access.Client, Shows: true, ClientSafe: true,
		Run: runExportSheet,
	}.Tool()}
}

func exportButton(l text.Lang, project campaign.ProjectID, to audience, round int) view.Offer {
	label := l.T("button.export_client")
	if to == internalCopy {
		label = l.T("button.export_internal")
	}
	return tools.Button(label, exportTool, exportArgs{roundArgs: roundArgs{string(project), round}, Copy: to})
}

type exportData struct {
	Name  string   `json:"name"`
	Copy  audience `json:"copy"`
	Round int      `json:"round,omitempty"`
	Rows  int      `json:"creators"`
}

func runExportSheet(env *tools.Env, args exportArgs, _ tools.None) (tools.Result, error) {
	p, err := lastSubmitted(env, args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	env.Lang = cmp.Or(args.Language, env.Lang)
	export := exportForClient
	if args.Copy == internalCopy {
		export = exportForStaff
	}
	document, data, err := export(env, p, args.Round)
	if err != nil {
		return tools.Result{}, err
	}
	data.Name = document.Name
	return tools.Result{
		View: view.View{Project: p.ID, Document: document}, Data: tools.JSON(data),
		Gist: "The file is posted in this chat only: " + string(tools.JSON(data)),
	}, nil
}

func exportForClient(env *tools.Env, p campaign.Project, number int) (*chat.Document, exportData, error) {
	round, err := roundOf(env.DB.ClientCopies(p.ID), number)
	if err != nil {
		return nil, exportData{}, err
	}
	document, err := clientSheet(env, p, round)
	return document, exportData{Copy: clientCopy, Round: round.Round, Rows: len(round.Creators)}, err
}

// clientSheet lays out one of the client's copies, with room for their answers.
func clientSheet(env *tools.Env, p campaign.Project, round campaign.Shortlist) (*chat.Document, error) {
	l := env.Lang
	lines := make([]line, len(round.Creators))
	for i, pick := range round.Creators {
		lines[i] = line{Pick: pick, key: rowKey(round, pick)}
	}
	facts := []string{l.T("shortlist.size", len(lines)), round.At.Format(time.DateOnly)}
	footer := []string{total(round.Creators).Against(round.Budget, l), l.T("export.method"), l.T("export.how_to_answer")}
	return document(env, p, l.T("export.client_title", round.Round), facts, slices.Concat(publicColumns(l), answerColumns(l)), lines, footer)
}

// exportForStaff lays out one round, or else every candidate, with costs and margins.
func exportForStaff(env *tools.Env, p campaign.Project, number int) (*chat.Document, exportData, error) {
	if !env.Caller.Scope.Staff {
		return nil, exportData{}, fault.New(fault.Forbidden, "export.staff_only")
	}
	l, d := env.Lang, newDesk(env, p)
	title, counted, rates := l.T("export.internal_title"), d.chosen(), p.Rates
	sum := d.committed().Against(d.budget, l)
	var lines []line
	for _, e := range d.entries(everyone) {
		lines = append(lines, line{Pick: d.pick(e), entry: e})
	}
	if number != 0 {
		round, err := roundOf(d.rounds, number)
		if err != nil {
			return nil, exportData{}, err
		}
		title, counted, rates = l.T("export.internal_round_title", number), inPlay(round), round.Rates
		lines, sum = d.asIn(round, lines), total(counted).Against(round.Budget, l)
	}
	if len(lines) == 0 {
		return nil, exportData{}, fault.New(fault.NotFound, "pipeline.empty")
	}
	facts := []string{l.T("export.confidential"), l.T("shortlist.size", len(lines)), env.Now.Format(time.DateOnly)}
	for _, rate := range rates {
		facts = append(facts, rate.String())
	}
	footer := []string{l.T("export.counted", len(counted), sum), takings(l, counted), l.T("export.method")}
	document, err := document(env, p, title, facts, slices.Concat(publicColumns(l), privateColumns(l)), lines, footer)
	return document, exportData{Copy: internalCopy, Round: number, Rows: len(lines)}, err
}

// asIn keeps the lines that a round holds, as it holds them.
func (d *desk) asIn(round campaign.Shortlist, all []line) (held []line) {
	for _, ln := range all {
		if pick, found := round.Pick(ln.Number); found {
			ln.Pick = d.today(pick)
			ln.entry.Follow([]campaign.Shortlist{round})
			held = append(held, ln)
		}
	}
	return held
}

// takings adds up net costs and margins, and counts the picks whose margin is unknown.
func takings(l text.Lang, picks []campaign.Pick) string {
	var costs, margins quote.Sum
	var noCost, noMargin, untaxed int
	for _, p := range picks {
		costs, margins = costs.Plus(p.Price.NetCost), margins.Plus(p.Price.Margin)
		if p.Price.NetCost.IsZero() {
			noCost++
		} else if p.Quote.Untaxed() {
			untaxed++
		}
		if p.Price.Margin.IsZero() {
			noMargin++
		}
	}
	say := func(sum text.Phrase, unknown int) string {
		if unknown > 0 {
			return l.T("export.some_unknown", sum, unknown)
		}
		return sum.Say(l)
	}
	said := text.Dots(say(text.P("price.net_cost", costs), noCost), say(text.P("price.margin", margins), noMargin))
	if untaxed > 0 {
		return text.Dots(said, l.T("quote.count_untaxed", untaxed))
	}
	return said
}

func document(env *tools.Env, p campaign.Project, title string, facts []string, columns []column, lines []line, footer []string) (*chat.Document, error) {
	const numberAndName = 2
	label := text.Mask(env.DB.Label(p))
	s := workbook.Sheet{
		Name: title, Title: text.Dots(label, title), Subtitle: text.Dots(facts...), Footer: footer, Frozen: numberAndName, Made: env.Now,
		Rows: make([][]workbook.Cell, len(lines)),
	}
	for _, c := range columns {
		s.Columns = append(s.Columns, c.Column)
		for i, ln := range lines {
			s.Rows[i] = append(s.Rows[i], c.cell(ln))
		}
	}
	data, err := s.Bytes()
	return &chat.Document{Name: workbook.FileName(label, title), Data: data}, err
}
