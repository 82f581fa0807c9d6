package model

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const maxResponseBytes = 32 << 20

// An exchange is one request and its response. It travels to the adapter in the context.
type exchange struct {
	request parts

	// A request for a stream is cancelled when idle fires.
	idle     *time.Timer
	patience time.Duration

	streamed bool   // a server may answer in one piece all the same
	response []byte // unless streamed
}

type exchangeKey struct{}

// The adapter is go-openai's HTTP client. The library's structs drop the fields
// that providers need back and encode the whole history for every call, so
// bodies bypass them: it addresses and authorises a request, and reads streams.
type adapter struct {
	client  *http.Client
	headers map[string]string
}

func newAdapter(headers map[string]string) *adapter {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 256, 256 // one for each busy conversation
	transport.WriteBufferSize = 128 << 10                            // most requests then leave in one write
	return &adapter{headers: headers, client: &http.Client{
		Transport: transport,
		// Client data goes to the configured address and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Do sends the exchange's body in place of req's, and turns a refusal into an
// [Error] while its headers are still at hand.
func (a *adapter) Do(req *http.Request) (*http.Response, error) {
	x := req.Context().Value(exchangeKey{}).(*exchange)
	req.Body, req.ContentLength = x.request.open(), x.request.size()
	req.GetBody = func() (io.ReadCloser, error) { return x.request.open(), nil }
	for name, value := range a.headers {
		req.Header.Set(name, value)
	}
	resp, err := a.client.Do(req)
	if err != nil {
		return nil, err
	}
	body := http.MaxBytesReader(nil, resp.Body, maxResponseBytes)
	succeeded := resp.StatusCode/100 == 2
	if succeeded && x.idle != nil && !strings.Contains(resp.Header.Get("Content-Type"), "json") {
		lines := bufio.NewScanner(body)
		lines.Buffer(nil, maxResponseBytes)
		x.streamed, resp.Body = true, &dataLines{Closer: body, lines: lines, exchange: x}
		return resp, nil
	}

	defer body.Close()
	if x.response, err = io.ReadAll(body); err != nil {
		return nil, err
	}
	if !succeeded {
		return nil, refusal(resp.StatusCode, resp.Header, x.response)
	}
	resp.Body = io.NopCloser(strings.NewReader("{}"))
	return resp, nil
}

// dataLines passes on only a stream's events. go-openai gives up after too
// many keep-alives, and loses an error that follows a comment.
type dataLines struct {
	io.Closer
	lines    *bufio.Scanner
	exchange *exchange
	pending  bytes.Buffer
}

func (d *dataLines) Read(p []byte) (int, error) {
	for d.pending.Len() == 0 {
		if !d.lines.Scan() {
			if err := d.lines.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		d.exchange.idle.Reset(d.exchange.patience)
		data, isData := bytes.CutPrefix(d.lines.Bytes(), []byte("data:"))
		if data = bytes.TrimSpace(data); isData && len(data) > 0 {
			// The space after the brace stops go-openai from taking error events for itself.
			fmt.Fprintf(&d.pending, "data: %s\n", bytes.Replace(data, []byte("{"), []byte("{ "), 1))
		}
	}
	return d.pending.Read(p)
}
