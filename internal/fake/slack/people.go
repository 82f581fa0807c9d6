package slack

import (
	"maps"
	"net/url"
	"slices"
)

type user struct {
	id, name, team string
	guest          bool
}

func (u *user) wire(withLocale bool) object {
	profile := object{"display_name": u.name, "real_name": u.name}
	if u.id == BotUser {
		profile["api_app_id"] = appID
	}
	out := object{
		"id": u.id, "team_id": u.team, "profile": profile, "tz": "Asia/Shanghai",
		"is_bot": u.id == BotUser, "is_restricted": u.guest,
		"is_stranger": false, // also for an outsider, once they share a channel
	}
	if withLocale {
		out["locale"] = "zh-CN"
	}
	return out
}

// AddUser adds a member whose locale is zh-CN and whose time zone is Asia/Shanghai.
func (s *Server) AddUser(name string) string { return s.addUser(name, team) }

// AddOutsider adds a person from another organisation.
func (s *Server) AddOutsider(name string) string { return s.addUser(name, "T2") }

func (s *Server) addUser(name, team string) string {
	defer s.lock()()
	id := s.nextID("U")
	s.users[id] = &user{id: id, name: name, team: team}
	return id
}

// MakeGuest turns a member into a guest, and tells the bot.
func (s *Server) MakeGuest(id string) {
	s.t.Helper()
	s.announce(func() []*envelope {
		s.users[id].guest = true
		return s.emit(object{"type": "user_change", "user": s.users[id].wire(true)})
	})
}

func (s *Server) userInfo(args url.Values) (object, error) {
	u := s.users[args.Get("user")]
	if u == nil {
		return nil, refuse("user_not_found")
	}
	return object{"user": u.wire(isTrue(args.Get("include_locale")))}, nil
}

func (s *Server) userList(args url.Values) (object, error) {
	var members []any
	for _, id := range slices.Sorted(maps.Keys(s.users)) {
		if u := s.users[id]; u.team == team {
			members = append(members, u.wire(isTrue(args.Get("include_locale"))))
		}
	}
	return paginate("members", members, args)
}
