package web

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// writeTime is how long a tab may take to read one batch.
const writeTime = 30 * time.Second

// pause bounds how late a tab learns of its session's end, or of what another
// replica has posted, which wakes nobody here. Quiet is how long its DM has not changed.
func pause(sharedStore bool, quiet time.Duration) time.Duration {
	switch {
	case !sharedStore:
		return 3 * time.Second
	case quiet < time.Minute:
		return 250 * time.Millisecond
	default:
		return time.Second
	}
}

// tabs wakes the streams of a member whose DM has changed.
type tabs struct {
	mu      sync.Mutex
	waiting map[access.MemberID]chan struct{}
}

// next returns a channel that is closed at the next change.
func (t *tabs) next(member access.MemberID) <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waiting == nil {
		t.waiting = map[access.MemberID]chan struct{}{}
	}
	if t.waiting[member] == nil {
		t.waiting[member] = make(chan struct{})
	}
	return t.waiting[member]
}

func (t *tabs) wake(member access.MemberID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if changed := t.waiting[member]; changed != nil {
		close(changed)
		delete(t.waiting, member)
	}
}

// stream sends each bubble that comes or changes as a server-sent event, whose
// data is its HTML as a JSON string. It carries on from the last id that a tab saw.
func (v *visit) stream() error {
	after, err := strconv.ParseInt(cmp.Or(v.r.Header.Get("Last-Event-ID"), v.r.FormValue("after")), 10, 64)
	if err != nil || after < 0 {
		return errBadForm
	}
	v.w.Header().Set("Content-Type", "text/event-stream")
	v.w.Header().Set("X-Accel-Buffering", "no")
	lastChange := time.Now()
	for {
		changed := v.tabs.next(v.member.ID)
		bubbles, more, signedIn, err := v.changes(after)
		if err != nil {
			return err
		}
		events := bytes.NewBufferString(":\n\n") // a comment, which keeps proxies from hanging up
		for _, b := range bubbles {
			html, err := v.render("bubble", b)
			if err != nil {
				return err
			}
			after, lastChange = b.Change, time.Now()
			fmt.Fprintf(events, "id: %d\ndata: %s\n\n", after, tools.JSON(string(html)))
		}
		if !signedIn {
			events.WriteString("event: signed-out\ndata:\n\n")
		}
		if !v.push(events.Bytes()) || !signedIn {
			return nil
		}
		if more {
			continue
		}
		select {
		case <-changed:
		case <-time.After(pause(v.DB.Shared(), time.Since(lastChange))):
		case <-v.ctx().Done():
			return nil
		}
	}
}

// changes checks the session again, since a stream outlives the request that opened it.
// A tab says whose chat it shows, in case another has since signed in as someone else.
func (v *visit) changes(after int64) (bubbles []bubble, more, signedIn bool, err error) {
	err = v.read(func(snapshot store.Reader, db *records.Reader) {
		if signedIn = v.enter(v.agency, snapshot) && string(v.member.ID) == v.r.FormValue("member"); signedIn {
			var changed []records.Bubble
			changed, more = take(db.BubblesChangedAfter(after), bubblesAtOnce)
			bubbles = v.fill(snapshot, changed)
		}
	})
	return bubbles, more, signedIn, err
}

// push reports whether the tab is still there.
func (v *visit) push(events []byte) bool {
	connection := http.NewResponseController(v.w)
	_ = connection.SetWriteDeadline(time.Now().Add(writeTime)) // a broken connection fails the write too
	_, err := v.w.Write(events)
	return err == nil && connection.Flush() == nil
}
