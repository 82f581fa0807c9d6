package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"daren/internal/fault"
)

// A Kind says why a model gave no usable reply.
type Kind string

// The kinds.
const (
	NoCredit    Kind = "no_credit"   // the account is out of money
	BadKey      Kind = "bad_key"     // the key is wrong, or may not use this model
	Moderation  Kind = "moderation"  // the provider's content check refused the request or the reply
	Overflow    Kind = "overflow"    // the request does not fit the model's context
	Unavailable Kind = "unavailable" // down, busy, unreachable or too slow
	BadReply    Kind = "bad_reply"   // it answered with nothing usable
	Rejected    Kind = "rejected"    // any other refusal, usually a wrong setting
)

// An Error is a model's failure. Its text is for the operator, and it unwraps
// to a [fault.Error] that tells a user what to do next.
type Error struct {
	Kind   Kind
	Model  string
	Status int    // of the HTTP response; 0 when that was not the failure
	Detail string // what the provider said, with secrets removed

	passing    bool // the same request may succeed shortly
	timedOut   bool
	retryAfter *time.Duration
}

func (e *Error) Error() string {
	if e.Status != 0 {
		return fmt.Sprintf("model %s: %s: HTTP %d: %s", e.Model, e.Kind, e.Status, e.Detail)
	}
	return fmt.Sprintf("model %s: %s: %s", e.Model, e.Kind, e.Detail)
}

// Unwrap returns what a user may be told.
func (e *Error) Unwrap() error {
	switch e.Kind {
	case NoCredit:
		return fault.New(fault.Limit, "model.no_credit")
	case BadKey:
		return fault.New(fault.Unavailable, "model.bad_key")
	case Moderation:
		return fault.New(fault.Invalid, "model.moderation")
	case Overflow:
		return fault.New(fault.Limit, "model.overflow")
	case BadReply:
		return fault.New(fault.Unavailable, "model.bad_reply")
	case Rejected:
		return fault.New(fault.Unavailable, "model.rejected")
	default:
		return fault.New(fault.Unavailable, "model.unavailable")
	}
}

// KindOf returns the kind of err, or "" when it is not a model's failure.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return ""
}

func badReply(detail string) *Error { return &Error{Kind: BadReply, Detail: detail} }

func interrupted(detail string) *Error {
	return &Error{Kind: Unavailable, Detail: detail, passing: true}
}

// refusal classifies a response whose status is not a success.
func refusal(status int, h http.Header, body []byte) *Error {
	e := classify(status, body)
	e.Status, e.retryAfter = status, retryAfter(h)
	if advice := h.Get("X-Should-Retry"); advice != "" && (e.Kind == Unavailable || e.Kind == Rejected) {
		e.passing = advice == "true"
	}
	return e
}

// classify reads an error body. Status is 0 when it came under HTTP 200.
// Wording counts for more than status, which providers choose freely.
func classify(status int, body []byte) *Error {
	c := readComplaint(body)
	code := strings.Trim(string(c.Code), `"`)
	said := strings.ToLower(code + " " + c.Type + " " + c.Message)
	says := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(said, sign) })
	}
	e := &Error{Detail: cmp.Or(c.Message, code, http.StatusText(status))}
	switch {
	case says("error-code#token-limit"): // Qwen's limit by the minute, under OpenAI's code for an empty account
		e.Kind, e.passing = Unavailable, true
	case status == http.StatusPaymentRequired, code == "1113",
		says("insufficient_quota", "credit_balance_exhausted", "exceeded_current_quota_error",
			"credit balance is too low", "arrearage", "accountoverdue", "freetieronly"):
		e.Kind = NoCredit
	case code == "1301",
		says("data_inspection_failed", "content exists risk", "content_filter", "content_policy_violation", "sensitivecontentdetected"):
		e.Kind = Moderation
	case status == http.StatusRequestEntityTooLarge, code == "1261",
		says("context_length_exceeded", "exceeds the context window", "maximum context length", "range of input length",
			"exceeded model token limit", "exceed max message tokens", "prompt exceeds max length", "prompt is too long",
			"exceed_context_size_error", "exceeds the available context size"),
		says("input token count") && says("exceeds the maximum"):
		e.Kind = Overflow
	case status == http.StatusUnauthorized, status == http.StatusForbidden,
		says("invalid_api_key", "api key not valid", "pass a valid api key"):
		e.Kind = BadKey
	case status == 0, status >= 500, code == "1305",
		status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests:
		e.Kind, e.passing = Unavailable, true
	default:
		e.Kind = Rejected
	}
	return e
}

// A complaint is a provider's error object.
type complaint struct {
	Message string          `json:"message"`
	Type    string          `json:"type"`
	Code    json.RawMessage `json:"code"` // a string, a number or null
	Error   json.RawMessage `json:"error"`
}

// readComplaint finds the error in a body: flat, under "error", inside an
// array, as a JSON string, or as plain text.
func readComplaint(body []byte) complaint {
	var (
		list []json.RawMessage
		c    complaint
	)
	switch {
	case json.Unmarshal(body, &list) == nil && len(list) > 0:
		return readComplaint(list[0])
	case json.Unmarshal(body, &c.Message) == nil:
		return c
	case json.Unmarshal(body, &c) == nil && present(c.Error):
		return readComplaint(c.Error)
	case c.Message == "":
		c.Message = string(bytes.TrimSpace(body))
	}
	return c
}
