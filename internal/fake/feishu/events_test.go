package feishu

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
	larkws "github.com/larksuite/oapi-sdk-go/v3/ws"

	"daren/internal/fake"
)

// A socket is a bot's connection, worked by hand so that it can misbehave.
type socket struct {
	*websocket.Conn
	t *testing.T
}

func (x *tester) dial() (socket, error) {
	address := x.call("POST", "/callback/ws/endpoint", object{"AppID": AppID, "AppSecret": AppSecret}).Data.URL
	conn, resp, err := websocket.DefaultDialer.DialContext(x.t.Context(), address, nil)
	if resp != nil {
		resp.Body.Close()
	}
	if err == nil {
		x.t.Cleanup(func() { conn.Close() })
		err = conn.SetReadDeadline(time.Now().Add(patience))
	}
	return socket{conn, x.t}, err
}

func (x *tester) connect() socket {
	s, err := x.dial()
	must(x.t, err)
	return s
}

func (s socket) next() larkws.Frame {
	s.t.Helper()
	var frame larkws.Frame
	_, raw, err := s.ReadMessage()
	must(s.t, err)
	must(s.t, frame.Unmarshal(raw))
	return frame
}

func (s socket) put(frame *larkws.Frame) {
	raw, err := frame.Marshal()
	must(s.t, err)
	must(s.t, s.WriteMessage(websocket.BinaryMessage, raw))
}

func (s socket) ack(frame larkws.Frame, status int, data string) {
	var err error
	frame.Payload, err = json.Marshal(larkws.Response{StatusCode: status, Data: []byte(data)})
	must(s.t, err)
	s.put(&frame)
}

// drain returns the frames that were sent before a ping's answer.
func (s socket) drain() (frames []larkws.Frame) {
	s.put(larkws.NewPingFrame(7))
	for f := s.next(); larkws.FrameType(f.Method) == larkws.FrameTypeData; f = s.next() {
		frames = append(frames, f)
	}
	return frames
}

// meanwhile starts something that waits for the bot, and returns a function that waits for it.
func meanwhile(act func()) (wait func()) {
	var wg sync.WaitGroup
	wg.Go(act)
	return wg.Wait
}

// tell sends messages without waiting for acks. They arrive newest first.
func (x *tester) tell(texts ...string) {
	x.Reorder(func() {
		for _, text := range texts {
			x.Say(fake.Message{Room: x.room, User: x.amy, Text: text})
		}
	})
}

func decode(t *testing.T, payload []byte) (eventID string, m *larkim.EventMessage) {
	var e larkim.P2MessageReceiveV1
	must(t, json.Unmarshal(payload, &e))
	return e.EventV2Base.Header.EventID, e.Event.Message
}

func TestFiftyFirstConnectionIsRefused(t *testing.T) {
	x := newTester(t, Options{NoRateLimits: true})
	for range maxConnections {
		x.connect()
	}
	if _, err := x.dial(); err == nil || x.Refusals()[0].Code != larkws.ExceedConnLimit {
		t.Errorf("err = %v, refusals = %v", err, x.Refusals())
	}
}

func TestOnlySubscribedEventsAreDelivered(t *testing.T) {
	x := newTester(t, Options{})
	bot := x.connect()
	x.Withhold(scopeGroupTalk, "im.message.recalled_v1")
	x.Recall(x.room, x.Say(fake.Message{Room: x.room, User: x.amy, Text: "unheard"}))
	x.Reorder(func() { x.Say(fake.Message{Room: x.room, User: x.amy, Text: "heard", Mention: true}) })
	if got := bot.drain(); len(got) != 1 || !strings.Contains(string(got[0].Payload), "@_user_1 heard") {
		t.Errorf("got %v, want only the mention", got)
	}
}

func TestEventIsRetriedFourTimes(t *testing.T) {
	for name, answer := range map[string]func(*tester, socket, larkws.Frame){
		"no ack":   func(x *tester, _ socket, _ larkws.Frame) { x.Advance(4 * time.Second) },
		"late ack": func(x *tester, s socket, f larkws.Frame) { x.Advance(4 * time.Second); s.ack(f, 200, "") },
		"500":      func(x *tester, s socket, f larkws.Frame) { s.ack(f, 500, ""); s.drain(); x.Advance(4 * time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			x := newTester(t, Options{})
			bot := x.connect()
			x.tell("hello")
			for _, wait := range []time.Duration{15 * time.Second, 5 * time.Minute, time.Hour, 6 * time.Hour} {
				answer(x, bot, bot.next())
				x.Advance(wait - 5*time.Second)
				if len(bot.drain()) > 0 {
					t.Fatalf("retried before %v", wait)
				}
				x.Advance(time.Second)
			}
			answer(x, bot, bot.next())
			if x.Advance(100 * time.Hour); len(bot.drain()) > 0 {
				t.Error("retried a fifth time")
			}
		})
	}
}

