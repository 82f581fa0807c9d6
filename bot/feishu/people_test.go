package feishu

import (
	"testing"

	"daren/internal/chat"
	fakefeishu "daren/internal/fake/feishu"
)

// audience also returns how many calls it took.
func (r *rig) audience(room string) (chat.Audience, int) {
	before := r.Billed()
	got, err := r.adapter.Audience(r.t.Context(), chat.RoomID(room))
	must(r.t, err)
	return got, r.Billed() - before
}

func TestAudienceIsCheapAndNeedsNoEvents(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.Withhold("im.chat.member.user.added_v1", "im.chat.member.user.deleted_v1")
	for _, wantCalls := range []int{2, 1, 1} {
		got, calls := r.audience(r.room)
		same(t, got, chat.Audience{Name: "team", Members: []chat.UserID{chat.UserID(r.amy), chat.UserID(r.bo)}})
		same(t, calls, wantCalls)
		got.Members[0] = "the caller's to change"
	}

	r.Leave(r.room, r.bo)
	r.Share(r.room) // so there are as many members as before
	if got, _ := r.audience(r.room); !got.Outsiders || len(got.Members) != 2 || string(got.Members[1]) == r.bo {
		t.Errorf("after a missed swap got %+v", got)
	}

	r.Fail(fakefeishu.Members, fault(500, 1, "oops"))
	_, err := r.adapter.Audience(t.Context(), chat.RoomID(r.room))
	same(t, failure(err), chat.Transient)
}

func TestAudienceOfALargeGroup(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	users := make([]string, 250)
	for i := range users {
		users[i] = r.AddUser("someone")
	}
	got, calls := r.audience(r.AddGroup("all hands", users...))
	same(t, len(got.Members), 250)
	same(t, calls, 4)
}

func TestProfile(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	profile := func(user string) chat.Profile {
		p, err := r.adapter.Profile(t.Context(), chat.UserID(user))
		must(t, err)
		return p
	}
	r.Fail(fakefeishu.User, fault(500, 1, "oops"))
	_, err := r.adapter.Profile(t.Context(), chat.UserID(r.amy))
	same(t, failure(err), chat.Transient)

	for _, wantCalls := range []int{2, 2, 3} {
		same(t, profile(r.amy), chat.Profile{Name: "Amy", TimeZone: "Asia/Shanghai"})
		same(t, r.Calls()[fakefeishu.User], wantCalls)
		r.ahead += profileLife * 2 / 3
	}

	r.Withhold("contact:contact.base:readonly")
	same(t, profile(r.bo), chat.Profile{})
	r.audience(r.room)
	same(t, profile(r.bo), chat.Profile{Name: "Bo"})
}
