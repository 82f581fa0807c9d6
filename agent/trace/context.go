package trace

import (
	"fmt"
	"slices"
	"strings"

	"daren/agent/prompt"
	"daren/store/records"
)

// leastTaskShare is the percentage under which a context holds more ballast than it should.
const leastTaskShare = 60

// A Context is the size of a request by source. Every figure is an estimate, made by [prompt.Tokens].
type Context struct {
	Sources []Weight `json:"sources"`
	Fixed   int      `json:"estimated_fixed_tokens"` // the system text and the catalogue
	Varying int      `json:"estimated_non_fixed_tokens"`
	Task    int      `json:"estimated_task_tokens"` // part of Varying
}

// A Weight is the size of one source.
type Weight struct {
	Source prompt.Source `json:"source"`
	Tokens int           `json:"estimated_tokens"`
	Task   int           `json:"estimated_task_tokens"`
}

// TaskShare returns the percentage of the non-fixed context that is task content, rounded down.
func (c Context) TaskShare() int { return 100 * c.Task / max(1, c.Varying) }

// weigh measures a request of the task whose first entry is from.
func weigh(fixed records.Prefix, messages []Message, from int) Context {
	c := Context{Sources: []Weight{
		{Source: prompt.System, Tokens: prompt.Tokens(fixed.System)},
		{Source: prompt.Catalogue, Tokens: prompt.Tokens(string(fixed.Tools))},
	}}
	c.Fixed = c.Sources[0].Tokens + c.Sources[1].Tokens
	for i, m := range messages {
		for _, piece := range m.Pieces {
			at := slices.IndexFunc(c.Sources, func(w Weight) bool { return w.Source == piece.Source })
			if at < 0 {
				at, c.Sources = len(c.Sources), append(c.Sources, Weight{Source: piece.Source})
			}
			c.Sources[at].Tokens += piece.Tokens
			c.Varying += piece.Tokens
			if bearsOnTask(piece.Source, m.Seq >= from, messages[i+1:]) {
				c.Sources[at].Task += piece.Tokens
				c.Task += piece.Tokens
			}
		}
	}
	return c
}

// bearsOnTask defines task content, for a piece of this turn or of an earlier one.
func bearsOnTask(source prompt.Source, thisTurn bool, later []Message) bool {
	switch {
	case source == prompt.Skill, source == prompt.Harness, source == prompt.Talk:
		return false
	case source == prompt.Message, source == prompt.Reply, source == prompt.Summary, source == prompt.Clicks:
		return true
	case stands(source):
		return !slices.ContainsFunc(later, func(m Message) bool { return m.from(source) })
	default:
		return thisTurn
	}
}

// stands reports whether a source's piece stays true until it is said again.
func stands(source prompt.Source) bool {
	return source == prompt.Focus || source == prompt.Memory || source == prompt.Waiting
}

// describeRest names what is neither fixed nor task content, largest first.
func (c Context) describeRest() string {
	rest := slices.DeleteFunc(slices.Clone(c.Sources), func(w Weight) bool {
		return w.Source == prompt.System || w.Source == prompt.Catalogue || w.Tokens == w.Task
	})
	slices.SortStableFunc(rest, func(a, b Weight) int { return (b.Tokens - b.Task) - (a.Tokens - a.Task) })
	parts := make([]string, len(rest))
	for i, w := range rest {
		parts[i] = fmt.Sprintf("%s %d", w.Source, w.Tokens-w.Task)
	}
	return strings.Join(parts, ", ")
}

func (c Context) tokensOf(source prompt.Source) int {
	if i := slices.IndexFunc(c.Sources, func(w Weight) bool { return w.Source == source }); i >= 0 {
		return c.Sources[i].Tokens
	}
	return 0
}
