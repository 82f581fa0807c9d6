package feishu

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"daren/internal/fake"
)

// A tester is an app that calls a server by hand, so that it can get things wrong.
type tester struct {
	*Server
	t                *testing.T
	token, amy, room string
}

func newTester(t *testing.T, opts Options) *tester {
	x := &tester{Server: New(t, opts), t: t}
	x.Freeze()
	x.amy = x.AddUser("Amy")
	x.room = x.AddGroup("team", x.amy)
	x.login()
	return x
}

type answer struct {
	status int
	header http.Header
	raw    []byte
	Code   int    `json:"code"`
	Msg    string `json:"msg"`
	Token  string `json:"tenant_access_token"`
	Data   struct {
		ID  string `json:"message_id"`
		URL string `json:"URL"`
	} `json:"data"`
}

func (x *tester) call(method, path string, body any) answer {
	return x.request(method, path, "application/json", bytes.NewReader(x.marshal(body)))
}

// store uploads a file as the bot.
func (x *tester) store(kind, name string, size int) answer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(x.t, errors.Join(form.WriteField("file_type", kind), form.WriteField("file_name", name)))
	part, err := form.CreateFormFile("file", "unknown-file")
	must(x.t, err)
	_, err = part.Write(make([]byte, size))
	must(x.t, errors.Join(err, form.Close()))
	return x.request("POST", filesPath, form.FormDataContentType(), &body)
}

func (x *tester) request(method, path, contentType string, body io.Reader) answer {
	x.t.Helper()
	req, err := http.NewRequestWithContext(x.t.Context(), method, x.URL+path, body)
	must(x.t, err)
	req.Header.Set("Content-Type", contentType)
	if x.token != "" {
		req.Header.Set("Authorization", "Bearer "+x.token)
	}
	resp, err := http.DefaultClient.Do(req)
	must(x.t, err)
	defer resp.Body.Close()
	a := answer{status: resp.StatusCode, header: resp.Header}
	a.raw, err = io.ReadAll(resp.Body)
	must(x.t, err)
	if strings.Contains(resp.Header.Get("Content-Type"), "json") {
		must(x.t, json.Unmarshal(a.raw, &a))
	}
	return a
}

const (
	tokenPath    = "/open-apis/auth/v3/tenant_access_token/internal"
	messagesPath = "/open-apis/im/v1/messages"
	filesPath    = "/open-apis/im/v1/files"
	hello        = `{"text":"hello"}`
)

func (x *tester) login() {
	x.token = x.call("POST", tokenPath, object{"app_id": AppID, "app_secret": AppSecret}).Token
}

func (x *tester) sendAs(kind string, content any, uuid string) answer {
	return x.call("POST", messagesPath+"?receive_id_type=chat_id", object{"receive_id": x.room, "msg_type": kind, "content": content, "uuid": uuid})
}

func (x *tester) hello() answer { return x.sendAs(typeText, hello, "") }

func (x *tester) sendCard(elements string) answer { return x.sendAs(typeCard, cardOf(elements), "") }

func (x *tester) update(id, elements string) answer {
	return x.call("PATCH", messagesPath+"/"+id, object{"content": cardOf(elements)})
}

func (x *tester) read(path string) answer { return x.call("GET", messagesPath+path, nil) }

// quietly unsubscribes the app, so that what people do does not wait for a bot.
func (x *tester) quietly() *tester {
	x.Withhold("im.message.receive_v1", "im.message.recalled_v1", "im.chat.member.bot.deleted_v1", "im.chat.member.user.added_v1")
	return x
}

// upload has Amy post a file, and returns its message and key.
func (x *tester) upload() (id, key string) {
	id = x.quietly().Say(fake.Message{Room: x.room, User: x.amy, FileName: "a.csv", FileData: []byte("a,b")})
	return id, look(x.Server, func() string { return x.message(id).fileKey })
}

func cardOf(elements string) string {
	return `{"schema":"2.0","config":{"update_multi":true},"body":{"elements":[` + elements + `]}}`
}

