package deal

import (
	"maps"
	"time"
)

// Lent returns when the oldest count from YouTube was read, or the zero time if there is none.
func (f Figures) Lent() (since time.Time) {
	for _, figure := range f {
		if figure.Source == FromYouTube && (since.IsZero() || figure.AsOf.Before(since)) {
			since = figure.AsOf
		}
	}
	return since
}

// Renewed returns f with its counts from YouTube brought up to date. What people gave stays.
func (f Figures) Renewed(counts Counts, now time.Time) Figures {
	renewed := maps.Clone(f)
	for m, n := range counts {
		if figure := f[m]; figure.Source == FromYouTube {
			figure.Value, figure.AsOf = n, now
			renewed[m] = figure
		}
	}
	return renewed
}

// Returned returns f without the counts that YouTube lent before a time, and with those that they covered.
func (f Figures) Returned(before time.Time) Figures {
	kept := Figures{}
	for m, figure := range f {
		if figure.Source != FromYouTube || !figure.AsOf.Before(before) {
			kept[m] = figure
		} else if figure.Own != nil {
			kept[m] = *figure.Own
		}
	}
	return kept
}
