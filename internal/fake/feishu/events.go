package feishu

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
	larkws "github.com/larksuite/oapi-sdk-go/v3/ws"
)

const ackLimit = 3 * time.Second

// An event is an event or a callback on its way to the bot.
type event struct {
	kind    string
	body    any
	payload []byte
	card    *message // that a click was on

	conn   *websocket.Conn // where it was last sent; nil before that
	frame  string          // and under what id
	sent   time.Time
	tries  int  // leaving out those that a dead connection swallowed
	heard  bool // some ack came, perhaps late or a 500
	failed bool // the last ack was not a 200
	missed bool // a callback whose connection died first
}

// retryAt returns when an event that has no good ack is next sent, if ever.
func (e *event) retryAt() (time.Time, bool) {
	waits := [...]time.Duration{15 * time.Second, 5 * time.Minute, time.Hour, 6 * time.Hour}
	if e.tries > len(waits) {
		return time.Time{}, false
	}
	return e.sent.Add(waits[e.tries-1]), true
}

// raise queues an event. It returns nil if the app lacks the subscription or a scope.
func (s *Server) raise(kind string, body any, scopes ...string) *event {
	if slices.ContainsFunc(append(scopes, kind), func(name string) bool { return s.app.withheld[name] }) {
		return nil
	}
	created := s.now().UnixMilli()
	if kind == clickCallback {
		created = s.now().UnixMicro()
	}
	return s.enqueue(&event{kind: kind, body: body, payload: s.marshal(object{
		"schema": "2.0",
		"header": object{
			"event_id": s.newID("event"), "event_type": kind, "create_time": strconv.FormatInt(created, 10),
			"app_id": AppID, "tenant_key": homeTenant, "token": "",
		},
		"event": body,
	})})
}

func (s *Server) enqueue(e *event) *event {
	s.link.pending = append(s.link.pending, e)
	return e
}

func (s *Server) marshal(v any) []byte {
	raw, err := json.Marshal(v)
	if err != nil {
		s.t.Errorf("fake Feishu: %v", err)
	}
	return raw
}

// pump sends what is due, each event to a connection picked at random.
func (s *Server) pump() {
	l := &s.link
	l.pending = slices.DeleteFunc(l.pending, func(e *event) bool {
		e.missed = e.kind == clickCallback && e.conn != nil && !slices.Contains(l.conns, e.conn)
		return e.missed // a callback is never sent twice
	})
	if l.held || len(l.conns) == 0 {
		return
	}
	for _, e := range l.pending {
		if e.conn == nil {
			e.tries = 1
		} else if at, ok := e.retryAt(); ok && e.kind != clickCallback && !s.now().Before(at) {
			e.tries++
		} else if !ok || slices.Contains(l.conns, e.conn) {
			continue
		}
		e.conn, e.frame, e.sent = l.conns[rand.IntN(len(l.conns))], s.newID("frame"), s.now()
		s.transmit(e)
	}
}

func (s *Server) acked(frame larkws.Frame) {
	id := larkws.Headers(frame.Headers).GetString(larkws.HeaderMessageID)
	i := slices.IndexFunc(s.link.pending, func(e *event) bool { return e.frame == id })
	if i < 0 {
		return
	}
	e := s.link.pending[i]
	e.heard = true
	var ack larkws.Response
	var refused *Refusal
	e.failed = json.Unmarshal(frame.Payload, &ack) != nil || ack.StatusCode != http.StatusOK
	switch {
	case s.now().Sub(e.sent) > ackLimit:
		refused = refuse(200341, "%s was acked late", e.kind)
	case e.failed:
		refused = refuse(200671, "%s was acked with %d", e.kind, ack.StatusCode)
	case e.kind == clickCallback:
		refused = s.answered(e.card, ack.Data)
	}
	if refused != nil {
		s.gateway.refusals = append(s.gateway.refusals, *refused)
	}
	if refused == nil || e.kind == clickCallback {
		s.link.pending = slices.Delete(s.link.pending, i, i+1)
	}
}

// deliver runs change, and waits for the bot's answer to the event that it
// raises, if any. It is called without the lock.
func (s *Server) deliver(change func() *event) (missed bool) {
	s.t.Helper()
	var e *event
	s.edit(func() { e = change() })
	if e == nil {
		return false
	}
	s.await("an ack of "+e.kind, func() bool { return e.heard || e.missed || s.link.held })
	return look(s, func() bool { return e.missed })
}

// Redeliver implements [fake.Platform].
func (s *Server) Redeliver() {
	s.t.Helper()
	s.deliver(func() *event { return s.enqueue(&event{kind: s.link.last.kind, payload: s.link.last.payload}) })
}

// Duplicate sends the last message again under a new event id, as Feishu may even after a good ack.
func (s *Server) Duplicate() {
	s.t.Helper()
	s.deliver(func() *event { return s.raise(s.link.last.kind, s.link.last.body) })
}

// Emit sends any event, and waits for its ack.
func (s *Server) Emit(kind string, body json.RawMessage) {
	s.t.Helper()
	s.deliver(func() *event { return s.raise(kind, body) })
}

// Reorder holds back the events that act raises, and then sends them newest first. It does not wait for acks.
func (s *Server) Reorder(act func()) {
	s.edit(func() { s.link.held = true })
	act()
	s.edit(func() {
		slices.Reverse(s.link.pending)
		s.link.held = false
	})
}

// Retry sends each event whose ack was late or an error again, without the usual wait.
func (s *Server) Retry() {
	s.edit(func() {
		for _, e := range s.link.pending {
			if e.heard {
				e.conn = nil
			}
		}
	})
}

// Unacked counts the events that have had no good ack in time.
func (s *Server) Unacked() int { return look(s, func() int { return len(s.link.pending) }) }
