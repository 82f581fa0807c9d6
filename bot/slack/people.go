package slack

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/slack-go/slack"
	"golang.org/x/sync/errgroup"

	"daren/internal/chat"
)

const (
	// personTTL bounds how long a member who was made a guest can pass for
	// staff, if the event that says so was missed.
	personTTL = 10 * time.Minute
	// With more unknown members than this, listing the workspace is cheaper
	// than asking for each, and keeps within the rate limit.
	maxSingleLookups = 20
	parallelLookups  = 4
	pageSize         = 500
)

// A person is what Daren keeps of a Slack user.
type person struct {
	profile chat.Profile
	absent  bool // a bot, or deactivated
}

func personOf(u *slack.User, self *slack.AuthTestResponse) person {
	ours := u.TeamID == self.TeamID || (self.EnterpriseID != "" && u.Enterprise.EnterpriseID == self.EnterpriseID)
	return person{
		profile: chat.Profile{
			Name:     cmp.Or(u.Profile.DisplayName, u.Profile.RealName, u.RealName, u.Name),
			Locale:   u.Locale,
			TimeZone: u.TZ,
			Outsider: !u.Deleted && (!ours || u.IsStranger || u.IsRestricted || u.IsUltraRestricted),
		},
		absent: u.IsBot || u.Deleted,
	}
}

// Profile is cached for ten minutes, or until Slack reports a change.
func (a *Adapter) Profile(ctx context.Context, user chat.UserID) (chat.Profile, error) {
	p, err := a.person(ctx, user)
	return p.profile, err
}

func (a *Adapter) person(ctx context.Context, user chat.UserID) (person, error) {
	return a.people.load(user, func() (person, error) {
		self, err := a.self(ctx)
		if err != nil {
			return person{}, err
		}
		u, err := a.api.GetUserInfoContext(ctx, string(user))
		if err != nil {
			return person{}, classify("users.info", err)
		}
		return personOf(u, self), nil
	})
}

// Audience reads the channel and its members afresh, so a missed event cannot
// mislead it. That takes two calls, made at once: a shared channel need not have
// an outside member yet, and a guest's arrival does not mark the channel.
func (a *Adapter) Audience(ctx context.Context, room chat.RoomID) (chat.Audience, error) {
	var (
		name     string
		shared   bool
		audience chat.Audience
	)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		channel, err := a.api.GetConversationInfoContext(ctx, &slack.GetConversationInfoInput{ChannelID: string(room)})
		if err != nil {
			return classify("conversations.info", err)
		}
		name, shared = channel.Name, channel.IsExtShared || channel.IsPendingExtShared
		return nil
	})
	group.Go(func() error {
		members, err := a.members(ctx, room)
		if err == nil {
			audience, err = a.audienceOf(ctx, members)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return chat.Audience{}, err
	}
	audience.Name, audience.Outsiders = name, audience.Outsiders || shared
	return audience, nil
}

func (a *Adapter) members(ctx context.Context, room chat.RoomID) ([]chat.UserID, error) {
	var members []chat.UserID
	query := slack.GetUsersInConversationParameters{ChannelID: string(room), Limit: pageSize}
	for {
		ids, next, err := a.api.GetUsersInConversationContext(ctx, &query)
		if err != nil {
			return nil, classify("conversations.members", err)
		}
		for _, id := range ids {
			members = append(members, chat.UserID(id))
		}
		if query.Cursor = next; next == "" {
			slices.Sort(members)
			return members, nil
		}
	}
}

func (a *Adapter) audienceOf(ctx context.Context, members []chat.UserID) (chat.Audience, error) {
	if err := a.learnInBulk(ctx, members); err != nil {
		return chat.Audience{}, err
	}
	people := make([]person, len(members))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelLookups)
	for i, member := range members {
		group.Go(func() (err error) {
			people[i], err = a.person(ctx, member)
			if code := refusalCode(err); code == "user_not_found" || code == "user_not_visible" {
				people[i], err = person{profile: chat.Profile{Outsider: true}}, nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return chat.Audience{}, err
	}
	var audience chat.Audience
	for i, p := range people {
		audience.Outsiders = audience.Outsiders || p.profile.Outsider
		if !p.absent {
			audience.Members = append(audience.Members, members[i])
		}
	}
	return audience, nil
}

// learnInBulk reads the workspace's directory until few of members are unknown.
func (a *Adapter) learnInBulk(ctx context.Context, members []chat.UserID) error {
	self, err := a.self(ctx)
	if err != nil {
		return err
	}
	known := func(user chat.UserID) bool {
		_, ok := a.people.get(user)
		return ok
	}
	unknown := slices.DeleteFunc(slices.Clone(members), known)
	directory := a.api.GetUsersPaginated(slack.GetUsersOptionLimit(pageSize))
	for len(unknown) > maxSingleLookups {
		if directory, err = directory.Next(ctx); err != nil {
			return classify("users.list", directory.Failure(err)) // nil past the last page
		}
		for i := range directory.Users {
			user := &directory.Users[i]
			a.people.put(chat.UserID(user.ID), personOf(user, self))
		}
		unknown = slices.DeleteFunc(unknown, known)
	}
	return nil
}
