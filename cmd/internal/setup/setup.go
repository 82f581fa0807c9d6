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
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"daren/bot/platform"
	"daren/cmd/internal/config"
	"daren/internal/access"
)

// An Interview asks what a new config needs.
type Interview struct {
	In        io.Reader
	Out       io.Writer
	Platforms []platform.Platform
	Secrets   *config.Secrets
	BaseURL   string // if set, stands in for every host of the platform
}

// Run returns all of a starter but its language. Where input ends, the defaults hold.
func (i Interview) Run(ctx context.Context) (starter config.Starter, err error) {
	p := newPrompter(i.In, i.Out)
	starter.Name, err = p.ask(ctx, platform.Question{
		Text: "Your agency's name (Enter to skip)", Accepts: utf8.ValidString, Hint: "That is not UTF-8 text.",
	})
	if err != nil {
		return starter, err
	}
	choices := menuOf(i.Platforms)
	answer, err := p.ask(ctx, choices.question())
	if err != nil {
		return starter, err
	}
	if chosen := choices[choices.find(answer)]; chosen.Run != nil {
		starter.Platform = chosen.on
		starter.Draft, err = chosen.Run(ctx, platform.Interview{
			Out: i.Out, Ask: p.ask, Secrets: i.Secrets, SecretsFile: i.Secrets.Path, BaseURL: i.BaseURL,
		})
	}
	return starter, err
}

type choice struct {
	platform.Setup
	on access.Surface
}

// A menu is every platform's set-ups, and last of all none.
type menu []choice

func menuOf(platforms []platform.Platform) (m menu) {
	for _, p := range platforms {
		for _, s := range p.Setups {
			m = append(m, choice{s, p.Name})
		}
	}
	return append(m, choice{Setup: platform.Setup{Title: "none"}})
}

func (m menu) question() platform.Question {
	var numbered, names []string
	for i, c := range m {
		numbered, names = append(numbered, fmt.Sprint(i+1, " ", c.Title)), append(names, strings.ToLower(c.Title))
	}
	return platform.Question{
		Text:    "Where does your team chat? " + strings.Join(numbered, ", ") + " (Enter for none)",
		Accepts: func(answer string) bool { return m.find(answer) >= 0 },
		Hint:    "Answer " + strings.Join(names[:len(m)-1], ", ") + " or none.",
	}
}

// find returns the index of the choice that an answer names, or -1.
func (m menu) find(answer string) int {
	if answer == "" {
		return len(m) - 1
	}
	if n, err := strconv.Atoi(answer); err == nil && 1 <= n && n <= len(m) {
		return n - 1
	}
	return slices.IndexFunc(m, func(c choice) bool { return strings.EqualFold(answer, c.Title) || answer == c.Alias })
}
