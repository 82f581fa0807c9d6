package wide

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fake"
	fakemodel "daren/internal/fake/model"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A screen is as much of a chat platform as a feature needs.
type screen interface {
	DM(user string) (room string)
	Say(fake.Message) (id string)
	Click(user string, on fake.Post, button string, ticked ...string)
	Posts(room string) []fake.Post
}

func (o *office) platform(surface access.Surface) fake.Platform {
	if surface == access.Slack {
		return o.slack
	}
	return o.feishu
}

// A chatter drives a chat.
type chatter struct {
	*seat
	screen
	surface access.Surface
	group   string // the admin's own, on a platform
	shown   func() // waits until the screen has all that Daren has posted
}

func (s *seat) platformDriver(surface access.Surface) driver {
	platform := s.platform(surface)
	c := chatter{seat: s, screen: platform, surface: surface, shown: s.settle}
	c.group = platform.AddGroup("team", c.user(s.admin))
	return c.use
}

func (c chatter) user(m access.Member) string {
	if c.surface.Own() {
		return string(m.ID)
	}
	return string(m.Identities[c.surface])
}

func (c chatter) use(f feature, spent *cost) error {
	user := c.user(c.who(f))
	room := c.DM(user)
	if f.inGroup {
		room = c.group
	}
	timed := func(act func()) {
		c.db.add(spent, func() {
			act()
			c.shown()
		})
	}
	switch {
	case f.pressed:
		on, button := c.find(room, func(_ records.Post, o view.Offer) bool { return o.Call != nil && o.Call.Tool == f.tool })
		if button == "" {
			return errors.New("no card has its button")
		}
		timed(func() { c.Click(user, on, button) })
	case c.tools[f.tool].ButtonOnly:
		posts := len(c.Posts(room))
		timed(func() { c.announce(f, user) })
		if len(c.Posts(room)) == posts {
			return errors.New("nothing was posted")
		}
	default:
		m := fake.Message{Room: room, User: user, Mention: f.inGroup, Text: c.words(f)}
		if f.file != nil {
			m.FileName, m.FileData = f.file(c.seat)
		}
		c.script(f, m.Text)
		timed(func() { c.Say(m) })
		if err := c.checkTurn(f); err != nil {
			return err
		}
	}
	if open := look(c.office, func(db *records.Reader) []records.Proposal { return db.OpenProposals(c.who(f).ID, c.now) }); len(open) > 0 {
		on, button := c.find(room, func(p records.Post, _ view.Offer) bool { return p.Proposal == open[0].ID })
		timed(func() { c.Click(user, on, button) })
	}
	return nil
}

// words names the project, as people do, so that the turn has it to look up.
func (c chatter) words(f feature) string {
	if strings.Contains(f.args, "<flagship>") {
		return c.flagship.Name + "，请处理一下"
	}
	return c.project.Name + "，请处理一下"
}

// script has the model answer some words with the feature's call, and anything else with a word of its own.
func (c chatter) script(f feature, words string) {
	var called atomic.Bool
	call := fakemodel.Call(f.tool, c.args(f))
	c.model.Respond(func(r fakemodel.Request) fakemodel.Step {
		if slices.Contains(r.ToolNames(), f.tool) && strings.Contains(r.Text(), words) && !called.Swap(true) {
			return call
		}
		return agree()
	})
}

// checkTurn finds the feature's call in the traces. A request that moves to a DM leaves two.
func (c chatter) checkTurn(f feature) error {
	return look(c.office, func(db *records.Reader) error {
		left := 2
		for task := range db.Tasks() {
			for _, step := range task.Steps {
				for _, call := range step.Calls {
					if status := tools.Status(call.Status); call.Tool == f.tool && (status == tools.OK || status == tools.NeedsConfirmation) {
						return nil
					} else if call.Tool == f.tool {
						return fmt.Errorf("%s: %s", status, call.Reason)
					}
				}
			}
			if left--; left == 0 {
				break
			}
		}
		return errors.New("the model did not call it")
	})
}

func (c chatter) announce(f feature, user string) {
	c.do(store.Work{Kind: tools.AnnouncementKind(tenant), Body: tools.JSON(tools.Announcement{
		As: c.admin.ID, Place: records.Place{Surface: c.surface, To: chat.Address{User: chat.UserID(user)}, Scope: access.Staff()},
		Call: view.Call{Tool: f.tool, Args: json.RawMessage(c.args(f))},
	})})
}

// find returns the first button that matches, of the newest post that has one.
func (c chatter) find(room string, match func(records.Post, view.Offer) bool) (on fake.Post, button string) {
	for _, on := range slices.Backward(c.Posts(room)) {
		stored := look(c.office, func(db *records.Reader) records.Post {
			p, _ := db.PostSentAs(c.surface, chat.Sent{Room: chat.RoomID(room), ID: chat.MessageID(on.ID)})
			return p
		})
		for _, offer := range stored.View.Offers {
			if i := slices.IndexFunc(on.Buttons, func(b fake.Button) bool { return b.Label == offer.Label }); i >= 0 && match(stored, offer) {
				return on, on.Buttons[i].ID
			}
		}
	}
	return on, ""
}
