package model

import (
	"net/http"
	"slices"
	"sync"
)

// A Step is the answer to one request. Its methods return changed copies.
type Step struct {
	text   string
	calls  []ToolCall
	finish string
	quirks Quirk
	event  string // sent in the middle of a stream, which then ends

	status  int // when set, body is the whole answer
	body    string
	headers [][2]string

	gate *Gate
}

// Say answers with text.
func Say(text string) Step { return Step{text: text} }

// Call answers with a tool call. Neither name nor args need be valid.
func Call(name, args string) Step { return Step{}.Call(name, args) }

// Call adds a tool call: Say("…").Call("a", `{}`).Call("b", `{}`) is one reply.
func (s Step) Call(name, args string) Step {
	s.calls = append(slices.Clip(s.calls), ToolCall{Name: name, Args: args})
	return s
}

// Finish sets the finish reason. In the Responses API, "length" and
// "content_filter" make it incomplete, and any other makes it fail with that code.
func (s Step) Finish(reason string) Step {
	s.finish = reason
	return s
}

// Fail answers with exactly this status, which may be 200, and body.
// A client retries some statuses, and each retry takes another step.
func Fail(status int, body string) Step { return Step{status: status, body: body} }

// Header adds a response header.
func (s Step) Header(name, value string) Step {
	s.headers = append(slices.Clip(s.headers), [2]string{name, value})
	return s
}

// Busy is a 429 that asks for a retry at once.
func Busy() Step {
	return Fail(http.StatusTooManyRequests, `{"error":{"message":"Rate limit reached: too many tokens per minute"}}`).Header("Retry-After", "0")
}

// Down is a 503 that asks for no retry, so one step fails the call.
func Down() Step {
	return Fail(http.StatusServiceUnavailable, `{"error":{"message":"The server is overloaded"}}`).Header("X-Should-Retry", "false")
}

// NoCredit is the 429 that waiting cannot cure.
func NoCredit() Step {
	return Fail(http.StatusTooManyRequests, `{"error":{"message":"You exceeded your current quota","type":"insufficient_quota","code":"insufficient_quota"}}`)
}

// BadKey refuses the key.
func BadKey() Step {
	return Fail(http.StatusUnauthorized, `{"error":{"message":"Incorrect API key provided","code":"invalid_api_key"}}`)
}

// Moderated refuses the input's content.
func Moderated() Step {
	return Fail(http.StatusBadRequest, `{"error":{"message":"Input data may contain inappropriate content.","code":"data_inspection_failed"}}`)
}

// Overflow says that the prompt is too long.
func Overflow() Step {
	return Fail(http.StatusBadRequest, `{"error":{"message":"The messages are too long.","code":"context_length_exceeded"}}`)
}

// A Gate holds a request back. Its client may go away meanwhile: the step is then used up.
type Gate struct {
	reached, released chan struct{}
	reach, release    func()
}

// Hold returns a step that waits at the gate, and then answers as step does.
func Hold(step Step) (Step, *Gate) {
	g := &Gate{reached: make(chan struct{}), released: make(chan struct{})}
	g.reach = sync.OnceFunc(func() { close(g.reached) })
	g.release = sync.OnceFunc(func() { close(g.released) })
	step.gate = g
	return step, g
}

// Reached is closed once a request is waiting.
func (g *Gate) Reached() <-chan struct{} { return g.reached }

// Release lets the answer go. It may be called early, or twice.
func (g *Gate) Release() { g.release() }

// A Quirk is a way in which real servers stray from the format.
type Quirk uint32

// Quirks of any reply.
const (
	NoID         Quirk = 1 << iota // calls have no id
	SameID                         // every call has the same id
	ObjectArgs                     // arguments are JSON, not a string of it
	NoUsage                        // tokens are not counted
	NoFinish                       // no finish reason; a stream simply ends
	KeepAlives                     // 200 comments lead a stream, or blank lines a whole body
	Disconnect                     // the connection breaks half-way
	Stall                          // it stops half-way, until the client gives up
	IgnoreStream                   // plain JSON answers a request for a stream

	// Of streams only:

	NoIndex     // fragments have no index
	ZeroIndex   // every call has index 0
	IndexFrom1  // the first call has index 1
	BlankFields // later fragments have an empty id and name, and one is all null
	WholeCalls  // each call comes in one fragment
	Interleaved // the fragments of parallel calls alternate
	CRLF        // lines end in CR LF
	NoSpace     // "data:" has no space after it
	ByteByByte  // each byte is its own write, splitting characters
)

// With adds quirks, which combine with |.
func (s Step) With(quirks Quirk) Step {
	s.quirks |= quirks
	return s
}

// Interrupt ends a stream half-way with this event, such as an error object.
func (s Step) Interrupt(event string) Step {
	s.event = event
	return s
}

func (s Step) has(q Quirk) bool { return s.quirks&q != 0 }
