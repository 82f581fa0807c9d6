package wide

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

const tenant access.TenantID = "main"

// What an agency of scale 1 holds. Every project has the same history, which history_test.go writes.
const (
	members          = 20
	customers        = 20
	projectsEach     = 4 // of a customer; the last two are closed
	creators         = 1000
	candidates       = 20 // of a project
	flagshipHas      = 40 // the one project that grows with the agency
	blocked          = 20
	historyDays      = 60
	projectsInCommit = 50
)

// An agency is invented data, from a fixed seed.
type agency struct {
	t    testing.TB
	now  time.Time
	dice *rand.Rand
	used map[string]bool

	members   []access.Member
	customers []campaign.Customer
	creators  []creator.Creator
	projects  []project // the first of each customer, then the second, and so on
	flagship  project
}

type project struct {
	campaign.Project
	cast []creator.Creator // its candidates, in order
}

func invent(t testing.TB, scale int) *agency {
	a := &agency{t: t, now: time.Now().UTC(), dice: rand.New(rand.NewPCG(11, 2)), used: map[string]bool{}}
	for range members * scale {
		m := newMember(a.word(), access.Manager)
		m.Browses = true
		a.members = append(a.members, m)
	}
	for range customers * scale {
		a.customers = append(a.customers, campaign.Customer{
			ID: access.CustomerID(a.id()), Name: a.hanzi(4), Aliases: []string{a.word()}, Industry: oneOf(a, niches()), Markup: "20",
		})
	}
	for range creators * scale {
		a.creators = append(a.creators, a.creator())
	}
	for age := range projectsEach {
		for _, c := range a.customers {
			p := a.project(c, candidates)
			p.Closed = age >= projectsEach/2
			a.projects = append(a.projects, p)
		}
	}
	a.flagship = a.project(a.customers[len(a.customers)-1], flagshipHas*scale)
	return a
}

func newMember(name string, role access.Role) access.Member {
	return access.Member{
		Tenant: tenant, ID: access.MemberID(strings.ToLower(name)), Name: name, Role: role,
		Lang: text.ZH, LangChosen: true, TimeZone: "Asia/Shanghai",
	}
}

func niches() []string { return []string{"Tech", "Beauty", "Fitness", "Gaming", "Food", "Travel"} }

func oneOf[T any](a *agency, all []T) T { return all[a.dice.IntN(len(all))] }

func (a *agency) id() string { return fmt.Sprintf("%016x", a.dice.Uint64()) }

// spell returns a string of n parts that has not been returned before.
func (a *agency) spell(n int, part func() string) string {
	for {
		var s strings.Builder
		for range n {
			s.WriteString(part())
		}
		if !a.used[s.String()] {
			a.used[s.String()] = true
			return s.String()
		}
	}
}

func (a *agency) word() string {
	word := a.spell(5, func() string { return string([]byte{oneOf(a, []byte("bdfgklmnprstvz")), oneOf(a, []byte("aeiou"))}) })
	return strings.ToUpper(word[:1]) + word[1:]
}

func (a *agency) hanzi(n int) string {
	characters := []rune("青松云海星河山川明月春秋晨光远航嘉木白露金石锦程瑞丰安和博雅长风天泽蓝湾红杉竹溪南岭北辰")
	return a.spell(n, func() string { return string(oneOf(a, characters)) })
}

// past returns a moment of the agency's history, which ended two days ago.
func (a *agency) past() time.Time {
	return a.now.AddDate(0, 0, -2).Add(-time.Duration(a.dice.Int64N(int64(historyDays * 24 * time.Hour))))
}

func (a *agency) dollars(n int) money.Amount {
	amount, err := money.Parse(fmt.Sprint(n), "USD")
	must(a.t, err)
	return amount
}

func (a *agency) creator() creator.Creator {
	name, niche, followers := a.word(), oneOf(a, niches()), 10_000+a.dice.Int64N(2_000_000)
	handle := strings.ToLower(name)
	figure := func(n int64) *creator.Figure { return &creator.Figure{Value: n, Source: "roster.xlsx", AsOf: a.past()} }
	return creator.Creator{
		ID: creator.ID("cr_" + a.id()), Name: name + " " + niche, Handle: handle,
		Platform: oneOf(a, []creator.Platform{creator.YouTube, creator.TikTok, creator.Instagram}),
		Country:  oneOf(a, []string{"GB", "US", "DE"}), Language: "en", Categories: []string{niche}, Bio: niche + " reviews and stories, every week",
		Followers: figure(followers), AvgViews: figure(followers / 6), AvgLikes: figure(followers / 150), AvgComments: figure(followers / 2000),
		Contacts: []creator.Contact{{Kind: creator.Email, Value: handle + "@creator.example"}},
	}
}

// project draws its cast from the first half of the library, and so leaves the rest free to be added, blocked or erased.
func (a *agency) project(c campaign.Customer, size int) project {
	p := project{Project: campaign.Project{
		ID: campaign.ProjectID(a.id()), Customer: c.ID, Name: a.word() + " " + oneOf(a, []string{"新品推广", "春季种草", "年度合作", "Launch"}),
		Owner: oneOf(a, a.members).ID, Team: []access.MemberID{oneOf(a, a.members).ID}, Created: a.past(),
	}}
	for _, i := range a.dice.Perm(len(a.creators) / 2)[:size] {
		p.cast = append(p.cast, a.creators[i])
	}
	return p
}

func write(t testing.TB, db store.DB, fn func(*records.Writer, store.Tx)) {
	t.Helper()
	must(t, db.Update(t.Context(), func(tx store.Tx) error {
		fn(records.Write(tx, access.System(tenant)), tx)
		return nil
	}))
}

func (a *agency) load(db store.DB) {
	write(a.t, db, func(w *records.Writer, _ store.Tx) {
		for _, m := range a.members {
			w.PutMember(m)
		}
		for _, c := range a.customers {
			w.PutCustomer(c)
			for range 3 {
				w.PutMemory(records.Memory{ID: a.id(), Customer: c.ID, Text: "不用 " + a.word() + " 合作过的达人", Author: oneOf(a, a.members).ID, At: a.past()})
			}
			w.PutGroup(records.GroupID{Surface: access.Feishu, Room: chat.RoomID(c.ID)}, records.Group{})
		}
		for _, c := range a.creators[len(a.creators)-len(a.creators)*blocked/creators:] {
			w.PutBlock(records.Block{Creator: c.ID, Customer: oneOf(a, a.customers).ID, Reason: "竞品合作", By: oneOf(a, a.members).ID, At: a.past()})
		}
	})
	for some := range slices.Chunk(a.creators, creators) {
		write(a.t, db, func(w *records.Writer, _ store.Tx) { w.AddCreators(some) })
	}
	for some := range slices.Chunk(append(slices.Clone(a.projects), a.flagship), projectsInCommit) {
		write(a.t, db, func(w *records.Writer, tx store.Tx) {
			for _, p := range some {
				history{a, p, w, tx}.write()
			}
		})
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
