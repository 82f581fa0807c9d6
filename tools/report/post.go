package report

import (
	"cmp"
	"strings"

	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/youtube"
	"daren/tools"
)

// setPost records one post's draft, link, date and figures.
func (e *entry) setPost(args dealArgs) error {
	if !args.aboutOnePost() {
		return nil
	}
	var link string
	if err := tools.Set(&link, args.Link, postLink); err != nil {
		return err
	}
	p, err := e.postFor(args.Post, link, args.Draft != "")
	if err != nil {
		return err
	}
	e.post = "post/" + p.Format // even an only post, since the next call may add another
	if err := tools.Set(&p.Draft, args.Draft, shortText); err != nil {
		return err
	}
	if args.Draft != "" {
		p.Drafted = e.book.stamp()
	}
	wasOut := p.Out()
	if args.Link != "" {
		err = e.setLink(p, link)
	}
	if err := cmp.Or(err, e.setPublished(p, args.Published, wasOut)); err != nil || args.source() != deal.FromChat {
		return err
	}
	if text.Clean(args.Figures) == tools.Clear {
		p.Figures = nil
		return nil
	}
	counts, err := deal.ParseCounts(args.Figures)
	if err != nil {
		return err
	}
	e.typed = true
	return e.measure(p, counts, deal.FromChat)
}

// postFor finds the post that a format or a link names. Otherwise a draft or a
// new link belongs to the one post still to come, and figures to the one that is out.
func (e *entry) postFor(format, link string, draft bool) (*deal.Post, error) {
	if p, err := e.Post(format, func(p deal.Post) bool { return sameLink(p.Link, link) }); err == nil {
		return p, nil
	}
	if e.Out() == len(e.Posts) && link != "" { // then it can only correct a link on the same card
		return e.Post(format, func(p deal.Post) bool { return p.Linked.At.Equal(e.book.Now) })
	}
	return e.Post(format, func(p deal.Post) bool { return p.Out() != (link != "" || draft) })
}

// postLink reads a link, which may be within an app's share text. It must lead
// to a creator platform, because cards and the client's report will carry it.
// A YouTube video has one link, however it was shared.
func postLink(s string) (string, error) {
	const longest = 500
	for _, link := range creator.Links(s) {
		link = "https://" + strings.TrimPrefix(strings.TrimPrefix(strings.TrimRight(link, ".!"), "http://"), "https://")
		if id, isVideo := youtube.VideoID(link); isVideo {
			return youtube.VideoLink(id), nil
		}
		if creator.KnownHost(link) && len(link) <= longest {
			return link, nil
		}
	}
	return "", fault.New(fault.Invalid, "deals.bad_link", text.Clip(s, longestQuote))
}

func sameLink(a, b string) bool { return a != "" && a == b }

// setLink changes where a post is. The date and figures of another link do not carry over.
func (e *entry) setLink(p *deal.Post, link string) error {
	if sameLink(p.Link, link) {
		return nil
	}
	if owner, taken := e.book.postAt(link); taken {
		return fault.New(fault.Conflict, "deals.link_taken", owner.Name)
	}
	if link != "" && link == e.account.Profile() {
		return fault.New(fault.Invalid, "deals.profile_link", e.Name)
	}
	p.Link, p.Linked, p.Published, p.Figures = link, e.book.stamp(), "", nil
	return nil
}

func (e *entry) setPublished(p *deal.Post, day string, wasOut bool) error {
	today := quote.DayOf(e.book.Now)
	if day == "" && p.Out() && !wasOut {
		p.Published, e.assumed.published = today, text.P("deals.assumed_today")
	}
	switch err := tools.Set(&p.Published, day, e.day); {
	case err != nil:
		return err
	case p.Published != "" && !p.Out():
		return fault.New(fault.Conflict, "deals.link_first", e.Label(*p))
	case p.Published > today && day != "":
		return fault.New(fault.Invalid, "deals.published_ahead", p.Published)
	}
	return nil
}

func (e *entry) measure(p *deal.Post, counts deal.Counts, source deal.Source) error {
	if !p.Out() {
		return fault.New(fault.Conflict, "deals.link_first", e.Label(*p))
	}
	p.Figures = p.Figures.With(counts, source, e.book.Now)
	return nil
}
