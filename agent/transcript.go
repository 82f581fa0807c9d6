package agent

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/fastjson"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

// A transcript is what follows the prefix in a request. It only ever grows,
// until a fold replaces many turns at once, so that providers' caches hit.
type transcript struct {
	summary []records.Entry
	stored  []records.Entry
	fresh   []records.Entry // this turn's
	folded  bool            // summary is new
}

func newEntry(wire model.Wire, pieces ...prompt.Piece) records.Entry {
	return records.Entry{Dialect: wire.Dialect, Pieces: tools.JSON(pieces), Message: wire.JSON}
}

func wireOf(e records.Entry) model.Wire { return model.Wire{Dialect: e.Dialect, JSON: e.Message} }

func piecesOf(e records.Entry) (pieces []prompt.Piece) {
	_ = fastjson.Unmarshal(e.Pieces, &pieces) // newEntry wrote it
	return pieces
}

func (h *transcript) add(wire model.Wire, pieces ...prompt.Piece) {
	h.fresh = append(h.fresh, newEntry(wire, pieces...))
}

func (h *transcript) all() []records.Entry { return slices.Concat(h.summary, h.stored, h.fresh) }

func (h *transcript) wires() []model.Wire {
	wires := make([]model.Wire, 0, len(h.summary)+len(h.stored)+len(h.fresh))
	for _, entries := range [][]records.Entry{h.summary, h.stored, h.fresh} {
		for _, entry := range entries {
			wires = append(wires, wireOf(entry))
		}
	}
	return wires
}

func totalTokens(turns []records.Turn) int {
	total := 0
	for _, turn := range turns {
		total += turn.Tokens
	}
	return total
}

// commit stores what is new, and returns c with its window moved on.
func (h *transcript) commit(db *records.Writer, id records.ConversationID, c records.Conversation) records.Conversation {
	if h.folded {
		db.PutSummary(id, c.History.From, h.summary)
	}
	if len(h.fresh) == 0 {
		return c
	}
	turn := records.Turn{From: c.History.To}
	for _, entry := range h.fresh {
		for _, piece := range piecesOf(entry) {
			turn.Tokens += piece.Tokens
		}
	}
	db.PutEntries(id, c.History.To, h.fresh)
	c.History.To += len(h.fresh)
	c.Turns = append(slices.Clip(c.Turns), turn)
	return c
}

const (
	maxSummaryRunes    = 2000
	maxSummarisedRunes = 600 // of each message
)

// fold replaces the oldest turns with a summary, until at most keep tokens of
// them are left. If no summary can be had they stay, unless they must go.
func (t *turn) fold(ctx context.Context, keep int, must bool) {
	c, h := &t.conversation, &t.history
	kept := c.Turns
	for totalTokens(kept) > keep {
		kept = kept[1:]
	}
	from := c.History.To
	if len(kept) > 0 {
		from = kept[0].From
	}
	old := h.stored[:from-c.History.From]
	summary, err := t.summarise(ctx, old)
	if err != nil {
		t.Log.WarnContext(ctx, "old turns could not be summarised", "err", err)
		if !must && totalTokens(c.Turns) < 2*t.Limits.HistoryTokens {
			return
		}
	}

	pieces := []prompt.Piece{prompt.Tagged(prompt.Summary, text.Clip(summary, maxSummaryRunes))}
	for _, name := range c.Skills {
		if skill, found := t.Skills.Find(name); found {
			pieces = append(pieces, prompt.Tagged(prompt.Skill, skill.Body))
		}
	}
	// Some chat templates insist that the roles alternate.
	understood := prompt.Plain(prompt.Harness, "Understood.")
	h.summary = []records.Entry{
		newEntry(t.Model.Encode(model.Message{Role: model.User, Text: prompt.Join(pieces)}), pieces...),
		newEntry(t.Model.Encode(model.Message{Role: model.Assistant, Text: understood.Text}), understood),
	}
	h.stored, h.folded = h.stored[len(old):], true
	c.History.From, c.Turns, c.Told = from, kept, nil
}

// summarise asks the small model. With an error it returns the earlier
// summary, which will do: what matters most, the focus, is kept by code.
func (t *turn) summarise(ctx context.Context, old []records.Entry) (string, error) {
	var earlier string
	if len(t.history.summary) > 0 {
		m, _ := model.Decode(wireOf(t.history.summary[0]))
		earlier, _, _ = strings.Cut(strings.TrimPrefix(m.Text, "<summary>"), "</summary>")
	}
	lines := []string{strings.TrimSpace(earlier)}
	for _, entry := range old {
		m, err := model.Decode(wireOf(entry))
		if err != nil {
			continue
		}
		if m.Role == model.User {
			m.Text = withoutStanding.ReplaceAllString(m.Text, "")
		}
		for _, call := range m.Calls {
			m.Text += " " + call.Name + string(call.Args)
		}
		lines = append(lines, "["+string(m.Role)+"] "+text.Clip(strings.TrimSpace(m.Text), maxSummarisedRunes))
	}
	request := model.Request{
		Prefix:  t.Small.Prefix(prompt.Summarise, nil),
		History: []model.Wire{t.Small.Encode(model.Message{Role: model.User, Text: strings.Join(lines, "\n")})},
	}
	reply, err := t.ask(ctx, t.Small, request, records.TaskStep{Summary: true})
	if err != nil {
		return strings.TrimSpace("(Some earlier turns are left out.)\n" + earlier), err
	}
	return reply.Text, nil
}

// withoutStanding matches the context that will be given again, and so needs no summary.
var withoutStanding = regexp.MustCompile(`(?s)<(now|focus|memory|mentioned|cards_waiting)>.*?</(now|focus|memory|mentioned|cards_waiting)>\n`)
