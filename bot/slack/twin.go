package slack

import (
	"context"
	"strings"
	"sync"
	"time"

	"daren/internal/chat"
)

// twinWait is how long an app_mention gives way, out of the three seconds for its ack.
const twinWait = time.Second

// A twin joins the two events of a mention, which come in either order. The
// inbox keeps the first, and that must be the message: app_mention may lack its
// files. It cannot just be dropped, as a mention that invites the bot has no message event.
type twin struct {
	handled chan struct{}
	release func()
}

// twins is used by one goroutine, which reads the socket.
type twins struct{ recent *cache[string, twin] }

func newTwins() twins { return twins{newCache[string, twin](time.Minute, time.Now)} }

// order returns the lane for env, and its job with any waiting or releasing around it.
func (ts twins) order(ctx context.Context, env envelope, handle func()) (lane chat.RoomID, job func()) {
	e := env.Payload.Event
	if e.Type != "app_mention" && (e.Type != "message" || !strings.Contains(e.Text, "<@")) {
		return env.room(), handle
	}
	key := string(e.Channel) + "/" + string(e.TS)
	t, known := ts.recent.get(key)
	if !known {
		handled := make(chan struct{})
		t = twin{handled, sync.OnceFunc(func() { close(handled) })}
		ts.recent.put(key, t)
	}
	if e.Type == "message" {
		return env.room(), func() {
			defer t.release()
			handle()
		}
	}
	return chat.RoomID(key), func() { // a lane of its own, or its message would wait behind it
		if e.Edited == nil {
			select {
			case <-t.handled:
			case <-time.After(twinWait):
			case <-ctx.Done():
			}
		}
		handle()
	}
}
