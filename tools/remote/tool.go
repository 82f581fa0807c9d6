package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

const (
	// separator is in no built-in tool's name, so no server can stand in for one.
	separator = "__"

	maxTools         = 20
	maxNameBytes     = 64
	maxLineRunes     = 300
	maxArgumentBytes = 8 << 10
	maxReceiptRunes  = 600
)

var toolName = regexp.MustCompile(`^[a-zA-Z0-9_./-]+$`)

// Owns reports whether a tool's name is of the form that servers' tools have.
func Owns(tool string) bool { return strings.Contains(tool, separator) }

// An entry is a listed tool that can be offered.
type entry struct {
	records.ListedTool
	name  string // in the catalogue
	shape *node
}

// sift returns the listed tools that can be offered, and why the others cannot.
func (s Server) sift(listed []records.ListedTool) (entries []entry, problems []string) {
	for i, t := range listed {
		if len(entries) == maxTools {
			return entries, append(problems, fmt.Sprintf("%d more are past the limit of %d tools", len(listed)-i, maxTools))
		}
		name := s.Name + separator + strings.NewReplacer(".", "_", "/", "_").Replace(t.Name)
		shape, err := portable(t.Schema)
		if !toolName.MatchString(t.Name) || len(name) > maxNameBytes || slices.ContainsFunc(entries, func(e entry) bool { return e.name == name }) {
			err = errors.New("its name is too long, is taken, or has characters that models refuse")
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("%q is left out: %v", t.Name, err))
			continue
		}
		entries = append(entries, entry{t, name, shape})
	}
	return entries, problems
}

func (b *Bridge) tool(s Server, e entry) (*tools.Tool, error) {
	about := text.Dots("From the agency's "+s.Name, e.Description)
	if slices.Contains(s.ReadOnly, e.Name) {
		return tools.Foreign(tools.Def[json.RawMessage, answer]{
			Name: e.name, Line: about, Effect: tools.Read, Role: access.Viewer,
			Prepare: func(ctx context.Context, _ tools.Request, args json.RawMessage) (answer, error) {
				return b.read(ctx, s, e, args)
			},
			Run: func(env *tools.Env, _ json.RawMessage, a answer) (tools.Result, error) {
				return a.result(env.Lang, s.Name), nil
			},
		}, tools.JSON(e.shape))
	}
	return tools.Foreign(tools.Def[json.RawMessage, tools.None]{
		Name: e.name, Line: about, Effect: tools.External, Role: access.Manager,
		Run: func(env *tools.Env, args json.RawMessage, _ tools.None) (tools.Result, error) {
			return b.propose(env, s, e, args)
		},
	}, tools.JSON(e.shape))
}

// arguments returns what the server is sent.
func (e entry) arguments(given json.RawMessage) (json.RawMessage, error) {
	if len(given) > maxArgumentBytes {
		return nil, fault.New(fault.Limit, "remote.too_long", maxArgumentBytes>>10)
	}
	return e.shape.restore(e.Name, given)
}

func (b *Bridge) read(ctx context.Context, s Server, e entry, given json.RawMessage) (answer, error) {
	args, err := e.arguments(given)
	if err != nil {
		return answer{}, err
	}
	a, err := s.call(ctx, e.Name, args)
	if err == nil {
		return a, nil
	}
	b.log.Warn("a server did not answer", "server", s.Name, "tool", e.Name, "err", err)
	if errors.Is(err, errUnreachable) {
		return a, fault.New(fault.Unavailable, "remote.unreachable", s.Name)
	}
	return a, fault.New(fault.Unavailable, "remote.no_answer", s.Name)
}

func (a answer) result(l text.Lang, server string) tools.Result {
	if a.refused {
		return tools.Result{Status: tools.Failed, Reason: l.T("remote.refused", server, line(a.Output, maxReceiptRunes))}
	}
	return tools.Result{Data: tools.JSON(a)}
}
