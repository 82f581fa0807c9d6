package outreach

import (
	"cmp"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

const (
	answerTool = "answer_creator"
	settleTool = "settle_mail"

	// singleLifeDays is how long the approval of one mail lasts.
	singleLifeDays = 5
)

type answerArgs struct {
	Project string `json:"project,omitempty"`
	Creator string `json:"creator"`
	Text    string `json:"text"`
}

func (m Mailboxes) answerTools() []*tools.Tool {
	return []*tools.Tool{m.answerCreator(), m.settleMail()}
}

func (m Mailboxes) answerCreator() *tools.Tool {
	return tools.Def[answerArgs, tools.None]{
		Name: answerTool, Line: "Answer a creator's mail.",
		Effect: tools.External, Role: access.Manager, Restates: true, Run: m.answer,
	}.Tool()
}

func (m Mailboxes) answer(env *tools.Env, args answerArgs, _ tools.None) (tools.Result, error) {
	box, err := m.of(env)
	if err != nil {
		return tools.Result{}, err
	}
	s, err := subjectOf(env, args.Project, args.Creator)
	if err != nil {
		return tools.Result{}, err
	}
	reply, letter := s.thread.LastMail(), approved(env, singleLifeDays)
	if reply == nil {
		return tools.Result{}, fault.New(fault.Conflict, "outreach.nothing_to_answer", s.creator.Name)
	}
	letter.ID, letter.To, letter.Answer = box.MessageID(env.NewID()), reply.From, true
	letter.Body, letter.Footer = tidy(args.Text), box.footer(args.Text)
	// The subject is ours: theirs could say anything, in our name.
	for _, earlier := range s.thread.Letters {
		if earlier.State != outreach.Gone || earlier.ByHand() {
			continue
		}
		if earlier.Answer && earlier.Body == letter.Body && !earlier.At.Before(reply.At) {
			return tools.Result{}, fault.New(fault.Conflict, "outreach.already_answered", s.creator.Name)
		}
		letter.Subject, letter.Follows = "Re: "+strings.TrimPrefix(earlier.Subject, "Re: "), append(slices.Clone(earlier.Follows), earlier.ID)
	}
	if reply.MessageID != "" {
		letter.Follows = append(slices.DeleteFunc(letter.Follows, func(id string) bool { return id == reply.MessageID }), reply.MessageID)
	}
	s.thread.Answer(letter)
	if err := cmp.Or(checkWords(letter.Body, maxBodyRunes), s.mayGo(env, letter)); err != nil {
		return tools.Result{}, err
	}
	env.DB.PutThread(s.thread)
	env.Enqueue(sendWork(env.Caller.Tenant, letter.ID))

	result := s.oneMail(env, env.Lang.T("outreach.answer", s.creator.Name), letter)
	result.Touches = []string{lettersTo(s.project, s.creator)}
	if reply.Elsewhere {
		result.View.Lines = slices.Insert(result.View.Lines, 1, env.Lang.T("reply.elsewhere", text.Mask(reply.From)))
	}
	return result, nil
}

// mayGo refuses a letter that has been put in the thread, and would not leave.
func (s subject) mayGo(env *tools.Env, letter outreach.Letter) error {
	if why := lapse(env.DB.Reader, s.thread, letter, env.Now); why != "" {
		return fault.New(fault.Conflict, "outreach.left_out", s.creator.Name, why)
	}
	if next := s.thread.Next(); next == nil || next.ID != letter.ID {
		return fault.New(fault.Conflict, "outreach.would_not_go", s.creator.Name, s.thread.Status(env.Now))
	}
	return nil
}

// oneMail returns the preview of a single mail, and its receipt.
func (s subject) oneMail(env *tools.Env, title string, letter outreach.Letter) tools.Result {
	l, card := env.Lang, env.Card(title, s.project)
	card.Lines = slices.Concat([]string{l.T("letter.to", text.Mask(letter.To))}, words(l, letter), footer(l, letter))
	if hasContact(letter) {
		card.Notes = []string{l.T("outreach.masked_here")}
	}
	return tools.Result{
		View: card, Confirm: l.T("outreach.send"), Creators: 1, Data: tools.JSON(newRow(env, s.thread)),
		ReadBack: func() view.View {
			receipt := env.Card(l.T("outreach.mail_queued", s.creator.Name), s.project)
			receipt.Lines, receipt.Notes = strings.Split(letter.Body, "\n"), []string{l.T("outreach.told_if_not")}
			receipt.Offers = []view.Offer{s.historyButton(l)}
			return receipt
		},
	}
}

type settleArgs struct {
	Project string `json:"project,omitempty"`
	Creator string `json:"creator"`
	Resend  bool   `json:"resend,omitempty"`
}

func (m Mailboxes) settleMail() *tools.Tool {
	return tools.Def[settleArgs, tools.None]{
		Name: settleTool, Line: "Take a mail whose outcome is unknown as sent, or send it again.",
		Effect: tools.External, Role: access.Manager, ButtonOnly: true, Run: m.settle,
	}.Tool()
}

func (m Mailboxes) settle(env *tools.Env, args settleArgs, _ tools.None) (tools.Result, error) {
	s, err := subjectOf(env, args.Project, args.Creator)
	if err != nil {
		return tools.Result{}, err
	}
	l, letter := env.Lang, s.thread.InDoubt()
	if letter == nil {
		return tools.Result{}, fault.New(fault.Conflict, "outreach.no_doubt", s.creator.Name)
	}
	if !args.Resend {
		s.thread.Left(letter, letter.At)
		env.DB.PutThread(s.thread)
		card := env.Card(l.T("outreach.take_as_sent"), s.project)
		card.Lines = []string{s.creator.Name, l.T("outreach.goes_on")}
		return tools.Result{
			View: card, Creators: 1, Data: tools.JSON(newRow(env, s.thread)),
			ReadBack: func() view.View { return s.card(env, l.T("outreach.taken_as_sent")) },
		}, nil
	}

	again := approved(env, singleLifeDays)
	letter.Grant, letter.By, letter.Approved, letter.Expires = again.Grant, again.By, again.Approved, again.Expires
	letter.State = outreach.Waiting
	_, err = m.of(env)
	if err = cmp.Or(err, s.mayGo(env, *letter)); err != nil {
		return tools.Result{}, err
	}
	env.DB.PutThread(s.thread)
	result := s.oneMail(env, l.T("outreach.resend_to", s.creator.Name), *letter)
	result.View.Notes = append(result.View.Notes, l.T("outreach.may_double"))
	return result, nil
}
