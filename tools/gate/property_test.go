package gate_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/seeded"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

func TestMain(m *testing.M) { seeded.Run(m) }

type addArgs struct {
	N int `json:"n"`
}

// add is a write that shows if it runs twice, or on other data than it previewed.
func add() *tools.Tool {
	return tools.Def[addArgs, tools.None]{
		Name: "add", Line: "Add to the number of creators.", Effect: tools.Write, Role: access.Manager,
		Run: func(env *tools.Env, args addArgs, _ tools.None) (tools.Result, error) {
			card := view.View{Title: fmt.Sprintf("to [%d]", addTo(env.DB, args.N)), Project: tooltest.Project}
			return tools.Result{View: card, Touches: []string{"count"}, ReadBack: func() view.View { return card }}, nil
		},
	}.Tool()
}

func addTo(w *records.Writer, n int) int {
	total := int(w.Brief(tooltest.Project).CreatorCount) + n
	w.PutBrief(campaign.BriefVersion{Project: tooltest.Project, Version: 1, Brief: campaign.Brief{CreatorCount: int64(total)}})
	return total
}

// A card is what a person was shown: that the total goes from one number to another.
type card struct {
	id        access.ProposalID
	requester access.MemberID
	from, to  int
	at        time.Time
	open      bool
}

// A press is a click whose I/O is done, and which is not committed yet.
type press struct {
	*gate.Decision
	card    *card
	by      access.MemberID
	approve bool
	expired bool
}

// An office runs the gate beside a model of it, which knows only what people saw and did.
type office struct {
	a            *tooltest.Agency
	conversation records.ConversationID

	roles   map[access.MemberID]access.Role
	team    []access.MemberID // beside the owner, manager
	total   int
	cards   []*card
	presses []press
}

func anyone() *rapid.Generator[access.MemberID] {
	return rapid.SampledFrom([]access.MemberID{"manager", "manager2", "admin", "viewer"})
}

func (o *office) entitled(by access.MemberID, c *card) bool {
	return o.roles[by] == access.Admin || o.roles[by] == access.Manager && (by == c.requester || by == "manager" || slices.Contains(o.team, by))
}

func (o *office) expired(c *card) bool { return o.a.Now().Sub(c.at) > 24*time.Hour }

func (o *office) show(t *rapid.T, p records.Proposal, adding int) {
	c := &card{p.ID, p.Requester, o.total, o.total + adding, o.a.Now(), true}
	if o.cards = append(o.cards, c); !strings.Contains(p.View.String(), fmt.Sprintf("to [%d]", c.to)) {
		t.Fatalf("the card should end at %d, and shows:\n%s", c.to, p.View)
	}
}

