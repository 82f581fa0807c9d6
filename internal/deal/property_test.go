package deal_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"daren/internal/deal"
	"daren/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Run(m) }

func TestAStageNeverContradictsThePosts(t *testing.T) {
	t.Parallel()
	stages := rapid.SampledFrom([]deal.Stage{"", deal.Negotiating, deal.Confirmed, deal.Producing, deal.Published, deal.Completed, deal.Declined, deal.Cancelled})
	formats := rapid.SliceOfN(rapid.SampledFrom([]string{"video", "short", "live"}), 1, 3)
	rapid.Check(t, func(t *rapid.T) {
		d := deal.Deal{Stage: deal.Negotiating, Posts: []deal.Post{{}}}
		// As in a tool's call, an edit is followed by a move, and counts only if both are allowed.
		call := func(edit func(*rapid.T, *deal.Deal) error) func(*rapid.T) {
			return func(t *rapid.T) {
				next, to := d, stages.Draw(t, "to")
				if next.Posts = slices.Clone(d.Posts); edit(t, &next) != nil || next.Move(to) != nil {
					return
				}
				switch {
				case to != "" && next.Stage != to:
					t.Fatalf("a move to %s led to %s", to, next.Stage)
				case next.Out() < d.Out():
					t.Fatalf("a published post was lost between %+v and %+v", d, next)
				case d.Stage.Agreed() && next.Stage == deal.Declined:
					t.Fatalf("a deal that was %s was declined", d.Stage)
				case d.Stage.Off() && next.Stage.Reached(deal.Producing):
					t.Fatalf("a deal that was %s is %s, with no new agreement", d.Stage, next.Stage)
				}
				d = next
			}
		}
		post := func(t *rapid.T, d *deal.Deal) *deal.Post {
			return &d.Posts[rapid.IntRange(0, len(d.Posts)-1).Draw(t, "post")]
		}
		t.Repeat(map[string]func(*rapid.T){
			"move":    call(func(*rapid.T, *deal.Deal) error { return nil }),
			"deliver": call(func(t *rapid.T, d *deal.Deal) error { return d.Deliver(formats.Draw(t, "formats")) }),
			"draft":   call(func(t *rapid.T, d *deal.Deal) error { post(t, d).Draft = "in the drive"; return nil }),
			"publish": call(func(t *rapid.T, d *deal.Deal) error { post(t, d).Link = "https://youtu.be/x"; return nil }),
			"": func(t *rapid.T) {
				allOut := d.Out() == len(d.Posts)
				if allOut != d.Stage.Reached(deal.Published) || d.Out() > 0 && !d.Stage.Reached(deal.Producing) {
					t.Fatalf("%s, with %d of %d posts out", d.Stage, d.Out(), len(d.Posts))
				}
				if same := d; same.Move(d.Stage) != nil {
					t.Fatalf("%+v cannot stay as it is", d)
				}
			},
		})
	})
}
