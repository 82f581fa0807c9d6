package feishu

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"daren/internal/chat"
)

const profileLife = 6 * time.Hour

// A cache is a map that is safe for concurrent use. Those here hold an entry
// for each group or person that the bot has met, so they need no eviction.
type cache[K comparable, V any] struct{ entries sync.Map }

func (c *cache[K, V]) get(key K) (V, bool) {
	entry, _ := c.entries.Load(key)
	value, ok := entry.(V)
	return value, ok
}

func (c *cache[K, V]) put(key K, value V) { c.entries.Store(key, value) }

type knownProfile struct {
	chat.Profile
	expires time.Time
}

// Audience lists a group's members afresh each time, in one call for every
// hundred, so it does not depend on having seen each member event. Whether
// the group is external is asked again only when its members have changed:
// until they do, nobody new can read it.
func (a *Adapter) Audience(ctx context.Context, room chat.RoomID) (chat.Audience, error) {
	type member struct {
		ID   chat.UserID `json:"member_id"`
		Name string      `json:"name"`
	}
	path := "/im/v1/chats/" + url.PathEscape(string(room))
	listing, err := list[member](ctx, a.api, path+"/members", url.Values{"member_id_type": {"open_id"}, "page_size": {"100"}})
	if err != nil {
		return chat.Audience{}, err
	}
	members := make([]chat.UserID, len(listing.Items))
	for i, m := range listing.Items {
		members[i] = m.ID
		a.memberNames.put(m.ID, m.Name)
	}
	slices.Sort(members)

	known, ok := a.audiences.get(room)
	if !ok || !slices.Equal(known.Members, members) {
		var info data[struct {
			Name     string `json:"name"`
			External *bool  `json:"external"`
		}]
		if err := a.api.call(ctx, request{method: http.MethodGet, path: path}, &info); err != nil {
			return chat.Audience{}, err
		}
		known = chat.Audience{Name: info.Data.Name, Outsiders: info.Data.External == nil || *info.Data.External, Members: slices.Clone(members)}
		a.audiences.put(room, known)
	}
	return chat.Audience{Name: known.Name, Outsiders: known.Outsiders || listing.Truncated, Members: members}, nil
}

// Profile returns a person's name and time zone; Feishu does not give their
// language. Someone outside the app's view of the directory has the name that
// a group's member list gave, if any.
func (a *Adapter) Profile(ctx context.Context, user chat.UserID) (chat.Profile, error) {
	known, _ := a.profiles.get(user)
	if a.now().After(known.expires) {
		var answer data[struct {
			User struct {
				Name     string `json:"name"`
				TimeZone string `json:"time_zone"`
			} `json:"user"`
		}]
		err := a.api.call(ctx, request{
			method: http.MethodGet,
			path:   "/contact/v3/users/" + url.PathEscape(string(user)),
			query:  url.Values{"user_id_type": {"open_id"}},
		}, &answer)
		if err != nil && !final(err) {
			return chat.Profile{}, err
		}
		found := answer.Data.User
		known = knownProfile{chat.Profile{Name: found.Name, TimeZone: found.TimeZone}, a.now().Add(profileLife)}
		a.profiles.put(user, known)
	}
	listed, _ := a.memberNames.get(user)
	known.Name = cmp.Or(known.Name, listed)
	return known.Profile, nil
}
