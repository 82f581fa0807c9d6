package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"daren/internal/access"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// An order is a confirmed call, exactly as its card showed it.
type order struct {
	Server string          `json:"server"`
	Source string          `json:"source"` // what that name meant then
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
}

func (b *Bridge) job() tools.JobDef[order, answer] {
	return tools.JobDef[order, answer]{Kind: "remote", Call: b.send, Settle: settle}
}

// propose shows none of the server's own words but its tool's name, so it cannot talk anyone into a click.
func (b *Bridge) propose(env *tools.Env, s Server, e entry, given json.RawMessage) (tools.Result, error) {
	args, err := e.arguments(given)
	if err != nil {
		return tools.Result{}, err
	}
	l := env.Lang
	lines, err := spell(l, args)
	if err != nil {
		return tools.Result{}, err
	}
	b.job().Start(env, order{s.Name, s.source(), e.Name, args})
	return tools.Result{
		View:     view.View{Title: l.T("remote.title", e.Name), Subject: s.Name, Lines: lines, Notes: []string{l.T("remote.no_undo")}},
		Confirm:  l.T("remote.run"),
		ReadBack: func() view.View { return view.View{Title: l.T("remote.calling", e.Name), Subject: s.Name} },
	}, nil
}

// spell returns a line for each argument. Values are JSON, so that none can pass for a line of its own.
func spell(l text.Lang, args json.RawMessage) (lines []string, err error) {
	fields, err := decode[map[string]any](args) // so that "<" is shown as itself
	if err != nil {
		return nil, err
	}
	if len(fields) == 0 {
		return []string{l.T("remote.no_arguments")}, nil
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var value strings.Builder
		encoder := json.NewEncoder(&value)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(fields[name]); err != nil {
			return nil, err
		}
		lines = append(lines, l.T("card.field", name, visible(strings.TrimSpace(value.String()))))
	}
	return lines, nil
}

// visible spells out the characters that a card would not show.
func visible(s string) string {
	var shown strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			shown.WriteRune(r)
		} else {
			fmt.Fprintf(&shown, `\u%04x`, r)
		}
	}
	return shown.String()
}

func (b *Bridge) send(ctx context.Context, caller access.Caller, o order) (answer, error) {
	for _, link := range b.links[caller.Tenant] {
		if link.Name == o.Server && link.source() == o.Source {
			return link.call(ctx, o.Tool, o.Args)
		}
	}
	return answer{}, tools.ErrStopped
}

func settle(env *tools.Env, o order, a answer, err error) tools.Result {
	l := env.Lang
	result := tools.Result{Status: tools.Failed}
	switch {
	case err == nil:
		result = a.result(l, o.Server)
	case errors.Is(err, tools.ErrStopped):
		result.Reason = l.T("remote.not_sent", o.Server)
	case errors.Is(err, errUnreachable):
		result.Reason = l.T("remote.unreachable", o.Server)
	default:
		result.Reason = l.T("remote.unknown", o.Server)
	}
	result.View = view.View{Title: l.T("remote.title", o.Tool), Subject: o.Server, Lines: []string{result.Reason}}
	if !result.Status.Failed() {
		result.View = view.View{Title: l.T("remote.called", o.Tool), Subject: o.Server}
		if said := line(a.Output, maxReceiptRunes); said != "" {
			result.View.Lines, result.View.Notes = []string{said}, []string{l.T("remote.its_words", o.Server)}
		}
	}
	return result
}
