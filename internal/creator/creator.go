// Package creator holds what Daren knows about creators, and the rules for
// telling them apart and merging what is learned. It does no I/O.
package creator

import "time"

// An ID names one account on one platform within a tenant's library.
type ID string

// A Creator is one account. An empty or nil field is unknown, which is never zero.
type Creator struct {
	ID         ID       `json:"id"`
	Platform   Platform `json:"platform"`
	Name       string   `json:"name"`
	Handle     string   `json:"handle,omitempty"`
	Link       string   `json:"link,omitempty"`
	Country    string   `json:"country,omitempty"` // ISO 3166-1 alpha-2
	Categories []string `json:"categories,omitempty"`
	Bio        string   `json:"bio,omitempty"`
	Followers  *Figure  `json:"followers,omitempty"`
	AvgViews   *Figure  `json:"avg_views,omitempty"`
}

// A Figure is a count, with where and when it was learned.
type Figure struct {
	Value  int64     `json:"value"`
	Source string    `json:"source"`
	AsOf   time.Time `json:"as_of"`
}

// A Platform is a lower-case name, such as youtube, douyin, or any that a sheet gives.
type Platform string
