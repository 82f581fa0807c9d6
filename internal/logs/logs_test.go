package logs_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"daren/internal/logs"
)

func TestNothingPrivateIsWrittenHoweverItIsLogged(t *testing.T) {
	t.Parallel()
	const secret, said = `s3cret/"key"`, "amy@creator.example or +44 7700 900123"
	for _, format := range []logs.Format{logs.Text, logs.JSON} {
		var out strings.Builder
		log := logs.New(&out, format, slog.LevelInfo, []string{"", secret}).With("early", secret).WithGroup("g")
		log.WarnContext(logs.WithTurn(t.Context(), "t1x"), "about "+said,
			"err", fmt.Errorf("GET /?key=%s: %w", url.QueryEscape(secret), errors.New(said)),
			slog.Group("inner", "list", []string{secret, said}, "bytes", []byte(said)),
			"struct", struct{ Key string }{secret}, "address", "127.0.0.1:8420", "followers", 13800138000)
		for _, private := range []string{"s3cret", "amy@", "900123"} {
			if strings.Contains(out.String(), private) {
				t.Errorf("%s is in %s", private, &out)
			}
		}
		for _, kept := range []string{"WARN", "turn", "t1x", "127.0.0.1:8420", "13800138000", "GET /?key="} {
			if !strings.Contains(out.String(), kept) {
				t.Errorf("%s is not in %s", kept, &out)
			}
		}
	}
}

func TestRedactKeepsAnErrorThatHidesNothing(t *testing.T) {
	t.Parallel()
	if err := logs.Redact(errors.ErrUnsupported, []string{"hunter22"}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
	if err := logs.Redact(errors.New("550 amy@creator.example: hunter22"), []string{"hunter22"}); err.Error() != "550 •••@creator.example: •••" {
		t.Errorf("got %v", err)
	}
}

func TestAShortSecretIsHiddenWhereItStandsAlone(t *testing.T) {
	t.Parallel()
	secrets := []string{"pw", "a/b", "1", "INFO"}
	for said, want := range map[string]string{
		"login daren:pw@db failed for pw.":  "login daren:•••@db failed for •••.",
		"GET /?key=a%2Fb, then a/b, 密码pw不对": "GET /?key=•••, then •••, 密码•••不对",
		"pwd pwpw 127.0.0.1:8410 pin=1":     "pwd pwpw 127.0.0.1:8410 pin=•••",
	} {
		if got := logs.Redact(errors.New(said), secrets).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	var out strings.Builder
	if logs.New(&out, logs.Text, slog.LevelInfo, secrets).Info("sent", "key", "pw"); !strings.HasSuffix(out.String(), " level=INFO msg=sent key=•••\n") {
		t.Errorf("logged %s", &out)
	}
}
