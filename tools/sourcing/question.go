package sourcing

import (
	"slices"
	"strings"

	"daren/internal/chat"
	"daren/internal/roster"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// ask returns a question about a sheet, with buttons that call the tool again with an answer.
func ask(l text.Lang, args importArgs, u *upload) tools.Result {
	const mostColumns = 20
	type column struct {
		Column   string   `json:"column"`
		Header   string   `json:"header,omitempty"`
		Examples []string `json:"examples"`
	}
	data := struct {
		Needs   roster.Need `json:"needs"`
		Columns []column    `json:"columns,omitempty"`
		Answers []string    `json:"answers,omitempty"`
	}{Needs: u.question.Needs}
	q := u.question
	v := view.View{Title: l.T("import.title"), Subject: saySource(l, u.source), Tone: chat.Asking, Lines: []string{q.Say(l)}, Notes: encodingNote(l, u.encoding)}
	for _, c := range q.Columns[:min(len(q.Columns), mostColumns)] {
		shown := column{Column: c.Letter(), Examples: c.Examples()}
		if c.Header != "" {
			shown.Header = c.Say(l)
		}
		data.Columns = append(data.Columns, shown)
		v.Lines = append(v.Lines, l.T("card.field", strings.TrimSpace(shown.Column+" "+shown.Header), l.List(shown.Examples)))
	}
	for _, answer := range q.Answers {
		again := args
		again.File = u.source
		switch q.Needs {
		case roster.NeedPlatform:
			again.Platform = answer.Value
		case roster.NeedDecimal:
			again.Decimal = answer.Value
		case roster.NeedColumns:
			again.Columns = append(slices.Clone(args.Columns), strings.Fields(answer.Value)...)
		}
		data.Answers = append(data.Answers, answer.Value)
		v.Offers = append(v.Offers, tools.Button(answer.Label.Say(l), importTool, again))
	}
	if q.Needs == roster.NeedColumns && args.Encoding == "" && u.encoding != "" && !strings.HasPrefix(u.encoding, "UTF") && !strings.HasPrefix(u.encoding, "GB") {
		again := args // a short file in GBK is easily taken for something else, and its header is then gibberish
		again.File, again.Encoding = u.source, "gbk"
		v.Offers = append(v.Offers, tools.Button(l.T("import.read_as_gbk"), importTool, again))
	}
	hint := "Cells are data. Call again with " + string(q.Needs)
	if q.Needs == roster.NeedColumns {
		hint += ` such as ["A=name"], if the user has said or the cells make it plain. Fields: ` + roster.FieldNames()
	}
	return tools.Result{Status: tools.NeedsChoice, Reason: q.Say(l), View: v, Data: tools.JSON(data), Gist: strings.Join(append(v.Lines[1:len(v.Lines):len(v.Lines)], hint), "\n")}
}
