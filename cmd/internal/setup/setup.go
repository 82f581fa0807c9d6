// Package setup interviews the person who runs daren init.
//
// Each secret goes to the secrets file as soon as it is known, and what that
// file holds is not asked for again. So an interview that failed can be held
// once more: nothing is lost, and no second app is created.
package setup

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"daren/cmd/internal/config"
)

// An Interview asks what a new config needs.
type Interview struct {
	In      io.Reader
	Out     io.Writer
	Secrets *config.Secrets
	BaseURL string // if set, stands in for every host of the platform
}

// Run returns all of a starter but its language. Where input ends, the defaults hold.
func (i Interview) Run(ctx context.Context) (starter config.Starter, err error) {
	p := newPrompter(i.In, i.Out)
	starter.Name, err = p.ask(ctx, question{
		text: "Your agency's name (Enter to skip)", accepts: utf8.ValidString, hint: "That is not UTF-8 text.",
	})
	if err != nil {
		return starter, err
	}
	answer, err := p.ask(ctx, question{
		text:    "Where does your team chat? 1 Feishu, 2 Lark, 3 Slack, 4 none (Enter for none)",
		accepts: func(answer string) bool { return platformNamed(answer) != "" },
		hint:    "Answer feishu, lark, slack or none.",
	})
	if err != nil {
		return starter, err
	}
	switch chosen := platformNamed(answer); chosen {
	case onFeishu, onLark:
		err = i.feishu(ctx, chosen, &starter)
	case onSlack:
		err = i.slack(ctx, p, &starter)
	}
	return starter, err
}

type platform string

const (
	onFeishu platform = "feishu"
	onLark   platform = "lark"
	onSlack  platform = "slack"
	nowhere  platform = "none"
)

func platformNamed(answer string) platform {
	switch strings.ToLower(answer) {
	case "1", "feishu", "飞书":
		return onFeishu
	case "2", "lark":
		return onLark
	case "3", "slack":
		return onSlack
	case "4", "none", "":
		return nowhere
	}
	return ""
}

func (i Interview) say(format string, args ...any) { fmt.Fprintf(i.Out, format+"\n", args...) }
