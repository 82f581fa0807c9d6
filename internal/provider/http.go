package provider

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/cenkalti/backoff/v5"

	"daren/internal/text"
)

// An Endpoint is the part of the config that every provider has.
type Endpoint struct {
	APIKey  string `yaml:"api_key"`
	BaseURL string `yaml:"base_url"`
}

// Validate returns the first mistake, starting with its key.
func (e Endpoint) Validate() error {
	if e.APIKey == "" {
		return errors.New("api_key: it is missing")
	}
	if strings.ContainsFunc(e.APIKey, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return errors.New("api_key: it holds a space or a character that no key has")
	}
	u, err := url.Parse(e.BaseURL)
	if e.BaseURL != "" && (err != nil || u.Host == "" || u.User != nil || u.RawQuery != "" || u.Scheme != "https" && u.Scheme != "http") {
		return errors.New("base_url: it must be an http or https address, with no password or query")
	}
	return nil
}

// A Line sends a provider's requests, each exactly once.
type Line struct {
	to     text.Sayer
	client *http.Client
}

// NewLine returns a line whose errors name a provider.
func NewLine(to text.Sayer) *Line {
	return &Line{to, &http.Client{
		// net/http repeats a GET that dies on a reused connection, and a read is a GET that costs money.
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, TLSHandshakeTimeout: 10 * time.Second},
		// A redirect would carry the key elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// A Reply is a response that was read to its end.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Send returns the reply whatever its status. Its error is [Unreachable] only
// if the request certainly did not leave.
func (l *Line) Send(request *http.Request) (Reply, error) {
	const longestBody = 8 << 20
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	response, err := l.client.Do(request.WithContext(httptrace.WithClientTrace(request.Context(), trace)))
	if err == nil {
		defer response.Body.Close()
		var body []byte
		if body, err = io.ReadAll(io.LimitReader(response.Body, longestBody)); err == nil {
			return Reply{response.StatusCode, response.Header, body}, nil
		}
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the address, which names a creator
	}
	failure := &Error{Provider: l.to, Trouble: Unreachable, Detail: err.Error()}
	if connected.Load() {
		failure.Trouble = NoAnswer
	}
	return Reply{}, failure
}

// Retrying runs a free call, and twice more if its trouble may pass at once.
func Retrying(ctx context.Context, free func() error) (err error) {
	const tries, firstWait = 3, 100 * time.Millisecond
	wait := backoff.NewExponentialBackOff()
	wait.InitialInterval = firstWait
	// The call's own last error says more than the context's would.
	_, _ = backoff.Retry(ctx, func() (struct{}, error) {
		err = free()
		if trouble := TroubleOf(err); trouble != Unreachable && trouble != NoAnswer && trouble != Broken {
			return struct{}{}, backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(wait), backoff.WithMaxTries(tries))
	return err
}
