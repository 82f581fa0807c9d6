package feishu

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
)

const (
	callTimeout = 15 * time.Second
	fileTimeout = 2 * time.Minute
	// Feishu issues a new token only in the last half hour of the old one.
	tokenMargin = 10 * time.Minute
)

// A client makes REST calls through the SDK's core. It keeps the access token
// itself, because the SDK's cache is process-wide and holds on to a refused token.
type client struct {
	sdk larkcore.Config
	now func() time.Time

	tokenLock chan struct{} // a mutex that a context can give up on
	token     string
	renewAt   time.Time
}

func newClient(cfg Config, log *slog.Logger, now func() time.Time) *client {
	return &client{
		sdk: larkcore.Config{
			BaseUrl:      cfg.baseURL(),
			AppId:        cfg.AppID,
			AppSecret:    cfg.AppSecret,
			HttpClient:   &http.Client{},
			Logger:       sdkLogger{log},
			Serializable: compactJSON{},
		},
		now:       now,
		tokenLock: make(chan struct{}, 1),
	}
}

// A request is one REST call.
type request struct {
	method string
	path   string // under /open-apis, with its ids escaped
	query  url.Values
	body   any       // sent as JSON, unless it is a form
	file   io.Writer // if set, the answer is a file and goes here
}

// data is the envelope of most answers.
type data[T any] struct {
	Data T `json:"data"`
}

// call makes r and decodes the answer into out, unless that is nil. A refused
// token is replaced once: such a call had no effect.
func (c *client) call(ctx context.Context, r request, out any) error {
	token, err := c.accessToken(ctx, "")
	if err != nil {
		return err
	}
	if err = c.do(ctx, r, token, out); !refusedWith(err, codeTokenMissing, codeTokenInvalid, codeAppTokenInvalid, codeTokenMalformed) {
		return err
	}
	if token, err = c.accessToken(ctx, token); err != nil {
		return err
	}
	return c.do(ctx, r, token, out)
}

// accessToken returns a token, fetching one if ours is old or is the refused one.
func (c *client) accessToken(ctx context.Context, refused string) (string, error) {
	select {
	case c.tokenLock <- struct{}{}:
		defer func() { <-c.tokenLock }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if c.token != refused && c.now().Before(c.renewAt) {
		return c.token, nil
	}
	var issued struct {
		Token   string `json:"tenant_access_token"`
		Seconds int    `json:"expire"`
	}
	err := c.do(ctx, request{
		method: http.MethodPost,
		path:   "/auth/v3/tenant_access_token/internal",
		body:   map[string]string{"app_id": c.sdk.AppId, "app_secret": c.sdk.AppSecret},
	}, "", &issued)
	if err != nil {
		return "", err
	}
	c.token, c.renewAt = issued.Token, c.now().Add(time.Duration(issued.Seconds)*time.Second-tokenMargin)
	return c.token, nil
}

func (c *client) do(ctx context.Context, r request, token string, out any) error {
	sdk, timeout := c.sdk, callTimeout
	if r.file != nil {
		sdk.HttpClient, timeout = streamer{sdk.HttpClient, r.file}, fileTimeout
	}
	if _, uploads := r.body.(*larkcore.Formdata); uploads {
		timeout = fileTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	name := "feishu: " + r.method + " " + r.path
	resp, err := larkcore.Request(ctx, &larkcore.ApiReq{
		HttpMethod:                r.method,
		ApiPath:                   "/open-apis" + r.path,
		QueryParams:               larkcore.QueryParams(r.query),
		Body:                      r.body,
		SupportedAccessTokenTypes: []larkcore.AccessTokenType{larkcore.AccessTokenTypeTenant},
	}, &sdk, larkcore.WithTenantAccessToken(token))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if r.file != nil && resp.StatusCode == http.StatusOK {
		return nil
	}
	if err := verdict(name, resp); err != nil || out == nil {
		return err
	}
	if err := json.Unmarshal(resp.RawBody, out); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// A streamer copies a successful answer to a writer before the SDK, which
// would hold all 100 MB of it in memory, can read it.
type streamer struct {
	larkcore.HttpClient
	to io.Writer
}

func (s streamer) Do(req *http.Request) (*http.Response, error) {
	resp, err := s.HttpClient.Do(req)
	if err != nil || resp.StatusCode != http.StatusOK {
		return resp, err
	}
	defer resp.Body.Close()
	if _, err := io.Copy(s.to, resp.Body); err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}

// compactJSON leaves '<', '>' and '&' one byte long, since requests are limited in bytes.
type compactJSON struct{}

func (compactJSON) Serialize(v any) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	err := enc.Encode(v)
	return bytes.TrimSpace(out.Bytes()), err
}

func (compactJSON) Deserialize(raw []byte, v any) error { return json.Unmarshal(raw, v) }

// sdkLogger passes on the SDK's log but for its debug lines, which hold whole messages.
type sdkLogger struct{ log *slog.Logger }

func (sdkLogger) Debug(context.Context, ...any) {}

func (l sdkLogger) Info(ctx context.Context, args ...any) {
	l.log.InfoContext(ctx, fmt.Sprint(args...))
}

func (l sdkLogger) Warn(ctx context.Context, args ...any) {
	l.log.WarnContext(ctx, fmt.Sprint(args...))
}

func (l sdkLogger) Error(ctx context.Context, args ...any) {
	l.log.ErrorContext(ctx, fmt.Sprint(args...))
}
