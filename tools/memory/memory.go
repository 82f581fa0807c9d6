// Package memory holds the tools for lasting preferences. The harness recalls
// a person's own on each of their turns, and a customer's when it is in focus.
package memory

import (
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

// Every one of them rides on model requests, so they are few and short.
const (
	maxMemories = 20
	maxRunes    = 200
)

// me is how a call says that a preference is the speaker's own.
const me = "me"

// Area returns the package's tools.
func Area() tools.Area {
	return tools.Area{Tools: []*tools.Tool{
		tools.Def[memoryArgs, tools.None]{
			Name: "remember", Line: "Keep a lasting preference; a project's go in its brief.",
			Effect: tools.Write, Role: access.Manager, Run: remember,
		}.Tool(),
		tools.Def[memoryArgs, tools.None]{
			Name: "forget", Line: "Drop a preference, by its words.",
			Effect: tools.Write, Role: access.Manager, Run: forget,
		}.Tool(),
		tools.Def[listArgs, tools.None]{
			Name: "list_memories", Line: "Show preferences.",
			Effect: tools.Read, Role: access.Viewer, Run: list,
		}.Tool(),
	}}
}

type memoryArgs struct {
	About string `json:"about,omitempty" jsonschema:"a customer or me"`
	Text  string `json:"text"`
}

type listArgs struct {
	About string `json:"about,omitempty"`
}

type listData struct {
	Memories []records.Memory `json:"memories"`
}

// An owner is whose preferences a call is about.
type owner struct {
	customer access.CustomerID // empty for the caller
	name     string
}

func ownerOf(env *tools.Env, about string) (owner, error) {
	self := owner{name: env.DB.MemberName(env.Caller.Member)}
	if about == me || about == "我" || about == self.name || about == "" && env.Focus.Project == "" {
		return self, nil
	}
	customer, err := env.Customer(about)
	return owner{customer.ID, customer.Name}, err
}

func remember(env *tools.Env, args memoryArgs, _ tools.None) (tools.Result, error) {
	who, err := ownerOf(env, args.About)
	if err != nil {
		return tools.Result{}, err
	}
	l, kept := env.Lang, env.DB.Memories(who.customer)
	m := records.Memory{ID: env.NewID(), Customer: who.customer, Text: text.Clean(args.Text), Author: env.Caller.Member, At: env.Now}
	result := tools.Result{
		View:    view.View{Title: l.T("memory.remember"), Subject: who.name, Lines: []string{m.Text}},
		Confirm: l.T("memory.remember"), Data: tools.JSON(listData{[]records.Memory{m}}),
		ReadBack: func() view.View { return card(env, l.T("memory.remembered"), who) },
	}
	switch {
	case text.Fold(m.Text) == "" || text.Clip(m.Text, maxRunes) != m.Text:
		return tools.Result{}, fault.New(fault.Invalid, "memory.bad_length", maxRunes)
	case slices.ContainsFunc(kept, func(other records.Memory) bool { return text.Fold(other.Text) == text.Fold(m.Text) }):
		return result, nil
	case len(kept) >= maxMemories:
		return tools.Result{}, fault.New(fault.Limit, "memory.full", who.name, maxMemories)
	}
	env.DB.PutMemory(m)
	return result, nil
}

func forget(env *tools.Env, args memoryArgs, _ tools.None) (tools.Result, error) {
	who, err := ownerOf(env, args.About)
	if err != nil {
		return tools.Result{}, err
	}
	l, words := env.Lang, text.Fold(args.Text)
	result := tools.Result{
		View: view.View{Title: l.T("memory.forget"), Subject: who.name}, Confirm: l.T("memory.forget"),
		ReadBack: func() view.View {
			receipt := card(env, l.T("memory.forgotten"), who)
			if len(receipt.Rows) > 0 {
				receipt.Lines = []string{l.T("memory.still_kept")}
			}
			return receipt
		},
	}
	var gone listData
	for _, m := range env.DB.Memories(who.customer) {
		if m.ID == args.Text || words != "" && strings.Contains(text.Fold(m.Text), words) {
			env.DB.DeleteMemory(m)
			gone.Memories, result.View.Lines = append(gone.Memories, m), append(result.View.Lines, m.Text)
		}
	}
	if len(gone.Memories) == 0 {
		return tools.Result{}, fault.New(fault.NotFound, "memory.not_found", who.name)
	}
	result.Data = tools.JSON(gone)
	return result, nil
}

func list(env *tools.Env, args listArgs, _ tools.None) (tools.Result, error) {
	who, err := ownerOf(env, args.About)
	if err != nil {
		return tools.Result{}, err
	}
	v := card(env, env.Lang.T("memory.list"), who)
	data := listData{append([]records.Memory{}, env.DB.Memories(who.customer)...)}
	return tools.Result{View: v, Data: tools.JSON(data), Gist: "The user sees this card:\n" + v.String()}, nil
}

func card(env *tools.Env, title string, who owner) view.View {
	l, v := env.Lang, view.View{Title: title, Subject: who.name}
	for _, m := range env.DB.Memories(who.customer) {
		v.Rows = append(v.Rows, view.Row{Row: chat.Row{Title: m.Text, Detail: text.Dots(env.DB.MemberName(m.Author), env.Day(m.At))}})
	}
	if len(v.Rows) == 0 {
		v.Lines = []string{l.T("memory.none")}
	}
	return v
}