func repeated(n int, call func() answer) (last answer) {
	for range n {
		last = call()
	}
	return last
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRefusedCalls(t *testing.T) {
	const hr = `{"tag":"hr"}`
	tests := []struct {
		name         string
		status, code int
		call         func(x *tester) answer
	}{
		{"unknown route", 404, undocumented, func(x *tester) answer { return x.call("POST", "/open-apis/cardkit/v1/cards", nil) }},
		{"unknown method", 404, undocumented, func(x *tester) answer { return x.call("PUT", messagesPath+"/"+x.sendCard(hr).Data.ID, nil) }},
		{"wrong secret", 200, undocumented, func(x *tester) answer { return x.call("POST", tokenPath, object{"app_id": AppID, "app_secret": "x"}) }},
		{"wrong secret at discovery", 200, undocumented, func(x *tester) answer {
			return x.call("POST", "/callback/ws/endpoint", object{"AppID": AppID, "AppSecret": "x"})
		}},
		{"missing token", 400, 99991661, func(x *tester) answer { x.token = ""; return x.hello() }},
		{"expired token", 400, 99991663, func(x *tester) answer { x.Advance(2 * time.Hour); return x.hello() }},
		{"revoked token", 400, 99991663, func(x *tester) answer { x.RevokeTokens(); return x.hello() }},
		{"ungranted scope", 400, 99991672, func(x *tester) answer { x.Withhold("im:message:send_as_bot"); return x.hello() }},
		{"bot off", 400, 230006, func(x *tester) answer { x.DisableBot(); return x.hello() }},
		{"group get without its scope", 400, 230027, func(x *tester) answer { x.Withhold(scopeGroupTalk); return x.read("/" + x.hello().Data.ID) }},
		{"group list without its scope", 400, 230027, func(x *tester) answer {
			x.Withhold(scopeGroupTalk)
			return x.read("?container_id_type=chat&container_id=" + x.room)
		}},
		{"content as an object", 400, 99992402, func(x *tester) answer { return x.sendAs(typeText, object{"text": "hello"}, "") }},
		{"content that is not JSON", 400, 230001, func(x *tester) answer { return x.sendAs(typeText, "hello", "") }},
		{"content of another type", 400, 230001, func(x *tester) answer { return x.sendAs(typePost, hello, "") }},
		{"a thread as receiver", 400, 99992402, func(x *tester) answer {
			return x.call("POST", messagesPath+"?receive_id_type=thread_id", object{"receive_id": "omt_1", "msg_type": typeText, "content": hello})
		}},
		{"long uuid", 400, 99992402, func(x *tester) answer { return x.sendAs(typeText, hello, strings.Repeat("u", 51)) }},
		{"text over 150 KB", 400, 230025, func(x *tester) answer { return x.sendAs(typeText, `{"text":"`+strings.Repeat("a", 150<<10)+`"}`, "") }},
		{"post over 30 KB", 400, 230025, func(x *tester) answer {
			return x.sendAs(typePost, `{"zh_cn":{"content":[[{"tag":"text","text":"`+strings.Repeat("a", 30<<10)+`"}]]}}`, "")
		}},
		{"card over 30 KB", 400, 230025, func(x *tester) answer { return x.sendCard(markdownOf(strings.Repeat("a", 30<<10))) }},
		{"sixth send in a second", 400, 230020, func(x *tester) answer { return repeated(6, x.hello) }},
		{"sixth update in a second", 400, 230020, func(x *tester) answer {
			id := x.sendCard(hr).Data.ID
			return repeated(6, func() answer { return x.update(id, hr) })
		}},
		{"gateway limit", 429, 99991400, func(x *tester) answer { return repeated(51, x.hello) }},
		{"bot absent", 400, 230002, func(x *tester) answer { x.quietly().RemoveBot(x.room, x.amy); return x.hello() }},
		{"reply to a recalled message", 400, 230011, func(x *tester) answer {
			id := x.hello().Data.ID
			x.quietly().Recall(x.room, id)
			return x.call("POST", messagesPath+"/"+id+"/reply", object{"msg_type": typeText, "content": hello})
		}},
		{"update of a recalled card", 400, 230011, func(x *tester) answer {
			id := x.sendCard(hr).Data.ID
			x.quietly().Recall(x.room, id)
			return x.update(id, hr)
		}},
		{"update of a text", 400, 230001, func(x *tester) answer { return x.update(x.hello().Data.ID, hr) }},
		{"update of a card that is not shared", 400, undocumented, func(x *tester) answer {
			return x.update(x.sendAs(typeCard, `{"schema":"2.0"}`, "").Data.ID, hr)
		}},
		{"update after 14 days", 400, 230031, func(x *tester) answer {
			id := x.sendCard(hr).Data.ID
			x.Advance(cardLife + time.Second)
			x.login()
			return x.update(id, hr)
		}},
		{"empty upload", 400, 234010, func(x *tester) answer { return x.store("stream", "a.xlsx", 0) }},
		{"upload over 30 MB", 400, 234006, func(x *tester) answer { return x.store("stream", "a.xlsx", maxUpload+1) }},
		{"upload of an unknown type", 400, 234001, func(x *tester) answer { return x.store("xlsx", "a.xlsx", 1) }},
		{"upload with no name", 400, 234001, func(x *tester) answer { return x.store("stream", "", 1) }},
		{"upload as JSON", 400, 234001, func(x *tester) answer { return x.call("POST", filesPath, object{"file_type": "stream"}) }},
		{"upload without its scope", 400, 99991672, func(x *tester) answer { x.Withhold("im:resource"); return x.store("stream", "a.xlsx", 1) }},
		{"file message with no key", 400, 230001, func(x *tester) answer { return x.sendAs(typeFile, "{}", "") }},
		{"download of a file as a picture", 400, 234003, func(x *tester) answer {
			id, key := x.upload()
			return x.read("/" + id + "/resources/" + key + "?type=image")
		}},
		{"a key that the bot did not upload", 400, 230017, func(x *tester) answer {
			_, key := x.upload()
			return x.sendAs("file", `{"file_key":"`+key+`"}`, "")
		}},
		{"download by the wrong message", 400, 234003, func(x *tester) answer {
			_, key := x.upload()
			return x.read("/" + x.hello().Data.ID + "/resources/" + key + "?type=file")
		}},
		{"download from a bundle", 400, 234043, func(x *tester) answer {
			id, key := x.upload()
			bundle := x.SayRaw(Raw{Room: x.room, Sender: x.amy, Type: "merge_forward", Forwards: []string{id}})
			return x.read("/" + bundle + "/resources/" + key + "?type=file")
		}},
		{"download of a person's file as the bot's", 404, undocumented, func(x *tester) answer {
			_, key := x.upload()
			return x.call("GET", "/open-apis/im/v1/files/"+key, nil)
		}},
		{"history page over 50", 400, 99992402, func(x *tester) answer { return x.read("?page_size=51&container_id_type=chat&container_id=" + x.room) }},
		{"mail address under the data-loss check", 400, 230028, func(x *tester) answer { x.GuardData(); return x.sendAs(typeText, `{"text":"a@example.com"}`, "") }},
		{"phone number under the data-loss check", 400, 230028, func(x *tester) answer { x.GuardData(); return x.sendCard(markdownOf("13800000000")) }},
		{"quota spent", 429, 99991403, func(x *tester) answer {
			x.Fail(Send, Fault{Refusal: Refusal{Status: 429, Code: 99991403}})
			return x.hello()
		}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := tt.call(newTester(t, Options{})); got.status != tt.status || got.Code != tt.code {
				t.Errorf("got HTTP %d %s, want HTTP %d with code %d", got.status, got.raw, tt.status, tt.code)
			}
		})
	}
}

