package creator_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/internal/creator"
)

func lent(days int, followers int64) creator.Creator {
	at := day.AddDate(0, 0, days)
	return creator.Creator{
		Platform: "youtube", Handle: "amy", Name: "Amy TV", Country: "US", Bio: "lent", Categories: []string{"Lifestyle"},
		Followers: &creator.Figure{Value: followers, Source: creator.Lender, AsOf: at}, Loan: &creator.Loan{Since: at},
	}
}

func TestALoanLosesNothingThatOthersSaid(t *testing.T) {
	before := creator.Creator{Platform: "youtube", Handle: "amy", Name: "Amy", Country: "GB", Categories: []string{"tech"}, Followers: figure(100)}
	meanwhile := creator.Creator{Platform: "youtube", Handle: "amy", Language: "en", Notes: "quick", AvgViews: figure(10)}
	c := before.Merge(lent(1, 200)).Merge(meanwhile).Merge(lent(2, 200))
	if c.Name != "Amy TV" || c.Followers.Value != 200 || !c.Followers.AsOf.Equal(day.AddDate(0, 0, 2)) || !c.Lent().Equal(c.Followers.AsOf) {
		t.Errorf("on loan: %+v", c)
	}
	if diff := cmp.Diff(before.Merge(meanwhile), c.Returned()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(creator.Creator{Platform: "youtube", Handle: "amy", Name: "amy"}, lent(1, 200).Merge(lent(2, 300)).Returned()); diff != "" {
		t.Error(diff)
	}
}

func TestARenewalDoesNotCoverACorrection(t *testing.T) {
	corrected := lent(-1, 200).Merge(creator.Creator{Platform: "youtube", Handle: "amy", Country: "GB", Followers: figure(150)})
	fresh := lent(23, 300)
	fresh.Bio = "new"
	if c := corrected.Renewed(fresh); c.Country != "GB" || c.Followers.Value != 150 || c.Bio != "new" || !c.Lent().Equal(fresh.Lent()) {
		t.Errorf("renewed to %+v", c)
	}
}

func TestAFigureAloneIsALoan(t *testing.T) {
	c := lent(1, 200)
	c.Loan, c.AvgViews = nil, figure(10)
	if back := c.Returned(); !c.Lent().Equal(day.AddDate(0, 0, 1)) || back.Followers != nil || back.AvgViews.Value != 10 || !back.Lent().IsZero() {
		t.Errorf("lent at %v, and returned as %+v", c.Lent(), back)
	}
}

func TestARenewalKeepsTheWordsOfARecordWithNoLoan(t *testing.T) {
	c := lent(1, 200)
	c.Loan, c.Name, c.Country = nil, "艾米", "GB" // they may have been imported since
	if c = c.Renewed(lent(24, 300)).Renewed(lent(47, 400)); c.Name != "艾米" || c.Country != "GB" || c.Followers.Value != 400 {
		t.Errorf("renewed to %+v", c)
	}
}
