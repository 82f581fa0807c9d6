// Package eval plays scenarios against a model, and grades each by the end
// state of the store and by the path that was taken.
//
// Every trial runs the real app on a store of its own, through the terminal
// adapter. Of the operator's config it takes only the models and the
// skills, so it can reach no platform, paid provider or mailbox.
package eval

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"go.yaml.in/yaml/v4"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
)

// A Scenario is one file: starting data, what people say and click, and checks.
type Scenario struct {
	Name string `yaml:"-"` // its path, without the extension

	About    string    `yaml:"about"`
	Language text.Lang `yaml:"language"`
	Empty    bool      `yaml:"empty,omitempty"` // start without the sample agency's data
	// Config overrides the agency, members, policy and limits of the sample config.
	Config yaml.Node `yaml:"config,omitempty"`
	// Files can be attached by name. Those under skills/ are the operator's skills.
	Files map[string]string `yaml:"files,omitempty"`
	Setup []Setup           `yaml:"setup,omitempty"`
	// Focus is the project that the first speaker last worked on.
	Focus  string `yaml:"focus,omitempty"`
	Steps  []Step `yaml:"steps"`
	Expect Expect `yaml:"expect,omitempty"` // of all the steps together
}

// A Call is a tool and its arguments.
type Call struct {
	Tool string `yaml:"tool,omitempty"`
	Args JSON   `yaml:"args,omitempty"`
}

// A Setup is a call that is run, confirmed, before anyone speaks.
type Setup struct {
	Call `yaml:",inline"`
	User access.MemberID `yaml:"user,omitempty"`
	File string          `yaml:"file,omitempty"`
}

// defaultUser speaks, clicks and sets up, unless a scenario says who does.
const defaultUser = "manager"

// A Step is one thing that happens: a message, a click, or time passing.
type Step struct {
	User      chat.UserID `yaml:"user,omitempty"`
	Chat      chat.RoomID `yaml:"chat,omitempty"`      // a group; default: the user's DM
	Outsiders bool        `yaml:"outsiders,omitempty"` // can read the group from now on

	Say   string `yaml:"say,omitempty"`
	File  string `yaml:"file,omitempty"`
	Aside bool   `yaml:"aside,omitempty"` // it does not mention Daren
	Quote Regexp `yaml:"quote,omitempty"` // the newest of Daren's messages that matches

	Click Regexp `yaml:"click,omitempty"` // the newest button whose kind or label matches
	Tick  []int  `yaml:"tick,omitempty"`  // row numbers
	// Every goes on clicking while such a button is left, since one model makes one card where another makes two.
	Every bool `yaml:"every,omitempty"`

	Wait time.Duration `yaml:"wait,omitempty"`

	// Swap takes the place of the model's next reply, even in a live run.
	Swap *Reply `yaml:"swap,omitempty"`
	// Script is the model's part in a scripted run, and is otherwise unused.
	Script []Reply `yaml:"script,omitempty"`
	Expect Expect  `yaml:"expect,omitempty"`
}

// A Reply is one step of a model: words, calls, or both.
type Reply struct {
	Say  string `yaml:"say,omitempty"`
	Call `yaml:",inline"`
	Also []Call `yaml:"also,omitempty"`
}

func (r Reply) calls() []Call {
	if r.Tool == "" {
		return nil
	}
	return append([]Call{r.Call}, r.Also...)
}

func (s Step) speaks() bool { return s.Say != "" || s.File != "" }
func (s Step) clicks() bool { return !s.Click.IsZero() }

func (s Scenario) swaps() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Swap != nil })
}

func (s Scenario) validate() error {
	switch {
	case s.About == "":
		return errors.New("about: it is missing; say in a sentence what the scenario tests")
	case s.Language != text.ZH && s.Language != text.EN:
		return errors.New("language: it must be zh or en")
	case len(s.Steps) == 0:
		return errors.New("steps: at least one is needed")
	}
	if _, err := s.config(); err != nil {
		return fmt.Errorf("config: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("files: %q must be a relative name, without \"..\"", name)
		}
	}
	for i, setup := range s.Setup {
		if err := s.hasFile(setup.File); err != nil {
			return fmt.Errorf("setup %d: %w", i+1, err)
		}
	}
	for i, step := range s.Steps {
		if err := errors.Join(step.validate(), s.hasFile(step.File), step.Expect.validate()); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return s.Expect.validate()
}

func (s Scenario) hasFile(name string) error {
	if _, listed := s.Files[name]; name != "" && !listed {
		return fmt.Errorf("file: %s is not under files", name)
	}
	return nil
}

func (s Step) validate() error {
	acts := slices.DeleteFunc([]bool{s.speaks(), s.clicks(), s.Wait > 0}, func(does bool) bool { return !does })
	blank := func(r Reply) bool { return r.Tool == "" && (r.Say == "" || len(r.Also) > 0) }
	switch {
	case len(acts) != 1:
		return errors.New("it needs exactly one of say (or file), click and wait")
	case !s.clicks() && (len(s.Tick) > 0 || s.Every):
		return errors.New("tick and every only go with click")
	case !s.speaks() && (s.Aside || !s.Quote.IsZero()):
		return errors.New("aside and quote only go with say")
	case s.Chat == "" && (s.Aside || s.Outsiders):
		return errors.New("aside and outsiders need a chat")
	case slices.ContainsFunc(s.Script, blank) || s.Swap != nil && blank(*s.Swap):
		return errors.New("a reply needs say or tool, and also only goes with tool")
	}
	return nil
}