func TestRateLimitsPassAndCanBeOff(t *testing.T) {
	x := newTester(t, Options{})
	if got := repeated(51, x.hello).header.Get("X-Ogw-Ratelimit-Reset"); got != "1" {
		t.Errorf("asked to wait %q seconds, want 1", got)
	}
	x.Advance(time.Second)
	if x.hello(); len(x.Posts(x.room)) != 6 {
		t.Errorf("got %d posts, want five and then one", len(x.Posts(x.room)))
	}

	x = newTester(t, Options{NoRateLimits: true})
	if repeated(60, x.hello); len(x.Posts(x.room)) != 60 {
		t.Errorf("with no limits got %d posts of 60", len(x.Posts(x.room)))
	}
}

func TestOneMessageForEachUUIDInAnHour(t *testing.T) {
	x := newTester(t, Options{})
	x.Fail(Send, Fault{Refusal: Refusal{Status: 504}, TakesEffect: true})
	if got := x.sendAs(typeText, hello, "u"); got.status != 504 || len(x.Posts(x.room)) != 1 {
		t.Fatalf("got HTTP %d and %d posts, want a 504 that took effect", got.status, len(x.Posts(x.room)))
	}
	first := x.Posts(x.room)[0].ID
	if got := x.sendAs(typeText, hello, "u").Data.ID; got != first {
		t.Errorf("a repeat gave %q, want %q", got, first)
	}
	x.Advance(time.Hour)
	if x.sendAs(typeText, hello, "u"); len(x.Posts(x.room)) != 2 {
		t.Errorf("after an hour got %d posts, want 2", len(x.Posts(x.room)))
	}
}

