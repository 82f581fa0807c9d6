package outreach

import (
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"daren/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Run(m) }

// A correspondence is a thread, beside what its people would remember of it.
type correspondence struct {
	thread Thread
	now    time.Time
	serial int

	left                      map[string]bool // the mails that did, or may have
	replied, optedOut, braked bool
	doubted                   *string
}

func (c *correspondence) letter(waitDays int) Letter {
	c.serial++
	return Letter{ID: strconv.Itoa(c.serial), To: "otter@creator.example", State: Waiting, Approved: c.now, WaitDays: waitDays}
}

func (c *correspondence) Begin(t *rapid.T) {
	if c.thread.Underway() || c.optedOut {
		t.Skip("it would be refused")
	}
	c.thread.Begin([]Letter{c.letter(0), c.letter(3), c.letter(5)})
	c.braked = false
}

func (c *correspondence) Answer(t *rapid.T) {
	if !c.replied || c.optedOut {
		t.Skip("it would be refused")
	}
	answer := c.letter(0)
	answer.Answer = true
	c.thread.Answer(answer)
}

func (c *correspondence) Send(t *rapid.T) {
	next := c.thread.Next()
	if next == nil {
		return
	}
	if c.left[next.ID] || c.optedOut || c.doubted != nil || !next.Answer && (c.replied || c.braked) {
		t.Fatalf("%+v would go, after %+v", next, c)
	}
	if c.left[next.ID] = true; rapid.IntRange(0, 3).Draw(t, "the server") == 0 {
		next.State, next.At, c.doubted = Unknown, c.now, new(next.ID)
		return
	}
	c.thread.Left(next, c.now)
	if follows := c.thread.Upcoming(); follows != nil && !next.Answer && follows.NotBefore.Before(c.now.AddDate(0, 0, follows.WaitDays-1)) {
		t.Fatalf("%+v follows a mail of %v too soon", follows, c.now)
	}
}

func (c *correspondence) Resolve(t *rapid.T) {
	if c.doubted == nil {
		t.Skip("nothing is in doubt")
	}
	c.thread.Left(c.thread.Letter(*c.doubted), c.now)
	c.doubted = nil
}

// Receive may bring more automatic replies than a thread keeps.
func (c *correspondence) Receive(t *rapid.T) {
	class := rapid.SampledFrom([]Class{Automatic, Interested, Declined, ""}).Draw(t, "class")
	for range rapid.SampledFrom([]int{1, maxReplies}).Draw(t, "times") {
		c.thread.Receive(Reply{From: "otter@creator.example", At: c.now, Reading: Reading{Class: class}})
	}
	c.replied = c.replied || class != Automatic
}

func (c *correspondence) End(t *rapid.T) {
	why := rapid.SampledFrom([]Reason{Undeliverable, AskedToStop}).Draw(t, "why")
	c.thread.End(why, c.now)
	c.optedOut = c.optedOut || why == AskedToStop
}

func (c *correspondence) OptIn(*rapid.T) {
	c.thread.OptIn()
	c.optedOut = false
}

func (c *correspondence) Brake(t *rapid.T) {
	c.thread.Brake, c.braked = Brake{Final: rapid.Bool().Draw(t, "final"), At: c.now}, true
}

func (c *correspondence) Resume(*rapid.T) {
	if c.thread.Brake.Holds() {
		c.thread.Brake, c.braked = Brake{}, false
	}
}

func (c *correspondence) Wait(t *rapid.T) {
	c.now = c.now.Add(time.Duration(rapid.IntRange(1, 200).Draw(t, "hours")) * time.Hour)
}

func (c *correspondence) Check(t *rapid.T) {
	status := c.thread.Status(c.now)
	if (status == OptedOut) != c.optedOut || (status == Uncertain) != (c.doubted != nil && !c.optedOut) {
		t.Fatalf("the status is %s, after %+v", status, c)
	}
	if c.replied && (status == Sent || status == NoReply || status == Queued || status == NotContacted) {
		t.Fatalf("the status is %s, though they replied", status)
	}
	for id := range c.left {
		if c.thread.Letter(id) == nil {
			t.Fatalf("mail %s left, and is forgotten", id)
		}
	}
}

func TestNoMailGoesTwiceOrPastAReplyABrakeOrAnOptOut(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		t.Repeat(rapid.StateMachineActions(&correspondence{
			thread: Thread{Hours: Hours{Zone: "Europe/London"}}, now: time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC), left: map[string]bool{},
		}))
	})
}
