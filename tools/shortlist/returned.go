package shortlist

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/sheet"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// rowKey names a pick on a sheet. It survives sorting, and fits no other round or project.
func rowKey(round campaign.Shortlist, pick campaign.Pick) string {
	return fmt.Sprintf("R%d-%.6s-%d", round.Round, round.ID, pick.Number)
}

// An answer is a row that the client has written on.
type answer struct {
	line              int
	key, number, name string
	feedback, comment string
}

// about reports whether the answer is on a pick: by its key or, where that column is gone, by number and name.
func (a answer) about(round campaign.Shortlist, pick campaign.Pick) bool {
	if a.key != "" {
		return strings.EqualFold(a.key, rowKey(round, pick))
	}
	number, _ := tools.RowNumber(a.number)
	return number == pick.Number && pick.Account.Matches(a.name)
}

// A sheetReader reads the sheets that clients send back.
type sheetReader struct {
	db     store.DB
	limits sheet.Limits
}

// answers reads the newest attachment, unless the call names creators itself.
func (s sheetReader) answers(ctx context.Context, r tools.Request, args verdictArgs) ([]answer, error) {
	switch {
	case args.Decision != "":
		return nil, nil
	case len(args.Creators) > 0:
		return nil, fault.New(fault.Invalid, "verdict.needs_decision")
	case len(r.Focus.Files) == 0:
		return nil, fault.New(fault.Invalid, "verdict.no_sheet")
	}
	var data []byte
	if err := s.db.View(ctx, func(kv store.Reader) error {
		data, _ = records.Read(kv, r.Caller).Attachment(r.Focus.Files[len(r.Focus.Files)-1])
		return nil
	}); err != nil {
		return nil, err
	}
	book, err := sheet.Read(data, "", s.limits)
	if err != nil {
		return nil, err
	}
	for _, table := range book.Tables {
		if answers, ours := readAnswers(table); ours && len(answers) > 0 {
			return answers, nil
		} else if ours {
			return nil, fault.New(fault.Invalid, "verdict.sheet_blank")
		}
	}
	return nil, fault.New(fault.Invalid, "verdict.not_our_sheet")
}

// readAnswers finds the columns by their headers, in either language, wherever they have been moved to.
func readAnswers(table sheet.Table) (answers []answer, ours bool) {
	at := slices.IndexFunc(table.Rows, func(row sheet.Row) bool { return columnOf(row, text.P("column.feedback")) >= 0 })
	if at < 0 {
		return nil, false
	}
	under := func(header text.Phrase) func(sheet.Row) string {
		column := columnOf(table.Rows[at], header)
		return func(row sheet.Row) string {
			if column < 0 {
				return ""
			}
			return row.Cell(column)
		}
	}
	key, number, name := under(text.P("column.key")), under(text.P("column.number")), under(text.P("column.name"))
	feedback, comment := under(text.P("column.feedback")), under(text.P("column.comment"))
	for _, row := range table.Rows[at+1:] {
		if a := (answer{row.Line, key(row), number(row), name(row), feedback(row), comment(row)}); a.feedback+a.comment != "" {
			answers = append(answers, a)
		}
	}
	return answers, true
}

func columnOf(row sheet.Row, header text.Phrase) int {
	headers := []string{text.Fold(header.Say(text.ZH)), text.Fold(header.Say(text.EN))}
	return slices.IndexFunc(row.Cells, func(cell string) bool { return slices.Contains(headers, text.Fold(cell)) })
}

// projectOf returns the project that a sheet's keys belong to, if the caller can see it.
func projectOf(env *tools.Env, answers []answer) campaign.ProjectID {
	at := slices.IndexFunc(answers, func(a answer) bool { return a.key != "" })
	if at < 0 {
		return ""
	}
	for p := range env.DB.ProjectEntries() {
		if _, _, found := find(env.DB.Shortlists(p.ID()), answers[at]); found {
			return p.ID()
		}
	}
	return ""
}

func find(rounds []campaign.Shortlist, a answer) (campaign.Shortlist, campaign.Pick, bool) {
	for _, round := range slices.Backward(rounds) {
		for _, pick := range round.Creators {
			if a.about(round, pick) {
				return round, pick, true
			}
		}
	}
	return campaign.Shortlist{}, campaign.Pick{}, false
}

// hearSheet takes a verdict from each row that plainly has one, and guesses at none.
func (h *hearing) hearSheet(answers []answer) error {
	const mostUnread = 10 // lines on a card
	l := h.Lang
	for _, a := range answers {
		round, pick, found := find(h.rounds, a)
		later, moved := movedOn(h.rounds, round, pick)
		selection, reason, plain := campaign.ReadVerdict(a.feedback)
		var why string
		switch {
		case !found:
			why = l.T("verdict.row_unknown")
		case moved:
			why = l.T("round.see_later", later)
		case !plain:
			why = l.T("verdict.row_unclear", text.Clip(text.Clean(a.feedback+" "+a.comment), longestQuote))
		case slices.ContainsFunc(h.rulings, func(r ruling) bool { return r.pick.Number == pick.Number }):
			why = l.T("verdict.row_repeated")
		default:
			reason = text.Clip(text.Mask(text.Clean(reason+" "+a.comment)), maxReasonRunes)
			h.rule(round, pick, campaign.Verdict{Selection: selection, Reason: reason, BySheet: true})
			continue
		}
		if h.skipped++; h.skipped <= mostUnread {
			h.unread = append(h.unread, l.T("verdict.row_unread", a.line, text.Clip(text.Clean(a.name), longestQuote), why))
		}
	}
	if len(h.rulings) == 0 {
		return fault.New(fault.Invalid, "verdict.none_read", strings.Join(h.unread, "; "))
	}
	return nil
}