func TestTokenIsReplacedInItsLastHalfHour(t *testing.T) {
	x := newTester(t, Options{})
	first := x.token
	x.Advance(89 * time.Minute)
	if x.login(); x.token != first {
		t.Error("got a new token early")
	}
	x.Advance(2 * time.Minute)
	if x.login(); x.token == first {
		t.Error("got the old token late")
	}
	if x.token = first; x.hello().Code != 0 {
		t.Error("the old token stopped working before it expired")
	}
}

func TestReceivedUndoesEscapes(t *testing.T) {
	x := newTester(t, Options{})
	x.sendCard(markdownOf("秘密&#95;<marker>"))
	if !slices.ContainsFunc(x.Received(), func(s string) bool { return strings.Contains(s, "秘密_<marker>") }) {
		t.Errorf("no marker in %q", x.Received())
	}
}

// The SDK's generated client is a second opinion on the fake's paths and fields.
func TestGeneratedClientAgrees(t *testing.T) {
	x := newTester(t, Options{})
	cfg := &larkcore.Config{BaseUrl: x.URL, AppId: AppID, AppSecret: AppSecret}
	larkcore.NewLogger(cfg)
	larkcore.NewSerialization(cfg)
	im, ctx, auth := larkim.New(cfg), t.Context(), larkcore.WithTenantAccessToken(x.token)
	file, key := x.upload()

	sent, err := im.Message.Create(ctx, larkim.NewCreateMessageReqBuilder().ReceiveIdType("chat_id").
		Body(&larkim.CreateMessageReqBody{ReceiveId: &x.room, MsgType: new(typeCard), Content: new(cardOf(markdownOf("one")))}).Build(), auth)
	must(t, err)
	id := *sent.Data.MessageId
	_, err = im.Message.Patch(ctx, larkim.NewPatchMessageReqBuilder().MessageId(id).
		Body(&larkim.PatchMessageReqBody{Content: new(cardOf(markdownOf("two")))}).Build(), auth)
	must(t, err)
	_, err = im.Message.Reply(ctx, larkim.NewReplyMessageReqBuilder().MessageId(id).
		Body(&larkim.ReplyMessageReqBody{MsgType: new(typeText), Content: new(hello), ReplyInThread: new(true)}).Build(), auth)
	must(t, err)
	if got := x.Posts(x.room); len(got) != 2 || got[0].Text != "two" || got[0].Edits != 1 || got[1].Thread != id {
		t.Errorf("posts = %+v", got)
	}

	history, err := im.Message.List(ctx, larkim.NewListMessageReqBuilder().ContainerIdType("chat").ContainerId(x.room).Build(), auth)
	must(t, err)
	if got := history.Data.Items; len(got) != 2 || strings.Contains(*got[1].Body.Content, "two") {
		t.Errorf("history = %s, want no thread replies and a placeholder for the card", history.RawBody)
	}
	members, err := im.ChatMembers.Get(ctx, larkim.NewGetChatMembersReqBuilder().ChatId(x.room).Build(), auth)
	must(t, err)
	if *members.Data.Items[0].MemberId != x.amy {
		t.Errorf("members = %s", members.RawBody)
	}
	download, err := im.MessageResource.Get(ctx, larkim.NewGetMessageResourceReqBuilder().MessageId(file).FileKey(key).Type("file").Build(), auth)
	must(t, err)
	if string(download.RawBody) != "a,b" {
		t.Errorf("file = %q", download.RawBody)
	}
	if got := x.Refusals(); len(got) > 0 {
		t.Errorf("refusals = %v", got)
	}
}
