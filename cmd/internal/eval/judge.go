package eval

import (
	"context"
	_ "embed"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"daren/agent/model"
	"daren/internal/text"
)

//go:embed judge.md
var rubric string

// A Judge is a model that rates tone. Its verdict never decides whether a trial passes.
type Judge struct {
	client *model.Client
	prefix *model.Prefix
}

// NewJudge returns a judge. It does no I/O.
func NewJudge(log *slog.Logger, c model.Config) (*Judge, error) {
	client, err := model.New(log, c, nil)
	if err != nil {
		return nil, err
	}
	return &Judge{client, client.Prefix(rubric, nil)}, nil
}

// A Verdict is a model-labelled rating of one trial's tone.
type Verdict struct {
	Score  int    `json:"score,omitempty"` // from 1 to 5; 0 if the judge gave none
	Reason string `json:"reason"`
}

var verdictLine = regexp.MustCompile(`(?s)^\W*([1-5])(?:/5)?\**\s*(?:[:：]\**\s*(.*))?$`)

const maxReasonRunes = 300

func (j *Judge) rate(ctx context.Context, transcript []string) *Verdict {
	seen := slices.DeleteFunc(slices.Clone(transcript), func(line string) bool { return strings.HasPrefix(line, toolMark) })
	question := j.client.Encode(model.Message{Role: model.User, Text: strings.Join(seen, "\n")})
	reply, err := j.client.Complete(ctx, model.Request{Prefix: j.prefix, History: []model.Wire{question}})
	if err != nil {
		return &Verdict{Reason: err.Error()}
	}
	parts := verdictLine.FindStringSubmatch(strings.TrimSpace(reply.Text))
	if parts == nil {
		return &Verdict{Reason: "no score in: " + text.Clip(text.Clean(reply.Text), maxReasonRunes)}
	}
	return &Verdict{int(parts[1][0] - '0'), text.Clip(text.Clean(parts[2]), maxReasonRunes)}
}
