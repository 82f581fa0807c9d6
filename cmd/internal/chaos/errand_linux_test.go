package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	fakefeishu "daren/internal/fake/feishu"
)

type kind string

const (
	ask   kind = "ask"   // the model answers in words
	write kind = "write" // a change to the brief
	buy   kind = "buy"   // a paid search
)

// A manner is how a card is dealt with.
type manner int

const (
	approve manner = iota
	cancel
	approveTwice
	bothAtOnce // approve and cancel
	intrude    // a colleague with no right to approves, and then the owner cancels
	replay     // approve, and then press the last card's old button too
	manners
)

func (m manner) clicks() int {
	if m == approve || m == cancel {
		return 1
	}
	return 2
}

// An errand is one message, and the clicks on the card that answers it. Its
// token is in the message, and so in each post, record and paid call that follows.
type errand struct {
	token  string
	kind   kind
	manner manner

	by       *person
	makeWay  func() // lets another errand begin
	notified bool   // it was answered with a notice of failure, which has no token
	intruded bool
	approved bool // by its owner
}

// plan returns errands that come to at least so many messages and clicks.
func plan(inputs int) (errands []*errand) {
	random := rand.New(rand.NewPCG(*seed, 0))
	for n := 0; inputs > 0; n++ {
		e := &errand{
			token: fmt.Sprintf("zq%c%c%c%c", 'a'+n/26/26/26, 'a'+n/26/26%26, 'a'+n/26%26, 'a'+n%26),
			kind:  []kind{ask, write, write, buy, buy}[random.IntN(5)], manner: manner(random.IntN(int(manners))),
		}
		if inputs--; e.kind != ask {
			inputs -= e.manner.clicks()
		}
		errands = append(errands, e)
	}
	return errands
}

// A shift is an agency's people running errands, each person one at a time.
type shift struct {
	*agency
	// atOnce errands are under way, not counting those that have had to wait for long.
	atOnce int
	// enough messages and clicks end the shift, though errands are left.
	enough int
	// onInput is called before each message and click.
	onInput func()

	messages, clicks atomic.Int64
	lastCards        sync.Map // by person
}

// work returns when each errand has ended, or has been waited for in vain.
func (s *shift) work(errands []*errand) {
	idle, slots := make(chan *person, len(s.people)), make(chan struct{}, s.atOnce)
	for _, p := range s.people {
		idle <- p
	}
	var running sync.WaitGroup
	defer running.Wait()
	for _, e := range errands {
		slots <- struct{}{}
		if s.t.Failed() || int(s.messages.Load()+s.clicks.Load()) >= s.enough || s.outOfTime() {
			return
		}
		e.by, e.makeWay = <-idle, sync.OnceFunc(func() { <-slots })
		running.Go(func() {
			defer func() { idle <- e.by }()
			defer e.makeWay()
			if !s.run(s.t.Context(), e) {
				posts := s.screens.posts(e.by.room)
				s.t.Errorf("%s %s by %s never ended; the room ends with %+v", e.kind, e.token, e.by.member, posts[max(0, len(posts)-3):])
			}
		})
	}
}

// outOfTime ends a shift that is too slow for the test's timeout, while there is time left to judge it.
func (s *shift) outOfTime() bool {
	deadline, limited := s.t.Deadline()
	if !limited || time.Until(deadline) > 90*time.Second {
		return false
	}
	s.t.Log("the shift ends early, for want of time")
	return true
}

func (s *shift) run(ctx context.Context, e *errand) (ended bool) {
	p, seen := e.by, len(s.screens.posts(e.by.room))
	s.onInput()
	s.messages.Add(1)
	p.Say(p.order(e.kind, e.token))

	var answer post
	if !s.await(ctx, e, func(posts []post) bool {
		i := slices.IndexFunc(posts[seen:], func(p post) bool { return p.token == e.token || isNotice(p) })
		if i >= 0 {
			answer = posts[seen+i]
		}
		return i >= 0
	}) {
		return false
	}
	if e.notified = answer.token != e.token; e.notified || !isOpen(answer) {
		return true
	}
	return s.decide(ctx, e, answer)
}

// await watches an errand's room. Waiting out a lease, a stalled model or a retry
// costs no CPU, so meanwhile the shift goes on with other people.
func (s *shift) await(ctx context.Context, e *errand, done func([]post) bool) bool {
	defer time.AfterFunc(time.Second, e.makeWay).Stop()
	return s.screens.await(ctx, e.by.room, done)
}

func isNotice(p post) bool { return p.token == "" && p.says(gaveUp, modelFailed) }

func isOpen(p post) bool { return len(p.Buttons) == 2 && p.Buttons[1].Label == "取消" }

func isClosed(p post) bool { return p.says(cancelled, saved, bought, unsure, notCharged) }

// decide clicks until the card is closed. People click again only when they are asked to.
func (s *shift) decide(ctx context.Context, e *errand, card post) (ended bool) {
	const yes, no = 0, 1
	p, failures := e.by, count(s.screens.posts(e.by.room), saying(clickFailed))
	choice := yes
	if e.manner == cancel || e.manner == intrude {
		choice = no
	}
	e.approved, e.intruded = choice == yes, e.manner == intrude

	var beside sync.WaitGroup
	first := card // the loop below follows the card as it changes
	switch last, hasLast := s.lastCards.Swap(p, card); {
	case e.manner == intrude:
		s.click(p.colleague, card, yes)
	case e.manner == bothAtOnce:
		beside.Go(func() { s.click(p, first, no) })
	case e.manner == replay && hasLast:
		defer s.click(p, last.(post), yes)
	case e.manner == approveTwice, e.manner == replay:
		beside.Go(func() { s.click(p, first, yes) })
	}
	defer beside.Wait()

	for !isClosed(card) {
		clicked := card
		if isOpen(card) {
			s.click(p, card, choice)
		}
		if !s.await(ctx, e, func(posts []post) bool {
			card = posts[slices.IndexFunc(posts, func(p post) bool { return p.ID == card.ID })]
			before := failures
			failures = count(posts, saying(clickFailed))
			return isClosed(card) || failures > before || isOpen(card) && !slices.Equal(card.Buttons, clicked.Buttons)
		}) {
			return false
		}
	}
	return true
}

// click returns once the click is acked. Feishu shows a person that theirs was not, and they try again.
func (s *shift) click(p *person, card post, button int) {
	const again = 200 * time.Millisecond
	s.onInput()
	s.clicks.Add(1)
	feishu, onFeishu := p.Platform.(*fakefeishu.Server)
	if !onFeishu {
		p.Click(p.user, card.Post, card.Buttons[button].ID)
		return
	}
	for deadline := time.Now().Add(patience); !feishu.TryClick(p.user, card.Post, card.Buttons[button].ID) && time.Now().Before(deadline); {
		time.Sleep(again)
	}
}

// finish waits for the last answers to clicks, stops daren, and judges the shift.
func (s *shift) finish(errands []*errand, processes ...*process) evidence {
	errands = slices.DeleteFunc(slices.Clone(errands), func(e *errand) bool { return e.by == nil })
	for _, p := range s.people {
		room := p.room
		if !p.inGroup {
			room = p.DM(p.colleague.user)
		}
		intrusions := count(errands, func(e *errand) bool { return e.by == p && e.intruded })
		s.screens.await(s.t.Context(), room, func(posts []post) bool {
			return s.t.Failed() || count(posts, saying(notYours+string(p.member)+"、", clickFailed)) >= intrusions
		})
	}
	for _, p := range processes {
		p.kill()
	}
	ev := s.gather(errands)
	s.judge(ev)
	return ev
}
