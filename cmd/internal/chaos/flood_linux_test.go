package chaos

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"daren/internal/fake"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
)

// A flood is more conversations than a surface has workers. At the default 30 turns a
// minute, one person gathers as many in three minutes, so the tests only save the wait.
const (
	floodSize    = 100
	turnWorkers  = 64
	noRateLimits = "limits: {turns_per_minute: 1000}\n"
)

// flood has some people start many conversations in which the model stalls, and returns
// once that holds so many turns. When drain is called, all of them must be answered.
func (a *agency) flood(by []*person, held int) (drain func()) {
	stalled, gate := fakemodel.Hold(fakemodel.Say("终于好了。"))
	arrived := make(chan struct{}, floodSize)
	a.model.Respond(func(r fakemodel.Request) fakemodel.Step {
		if !strings.Contains(r.Last().Text, "zqslow") {
			return obey(r)
		}
		arrived <- struct{}{}
		return stalled
	})
	var rooms []string
	for i := range floodSize {
		p := by[i%len(by)]
		rooms = append(rooms, p.AddGroup(fmt.Sprint("flood ", i), p.user))
		p.Say(fake.Message{Room: rooms[i], User: p.user, Text: "这件事很慢 zqslow", Mention: true})
	}
	for i := range held {
		select {
		case <-arrived:
		case <-time.After(patience):
			a.t.Fatalf("only %d turns reached the model", i)
		}
	}
	return func() {
		gate.Release()
		for _, room := range rooms {
			a.answer(room, "终于好了")
		}
	}
}

func TestOnePersonsFloodLeavesWorkersForOthers(t *testing.T) {
	t.Parallel()
	a := newAgency(t, 4, nil, settings{modelTimeout: time.Hour, more: noRateLimits})
	a.serve(a.log)
	drain := a.flood(a.people[:1], 1)

	other := a.people[0].colleague
	other.Say(other.order(write, "zqmine"))
	card := a.answer(other.room, "zqmine")
	other.Click(other.user, card.Post, card.Buttons[0].ID)
	a.answer(other.room, saved)
	drain()
}

func TestOneAgencysFloodLeavesWorkersForOthers(t *testing.T) {
	t.Parallel()
	neighbours := fakeslack.New(t)
	user := neighbours.AddUser("neighbour")
	a := newAgency(t, 40, nil, settings{modelTimeout: time.Hour, more: noRateLimits + fmt.Sprintf(
		"more_agencies: [{agency: {id: next-door}, %s, members: [{id: admin, role: admin, slack: %s}]}]", slackBlock(neighbours, fakeslack.Second), user)})
	neighbours.Watch(a.screens.show)
	a.serve(a.log)
	var onSlack []*person
	for i := 1; i < len(a.people); i += 2 {
		onSlack = append(onSlack, a.people[i])
	}
	drain := a.flood(onSlack, turnWorkers)

	neighbour := person{user: user, room: neighbours.DM(user), project: a.people[0].project}
	neighbours.Say(neighbour.order(ask, "zqnext"))
	a.answer(neighbour.room, "收到 zqnext")
	drain()
}
