package bot

import (
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store/queue"
)

// turnRate bounds the turns that one person may start.
func (b *Bot) turnRate(member access.MemberID) queue.Rate {
	perMinute := b.Limits.TurnsPerMinute
	return queue.Rate{Name: b.label("turns", string(member)), Every: time.Minute / time.Duration(perMinute), Burst: perMinute}
}

// pace is the platform's limit on posts and updates in one room.
func (s *Surface) pace(to chat.Address) queue.Rate {
	if s.Timing.Unpaced {
		return queue.Rate{}
	}
	limits := s.adapter.Limits()
	return queue.Rate{Name: s.label("posts", string(s.name), roomKey(to)), Every: limits.Interval, Burst: limits.Burst}
}

// afterClick is the pause that a click asks of a room's updates. An adapter
// waits out its own clicks, so this is for those that reached another replica.
func (s *Surface) afterClick(to chat.Address) queue.Rate {
	pause := s.adapter.Limits().AfterClick
	if pause == 0 || !s.DB.Shared() {
		return queue.Rate{}
	}
	return queue.Rate{Name: s.label("clicks", string(s.name), roomKey(to)), Every: pause}
}
