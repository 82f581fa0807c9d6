package creator

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// with is [Creator.Merge] without regard to loans.
func (c Creator) with(seen Creator) Creator {
	if c.Name == c.label() {
		c.Name = ""
	}
	if seen.Name != seen.label() || c.Name == "" {
		c.Name = cmp.Or(seen.Name, c.Name)
	}
	c.mergeAccount(seen)
	c.Name = cmp.Or(c.Name, c.label())

	c.Country = cmp.Or(seen.Country, c.Country)
	c.AudienceCountry = cmp.Or(seen.AudienceCountry, c.AudienceCountry)
	c.Language = cmp.Or(seen.Language, c.Language)
	c.Bio = cmp.Or(seen.Bio, c.Bio)
	c.Notes = cmp.Or(seen.Notes, c.Notes)
	c.Categories = union(c.Categories, seen.Categories, strings.EqualFold)
	c.Contacts = union(c.Contacts, seen.Contacts, func(a, b Contact) bool { return strings.EqualFold(a.Value, b.Value) })

	c.Followers = newer(c.Followers, seen.Followers)
	c.AvgViews = newer(c.AvgViews, seen.AvgViews)
	c.AvgLikes = newer(c.AvgLikes, seen.AvgLikes)
	c.AvgComments = newer(c.AvgComments, seen.AvgComments)
	c.Engagement = newer(c.Engagement, seen.Engagement)
	c.Price = newer(c.Price, seen.Price)
	return c
}

func (c *Creator) mergeAccount(seen Creator) {
	if seen.Handle != "" && caseless(seen.Handle) != caseless(c.Handle) {
		if c.Handle != "" && strings.HasSuffix(caseless(c.Link), caseless(c.Handle)) {
			c.Link = "" // it went with the old handle
		}
		c.Handle = seen.Handle
	}
	if c.PlatformID == "" || isDigits(seen.PlatformID) && !isDigits(c.PlatformID) && c.Link != "" {
		c.PlatformID = seen.PlatformID // Douyin's lettered id lives on in the link
	}
	// A link that holds a second key is worth more than one that repeats the first.
	with := *c
	with.Link = cmp.Or(seen.Link, c.Link)
	if c.Link == "" || len(with.Keys()) > len(c.Keys()) {
		c.Link = with.Link
	}
}

// A dated value is a figure of any kind. The value of nil is "".
type dated interface {
	comparable
	date() time.Time
	value() string
}

func (f *Figure) date() time.Time { return f.AsOf }
func (r *Rate) date() time.Time   { return r.AsOf }
func (p *Price) date() time.Time  { return p.AsOf }

func (f *Figure) value() string {
	if f == nil {
		return ""
	}
	return strconv.FormatInt(f.Value, 10)
}

func (r *Rate) value() string {
	if r == nil {
		return ""
	}
	return fmt.Sprint(r.Percent, r.Formula)
}

func (p *Price) value() string {
	if p == nil {
		return ""
	}
	return p.Amount.String()
}

// newer keeps the old figure when the value is the same, so that importing a
// sheet again does not make its figures look fresh.
func newer[T dated](old, seen T) T {
	var unknown T
	if seen == unknown || old != unknown && (seen.date().Before(old.date()) || seen.value() == old.value()) {
		return old
	}
	return seen
}

func union[T any](old, seen []T, same func(a, b T) bool) []T {
	for _, item := range seen {
		if !slices.ContainsFunc(old, func(have T) bool { return same(have, item) }) {
			old = append(slices.Clip(old), item)
		}
	}
	return old
}

// claims lists what c says of the creator, without sources and dates.
func (c *Creator) claims() [12]string {
	return [...]string{
		c.Followers.value(), c.AvgViews.value(), c.AvgLikes.value(), c.AvgComments.value(), c.Engagement.value(), c.Price.value(),
		c.Country, c.AudienceCountry, c.Language, c.Bio, c.Notes, strings.ToLower(strings.Join(c.Categories, "\n")),
	}
}

// sameContent reports whether a and b say the same, whenever they were learned.
func sameContent(a, b *Creator) bool {
	return sameNames(a, b) && slices.Equal(a.Contacts, b.Contacts) && slices.Equal(a.Formerly, b.Formerly) && a.claims() == b.claims() && sameLoan(a, b)
}

func sameNames(a, b *Creator) bool {
	return a.Name == b.Name && a.Handle == b.Handle && a.PlatformID == b.PlatformID && a.Link == b.Link
}

// contradict reports whether a and b give different values for something that both know.
func contradict(a, b *Creator) bool {
	theirs := b.claims()
	for i, ours := range a.claims() {
		if ours != "" && theirs[i] != "" && ours != theirs[i] {
			return true
		}
	}
	return len(a.Contacts) > 0 && len(b.Contacts) > 0 && !slices.Contains(a.Contacts, b.Contacts[0])
}
