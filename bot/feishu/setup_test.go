package feishu

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/larksuite/oapi-sdk-go/v3/scene/registration"

	"daren/internal/chat"
	fakefeishu "daren/internal/fake/feishu"
	"daren/internal/health"
)

func TestValidate(t *testing.T) {
	for cfg, want := range map[Config]string{
		{"cli_a", "s", ""}:                      "",
		{"cli_a", "s", LarkURL + "/"}:           "",
		{"cli_a", "s", "http://127.0.0.1:9"}:    "",
		{"", "s", ""}:                           "feishu.app_id",
		{"cli_a", "", ""}:                       "feishu.app_secret",
		{"cli_a", "s", "open.larksuite.com"}:    "feishu.base_url",
		{"cli_a", "s", "http://open.feishu.cn"}: "feishu.base_url",
	} {
		var named string
		if err := cfg.Validate(); err != nil {
			named, _, _ = strings.Cut(err.Error(), " ")
		}
		same(t, named, want)
	}
}

// problems returns the level of each finding that is not OK.
func (r *rig) problems() map[string]health.Level {
	found := map[string]health.Level{}
	for _, f := range r.adapter.Check(r.t.Context()) {
		if ok := f.Level == health.OK; ok != (f.Problem == "") || ok != (f.Fix == "") || strings.Contains(f.Problem+f.Fix, fakefeishu.AppSecret) {
			r.t.Errorf("bad finding %+v", f)
		} else if !ok {
			found[f.Subject] = f.Level
		}
	}
	return found
}

func TestCheck(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.AwaitConnections(1)
	same(t, r.problems(), nil)

	r.listen(r.adapter)
	r.AwaitConnections(2)
	r.DisableBot()
	r.Withhold("im:message:send_as_bot", "contact:user.base:readonly", "im:message.group_at_msg:readonly") // the last has a wider scope
	same(t, r.problems(), map[string]health.Level{
		"Feishu bot":                              health.Fail,
		"Feishu scope im:message:send_as_bot":     health.Fail,
		"Feishu scope contact:user.base:readonly": health.Warn,
		"Feishu connections (2 online)":           health.Warn,
	})
}

func TestCheckSaysWhatItCouldNotLearn(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.Fail(fakefeishu.Token, fault(200, 10014, "app secret invalid"))
	same(t, r.problems(), map[string]health.Level{"Feishu credentials": health.Fail})

	r.Fail(fakefeishu.Scopes, fault(404, 1, "no such call"))
	r.Fail(fakefeishu.Connections, fault(404, 1, "no such call"))
	same(t, r.problems(), map[string]health.Level{"Feishu scopes": health.Warn, "Feishu connections": health.Warn})
	same(t, r.Calls()[fakefeishu.Discover], 0)
}

func TestRegister(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.Scan(fakefeishu.Scan{User: r.amy})
	var out bytes.Buffer
	got, err := Register(t.Context(), &out, r.URL)
	must(t, err)
	same(t, got, Registration{Config: r.adapter.cfg, Scanner: chat.UserID(r.amy)})
	if !strings.Contains(out.String(), "█") || strings.Contains(out.String(), fakefeishu.AppSecret) {
		t.Errorf("printed:\n%s", &out)
	}

	words := strings.Fields(out.String())
	link, err := url.Parse(words[len(words)-1])
	must(t, err)
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(link.Query().Get("addons"))))
	must(t, err)
	var asked registration.AppAddons
	must(t, json.NewDecoder(unzipped).Decode(&asked))
	same(t, &asked, addons())
}

func TestRegisterOnLark(t *testing.T) {
	t.Parallel()
	feishu, lark := fakefeishu.New(t, fakefeishu.Options{}), fakefeishu.New(t, fakefeishu.Options{})
	feishu.Scan(fakefeishu.Scan{Lark: true})
	lark.Scan(fakefeishu.Scan{User: "ou_amy", Lark: true})
	got, err := register(t.Context(), io.Discard, site{feishu.URL, feishuURL}, site{lark.URL, LarkURL})
	must(t, err)
	same(t, got.Config.BaseURL, LarkURL)
	same(t, got.Scanner, "ou_amy")
}

func TestRegisterSaysWhyItFailed(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	for code, want := range map[string]string{"access_denied": "declined", "expired_token": "QR code expired"} {
		r.Scan(fakefeishu.Scan{Error: code})
		if _, err := Register(t.Context(), io.Discard, r.URL); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}

func TestManualListsAllThatTheAppNeeds(t *testing.T) {
	manual, err := os.ReadFile("../../docs/feishu.md")
	must(t, err)
	wanted := addons()
	for _, names := range [][]string{wanted.Scopes.Tenant, wanted.Events.Items.Tenant, wanted.Callbacks.Items} {
		for _, name := range names {
			if !bytes.Contains(manual, []byte("`"+name+"`")) {
				t.Errorf("the manual does not mention %s", name)
			}
		}
	}
}