func TestEventOutlivesADroppedSocket(t *testing.T) {
	x := newTester(t, Options{})
	bot := x.connect()
	said := meanwhile(func() { x.Say(fake.Message{Room: x.room, User: x.amy, Text: "hello"}) })
	first := bot.next()
	x.DropConnections()
	bot = x.connect()
	again := bot.next()
	bot.ack(again, 200, "")
	said()
	if !slices.Equal(first.Payload, again.Payload) || x.Unacked() != 0 {
		t.Errorf("got %s then %s, with %d unacked", first.Payload, again.Payload, x.Unacked())
	}
}

func TestReorderDuplicateAndFragment(t *testing.T) {
	x := newTester(t, Options{})
	bot := x.connect()
	x.tell("first", "second")
	eventID, newest := decode(t, bot.drain()[0].Payload)
	if !strings.Contains(*newest.Content, "second") {
		t.Errorf("%s came first", *newest.Content)
	}

	x.Fragment(3)
	x.Reorder(x.Duplicate)
	parts := bot.drain()
	if len(parts) != 3 {
		t.Fatalf("got %d parts, want 3", len(parts))
	}
	copyID, copied := decode(t, slices.Concat(parts[0].Payload, parts[1].Payload, parts[2].Payload))
	if copyID == eventID || *copied.MessageId != *newest.MessageId {
		t.Errorf("the duplicate is event %s of message %s", copyID, *copied.MessageId)
	}
}

func TestEachEventGoesToOneConnection(t *testing.T) {
	x := newTester(t, Options{})
	one, two := x.connect(), x.connect()
	x.tell(make([]string, 64)...)
	if a, b := len(one.drain()), len(two.drain()); a == 0 || b == 0 || a+b != 64 {
		t.Errorf("the connections got %d and %d of 64", a, b)
	}
}

func TestPongsCanBeWithheld(t *testing.T) {
	x := newTester(t, Options{})
	bot := x.connect()
	x.WithholdPongs()
	for range 2 {
		said := meanwhile(func() { x.Say(fake.Message{Room: x.room, User: x.amy}) })
		frame := bot.next() // the second time, a pong would have come first
		if larkws.FrameType(frame.Method) != larkws.FrameTypeData {
			t.Fatal("got a pong")
		}
		bot.put(larkws.NewPingFrame(7))
		bot.ack(frame, 200, "")
		said()
	}
}

// click has Amy press a new card's button, and returns the unanswered callback.
func (x *tester) click(bot socket) (id string, frame larkws.Frame, done func()) {
	id = x.sendCard(formOf(box, submit)).Data.ID
	done = meanwhile(func() { x.Click(x.amy, fake.Post{Room: x.room, ID: id}, "b1") })
	return id, bot.next(), done
}

func TestRefusedAnswersToClicks(t *testing.T) {
	tests := []struct {
		name   string
		delay  time.Duration
		status int
		data   string
		want   int
	}{
		{"late", 4 * time.Second, 200, `{}`, 200341},
		{"failed", 0, 500, `{}`, 200671},
		{"null", 0, 200, `null`, 200672},
		{"card as a string", 0, 200, `{"card":{"type":"raw","data":"{}"}}`, 200672},
		{"1.0 card", 0, 200, `{"card":{"type":"raw","data":{"elements":[]}}}`, 200830},
		{"bad card", 0, 200, `{"card":{"type":"raw","data":` + cardOf(`{"tag":"note"}`) + `}}`, 200673},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			x := newTester(t, Options{})
			bot := x.connect()
			_, frame, done := x.click(bot)
			x.Advance(tt.delay)
			bot.ack(frame, tt.status, tt.data)
			done()
			if got := x.Refusals(); len(got) != 1 || got[0].Code != tt.want {
				t.Errorf("refusals = %v, want %d", got, tt.want)
			}
			if x.Advance(time.Hour); len(bot.drain()) > 0 {
				t.Error("a callback was redelivered")
			}
		})
	}
}

func TestUpdateBeforeTheAnswerIsLost(t *testing.T) {
	for contrary, wantCode := range map[bool]int{false: 230099, true: 0} {
		x := newTester(t, Options{Contrary: contrary})
		bot := x.connect()
		id, frame, done := x.click(bot)
		if got := x.update(id, markdownOf("early")); got.Code != wantCode || x.Posts(x.room)[0].Edits != 0 {
			t.Errorf("contrary=%v: got %s and %+v", contrary, got.raw, x.Posts(x.room))
		}
		bot.ack(frame, 200, `{"card":{"type":"raw","data":`+cardOf(markdownOf("answered"))+`}}`)
		done()
		if got := x.Posts(x.room)[0].Text; got != "answered" {
			t.Errorf("the card reads %q", got)
		}
	}
}

func TestPersonPressesAgainWhenTheBotDies(t *testing.T) {
	x := newTester(t, Options{})
	_, first, done := x.click(x.connect())
	x.DropConnections()
	bot := x.connect()
	second := bot.next()
	bot.ack(second, 200, `{}`)
	done()
	firstID, _ := decode(t, first.Payload)
	if secondID, _ := decode(t, second.Payload); firstID == secondID {
		t.Error("the callback was redelivered, not raised anew")
	}
}
