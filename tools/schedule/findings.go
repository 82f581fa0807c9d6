package schedule

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/internal/view"
	"daren/internal/watch"
	"daren/tools"
)

// reportCard has no lines and no rows if there is nothing to tell.
func reportCard(env *tools.Env, project campaign.ProjectID, r watch.Report) view.View {
	l := env.Lang
	v := card(env, l.T("watch.title"), project)
	if v.Lines = slices.Clone(r.Trouble); len(r.Trouble) > 0 {
		v.Tone = chat.Warning
	}
	ours, unclassified := 0, false
	for _, f := range r.Findings {
		if unclassified = unclassified || f.Class == ""; f.Candidate > 0 {
			ours++
		}
		v.Rows = append(v.Rows, findingRow(l, f))
	}
	add := func(to *[]string, applies bool, said text.Phrase) {
		if applies {
			*to = append(*to, said.Say(l))
		}
	}
	add(&v.Lines, len(r.Findings) > 0, text.P("watch.found", len(r.Findings)+r.Lesser))
	add(&v.Lines, ours > 0, text.P("watch.ours_count", ours))
	add(&v.Notes, r.Lesser > 0, text.P("watch.lesser", r.Lesser))
	add(&v.Notes, r.Unrelated > 0, text.P("watch.left_out", r.Unrelated))
	add(&v.Notes, unclassified, text.P("watch.unclassified"))
	add(&v.Notes, len(r.Crowded) > 0, text.P("watch.crowded", l.List(r.Crowded)))
	v.Notes = append(v.Notes, skipped(l, r.Skipped)...)
	add(&v.Notes, r.Searches > 0, text.P("watch.used", searches(r.Searches)))
	return v
}

func findingRow(l text.Lang, f watch.Finding) view.Row {
	channel, views, paid := f.Channel, "", ""
	if f.Candidate > 0 {
		channel = l.T("watch.ours", f.Candidate, f.Channel)
	}
	if f.Views != nil {
		views = l.T("watch.views", l.Count(*f.Views))
	}
	if f.Paid {
		paid = l.T("watch.paid")
	}
	return view.Row{Row: chat.Row{
		Title: f.Title, Link: f.Link, Facts: text.Dots(channel, views), Detail: text.Dots(l.List(f.Competitors), f.Class.Say(l), paid, f.Summary),
	}}
}
