package slack

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	maxSockets   = 10
	ackWithin    = 3 * time.Second
	pingInterval = 5 * time.Second
	socketQueue  = 1 << 14
)

type socket struct {
	conn   *websocket.Conn
	frames chan []byte
}

func (k *socket) send(frame object) {
	select {
	case k.frames <- encode(frame):
	default:
		k.conn.Close() // it has stopped reading
	}
}

// An envelope is kept until it is acked.
type envelope struct {
	id, kind string
	payload  object
	attempts int
	on       *socket // nil while it waits for one
	sent     time.Time
}

func (s *Server) openConnection(url.Values) (object, error) {
	ticket := s.nextID("ticket")
	s.tickets[ticket] = true
	answer := object{"url": "ws" + strings.TrimPrefix(s.URL, "http") + "/socket?ticket=" + ticket}
	if s.quirks.SocketModeOff {
		answer["response_metadata"] = object{"messages": []string{"[WARN] Socket Mode is not turned on."}}
	}
	return answer, nil
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	sock := s.accept(w, r)
	if sock == nil {
		return
	}
	defer s.pumps.Done()
	for {
		var ack struct {
			ID string `json:"envelope_id"`
		}
		if err := sock.conn.ReadJSON(&ack); err != nil {
			s.hangUp(sock)
			return
		}
		s.acked(ack.ID)
	}
}

// accept opens a socket, or answers with the reason why not and returns nil.
func (s *Server) accept(w http.ResponseWriter, r *http.Request) *socket {
	defer s.lock()()
	ticket := r.URL.Query().Get("ticket")
	select {
	case <-s.done:
		clear(s.tickets)
	default:
	}
	if !s.tickets[ticket] {
		http.Error(w, "unknown or used ticket", http.StatusUnauthorized)
		return nil
	}
	delete(s.tickets, ticket)
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil
	}
	if len(s.sockets)+s.quirks.DeadSockets >= maxSockets {
		_ = conn.WriteJSON(object{"type": "disconnect", "reason": "too_many_websockets"})
		conn.Close()
		return nil
	}
	sock := &socket{conn: conn, frames: make(chan []byte, socketQueue)}
	s.sockets = append(s.sockets, sock)
	s.pumps.Add(1) // the reader
	s.pumps.Go(sock.write)
	app := appID
	if s.quirks.OtherApp {
		app = "A2"
	}
	sock.send(object{"type": "hello", "num_connections": len(s.sockets) + s.quirks.DeadSockets, "connection_info": object{"app_id": app}})
	s.flush()
	return sock
}

// write sends pings and frames until the frames end. The reader notices a dead peer.
func (k *socket) write() {
	ping := func() { _ = k.conn.WriteMessage(websocket.PingMessage, nil) }
	ticker := time.NewTicker(pingInterval)
	defer ticker.Stop()
	ping()
	for {
		select {
		case frame, open := <-k.frames:
			if !open {
				return
			}
			_ = k.conn.WriteMessage(websocket.TextMessage, frame)
		case <-ticker.C:
			ping()
		}
	}
}

// hangUp passes what a socket left unacked to the next.
func (s *Server) hangUp(sock *socket) {
	defer s.lock()()
	sock.conn.Close()
	close(sock.frames)
	s.sockets = slices.DeleteFunc(s.sockets, func(k *socket) bool { return k == sock })
	for _, e := range s.unacked {
		if e.on == sock {
			e.on = nil
		}
	}
	s.flush()
}

func (s *Server) acked(id string) {
	defer s.lock()()
	s.unacked = slices.DeleteFunc(s.unacked, func(e *envelope) bool {
		if took := s.now().Sub(e.sent); e.id == id && took > ackWithin && !s.unlimited {
			s.mistake("an ack came after %v", took)
		}
		return e.id == id
	})
}

// flush sends each waiting envelope to one of the sockets, in turn.
func (s *Server) flush() {
	for _, e := range s.unacked {
		if e.on != nil || len(s.sockets) == 0 || s.quirks.SocketModeOff {
			continue
		}
		if actions, isClick := e.payload["actions"].([]object); isClick && e.attempts > 0 {
			// Slack does not send a click twice. The person sees an error, and presses again.
			actions[0]["action_ts"], e.attempts = s.nextTS(), 0
		}
		e.on, e.sent = s.sockets[0], s.now()
		s.sockets = append(s.sockets[1:], e.on)
		e.on.send(object{
			"type": e.kind, "envelope_id": e.id, "payload": e.payload,
			"accepts_response_payload": e.kind == "interactive", "retry_attempt": e.attempts,
		})
		e.attempts++
	}
}

func (s *Server) push(kind string, payload object, attempts int) *envelope {
	e := &envelope{id: s.nextID("envelope"), kind: kind, payload: payload, attempts: attempts}
	s.unacked = append(s.unacked, e)
	s.flush()
	return e
}

// emit sends those of the events that the app would get.
func (s *Server) emit(events ...object) []*envelope {
	var sent []*envelope
	for _, event := range events {
		if s.quirks.DropEvents || !s.subscribed(event) {
			continue
		}
		id, _ := event["channel"].(string)
		sent = append(sent, s.push("events_api", object{
			"type": "event_callback", "team_id": team, "api_app_id": appID,
			"event_id": s.nextID("Ev"), "event_time": s.now().Unix(), "event": event,
			"is_ext_shared_channel": s.rooms[id] != nil && s.rooms[id].shared,
		}, 0))
	}
	return sent
}

// deliver makes a change, and waits until the envelopes that it sent are acked.
func (s *Server) deliver(change func() []*envelope) {
	s.t.Helper()
	sent := s.change(change)
	s.until("an ack", func() bool { return s.allAcked(sent) })
}

// announce is deliver for what also happens with no bot there: it waits only while one is connected.
func (s *Server) announce(change func() []*envelope) {
	s.t.Helper()
	sent := s.change(change)
	s.until("an ack", func() bool { return len(s.sockets) == 0 || s.allAcked(sent) })
}

func (s *Server) change(change func() []*envelope) []*envelope {
	defer s.lock()()
	return change()
}

func (s *Server) allAcked(sent []*envelope) bool {
	return !slices.ContainsFunc(sent, func(e *envelope) bool { return slices.Contains(s.unacked, e) })
}

// AwaitSockets waits until exactly n sockets are open.
func (s *Server) AwaitSockets(n int) {
	s.t.Helper()
	s.until("sockets to open or close", func() bool { return len(s.sockets) == n })
}

// AwaitUnacked waits until exactly n envelopes are without an ack.
func (s *Server) AwaitUnacked(n int) {
	s.t.Helper()
	s.until("acks", func() bool { return len(s.unacked) == n })
}

// Retry sends every envelope that has no ack again.
func (s *Server) Retry() {
	defer s.lock()()
	for _, e := range s.unacked {
		e.on = nil
	}
	s.flush()
}

// Disconnect asks every socket to make way for a new one, as Slack does every few hours.
func (s *Server) Disconnect() {
	defer s.lock()()
	for _, sock := range s.sockets {
		sock.send(object{"type": "disconnect", "reason": "refresh_requested"})
	}
}

// DropSockets cuts every socket without warning.
func (s *Server) DropSockets() {
	defer s.lock()()
	for _, sock := range s.sockets {
		sock.conn.Close()
	}
}
