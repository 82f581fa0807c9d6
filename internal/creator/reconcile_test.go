package creator_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"daren/internal/creator"
)

type shelf map[creator.ID]*creator.Creator

func (s shelf) Has(id creator.ID) bool { return s[id] != nil }

func (s shelf) Find(k creator.Key) (found []*creator.Creator) {
	for _, id := range slices.Sorted(maps.Keys(s)) {
		if c := s[id]; c.SameAs == "" && (c.NameKey() == k || slices.Contains(c.Keys(), k)) {
			found = append(found, c)
		}
	}
	return found
}

func (s shelf) add(source string, seen ...creator.Creator) creator.Plan {
	plan := creator.Reconcile(s, source, seen)
	for _, c := range plan.Writes {
		s[c.ID] = c
	}
	return plan
}

func expect(t *testing.T, plan creator.Plan, want ...creator.Outcome) {
	t.Helper()
	var got []creator.Outcome
	for _, v := range plan.Verdicts {
		got = append(got, v.Outcome)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("outcomes are %v, want %v", got, want)
	}
}

func named(name string, followers int64) creator.Creator {
	return creator.Creator{Platform: creator.Douyin, Name: name, Followers: figure(followers)}
}

func account(handle, id string) creator.Creator {
	return creator.Creator{Platform: creator.YouTube, Handle: handle, PlatformID: id}
}

func TestOneAccountIsOneRecord(t *testing.T) {
	s := shelf{}
	link, _ := creator.ParseLink("https://youtube.com/@Amy")
	expect(t, s.add("", link.Creator(), account("", "UC1"), account("a.my", "")), creator.Added, creator.Added, creator.Added)
	expect(t, s.add("", account("amy", "")), creator.Unchanged)

	plan := s.add("", account("amy", "UC1"))
	joined := plan.Verdicts[0].Record
	if plan.Joined != 1 || len(joined.Formerly) != 1 || s[joined.Formerly[0]].SameAs != joined.ID || joined.Link == "" {
		t.Errorf("joined to %+v", joined)
	}
	expect(t, s.add("", account("renamed", "UC1")), creator.Updated)
	expect(t, s.add("", account("renamed", "UC2")), creator.Added) // the handle has passed to someone else
}

func TestNamesakesStayApart(t *testing.T) {
	s := shelf{}
	plan := s.add("a.csv", named("小王", 1000), named("小王", 9000), named("小王", 1000), named("小李", 50))
	expect(t, plan, creator.Added, creator.Added, creator.Repeated, creator.Added)
	if plan.Verdicts[0].Namesake || !plan.Verdicts[1].Namesake {
		t.Error("the second 小王 alone should be reported as kept apart")
	}
	expect(t, s.add("other.csv", named("小王", 1100), named("小张", 7)), creator.Added, creator.Added)

	withHandle := named("小李", 50)
	withHandle.Handle = "li"
	expect(t, s.add("handles.csv", withHandle), creator.Added)
}

func TestANewerCopyUpdatesItsOwnRecords(t *testing.T) {
	s := shelf{}
	first := s.add("march.csv", named("小王", 1000), named("小王", 9000), named("小李", 50))
	second := s.add("april.csv", named("小王", 9500), named("小李", 60), named("小王", 1200), named("小赵", 5))
	expect(t, second, creator.Updated, creator.Updated, creator.Updated, creator.Added)
	if second.Verdicts[0].Record.ID != first.Verdicts[1].Record.ID {
		t.Error("the larger 小王 was paired with the smaller")
	}
	expect(t, s.add("may.csv", named("小王", 9900), named("小赵", 6)), creator.Updated, creator.Updated)
}

func TestReconcilingTwiceWritesNothing(t *testing.T) {
	for seed := range uint64(3000) {
		dice := rand.New(rand.NewPCG(seed, 0))
		pick := func(from ...string) string { return from[dice.IntN(len(from))] }
		s := shelf{}
		for range 3 {
			seen := make([]creator.Creator, 1+dice.IntN(5))
			for i := range seen {
				seen[i] = account(pick("", "", "a", "A", "b", "c"), pick("", "", "", "1", "2", "3"))
				seen[i].Name, seen[i].Country = pick("Amy", "Bo"), pick("", "GB", "US")
				if dice.IntN(3) > 0 {
					seen[i].Followers = figure(dice.Int64N(3))
				}
			}
			source := pick("x.csv", "y.csv")
			s.add(source, seen...)
			if again := s.add(source, seen...); len(again.Writes) > 0 {
				t.Fatalf("seed %d: a second run wrote %+v", seed, *again.Writes[0])
			}
		}
	}
}
