package feishu

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	larkws "github.com/larksuite/oapi-sdk-go/v3/ws"
)

const maxConnections = 50

// link is the long connections, and the events that travel on them.
type link struct {
	conns   []*websocket.Conn
	pending []*event // not yet acked in time, oldest first
	last    *event   // the newest message
	held    bool
	parts   int
	noPongs bool
}

// AwaitConnections waits until exactly n bots are connected.
func (s *Server) AwaitConnections(n int) {
	s.t.Helper()
	s.await(strconv.Itoa(n)+" connections", func() bool { return len(s.link.conns) == n })
}

// DropConnections cuts every socket without warning.
func (s *Server) DropConnections() {
	s.edit(func() {
		for len(s.link.conns) > 0 {
			s.hangUp(s.link.conns[0])
		}
	})
}

// WithholdPongs leaves pings unanswered from now on.
func (s *Server) WithholdPongs() { s.edit(func() { s.link.noPongs = true }) }

// Fragment splits each event from now on into that many frames.
func (s *Server) Fragment(parts int) { s.edit(func() { s.link.parts = parts }) }

func (s *Server) discover(c call) (any, *Refusal) {
	var in larkws.BootstrapRequest
	if json.Unmarshal(c.body, &in) != nil || in.AppID != AppID || in.AppSecret != AppSecret {
		return nil, &Refusal{Status: http.StatusOK, Code: undocumented, Msg: "app id or secret invalid"}
	}
	return success(object{
		"URL":          "ws" + strings.TrimPrefix(s.URL, "http") + "/ws?service_id=7&device_id=" + s.newID("device"),
		"ClientConfig": object{"ReconnectCount": -1, "ReconnectInterval": 1, "ReconnectNonce": 0, "PingInterval": 60},
	}), nil
}

// accept serves one long connection. It is called without the lock.
func (s *Server) accept(w http.ResponseWriter, r *http.Request) {
	s.edit(func() {
		if s.closed || len(s.link.conns) >= maxConnections {
			w.Header().Set(larkws.HeaderHandshakeStatus, strconv.Itoa(larkws.AuthFailed))
			w.Header().Set(larkws.HeaderHandshakeAuthErrCode, strconv.Itoa(larkws.ExceedConnLimit))
			w.WriteHeader(http.StatusBadRequest)
			s.gateway.refusals = append(s.gateway.refusals, Refusal{Code: larkws.ExceedConnLimit, Msg: "too many connections"})
			return
		}
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return // Upgrade has answered
		}
		s.link.conns = append(s.link.conns, conn)
		s.readers.Go(func() { s.listen(conn) })
	})
}

// listen reads a connection until it ends. It is called without the lock.
func (s *Server) listen(conn *websocket.Conn) {
	defer s.edit(func() { s.hangUp(conn) })
	for {
		var frame larkws.Frame
		kind, raw, err := conn.ReadMessage()
		if err != nil || kind != websocket.BinaryMessage || frame.Unmarshal(raw) != nil {
			return
		}
		s.edit(func() {
			switch {
			case larkws.FrameType(frame.Method) == larkws.FrameTypeData:
				s.acked(frame)
			case !s.link.noPongs:
				s.write(conn, larkws.Frame{Headers: larkws.Headers{{Key: larkws.HeaderType, Value: "pong"}}})
			}
		})
	}
}

func (s *Server) hangUp(conn *websocket.Conn) {
	_ = conn.Close() // it may be closed already
	s.link.conns = slices.DeleteFunc(s.link.conns, func(c *websocket.Conn) bool { return c == conn })
}

// transmit writes an event to its connection, in parts if asked.
func (s *Server) transmit(e *event) {
	parts := max(s.link.parts, 1)
	for i := range parts {
		s.write(e.conn, larkws.Frame{
			Method: int32(larkws.FrameTypeData),
			Headers: larkws.Headers{
				{Key: larkws.HeaderType, Value: "event"},
				{Key: larkws.HeaderMessageID, Value: e.frame},
				{Key: larkws.HeaderSum, Value: strconv.Itoa(parts)},
				{Key: larkws.HeaderSeq, Value: strconv.Itoa(i)},
				{Key: larkws.HeaderTraceID, Value: e.frame},
			},
			Payload: e.payload[i*len(e.payload)/parts : (i+1)*len(e.payload)/parts],
		})
	}
}

func (s *Server) write(conn *websocket.Conn, frame larkws.Frame) {
	raw, err := frame.Marshal()
	if err == nil {
		err = conn.SetWriteDeadline(time.Now().Add(patience))
	}
	if err == nil {
		err = conn.WriteMessage(websocket.BinaryMessage, raw)
	}
	if err != nil {
		_ = conn.Close() // its reader then hangs up
	}
}
