package slack_test

import (
	"fmt"
	"testing"

	"daren/internal/chat"
	fakeslack "daren/internal/fake/slack"
)

func (r *rig) audience(room string) chat.Audience {
	r.t.Helper()
	audience, err := r.adapter.Audience(r.t.Context(), chat.RoomID(room))
	must(r.t, err)
	return audience
}

func TestAudienceWidensThoughTheEventIsMissed(t *testing.T) {
	for name, widen := range map[string]func(*rig){
		"shared, with no outside member yet": func(r *rig) { r.Share(r.room) },
		"an outsider joins":                  func(r *rig) { r.Join(r.room, r.AddOutsider("client")) },
		"a guest takes a member's place": func(r *rig) {
			guest := r.AddUser("guest")
			r.MakeGuest(guest)
			r.Leave(r.room, r.user)
			r.Join(r.room, guest)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			equal(t, r.audience(r.room), chat.Audience{Name: "team", Members: []chat.UserID{chat.UserID(r.user)}})
			r.SetQuirks(fakeslack.Quirks{DropEvents: true})
			widen(r)
			equal(t, r.audience(r.room).Outsiders, true)
		})
	}
}

func TestAMemberIsMadeAGuest(t *testing.T) {
	r := listening(t)
	equal(t, r.audience(r.room).Outsiders, false)
	r.MakeGuest(r.user)
	equal(t, r.audience(r.room).Outsiders, true)
}

func TestAnUnchangedAudienceCostsTwoCalls(t *testing.T) {
	r := newRig(t)
	r.audience(r.room)
	before := r.Calls("")
	r.audience(r.room)
	equal(t, r.Calls("")-before, 2)
}

func TestALargeChannelKeepsWithinTheRateLimits(t *testing.T) {
	r := newRig(t)
	var users []string
	for i := range 350 {
		users = append(users, r.AddUser(fmt.Sprint("user", i)))
	}
	got := r.audience(r.AddGroup("all", append(users, r.AddOutsider("client"))...))
	equal(t, len(got.Members), 351)
	equal(t, got.Outsiders, true)
	equal(t, []int{r.Calls("users.list"), r.Calls("users.info")}, []int{4, 1})

	profile, err := r.adapter.Profile(t.Context(), chat.UserID(users[7]))
	must(t, err)
	equal(t, profile, chat.Profile{Name: "user7", Locale: "zh-CN", TimeZone: "Asia/Shanghai"})
}

func TestAnAudienceThatCannotBeLearnedIsNotInternal(t *testing.T) {
	for _, method := range []string{"auth.test", "conversations.info", "conversations.members", "users.info"} {
		r := newRig(t)
		r.Fail(method, fakeslack.Fault{})
		_, err := r.adapter.Audience(t.Context(), chat.RoomID(r.room))
		_ = failed(t, err, chat.Transient)
	}
	r := newRig(t)
	equal(t, r.audience(r.AddGroup("with a hidden member", "U0")).Outsiders, true)
}

func TestProfileIsCached(t *testing.T) {
	r := newRig(t)
	for range 3 {
		got, err := r.adapter.Profile(t.Context(), chat.UserID(r.user))
		must(t, err)
		equal(t, got, chat.Profile{Name: "manager", Locale: "zh-CN", TimeZone: "Asia/Shanghai"})
	}
	equal(t, r.Calls("users.info"), 1)
}

func TestPrivateChannelsAndGroupDMs(t *testing.T) {
	r := listening(t)
	for name, room := range map[string]string{"deals": r.AddPrivate("deals", r.user), "mpdm": r.AddGroupDM(r.user)} {
		r.room = room
		r.Say(r.message("hello"))
		heard := only(t, r.messages())
		equal(t, heard.Direct, false)
		fetched, err := r.adapter.Fetch(t.Context(), heard.Room, heard.ID)
		must(t, err)
		equal(t, []string{fetched.Text, r.send(words("hi")).Text}, []string{"hello", "hi"})
		equal(t, r.audience(r.room), chat.Audience{Name: name, Members: []chat.UserID{chat.UserID(r.user)}})

		r.Leave(r.room, fakeslack.BotUser)
		_, err = r.adapter.Audience(t.Context(), heard.Room)
		_ = failed(t, err, chat.Permanent)
	}
}
