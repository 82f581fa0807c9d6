package creator

import (
	"strconv"
	"time"

	"daren/internal/text"
)

// A Rate is an engagement rate. Rates with different formulae are not comparable.
type Rate struct {
	Percent float64   `json:"percent"`
	Formula Formula   `json:"formula"`
	Source  string    `json:"source"`
	AsOf    time.Time `json:"as_of"`
}

// A Formula says how a [Rate] was worked out.
type Formula string

// The formulae.
const (
	Stated      Formula = "stated"       // the source did not say
	ByViews     Formula = "by_views"     // (likes + comments) ÷ views
	ByFollowers Formula = "by_followers" // (likes + comments) ÷ followers
)

// Say returns the rate as a percentage.
func (r Rate) Say(text.Lang) string { return strconv.FormatFloat(r.Percent, 'f', 2, 64) + "%" }

// Say returns the formula in l.
func (f Formula) Say(l text.Lang) string {
	switch f {
	case ByViews:
		return l.T("creator.by_views")
	case ByFollowers:
		return l.T("creator.by_followers")
	default:
		return l.T("creator.stated")
	}
}

// EngagementRate returns the stated rate, or else one by the platform's usual
// formula. It returns nil if a figure that the formula needs is unknown.
func (c Creator) EngagementRate() *Rate {
	if c.Engagement != nil {
		return c.Engagement
	}
	base, formula := c.AvgViews, ByViews
	if c.Platform == Instagram || c.Platform == Xiaohongshu && base == nil {
		base, formula = c.Followers, ByFollowers
	}
	if base == nil || base.Value == 0 || c.AvgLikes == nil || c.AvgComments == nil {
		return nil
	}
	percent := 100 * float64(c.AvgLikes.Value+c.AvgComments.Value) / float64(base.Value)
	return &Rate{Percent: percent, Formula: formula, Source: c.AvgLikes.Source, AsOf: c.AvgLikes.AsOf}
}

// A Tier is the trade's word for an account's size. The zero value is unknown.
type Tier int

// The tiers, smallest first.
const (
	Amateur Tier = iota + 1
	Nano
	Micro
	Mid
	Macro
	Mega
)

// Tier returns c's tier by the bands that are usual on its platform.
func (c Creator) Tier() Tier {
	if c.Followers == nil {
		return 0
	}
	floors := map[Tier]int64{Nano: 1e3, Micro: 1e4, Mid: 1e5, Macro: 5e5, Mega: 1e6}
	switch c.Platform {
	case Xiaohongshu:
		floors = map[Tier]int64{Micro: 5e3, Mid: 5e4, Mega: 5e5}
	case Douyin:
		floors = map[Tier]int64{Micro: 0, Mid: 1e5, Macro: 1e6, Mega: 5e6}
	}
	tier := Amateur
	for t, floor := range floors {
		if c.Followers.Value >= floor {
			tier = max(tier, t)
		}
	}
	return tier
}

// Say returns the tier's name in l, or "" if it is unknown.
func (t Tier) Say(l text.Lang) string {
	switch t {
	case Amateur:
		return l.T("creator.amateur")
	case Nano:
		return l.T("creator.nano")
	case Micro:
		return l.T("creator.micro")
	case Mid:
		return l.T("creator.mid")
	case Macro:
		return l.T("creator.macro")
	case Mega:
		return l.T("creator.mega")
	default:
		return ""
	}
}
