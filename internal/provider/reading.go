package provider

import (
	"time"

	"daren/internal/creator"
	"daren/internal/money"
)

// A Reading is the answer to one read.
type Reading struct {
	// Creator is who it is about, with any figures and contacts that it gave.
	Creator creator.Creator
	Facts
}

// Facts are what reads tell beyond a creator's record. Nil is unknown.
type Facts struct {
	// Regions is the audience's share in each country listed, in points.
	Regions map[string]float64 `json:"regions,omitempty"`
	// Authentic is the share of followers who are real people, in points.
	Authentic *float64 `json:"authentic,omitempty"`
	// Posts are the dates of the latest posts. An empty list means that there are none.
	Posts []time.Time `json:"posts,omitzero"`
	// Sponsors are the brands on record. An empty list proves nothing.
	Sponsors []string `json:"sponsors,omitempty"`
	// Disputes are the kinds of dispute that brands have reported.
	Disputes []string `json:"disputes,omitempty"`
	// Estimate is the provider's guess at a fee, which is no quote.
	Estimate money.Amount `json:"estimate,omitzero"`
}
