// Package logs makes Daren's logger. Whatever is logged, no configured secret
// and no contact detail is written, and a line from within a turn carries its id.
package logs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"daren/internal/text"
)

// A Format is how lines are written.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

// New returns a logger that hides the given secrets.
func New(out io.Writer, format Format, level slog.Level, secrets []string) *slog.Logger {
	redact := redactor(secrets)
	options := &slog.HandlerOptions{Level: level, ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if _, isLevel := a.Value.Any().(slog.Level); isLevel {
			return a
		}
		if kind := a.Value.Kind(); kind == slog.KindString || kind == slog.KindAny {
			a.Value = slog.StringValue(redact(spell(a.Value.Any())))
		}
		return a
	}}
	if format == JSON {
		return slog.New(withTurn{slog.NewJSONHandler(out, options)})
	}
	return slog.New(withTurn{slog.NewTextHandler(out, options)})
}

func spell(value any) string {
	if data, ok := value.([]byte); ok {
		return string(data)
	}
	return fmt.Sprintf("%+v", value)
}

// Redact returns err, without any secret or contact detail in it.
func Redact(err error, secrets []string) error {
	if err == nil {
		return nil
	}
	if clean := redactor(secrets)(err.Error()); clean != err.Error() {
		return errors.New(clean)
	}
	return err
}

func redactor(secrets []string) func(string) string {
	// A shorter secret is hidden only where it stands alone: holes in other words would spoil them, and spell it out.
	const shortestInAWord = 6
	var pairs, short []string
	for _, secret := range slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(secret) >= shortestInAWord {
			pairs = append(pairs, secret, text.Masked, url.QueryEscape(secret), text.Masked)
		} else if secret != "" {
			short = append(short, secret, url.QueryEscape(secret))
		}
	}
	hide := strings.NewReplacer(pairs...)
	return func(s string) string {
		s = text.Mask(hide.Replace(s))
		for _, secret := range short {
			s = hideWord(s, secret)
		}
		return s
	}
}

// A word goes on with a letter or a digit, and a number past its dot, as in an address.
var wordBefore, wordAfter = regexp.MustCompile(`([[:alnum:]]|\d\.)$`), regexp.MustCompile(`^([[:alnum:]]|\.\d)`)

func hideWord(s, word string) string {
	var out strings.Builder
	for done := 0; ; {
		found := strings.Index(s[done:], word)
		if found < 0 {
			return out.String() + s[done:]
		}
		start, end := done+found, done+found+len(word)
		if wordBefore.MatchString(s[max(0, start-2):start]) || wordAfter.MatchString(s[end:]) {
			out.WriteString(s[done:end])
		} else {
			out.WriteString(s[done:start] + text.Masked)
		}
		done = end
	}
}

type turnKey struct{}

// WithTurn makes what is logged with ctx carry a turn's id, which daren trace takes.
func WithTurn(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, turnKey{}, id)
}

type withTurn struct{ slog.Handler }

func (h withTurn) Handle(ctx context.Context, r slog.Record) error {
	if id, ok := ctx.Value(turnKey{}).(string); ok {
		r = r.Clone()
		r.AddAttrs(slog.String("turn", id))
	}
	return h.Handler.Handle(ctx, r)
}

func (h withTurn) WithAttrs(attrs []slog.Attr) slog.Handler {
	return withTurn{h.Handler.WithAttrs(attrs)}
}
func (h withTurn) WithGroup(name string) slog.Handler { return withTurn{h.Handler.WithGroup(name)} }
