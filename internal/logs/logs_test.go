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
