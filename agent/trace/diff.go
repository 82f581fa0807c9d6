package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"daren/agent/prompt"
)

// A Pair is something of two tasks: the first's, then the second's.
type Pair[T any] [2]T

// A Difference compares the contexts of two tasks, by the last request of each.
type Difference struct {
	Tasks     Pair[string] `json:"tasks"`
	Hashes    Pair[Hashes] `json:"hashes"`
	Sources   []SourcePair `json:"sources"`
	TaskShare Pair[int]    `json:"task_share_percent"`
	// Shared is how many messages both start with. A provider's cache can serve them if the hashes agree.
	Shared int    `json:"shared_messages"`
	Lines  string `json:"lines"` // a unified diff of the system text, the catalogue and the messages
}

// A SourcePair is the size of one source in both.
type SourcePair struct {
	Source prompt.Source `json:"source"`
	Tokens Pair[int]     `json:"estimated_tokens"`
}

// Diff compares the two tasks whose ids start with the given prefixes.
func (l Log) Diff(prefixes Pair[string]) (Difference, error) {
	var (
		d     Difference
		sent  Pair[Request]
		texts Pair[[]byte]
	)
	for i, prefix := range prefixes {
		task, err := l.Open(prefix)
		if err != nil {
			return d, err
		}
		if sent[i] = task.lastSent(); len(sent[i].Messages) == 0 {
			return d, fmt.Errorf("task %s has no stored request to compare", task.ID)
		}
		d.Tasks[i], d.Hashes[i], d.TaskShare[i] = task.ID, task.Hashes, sent[i].Context.TaskShare()
		texts[i] = []byte(task.fixedText() + messagesText(sent[i].Messages))
	}
	a, b := sent[0], sent[1]
	for _, w := range slices.Concat(a.Context.Sources, b.Context.Sources) {
		if pair := (SourcePair{w.Source, Pair[int]{a.Context.tokensOf(w.Source), b.Context.tokensOf(w.Source)}}); !slices.Contains(d.Sources, pair) {
			d.Sources = append(d.Sources, pair)
		}
	}
	d.Shared = shared(a.Messages, b.Messages)
	_, d.Lines, _ = strings.Cut(string(diff.Diff(d.Tasks[0], texts[0], d.Tasks[1], texts[1])), "\n") // its first line is a command
	return d, nil
}

func shared(a, b []Message) (n int) {
	for n < min(len(a), len(b)) && messagesText(a[n:n+1]) == messagesText(b[n:n+1]) {
		n++
	}
	return n
}
