package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"daren/internal/chat"
)

const (
	callTimeout = 30 * time.Second
	maxAnswer   = 32 << 20
)

// An apiClient makes Web API calls, and turns every answer but "ok" into an
// error. The SDK alone takes a refusal that has no code for a success, so that
// a shared channel could read as an internal one.
type apiClient struct{ http *http.Client }

func newAPIClient() apiClient {
	return apiClient{&http.Client{
		Timeout: callTimeout,
		// The token is in the form, and would follow a redirect anywhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func (c apiClient) Do(req *http.Request) (*http.Response, error) {
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
	case http.StatusTooManyRequests, http.StatusRequestEntityTooLarge:
		return nil, statusError(resp)
	default: // the Web API refuses with a 200, so this is an outage or a proxy, and says nothing of the call
		return nil, errors.New("HTTP " + resp.Status)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswer))
	if err != nil {
		return nil, err
	}
	var answer slack.SlackResponse
	if err := json.Unmarshal(body, &answer); err != nil && answer.Error == "" {
		return nil, fmt.Errorf("unreadable answer: %w", err)
	}
	if err := answer.Err(); err != nil {
		return nil, err
	}
	if !answer.Ok {
		return nil, errors.New("refused with no reason given")
	}
	// Slack then opens a socket all the same, and this warning is the only sign that it will stay silent.
	if slices.ContainsFunc(answer.ResponseMetadata.Messages, func(m string) bool { return strings.Contains(m, "Socket Mode is not turned on") }) {
		return nil, errSocketModeOff
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

func statusError(resp *http.Response) error {
	switch resp.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusTooManyRequests:
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After")) // without one, the caller picks the wait
		return &slack.RateLimitedError{RetryAfter: time.Duration(seconds) * time.Second}
	default:
		return slack.StatusCodeError{Code: resp.StatusCode, Status: resp.Status}
	}
}

// A page is a part of a room or a thread.
type page struct {
	Messages []message `json:"messages"`
	Metadata struct {
		Next string `json:"next_cursor"`
	} `json:"response_metadata"`
}

// readMessages calls a method that lists messages. The SDK's own calls fail on
// a whole page when one message in it has an element that they do not know.
func (a *Adapter) readMessages(ctx context.Context, method string, args url.Values) (page, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, a.cfg.base()+"/api/"+method, strings.NewReader(args.Encode()))
	if err != nil {
		return page{}, err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	req.Header.Set("Authorization", "Bearer "+a.cfg.BotToken)
	resp, err := a.web.Do(req)
	if err != nil {
		return page{}, classify(method, err)
	}
	defer resp.Body.Close()
	var p page
	err = lenient(json.NewDecoder(resp.Body).Decode(&p))
	return p, classify(method, err)
}

// classify says what can be done about the failure of a call. Nil stays nil.
func classify(call string, err error) error {
	if err == nil {
		return nil
	}
	out := &chat.PlatformError{Failure: chat.Transient, Err: fmt.Errorf("slack %s: %w", call, err)}
	if limited, ok := errors.AsType[*slack.RateLimitedError](err); ok {
		out.Wait = limited.RetryAfter
	}
	if status, ok := errors.AsType[slack.StatusCodeError](err); ok {
		out.Failure = statusFailure(status.Code)
	}
	if refusal, ok := errors.AsType[slack.SlackErrorResponse](err); ok {
		out.Failure = codeFailure(refusal.Err)
		if refusal.Needed != "" {
			out.Err = fmt.Errorf("%w (needs %s)", out.Err, refusal.Needed)
		}
		if details := refusal.ResponseMetadata.Messages; len(details) > 0 {
			out.Err = fmt.Errorf("%w (%s)", out.Err, strings.Join(details, "; "))
		}
	}
	return out
}

func statusFailure(status int) chat.Failure {
	switch {
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		return chat.Transient
	case status == http.StatusRequestEntityTooLarge:
		return chat.BadContent
	default:
		return chat.Permanent
	}
}

func codeFailure(code string) chat.Failure {
	switch code {
	case "ratelimited", "rate_limited", "service_unavailable", "internal_error", "fatal_error",
		"request_timeout", "team_added_to_org", "org_login_required":
		return chat.Transient
	case "invalid_arguments", "invalid_blocks", "invalid_blocks_format", "no_text", "msg_too_long",
		"msg_blocks_too_long", "msg_blocks_too_many", "view_too_large",
		"file_uploads_disabled", "file_type_not_allowed", "file_upload_size_restricted", "storage_limit_reached":
		return chat.BadContent
	case "message_not_found", "cant_update_message", "edit_window_closed", "block_mismatch":
		return chat.Uneditable
	default:
		return chat.Permanent
	}
}

// refusalCode returns Slack's code for err, or "" if Slack gave none.
func refusalCode(err error) string {
	refusal, _ := errors.AsType[slack.SlackErrorResponse](err)
	return refusal.Err
}

func failure(kind chat.Failure, reason string) error {
	return &chat.PlatformError{Failure: kind, Err: errors.New("slack: " + reason)}
}

func isPermanent(err error) bool {
	classified, ok := errors.AsType[*chat.PlatformError](err)
	return ok && classified.Failure == chat.Permanent
}
