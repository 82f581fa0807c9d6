package app_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/deal"
	fakeyoutube "daren/internal/fake/youtube"
	"daren/store/records"
)

// meet starts again with a YouTube that has only these channels.
func (f *firm) meet(channels ...fakeyoutube.Channel) *fakeyoutube.Server {
	f.stop()
	server := fakeyoutube.Start(f.t, channels...)
	f.config.Providers.YouTube.BaseURL = server.URL()
	f.start()
	return server
}

// A holding is what the store has of one creator, in each place that YouTube's data reaches.
type holding struct {
	Name, Bio                   string
	Followers, InRound, OnVideo int64
}

func (f *firm) holding() (h holding) {
	f.read(func(db *records.Reader) {
		c, project := db.FindCreators("@quokkazeal")[0], db.Projects()[0].ID
		h = holding{Name: c.Name, Bio: c.Bio, Followers: c.Followers.Value, OnVideo: db.Deals(project)[0].Posts[0].Figures[deal.Views].Value}
		pick, _ := db.Shortlists(project)[0].Pick(1)
		h.InRound = pick.Account.Followers.Value
	})
	return h
}

func TestYouTubesDataIsRenewedOrGivesWayToTheAgencysOwn(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	channel := func(subscribers, views int64) fakeyoutube.Channel {
		return fakeyoutube.Channel{
			Title: "Quokka Official", Handle: "quokkazeal", About: "lentwords", Subscribers: subscribers,
			Videos: []fakeyoutube.Video{{Published: f.now().Add(-time.Hour), Views: views}},
		}
	}
	expect := func(when string, want holding) {
		t.Helper()
		if diff := cmp.Diff(want, f.holding()); diff != "" {
			t.Errorf("%s (-want +got)\n%s", when, diff)
		}
	}
	f.meet(channel(400_000, 900))
	f.begin()
	f.approve()
	const project = `"project":"Trail Phone"`
	f.do("manager", "vet_creators", `{`+project+`,"creators":["1"],"source":"youtube"}`)
	f.do("manager", "record_quotes", `{`+project+`,"quotes":[{"creator":"1","price":"3000 USD","client_price":"4000 USD"}]}`)
	f.do("manager", "confirm_shortlist", `{`+project+`}`)
	f.do("manager", "record_deal", `{`+project+`,"creators":["1"],"stage":"confirmed","cost":"2800 USD"}`)
	f.do("manager", "record_deal", `{`+project+`,"creators":["1"],"link":"https://youtu.be/quokkazeal-0","figures":"500 views"}`)
	f.do("manager", "record_deal", `{`+project+`,"figures":"youtube"}`)
	read := holding{"Quokka Official", "All about lentwords", 400_000, 400_000, 900}
	expect("as read", read)

	youtube := f.meet(channel(500_000, 2000))
	if f.wait(22 * day); youtube.Calls("channels") > 0 {
		t.Error("young data was read again")
	}
	expect("after 22 days", read)
	f.wait(2 * day)
	f.wait(5 * day)
	f.says(f.do("manager", "list_candidates", `{`+project+`,"round":1}`), "renewed or removed since")
	expect("after 29 days", holding{"Quokka Official", "All about lentwords", 500_000, 500_000, 2000})
	if youtube.Calls("search") > 0 || youtube.Calls("channels") != 1 {
		t.Errorf("renewal took %d searches and %d look-ups", youtube.Calls("search"), youtube.Calls("channels"))
	}

	f.meet() // the channel is gone
	f.wait(24 * day)
	expect("29 days after the last reading", holding{"Quokka Zeal", "phones and xylophones", 324_000, 324_000, 500})
	if left := pick(f.tables(holds("youtube api")), "creator shortlist"); len(left) > 0 || f.tables(nil)["bought-read"] > 0 || f.tables(holds("lentwords"))["creator"] > 0 {
		t.Errorf("lent data is left in %v of %v", left, f.tables(nil))
	}
}

func TestNothingIsRemovedAtTheFirstFailureAfterALongStop(t *testing.T) {
	t.Parallel()
	for name, mended := range map[string]bool{"the key is mended": true, "the key stays bad": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFirm(t)
			channel := fakeyoutube.Channel{Title: "Quokka Zeal", Handle: "quokkazeal", Subscribers: 400_000}
			expect := func(when string, want int64) {
				t.Helper()
				f.read(func(db *records.Reader) {
					if got := db.FindCreators("@quokkazeal")[0].Followers.Value; got != want {
						t.Errorf("%s there are %d followers, not %d", when, got, want)
					}
				})
			}
			f.meet(channel)
			f.begin()
			f.approve()
			f.do("manager", "vet_creators", `{"project":"Trail Phone","creators":["1"],"source":"youtube"}`)

			channel.Subscribers, f.config.Providers.YouTube.APIKey = 500_000, "revoked"
			f.meet(channel)
			f.wait(40 * day)
			for range 4 {
				f.wait(day)
			}
			expect("after five failed rounds", 400_000)

			want := int64(324_000)
			if mended {
				want, f.config.Providers.YouTube.APIKey = 500_000, fakeyoutube.Key
				f.meet(channel)
			}
			f.wait(day)
			expect("after the sixth", want)
		})
	}
}
