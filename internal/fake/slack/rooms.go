package slack

import (
	"net/url"
	"slices"
	"strings"
)

type room struct {
	id, name string
	kind     string // as scopes and events name it: channels, groups, mpim or im
	members  []string
	messages []*message // oldest first
	shared   bool
	archived bool
}

func (r *room) channelType() string {
	return strings.TrimSuffix(r.kind, "s")
}

// hidden reports whether the room is private, and without the bot.
func (r *room) hidden() bool { return r.kind != "channels" && !slices.Contains(r.members, BotUser) }

// AddGroup adds a public channel that holds the bot and the users.
func (s *Server) AddGroup(name string, users ...string) string {
	return s.addRoom("channels", name, users)
}

// AddPrivate is AddGroup for a private channel.
func (s *Server) AddPrivate(name string, users ...string) string {
	return s.addRoom("groups", name, users)
}

// AddGroupDM is AddGroup for a DM of several people.
func (s *Server) AddGroupDM(users ...string) string { return s.addRoom("mpim", "mpdm", users) }

func (s *Server) addRoom(kind, name string, users []string) string {
	defer s.lock()()
	id := s.nextID("C") // whatever its kind
	s.rooms[id] = &room{id: id, name: name, kind: kind, members: append([]string{BotUser}, users...)}
	return id
}

// DM returns the room in which user talks to the bot alone.
func (s *Server) DM(user string) string {
	defer s.lock()()
	return s.dm(user)
}

func (s *Server) dm(user string) string {
	id := "D" + user[1:]
	if s.rooms[id] == nil {
		s.rooms[id] = &room{id: id, kind: "im", members: []string{BotUser, user}}
	}
	return id
}

// Join adds user to a channel, and tells the bot. The user may be [BotUser].
// The channel's oldest member is the one who invites.
func (s *Server) Join(room, user string) {
	s.t.Helper()
	s.announce(func() []*envelope {
		r := s.rooms[room]
		r.members = append(r.members, user)
		inviter := r.members[slices.IndexFunc(r.members, func(id string) bool { return id != BotUser || id == user })]
		return s.emit(
			object{"type": "member_joined_channel", "channel": room, "user": user, "team": s.users[user].team, "inviter": inviter},
			r.event(object{"subtype": "channel_join", "user": user, "ts": s.nextTS(), "text": "<@" + user + "> has joined the channel"}),
		)
	})
}

// Leave takes user out of a channel, and tells the bot unless it is the one who left.
func (s *Server) Leave(room, user string) {
	s.t.Helper()
	s.announce(func() []*envelope {
		r := s.rooms[room]
		r.members = slices.DeleteFunc(r.members, func(id string) bool { return id == user })
		if user == BotUser {
			return nil
		}
		return s.emit(object{"type": "member_left_channel", "channel": room, "user": user})
	})
}

// Share makes a channel a Slack Connect one, and tells the bot.
func (s *Server) Share(room string) {
	s.t.Helper()
	s.announce(func() []*envelope {
		s.rooms[room].shared = true
		return s.emit(object{"type": "channel_shared", "channel": room, "connected_team_id": "T2"})
	})
}

// Archive closes a channel to new posts.
func (s *Server) Archive(room string) {
	defer s.lock()()
	s.rooms[room].archived = true
}

// roomFor returns the room of a call that needs its kind's read or history scope.
func (s *Server) roomFor(args url.Values, access string) (*room, error) {
	r := s.rooms[args.Get("channel")]
	if r == nil || r.hidden() {
		return nil, refuse("channel_not_found")
	}
	if access == "history" && !slices.Contains(r.members, BotUser) {
		return nil, refuse("not_in_channel")
	}
	return r, s.need(r.kind + ":" + access)
}

// writableRoom returns the room of a call that posts or updates.
func (s *Server) writableRoom(args url.Values) (*room, error) {
	switch r := s.rooms[args.Get("channel")]; {
	case r == nil, r.hidden():
		return nil, refuse("channel_not_found")
	case r.archived:
		return nil, refuse("is_archived")
	case !slices.Contains(r.members, BotUser):
		return nil, refuse("not_in_channel")
	default:
		return r, nil
	}
}

func (s *Server) roomInfo(args url.Values) (object, error) {
	r, err := s.roomFor(args, "read")
	if err != nil {
		return nil, err
	}
	return object{"channel": object{
		"id": r.id, "name": r.name, "is_im": r.kind == "im", "is_archived": r.archived,
		"is_shared": r.shared, "is_ext_shared": r.shared,
	}}, nil
}

func (s *Server) roomMembers(args url.Values) (object, error) {
	r, err := s.roomFor(args, "read")
	if err != nil {
		return nil, err
	}
	var members []any
	for _, id := range r.members {
		members = append(members, id)
	}
	return paginate("members", members, args)
}

func (s *Server) openDM(args url.Values) (object, error) {
	u := s.users[args.Get("users")]
	if u == nil {
		return nil, refuse("user_not_found")
	}
	return object{"channel": object{"id": s.dm(u.id)}}, nil
}
