package vet

import (
	"math"
	"slices"
	"strings"
	"time"

	"daren/internal/names"
	"daren/internal/text"
)

// The thresholds. Shares are in points.
const (
	authenticWarn = 75
	authenticFail = 50
	leastInMarket = 40

	day          = 24 * time.Hour
	longestPause = 60 * day
	season       = 90 * day
	leastPosts   = 3 // in a season
	claimLasts   = 30 * day
)

func grade(warn bool) Grade {
	if warn {
		return Warn
	}
	return Pass
}

// points rounds down, so that a share just under a threshold is not shown as reaching it.
func points(share float64) int { return int(math.Floor(share + 1e-9)) }

func blockLists(list text.Sayer) Finding {
	if list == nil {
		return Finding{BlockLists, Pass, nil}
	}
	return Finding{BlockLists, Fail, list}
}

func fakeFollowers(audience *Read) Finding {
	if audience == nil || audience.Authentic == nil {
		return Finding{FakeFollowers, NoData, nil}
	}
	share := points(*audience.Authentic)
	f := Finding{FakeFollowers, grade(share < authenticWarn), text.P("vet.why.authentic", share)}
	if share < authenticFail {
		f.Grade = Fail
	}
	return f
}

func audienceFit(audience *Read, markets []string) Finding {
	switch {
	case len(markets) == 0:
		return Finding{AudienceFit, NotAsked, nil}
	case audience == nil || len(audience.Regions) == 0:
		return Finding{AudienceFit, NoData, nil}
	}
	var share float64
	for _, market := range markets {
		share += audience.Regions[market]
	}
	return Finding{AudienceFit, grade(points(share) < leastInMarket), text.P("vet.why.in_market", points(share))}
}

func competitors(deals *Read, rivals []string) Finding {
	switch {
	case len(rivals) == 0:
		return Finding{Competitors, NotAsked, nil}
	case deals == nil || len(deals.Sponsors) == 0:
		return Finding{Competitors, NoData, nil}
	}
	// Whole words, so that "Samsung Mobile" is Samsung and "Pineapple" is not Apple.
	wanted := names.SplitAll(rivals)
	found := slices.DeleteFunc(slices.Clone(deals.Sponsors), func(sponsor string) bool {
		return !slices.ContainsFunc(wanted, func(rival names.Words) bool {
			return names.Find(names.Split(sponsor), []names.Words{rival}).Whole || names.Find(rival, []names.Words{names.Split(sponsor)}).Whole
		})
	})
	if len(found) == 0 {
		return Finding{Competitors, Pass, text.P("vet.why.no_rival", len(deals.Sponsors))}
	}
	return Finding{Competitors, Warn, text.P("vet.why.rival", strings.Join(found, ", "))}
}

// activity is judged as of the read, since what was posted later is unknown.
func activity(content *Read) Finding {
	switch {
	case content == nil || content.Posts == nil:
		return Finding{Activity, NoData, nil}
	case len(content.Posts) == 0:
		return Finding{Activity, Warn, text.P("vet.why.no_posts")}
	}
	if pause := content.At.Sub(slices.MaxFunc(content.Posts, time.Time.Compare)); pause > longestPause {
		return Finding{Activity, Warn, text.P("vet.why.paused", int(pause/day))}
	}
	recent := len(slices.DeleteFunc(slices.Clone(content.Posts), func(at time.Time) bool { return content.At.Sub(at) > season }))
	if recent < leastPosts {
		return Finding{Activity, Warn, text.P("vet.why.few_posts", recent)}
	}
	return Finding{Activity, Pass, text.P("vet.why.active")}
}

func disputes(deals *Read) Finding {
	switch {
	case deals == nil:
		return Finding{Disputes, NoData, nil}
	case len(deals.Disputes) == 0:
		return Finding{Disputes, Pass, nil}
	}
	return Finding{Disputes, Warn, text.P("vet.why.disputes", strings.Join(deals.Disputes, ", "))}
}

// colleagues names whoever last wrote to the creator, or else whoever last listed them.
func colleagues(claims []Claim, now time.Time) Finding {
	var wrote, listed Claim
	for _, c := range claims {
		switch {
		case now.Sub(c.Since) > claimLasts:
		case c.Wrote && c.Since.After(wrote.Since):
			wrote = c
		case !c.Wrote && c.Since.After(listed.Since):
			listed = c
		}
	}
	switch {
	case wrote.Wrote:
		return Finding{Colleagues, Warn, text.P("vet.why.in_contact", wrote.Colleague, wrote.Project, text.Date(wrote.Since.In(now.Location())))}
	case !listed.Since.IsZero():
		return Finding{Colleagues, Warn, text.P("vet.why.colleague", listed.Colleague, listed.Project)}
	}
	return Finding{Colleagues, Pass, nil}
}
