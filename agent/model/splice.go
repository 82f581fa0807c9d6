package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
)

// body splices a request together from bytes that are already encoded. Only messages of another
// dialect are encoded again, without their reasoning, and results whose call changed its id.
func (e *endpoint) body(r Request) (parts, error) {
	head, ok := r.Prefix.heads[e]
	if !ok {
		return nil, errors.New("the prefix was made by another model's client")
	}
	body := append(make(parts, 0, 2*len(r.History)+2), head)
	comma, paragraph := []byte(","), []byte(`\n\n`)
	var previous []byte
	ids := standIns{}
	for i, w := range r.History {
		if w.Dialect != e.dialect || len(w.JSON) < len("{}") || len(ids) > 0 {
			m, err := Decode(w)
			if err != nil {
				return nil, fmt.Errorf("history entry %d: %w", i, err)
			}
			w = e.encode(ids.apply(m, i))
		}
		message := w.JSON
		if e.API == Responses {
			message = message[1 : len(message)-1] // a list of items, which join the request's
		}
		switch rest, joins := continues(e.preset, previous, message); {
		case joins:
			last := &body[len(body)-1]
			*last = bytes.TrimSuffix(*last, []byte(`"}`))
			body = append(body, paragraph, rest)
		case i == 0 && head[len(head)-1] == '[':
			body = append(body, message)
		default:
			body = append(body, comma, message)
		}
		previous = message
	}
	if e.preset.openAI && r.CacheKey != "" {
		return append(body, fmt.Appendf(nil, `],"prompt_cache_key":%s}`, marshal(r.CacheKey))), nil
	}
	return append(body, []byte("]}")), nil
}

// portableID matches the call ids that every provider takes. Anthropic refuses Kimi's, and OpenAI vLLM's.
var portableID = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,40}$`)

// standIns holds the ids that replace another provider's, until their results have come.
type standIns map[string]string

// apply makes ids from the entry's place in the history, so that each request has the same ones.
func (s standIns) apply(m Message, entry int) Message {
	if id, replaced := s[m.CallID]; replaced {
		delete(s, m.CallID)
		m.CallID = id
	}
	for i, call := range m.Calls {
		if !portableID.MatchString(call.ID) {
			m.Calls[i].ID = fmt.Sprintf("call_at_%d_%d", entry, i)
			s[call.ID] = m.Calls[i].ID
		}
	}
	return m
}

// continues reports whether message must become part of the previous one, as
// both are bare text in one role. Rest is message from its first character on.
func continues(p preset, previous, message []byte) (rest []byte, ok bool) {
	if !p.alternates {
		return nil, false
	}
	for _, opening := range [][]byte{[]byte(`{"role":"user","content":"`), []byte(`{"role":"assistant","content":"`)} {
		if bytes.HasPrefix(previous, opening) {
			return bytes.CutPrefix(message, opening)
		}
	}
	return nil, false
}

// parts is a request body that is never copied into one piece.
type parts [][]byte

func (p parts) size() (n int64) {
	for _, part := range p {
		n += int64(len(part))
	}
	return n
}

func (p parts) open() io.ReadCloser { return io.NopCloser(&partsReader{rest: p}) }

// A partsReader fills each buffer across parts, so that small ones share a write.
type partsReader struct {
	rest   parts
	offset int
}

func (r *partsReader) Read(p []byte) (n int, err error) {
	for len(r.rest) > 0 {
		copied := copy(p[n:], r.rest[0][r.offset:])
		n, r.offset = n+copied, r.offset+copied
		if r.offset < len(r.rest[0]) {
			return n, nil
		}
		r.rest, r.offset = r.rest[1:], 0
	}
	return n, io.EOF
}
