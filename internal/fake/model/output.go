package model

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
)

// An output plays one step to one client.
type output struct {
	w             http.ResponseWriter
	gone, closing <-chan struct{}
	step          Step
	profile       Profile
	request       Request
}

func (o output) play() {
	if gate := o.step.gate; gate != nil {
		gate.reach()
		o.wait(gate.released)
	}
	o.w.Header().Set("Content-Type", "application/json")
	for _, header := range o.step.headers {
		o.w.Header().Set(header[0], header[1])
	}
	streams := o.request.Stream && !o.step.has(IgnoreStream)
	switch {
	case o.step.status != 0:
		o.w.WriteHeader(o.step.status)
		o.write(o.step.body)
	case o.request.responses && streams:
		o.stream(o.responseEvents())
	case o.request.responses:
		o.whole(o.response())
	case streams:
		o.stream(o.chatChunks())
	default:
		o.whole(o.chatCompletion())
	}
}

// wait drops the connection unless released comes before the client or the test ends.
func (o output) wait(released <-chan struct{}) {
	select {
	case <-released:
		return
	case <-o.gone:
	case <-o.closing:
	}
	panic(http.ErrAbortHandler)
}

func (o output) whole(reply object) {
	body := encode(reply)
	if o.step.has(KeepAlives) {
		body = "\n\n\n" + body
	}
	o.send(body)
}

func (o output) stream(events []object) {
	o.w.Header().Set("Content-Type", "text/event-stream")
	var frames []string
	for _, event := range events {
		frame := "data: " + encode(event)
		if kind, named := event["type"]; named {
			frame = fmt.Sprintf("event: %s\n%s", kind, frame)
		}
		frames = append(frames, frame)
	}
	switch {
	case o.step.event != "":
		frames = append(frames[:len(frames)/2], "data: "+o.step.event)
	case !o.request.responses && !o.step.has(NoFinish):
		frames = append(frames, "data: [DONE]")
	}
	if o.step.has(KeepAlives) {
		frames = append(slices.Repeat([]string{": keep-alive"}, 200), append([]string{"data: "}, frames...)...)
	}
	body := strings.Join(frames, "\n\n") + "\n\n"
	if o.step.has(NoSpace) {
		body = strings.ReplaceAll(body, "\ndata: ", "\ndata:")
	}
	if o.step.has(CRLF) {
		body = strings.ReplaceAll(body, "\n", "\r\n")
	}
	o.send(body)
}

func (o output) send(body string) {
	switch {
	case o.step.has(Disconnect | Stall):
		o.flush(body[:len(body)/2])
		if o.step.has(Stall) {
			o.wait(nil)
		}
		panic(http.ErrAbortHandler)
	case o.step.has(ByteByByte):
		for i := range len(body) {
			o.flush(body[i : i+1])
		}
	default:
		o.write(body)
	}
}

func (o output) write(text string) {
	io.WriteString(o.w, text) //nolint:errcheck // the client may be gone
}

func (o output) flush(text string) {
	o.write(text)
	o.w.(http.Flusher).Flush()
}

func (o output) callID(i int) string {
	switch {
	case o.step.has(NoID):
		return ""
	case o.step.has(SameID):
		return "call_0"
	case o.profile == Kimi:
		return fmt.Sprintf("functions.%s:%d%d", o.step.calls[i].Name, o.request.serial, i)
	case o.profile == VLLM:
		return fmt.Sprintf("chatcmpl-tool-%030x%02x", o.request.serial, i)
	}
	return fmt.Sprintf("call_%d_%d", o.request.serial, i+1)
}

func (o output) outputTokens() int {
	n := len(o.step.text)
	for _, call := range o.step.calls {
		n += len(call.Name) + len(call.Args)
	}
	return tokens(n) + 1
}

// fragments cuts text small enough to split any tag.
func fragments(text string) []string {
	var out []string
	for runes := range slices.Chunk([]rune(text), 4) {
		out = append(out, string(runes))
	}
	return out
}
