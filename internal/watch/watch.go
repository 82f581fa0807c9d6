// Package watch holds what a competitor watch finds, and remembers what it has
// told, so that no video is told twice. It does no I/O.
package watch

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"daren/internal/text"
)

// A Class says what a video has to do with a competitor. The zero value is unclassified.
type Class string

// The classes.
const (
	Sponsored Class = "sponsored"
	Review    Class = "review"
	Mention   Class = "mention"
	Unrelated Class = "unrelated"
)

// Valid reports whether c is one of the classes.
func (c Class) Valid() bool {
	return slices.Contains([]Class{Sponsored, Review, Mention, Unrelated}, c)
}

// Say implements [text.Sayer].
func (c Class) Say(l text.Lang) string {
	switch c {
	case Sponsored:
		return l.T("watch.sponsored")
	case Review:
		return l.T("watch.review")
	case Mention:
		return l.T("watch.mention")
	case Unrelated:
		return l.T("watch.unrelated")
	default:
		return ""
	}
}

// A Finding is one new video. Its title, channel and summary are untrusted.
type Finding struct {
	Link        string   `json:"link"`
	Title       string   `json:"title"`
	Channel     string   `json:"channel"`
	Views       *int64   `json:"views,omitempty"`
	Competitors []string `json:"competitors"`
	Paid        bool     `json:"paid_promotion,omitempty"` // as its owner declared, for whichever brand
	Candidate   int      `json:"candidate,omitempty"`      // the number of the project's candidate who made it
	Class       Class    `json:"class,omitempty"`
	Summary     string   `json:"summary,omitempty"`
}

// Noise reports whether the finding can go untold. A video's own words can
// sway its class, so that alone never hides a candidate's video or a paid one.
func (f Finding) Noise() bool { return f.Class == Unrelated && f.Candidate == 0 && !f.Paid }

// Compare orders findings by how much they matter: our candidates', then paid ones, then by views.
func Compare(a, b Finding) int {
	weight := func(f Finding) (class int, views int64) {
		if f.Views != nil {
			views = *f.Views
		}
		switch {
		case f.Candidate > 0:
			return 2, views
		case f.Paid || f.Class == Sponsored:
			return 1, views
		}
		return 0, views
	}
	classA, viewsA := weight(a)
	classB, viewsB := weight(b)
	return cmp.Or(cmp.Compare(classB, classA), cmp.Compare(viewsB, viewsA))
}

// A Report is what one look found.
type Report struct {
	Findings  []Finding `json:"findings"`
	Unrelated int       `json:"unrelated,omitempty"`
	Lesser    int       `json:"not_listed,omitempty"` // new, but beyond what a card holds
	Crowded   []string  `json:"crowded,omitempty"`    // competitors with more videos than one search returns
	Skipped   []string  `json:"skipped,omitempty"`    // competitors beyond the cap
	Searches  int       `json:"searches"`
	Trouble   []string  `json:"trouble,omitempty"` // in words for people
}

const (
	// FirstLook is how far back the first look at a competitor goes.
	FirstLook = 7 * 24 * time.Hour
	// A video may reach the search index a day after it was published.
	overlap = 24 * time.Hour
	memory  = 30 * 24 * time.Hour
)

// A Log is what a project's watch has seen. The zero value has seen nothing.
type Log struct {
	Looked map[string]time.Time `json:"looked,omitempty"` // when each competitor was last searched for
	Seen   map[string]time.Time `json:"seen,omitempty"`   // when each video was first found
}

// Since returns how far back a search for a competitor must go.
func (l Log) Since(competitor string, now time.Time) time.Time {
	last, looked := l.Looked[text.Fold(competitor)]
	if !looked {
		return now.Add(-FirstLook)
	}
	return now.Add(-min(now.Sub(last)+overlap, memory))
}

// With returns the log after a look. It forgets the videos that no search will reach again.
func (l Log) With(competitors, videos []string, now time.Time) Log {
	after := Log{Looked: map[string]time.Time{}, Seen: map[string]time.Time{}}
	maps.Copy(after.Looked, l.Looked)
	maps.Copy(after.Seen, l.Seen)
	maps.DeleteFunc(after.Seen, func(_ string, found time.Time) bool { return now.Sub(found) > memory })
	for _, competitor := range competitors {
		after.Looked[text.Fold(competitor)] = now
	}
	for _, video := range videos {
		after.Seen[video] = now
	}
	return after
}
