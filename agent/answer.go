package agent

import (
	"slices"
	"strings"

	"daren/agent/ground"
	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

const noIDs = "Never ask for an id. Tools take names, and default to the focus."

// answer checks a reply in plain words. It reports whether the turn is over,
// which it is not when the model gets its one chance to repair the reply.
func (t *turn) answer(reply string) (over bool) {
	findings, wantsID := t.check(reply), ground.AsksForID(reply)
	if wantsID {
		t.step().Findings = append(t.step().Findings, "asks for an id")
	}
	if (len(findings) > 0 || wantsID) && !t.repaired {
		t.repaired = true
		var repair []string
		if len(findings) > 0 {
			repair = append(repair, ground.Repair(findings))
		}
		if wantsID {
			repair = append(repair, noIDs)
		}
		piece := prompt.Tagged(prompt.Harness, "Your reply was not sent. "+strings.Join(repair, " "))
		t.history.add(t.Model.Encode(model.Message{Role: model.User, Text: piece.Text}), piece)
		return false
	}

	switch {
	case wantsID:
		t.out.Reply = t.lang.T("turn.name_it")
	case len(findings) > 0:
		t.out.Reply = ground.Strike(reply, findings)
		t.out.Notice = t.unverified(findings)
	default:
		t.out.Reply = reply
	}
	t.out.Asked = isQuestion(t.out.Reply)
	t.finish()
	return true
}

// accompany ends a turn on a card or a question. The words that came with the
// calls stay as far as they hold: a repair is not worth a model call.
func (t *turn) accompany(words string) {
	if !t.out.Asked && !ground.AsksForID(words) {
		t.out.Reply = ground.Strike(words, t.check(words))
	}
	t.out.Notice = strings.Join(t.failureLines(), "\n")
	t.finish()
}

func (t *turn) check(reply string) []ground.Finding {
	if strings.TrimSpace(reply) == "" {
		return nil
	}
	evidence := ground.Evidence{
		Receipts: t.conversation.Receipts, Fresh: t.receipts, Pending: t.waiting || t.out.Draft.Proposal != nil,
	}
	for _, f := range t.failures {
		evidence.Failed = append(evidence.Failed, f.tool)
	}
	findings := t.recent.check(t.in.Actor.Conversation, t.history.all(), reply, evidence)
	for _, finding := range findings {
		t.step().Findings = append(t.step().Findings, text.Mask(string(finding.Kind)+": "+finding.Quote))
	}
	return findings
}

// unverified tells the user what was wrong with a reply, without repeating what may be invented.
func (t *turn) unverified(findings []ground.Finding) string {
	var lines []string
	for _, finding := range findings {
		said := []string{t.lang.T("turn.unverified")}
		switch finding.Kind {
		case ground.Silence:
			said = t.failureLines()
		case ground.Claim:
			said = []string{t.lang.T("turn.not_saved")}
		}
		for _, line := range said {
			if !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (t *turn) failureLines() []string {
	var lines []string
	for _, f := range t.failures {
		if line := t.lang.T("turn.tool_failed", f.reason); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// isQuestion looks at the end of a reply, where what is asked of the person stands.
func isQuestion(reply string) bool {
	last := reply[strings.LastIndexByte(strings.TrimSpace(reply), '\n')+1:]
	return strings.ContainsAny(last, "?？")
}

// finish picks the cards that go with the reply. A later look replaces an
// earlier one by the same tool, and a choice that the model got past is dropped.
func (t *turn) finish() {
	lastStep := 0
	for i, step := range t.task.Steps {
		if len(step.Calls) > 0 && step.Calls[0].Tool != askUser {
			lastStep = i + 1
		}
	}
	var choice, options view.View
	for _, s := range t.shown {
		v := s.result.View
		replaced := slices.ContainsFunc(t.shown, func(later shown) bool {
			return later.step > s.step && later.tool == s.tool && later.result.View.Project == v.Project && !later.result.Quiet
		})
		repeated := slices.ContainsFunc(t.out.Views, func(other view.View) bool { return other.String() == v.String() })
		switch {
		case s.tool == askUser:
			options = v
		case s.result.Status == tools.NeedsChoice:
			if s.step == lastStep {
				choice = v
			}
		case !s.result.Quiet && !replaced && !repeated:
			t.out.Views = append(t.out.Views, v)
		}
	}
	if choice.IsZero() && t.lookalikes != nil && t.out.Asked && lastStep == 0 {
		choice = t.lookalikes.View(t.lang)
	}
	// Code's own choice tells the options apart, and its buttons cannot miss.
	if choice.IsZero() || len(options.Offers) > 0 && !slices.ContainsFunc(options.Offers, choosesProject) && lastStep == 0 {
		choice = options
	}
	if !choice.IsZero() {
		t.out.Views, t.out.Asked = append(t.out.Views, choice), true
	}
}

func choosesProject(o view.Offer) bool { return o.Answer != nil && o.Answer.Project != "" }

func (t *turn) offerRetry() {
	t.out.Views = append(t.out.Views, view.View{Offers: []view.Offer{
		{Label: t.lang.T("button.retry"), Answer: &view.Answer{Text: t.in.Text}},
	}})
}