// Propose is also an edit, when the person has a card open.
func (o *office) Propose(t *rapid.T) {
	by, n := anyone().Draw(t, "by"), rapid.IntRange(1, 9).Draw(t, "n")
	who := gate.Actor{Member: o.a.Member(by), Scope: access.Staff(), Conversation: o.conversation}
	draft := o.a.Gate.Step(t.Context(), who, records.Focus{}, []gate.Call{{Tool: "add", Args: tools.JSON(addArgs{n})}}).Draft
	if (draft.Proposal != nil) != (o.roles[by] != access.Viewer) {
		t.Fatalf("a %s got the card %v", o.roles[by], draft.Proposal)
	}
	if draft.Proposal == nil {
		return
	}
	if err := o.a.DB.Update(t.Context(), func(tx store.Tx) error {
		o.a.Gate.Store(tx, who, draft)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	for _, c := range slices.Backward(o.cards) {
		if c.id == draft.Replaces && c.requester == by && c.open {
			// Asking again for just what the card holds does not ask for it twice.
			if c.open = false; len(draft.Proposal.Calls) > 1 || n != c.to-c.from {
				n += c.to - c.from
			}
		} else if c.requester == by && c.open && !o.expired(c) && draft.Replaces == "" {
			t.Fatalf("the edit left %+v open", c)
		}
	}
	o.show(t, *draft.Proposal, n)
}

func (o *office) press(t *rapid.T) (p press, taken bool) {
	if len(o.cards) == 0 {
		t.Skip("there is no card")
	}
	p = press{card: rapid.SampledFrom(o.cards[max(0, len(o.cards)-3):]).Draw(t, "card"), by: anyone().Draw(t, "by"), approve: rapid.IntRange(0, 3).Draw(t, "button") < 3}
	var err error
	p.Decision, err = o.a.Gate.Decide(t.Context(), o.a.Member(p.by), p.card.id, p.approve)
	if p.expired = o.expired(p.card); (err == nil) != (p.card.open && o.entitled(p.by, p.card)) {
		t.Fatalf("%s pressed %+v, and got %v", p.by, p.card, err)
	}
	return p, err == nil
}

func (o *office) commit(t *rapid.T, p press) (applied bool) {
	var next records.Proposal
	if o.a.DB.Update(t.Context(), func(tx store.Tx) (err error) {
		next, err = p.Commit(tx)
		return err
	}) != nil {
		return false
	}
	c := p.card
	if !c.open || !o.entitled(p.by, c) {
		t.Fatalf("%s decided %+v", p.by, c)
	}
	switch c.open = false; next.State {
	case records.Applied:
		if !p.approve || p.expired || c.from != o.total {
			t.Fatalf("%+v applied %+v to a total of %d", p, c, o.total)
		}
		o.total = c.to
	case records.Open:
		o.show(t, next, c.to-c.from)
		o.cards[len(o.cards)-1].at = next.At
	default:
	}
	return next.State == records.Applied
}

// Click has nothing come between its two halves, so a sound approval must apply.
func (o *office) Click(t *rapid.T) {
	if p, taken := o.press(t); taken {
		sound := p.approve && !p.expired && p.card.from == o.total && o.roles[p.card.requester] != access.Viewer
		if applied := o.commit(t, p); applied != sound {
			t.Fatalf("%+v on %+v: applied is %v", p, p.card, applied)
		}
	}
}

func (o *office) BeginClick(t *rapid.T) {
	if p, taken := o.press(t); taken {
		o.presses = append(o.presses, p)
	}
}

// EndClick may commit the same click again, as a rerun would.
func (o *office) EndClick(t *rapid.T) {
	if len(o.presses) == 0 {
		t.Skip("no click is under way")
	}
	o.commit(t, o.presses[rapid.IntRange(0, len(o.presses)-1).Draw(t, "click")])
}

func (o *office) ChangeData(*rapid.T) {
	o.a.Write(func(w *records.Writer) { o.total = addTo(w, 100) })
}

func (o *office) ChangePeople(t *rapid.T) {
	o.roles["manager2"] = rapid.SampledFrom([]access.Role{access.Manager, access.Viewer}).Draw(t, "role")
	o.team = rapid.SliceOfN(rapid.Just[access.MemberID]("manager2"), 0, 1).Draw(t, "team")
	o.a.Write(func(w *records.Writer) {
		member, _ := w.Member("manager2")
		project, _ := w.Project(tooltest.Project)
		member.Role, project.Team = o.roles["manager2"], o.team
		w.PutMember(member)
		w.PutProject(project)
	})
}

func (o *office) Wait(*rapid.T) { o.a.Advance(13 * time.Hour) }

func (o *office) Check(t *rapid.T) {
	if stored := int(briefOf(o.a).CreatorCount); stored != o.total {
		t.Fatalf("the store has %d, and the approved cards come to %d", stored, o.total)
	}
}

func TestOnlyWhatWasShownAndApprovedIsAppliedAndOnce(t *testing.T) {
	t.Parallel()
	a := withTools(t, add())
	rapid.Check(t, func(t *rapid.T) {
		o := &office{
			a: a, conversation: records.ConversationID(rand.Text()), total: int(briefOf(a).CreatorCount),
			roles: map[access.MemberID]access.Role{"admin": access.Admin, "manager": access.Manager, "viewer": access.Viewer},
		}
		o.ChangePeople(t)
		t.Repeat(rapid.StateMachineActions(o))
	})
}
