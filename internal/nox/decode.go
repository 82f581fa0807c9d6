package nox

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/text"
)

// A number may come bare, in quotes or as an object's value. Null is unknown.
type number struct {
	value float64
	known bool
}

func (n *number) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		var score struct {
			Value number `json:"value"`
		}
		err := json.Unmarshal(data, &score)
		*n = score.Value
		return err
	}
	digits := strings.Trim(string(data), `"`)
	if digits == "null" || digits == "" {
		return nil
	}
	const most = 1e15
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsNaN(value) || math.Abs(value) > most {
		return fmt.Errorf("%.20s is not a number", data)
	}
	*n = number{value, value >= 0}
	return nil
}

// points converts a fraction. The field decides that it is one, never the size of its value.
func (n number) points() float64 { return math.Round(n.value*1e6) / 1e4 }

// words is a list of strings, or one string with commas.
type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*w = strings.Split(one, ",")
		return nil
	}
	return json.Unmarshal(data, (*[]string)(w))
}

func (w words) clean() (kept []string) {
	const most, longest = 8, 40
	for _, word := range w {
		if word = text.Clip(text.Clean(word), longest); word != "" && len(kept) < most {
			kept = append(kept, word)
		}
	}
	return kept
}

// figures are the fields that a search row and a profile share.
type figures struct {
	Followers   number `json:"followers"`
	AvgViews    number `json:"avg_views"`
	AvgComments number `json:"avg_comments"`
	Engagement  number `json:"engagement_rate"`
	Country     string `json:"country"`
	Language    string `json:"language"`
}

func (f figures) describe(c *creator.Creator, now time.Time) {
	count := func(n number) *creator.Figure {
		if !n.known {
			return nil
		}
		return &creator.Figure{Value: int64(math.Round(n.value)), Source: label, AsOf: now}
	}
	c.Followers, c.AvgViews, c.AvgComments = count(f.Followers), count(f.AvgViews), count(f.AvgComments)
	if f.Engagement.known {
		c.Engagement = &creator.Rate{Percent: f.Engagement.points(), Formula: creator.Stated, Source: label, AsOf: now}
	}
	c.Country, _ = geo.Country(f.Country)
	c.Language, _ = geo.Language(f.Language)
}

// A date is RFC 3339, a plain date with or without a time, or Unix
// milliseconds or seconds. Anything else is the zero time.
type date struct{ time.Time }

func (d *date) UnmarshalJSON(data []byte) error {
	s := strings.Trim(string(data), `"`)
	for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly} {
		if t, err := time.Parse(layout, s); err == nil {
			d.Time = t.UTC()
		}
	}
	if n, err := strconv.ParseInt(s, 10, 64); err == nil && len(s) == len("1700000000") {
		d.Time = time.Unix(n, 0).UTC()
	} else if err == nil && len(s) == len("1700000000000") {
		d.Time = time.UnixMilli(n).UTC()
	}
	return nil
}
