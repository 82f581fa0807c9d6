package records

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/redact"
	"daren/internal/view"
	"daren/store"
)

// A cast is whom some cards are about.
type cast struct {
	them, others bool
	namesake     bool     // one of the others goes by one of the creator's words
	numbers      []string // of the creator's rows
}

func (x eraser) castOf(views ...view.View) (c cast) {
	for _, v := range views {
		c.them = c.them || x.is(v.Reveals)
		for _, row := range v.Rows {
			if x.is(row.Creator) {
				c.them, c.numbers = true, append(c.numbers, strconv.Itoa(row.Number))
			} else if row.Creator != "" {
				c.others, c.namesake = true, c.namesake || x.all.In(row.Title)
			}
		}
		// A profile has no rows, but buttons that hold its id.
		c.them = c.them || x.all.In(v.Title) && x.signs.InRecord(v.Offers)
	}
	return c
}

func (c cast) alone() bool { return c.them && !c.others }

func (x eraser) castOfProposal(p Proposal) cast {
	if p.ID != "" && p.ID == x.grant {
		return cast{them: true} // though its receipt does not say so
	}
	views := []view.View{p.View}
	for _, o := range p.Outcomes {
		views = append(views, o.View)
	}
	return x.castOf(views...)
}

// lines erases those that the creator heads, and their words in the rest.
func (x eraser) lines(lines []string) {
	for i, line := range lines {
		if lines[i] = x.words.Replace(line); x.words.Head(line) {
			lines[i] = x.mark
		}
	}
}

// card takes the creator off a card, and reports whether it was about them alone.
// Every row and button keeps its place, since those are what a click names.
func (x eraser) card(v *view.View) (theirs bool) {
	c := x.castOf(*v)
	if v.Document != nil && x.inExport(*v.Document) {
		v.Document, v.Title = nil, cmp.Or(v.Title, x.mark)
	}
	if theirs = c.alone() || !c.others && x.words.In(v.Heading()); theirs {
		x = x.alone()
		v.Lines, v.Notes, v.Reveals, v.Title = nil, nil, "", cmp.Or(v.Title, x.mark)
	}
	v.Title, v.Subject = x.words.Replace(v.Title), x.words.Replace(v.Subject)
	x.lines(v.Lines)
	x.lines(v.Notes)
	for i := range v.Rows {
		switch row := &v.Rows[i]; {
		case theirs, x.is(row.Creator), row.Creator == "" && (x.words.In(row.Title+" "+row.Link) || x.words.Head(row.Facts)):
			row.Title, row.Link, row.Facts, row.Detail = x.mark, "", "", ""
		case row.Creator == "":
			row.Facts = x.words.Replace(row.Facts)
			fallthrough
		default:
			row.Detail = x.words.Replace(row.Detail)
		}
	}
	for i := range v.Offers {
		x.offer(&v.Offers[i])
	}
	return theirs
}

func (x eraser) offer(o *view.Offer) {
	o.Label = x.words.Replace(o.Label)
	if o.Answer != nil {
		o.Answer.Text = x.words.Replace(o.Answer.Text)
	}
	if o.Call == nil {
		return
	}
	if args := x.arguments(o.Call.Args); !bytes.Equal(args, o.Call.Args) {
		o.Call.Args, o.Call.Shown = args, false // it no longer does just what its card showed
	}
}

// arguments replaces the creator's words in a call's arguments, but for those that choose among fixed values.
func (x eraser) arguments(args []byte) []byte {
	return redact.Rewrite(args, func(field, s string) string {
		if slices.Contains([]string{"action", "copy", "decision", "kind", "platform", "platforms", "project", "source", "stage", "status"}, field) {
			return s
		}
		return x.words.Replace(s)
	})
}

func (x eraser) post(p *Post) {
	if x.card(&p.View) {
		x = x.alone()
	}
	for i, line := range p.Body {
		if x.words.In(chat.Body{line}.String()) || slices.ContainsFunc(line, func(s chat.Span) bool { return x.words.In(s.Link) }) {
			p.Body[i] = chat.Line{{Text: x.mark}}
		}
	}
	x.focus(&p.Focus)
}

func (x eraser) proposal(w *Writer, key store.Key, value []byte) {
	if p, differs := changed(w, key, value, x.unname); differs {
		w.PutProposal(p)
	}
}

// unname leaves an open card open for the others on it. If what it would then
// do is not what it showed, the gate answers its click with a fresh preview.
func (x eraser) unname(p *Proposal) {
	c := x.castOfProposal(*p)
	theirs := x.card(&p.View) || c.alone()
	for i := range p.Outcomes {
		o := &p.Outcomes[i]
		if x.card(&o.View) || c.them || x.signs.InRecord(o.Data) {
			o.Data = nil
		}
		o.Reason = x.words.Replace(o.Reason)
	}
	if theirs || c.them && !c.namesake {
		p.Touches = without(x.alone(), p.Touches)
	}
	p.Touches = without(x, p.Touches)
	means := func(field, s string) bool {
		return (field == "creator" || field == "creators") &&
			(x.is(creator.ID(s)) || slices.Contains(c.numbers, s) || x.words.Is(s) || c.them && !c.namesake && x.all.Is(s))
	}
	for i := range p.Calls {
		call := &p.Calls[i]
		args, emptied := redact.Prune(call.Args, means)
		theirs = theirs || emptied
		call.Args, call.Then = x.arguments(args), x.words.Replace(call.Then)
		x.focus(&call.Focus)
	}
	if theirs && p.State == Open {
		p.State = Cancelled
	}
	if theirs || c.them && p.State != Open { // they may be meant by a range of rows
		for i := range p.Calls {
			p.Calls[i].Args, p.Calls[i].Then = []byte("{}"), ""
		}
	}
}

// audit keeps who decided what. An entry's card, while it is kept, tells whether a common name is the creator's.
func (x eraser) audit(w *Writer, key store.Key, value []byte) {
	edit(func(x eraser, e *AuditEntry) {
		if len(e.Shown) == 0 {
			return
		}
		p, _ := w.Proposal(e.Proposal)
		c := x.castOfProposal(p)
		if c.alone() || !c.others && x.words.In(e.Shown[0]) {
			e.Shown = []string{x.all.Replace(e.Shown[0]), x.mark}
			return
		}
		for i, line := range e.Shown {
			if c.them && !c.namesake && x.all.Head(line) {
				e.Shown[i] = x.mark
			}
		}
		x.lines(e.Shown)
	})(x, w, key, value)
}
