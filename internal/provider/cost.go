package provider

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"daren/internal/text"
)

// Credits is an exact amount of a provider's credits, whose prices may be
// fractions. Its JSON is the plain number, such as 0.25.
type Credits int64

// Credit is one whole credit.
const Credit Credits = 1_000_000

// Whole returns n credits.
func Whole(n int) Credits { return Credits(n) * Credit }

// Times returns the price of n things at c each.
func (c Credits) Times(n int) Credits { return c * Credits(n) }

// Ceil returns c in whole credits, rounded up.
func (c Credits) Ceil() int { return int((c + Credit - 1) / Credit) }

func (c Credits) String() string { return strconv.FormatFloat(float64(c)/float64(Credit), 'f', -1, 64) }

// Say returns the amount with its unit.
func (c Credits) Say(l text.Lang) string {
	if c%Credit != 0 {
		return l.T("provider.fraction_of_credits", c.String())
	}
	return l.T("provider.credits", int64(c/Credit))
}

// MarshalJSON implements [json.Marshaler].
func (c Credits) MarshalJSON() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalJSON reads a number, which may be in quotes.
func (c *Credits) UnmarshalJSON(data []byte) error {
	const most = 1e9 // so that no sum of prices overflows
	var number json.Number
	if err := json.Unmarshal(data, &number); err != nil {
		return err
	}
	n, err := number.Float64()
	if err != nil || math.Abs(n) > most {
		return fmt.Errorf("%.20s is no amount of credits", data)
	}
	*c = Credits(math.Round(n * float64(Credit)))
	return nil
}

// A Cost is what calls use up: credits, and searches out of a daily ration.
type Cost struct {
	Credits  Credits `json:"credits"`
	Searches int     `json:"searches,omitempty"`
}

// Plus returns the sum of two costs.
func (c Cost) Plus(more Cost) Cost { return Cost{c.Credits + more.Credits, c.Searches + more.Searches} }

// IsZero reports whether nothing is used up.
func (c Cost) IsZero() bool { return c == Cost{} }

// Say returns the cost with its units.
func (c Cost) Say(l text.Lang) string {
	if c.Searches == 0 {
		return c.Credits.Say(l)
	}
	searches := l.T("provider.searches", c.Searches)
	if c.Credits == 0 {
		return searches
	}
	return c.Credits.Say(l) + " + " + searches
}

// A Quote is a provider's present prices, and what the tenant has to pay with.
type Quote struct {
	Prices  map[Item]Credits
	Balance *Credits // nil if it did not say
	Ration  *Ration  // nil unless searches are rationed
	Masks   bool     // its search rows are masked
}

// A Ration is how many searches a provider allows in a day.
type Ration struct {
	Searches int
	Since    time.Time // when its day began
}

// SearchCost returns the cost of one search that returns some rows.
func (q Quote) SearchCost(rows int) Cost {
	cost := Cost{Credits: q.Prices[Search].Times(rows)}
	if q.Ration != nil {
		cost.Searches = 1
	}
	return cost
}
