package feishu

import (
	"slices"
	"strconv"

	larkcontact "github.com/larksuite/oapi-sdk-go/v3/service/contact/v3"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
)

const botName = "Daren"

type user struct{ name, tenant string }

type room struct {
	id, name string
	mode     string // p2p, group or topic
	members  []string
	external bool
	botGone  bool
}

func (r *room) direct() bool { return r.mode == "p2p" }

// AddUser implements [fake.Platform]. Everyone is in Shanghai's time zone.
func (s *Server) AddUser(name string) (id string) {
	s.edit(func() { id = s.addUser(name, homeTenant) })
	return id
}

func (s *Server) addUser(name, tenant string) string {
	id := s.newID("ou")
	s.users[id] = &user{name, tenant}
	return id
}

// AddGroup implements [fake.Platform].
func (s *Server) AddGroup(name string, users ...string) (id string) {
	s.edit(func() { id = s.addRoom(name, "group", users).id })
	return id
}

// AddTopicGroup adds a group in which every message starts a thread or is in one.
func (s *Server) AddTopicGroup(name string, users ...string) (id string) {
	s.edit(func() { id = s.addRoom(name, "topic", users).id })
	return id
}

// DM implements [fake.Platform].
func (s *Server) DM(user string) (id string) {
	s.edit(func() { id = s.dm(user).id })
	return id
}

func (s *Server) dm(user string) *room {
	for _, r := range s.rooms {
		if r.direct() && r.members[0] == user {
			return r
		}
	}
	return s.addRoom("", "p2p", []string{user})
}

func (s *Server) addRoom(name, mode string, users []string) *room {
	r := &room{id: s.newID("oc"), name: name, mode: mode, members: slices.Clone(users)}
	s.rooms[r.id] = r
	return r
}

// room returns a room that the test itself named.
func (s *Server) room(id string) *room {
	if s.rooms[id] == nil {
		s.t.Fatalf("fake Feishu: no room %q", id)
	}
	return s.rooms[id]
}

// Join implements [fake.Platform].
func (s *Server) Join(room, user string) {
	s.t.Helper()
	s.deliver(func() *event { return s.join(s.room(room), user) })
}

// Share implements [fake.Platform]: the group becomes external, and someone from another tenant joins.
func (s *Server) Share(room string) {
	s.t.Helper()
	s.deliver(func() *event {
		s.room(room).external = true
		return s.join(s.room(room), s.addUser("Outsider", "tenant_other"))
	})
}

func (s *Server) join(r *room, user string) *event {
	r.members = append(r.members, user)
	return s.memberEvent("im.chat.member.user.added_v1", r, user)
}

// Leave takes user out of a group, and tells the bot.
func (s *Server) Leave(room, user string) {
	s.t.Helper()
	s.deliver(func() *event {
		r := s.room(room)
		r.members = slices.DeleteFunc(r.members, func(id string) bool { return id == user })
		return s.memberEvent("im.chat.member.user.deleted_v1", r, user)
	})
}

func (s *Server) memberEvent(kind string, r *room, user string) *event {
	who := &larkim.UserId{OpenId: &user}
	return s.raise(kind, larkim.P2ChatMemberUserAddedV1Data{
		ChatId: &r.id, Name: &r.name, External: &r.external, OperatorId: who, Users: []*larkim.ChatMemberUser{{UserId: who}},
	}, "im:chat.members:read")
}

// AddBot has user add the bot to a group, and tells the bot.
func (s *Server) AddBot(room, user string) {
	s.t.Helper()
	s.deliver(func() *event { return s.moveBot("im.chat.member.bot.added_v1", s.room(room), user, false) })
}

// RemoveBot has user take the bot out of a group, and tells the bot.
func (s *Server) RemoveBot(room, user string) {
	s.t.Helper()
	s.deliver(func() *event { return s.moveBot("im.chat.member.bot.deleted_v1", s.room(room), user, true) })
}

func (s *Server) moveBot(kind string, r *room, user string, gone bool) *event {
	r.botGone = gone
	return s.raise(kind, larkim.P2ChatMemberBotAddedV1Data{
		ChatId: &r.id, Name: &r.name, External: &r.external, OperatorId: &larkim.UserId{OpenId: &user},
	}, "im:chat.members:bot_access")
}

// OpenDM has user open their DM with the bot, and tells the bot.
func (s *Server) OpenDM(user string) {
	s.t.Helper()
	s.deliver(func() *event {
		return s.raise("im.chat.access_event.bot_p2p_chat_entered_v1", larkim.P2ChatAccessEventBotP2pChatEnteredV1Data{
			ChatId: &s.dm(user).id, OperatorId: &larkim.UserId{OpenId: &user},
		}, "im:chat.access_event.bot_p2p_chat:read")
	})
}

// botRoom returns a room that a call named, if the bot is in it.
func (s *Server) botRoom(id string) (*room, *Refusal) {
	if r := s.rooms[id]; r != nil && !r.botGone {
		return r, nil
	}
	return nil, refuse(230002, "the bot is not in chat %q", id)
}

func (s *Server) chatInfo(c call) (any, *Refusal) {
	r, refused := s.botRoom(c.PathValue("id"))
	if refused != nil {
		return nil, refused
	}
	return success(larkim.GetChatRespData{
		Name: optional(r.name), ChatMode: new(r.mode), External: new(r.external), UserCount: new(strconv.Itoa(len(r.members))),
	}), nil
}

func (s *Server) listMembers(c call) (any, *Refusal) {
	r, refused := s.botRoom(c.PathValue("id"))
	if refused != nil {
		return nil, refused
	}
	members, next, refused := paginate(c, r.members, 100)
	if refused != nil {
		return nil, refused
	}
	data := larkim.GetChatMembersRespData{PageToken: optional(next), HasMore: new(next != ""), MemberTotal: new(len(r.members))}
	for _, id := range members {
		data.Items = append(data.Items, &larkim.ListMember{
			MemberIdType: new("open_id"), MemberId: &id, Name: new(s.users[id].name), TenantKey: new(s.users[id].tenant),
		})
	}
	return success(data), nil
}

func (s *Server) userInfo(c call) (any, *Refusal) {
	u := s.users[c.PathValue("id")]
	if u == nil || u.tenant != homeTenant {
		return nil, refuse(undocumented, "no authority over that user")
	}
	found := &larkcontact.User{OpenId: new(c.PathValue("id")), TimeZone: new("Asia/Shanghai")}
	if !s.app.withheld["contact:user.base:readonly"] {
		found.Name = new(u.name)
	}
	return success(larkcontact.GetUserRespData{User: found}), nil
}
