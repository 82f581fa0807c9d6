package feishu

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"daren/internal/chat"
)

// Feishu's error codes, where they change what is done next.
const (
	codeNoBot           = 11205
	codeBadParameter    = 230001
	codeRecalled        = 230011
	codeThreadGone      = 230019
	codeChatTooFast     = 230020
	codeSensitive       = 230022
	codeTooLarge        = 230025
	codeDataLossCheck   = 230028
	codeTooOld          = 230031
	codeStillSending    = 230049
	codeNoThreads       = 230071
	codeBadCard         = 230099
	codeDeleted         = 230110
	codeTooFast         = 99991400
	codeQuotaSpent      = 99991403
	codeTokenMissing    = 99991661
	codeTokenInvalid    = 99991663
	codeAppTokenInvalid = 99991664
	codeTokenMalformed  = 99991671
	codeUnknownMessage  = 99992354
	codeBadField        = 99992402
)

// A refusal is Feishu's answer to a call that it did not carry out.
type refusal struct {
	Code int    `json:"code"`
	Msg  string `json:"msg"`

	call   string
	status int
	logID  string // what Feishu's support asks for
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s: %s (code %d, HTTP %d, log id %s)", r.call, r.Msg, r.Code, r.status, r.logID)
}

// passing reports whether the code is one of the general ones that ask for a
// later try, an internal error or a rate limit. They come under any HTTP status.
func (r *refusal) passing() bool {
	return slices.Contains([]int{
		1500, 1503, 1551, 1557, 1642, 1663, 1668, 2200, 5000, 10101, 10105, 10500, 11232, 11233, 11247, 55001, 1000004, 1000005,
	}, r.Code)
}

func (r *refusal) failure() chat.Failure {
	switch r.Code {
	case codeTooFast, codeChatTooFast, codeStillSending,
		codeTokenMissing, codeTokenInvalid, codeAppTokenInvalid, codeTokenMalformed:
		return chat.Transient
	case codeBadCard:
		if strings.Contains(r.Msg, "card action is lock") { // someone is clicking it
			return chat.Transient
		}
		return chat.BadContent
	case codeBadParameter, codeBadField, codeTooLarge, codeSensitive, codeDataLossCheck:
		return chat.BadContent
	case codeQuotaSpent:
		return chat.Permanent
	}
	if r.passing() || r.status >= http.StatusInternalServerError || r.status == http.StatusTooManyRequests || r.status == http.StatusRequestTimeout {
		return chat.Transient
	}
	return chat.Permanent
}

// verdict returns nil if resp reports success, and otherwise a classified [refusal].
func verdict(call string, resp *larkcore.ApiResp) error {
	r := &refusal{call: call, status: resp.StatusCode, logID: resp.RequestId()}
	if err := json.Unmarshal(resp.RawBody, r); err != nil {
		r.Msg = "the answer is not JSON" // so it is a proxy's or a firewall's, and says nothing of the call
		return &chat.PlatformError{Failure: chat.Transient, Err: r}
	}
	if r.Code == 0 && r.status == http.StatusOK {
		return nil
	}
	seconds, _ := strconv.Atoi(resp.Header.Get("X-Ogw-Ratelimit-Reset")) // only the gateway's limit sets it
	return &chat.PlatformError{Failure: r.failure(), Wait: time.Duration(seconds) * time.Second, Err: r}
}

func refusedWith(err error, codes ...int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && slices.Contains(codes, r.Code)
}

// messageGone reports whether a call failed because the message that it names is no more.
func messageGone(err error) bool {
	return refusedWith(err, codeRecalled, codeDeleted, codeUnknownMessage)
}

// final reports whether err is a failure that trying again would not mend.
func final(err error) bool {
	e, ok := errors.AsType[*chat.PlatformError](err)
	return ok && e.Failure != chat.Transient
}

func failed(failure chat.Failure, format string, args ...any) error {
	return &chat.PlatformError{Failure: failure, Err: fmt.Errorf("feishu: "+format, args...)}
}
