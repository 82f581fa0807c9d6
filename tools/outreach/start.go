package outreach

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/outreach"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

const startTool = "start_outreach"

type startArgs struct {
	Project   string         `json:"project,omitempty"`
	Creators  []string       `json:"creators,omitempty"`
	Subject   string         `json:"subject,omitempty"`
	Text      string         `json:"text" jsonschema:"may hold {name} and {line}"`
	Lines     []personalLine `json:"lines,omitempty"`
	FollowUps []string       `json:"follow_ups,omitempty"`
	WaitDays  []int          `json:"wait_days,omitempty" rare:"true"`
	ByHand    bool           `json:"by_hand,omitempty" jsonschema:"only draft, as for WeChat"`
}

type personalLine struct {
	Creator string `json:"creator"`
	Text    string `json:"text"`
}

func (m Mailboxes) startTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[startArgs, tools.None]{
		Name: startTool, Line: "Mail candidates (default: all approved).",
		Help: "{name} becomes the creator's name, and {line} their entry in lines. follow_ups holds up to three texts, " +
			"and wait_days the working days before each (default 3, 5, 5). The sender's identity and the opt-out are added for you.",
		Effect: tools.External, Role: access.Manager, Restates: true, Run: m.start,
	}.Tool()}
}

// A recipient is a creator with the sequence that is approved for them.
type recipient struct {
	creator creator.Creator
	letters []outreach.Letter
}

// A launch is one call of start_outreach.
type launch struct {
	*tools.Env
	project campaign.Project
	box     Mailbox
	script  script
	byHand  bool

	recipients []recipient
	leftOut    map[outreach.Reason][]creator.Creator
}

func (m Mailboxes) start(env *tools.Env, args startArgs, _ tools.None) (result tools.Result, err error) {
	s := &launch{Env: env, byHand: args.ByHand, leftOut: map[outreach.Reason][]creator.Creator{}}
	if s.project, err = env.OpenProjectOf(args.Project, args.Creators...); err != nil {
		return result, err
	}
	if s.box, err = m.of(env); err != nil && !args.ByHand {
		return result, err
	}
	if s.script, err = newScript(env, string(s.project.ID), args); err != nil {
		return result, err
	}
	creators, err := s.chosen(args.Creators)
	if err != nil {
		return result, err
	}
	for _, c := range creators {
		if err := s.add(c); err != nil {
			return result, err
		}
	}
	if len(s.recipients) == 0 {
		return result, fault.New(fault.Conflict, "outreach.nobody", env.Lang.List(s.whyLeftOut()))
	}

	result = tools.Result{View: s.preview(), Creators: len(s.recipients), Data: tools.JSON(s.data())}
	if result.Confirm = env.Lang.T("outreach.send_to", len(s.recipients)); s.byHand {
		result.Confirm = env.Lang.T("outreach.save_drafts", len(s.recipients))
	}
	for _, r := range s.recipients {
		result.Touches = append(result.Touches, lettersTo(s.project, r.creator))
	}
	result.ReadBack = func() view.View { return s.receipt(args) }
	return result, nil
}

// chosen returns the creators who were named, or else the candidates whom the agency has approved.
func (s *launch) chosen(refs []string) ([]creator.Creator, error) {
	if len(refs) == 0 {
		for _, candidate := range s.DB.Candidates(s.project.ID) {
			if t, _ := s.DB.Thread(s.project.ID, candidate.Creator); candidate.Selection.Chosen() && s.fresh(t) {
				refs = append(refs, string(candidate.Creator))
			}
		}
	}
	if len(refs) == 0 {
		return nil, fault.New(fault.Conflict, "outreach.none_approved")
	}
	return s.Creators(s.project.ID, refs)
}

// fresh reports whether a thread's creator is among "all": to write to someone a second time, name them.
func (s *launch) fresh(t outreach.Thread) bool {
	return slices.Contains([]outreach.Status{outreach.NotContacted, outreach.Drafted}, t.Status(s.Now))
}

// add stores c's sequence, or notes why they are left out.
func (s *launch) add(c creator.Creator) error {
	t, blank := threadOf(s.Env, s.project, c), approved(s.Env, s.script.lifeDays())
	if !s.byHand {
		blank.To, blank.Footer = s.address(c), s.box.footer(s.script.bodies[0])
	}
	why := unwelcome(s.DB.Reader, s.project, c, blank.To)
	switch {
	case why != "":
	case t.Underway():
		why = outreach.Underway
	case !s.byHand && blank.To == "":
		why = outreach.NoAddress
	}
	if why != "" {
		s.leftOut[why] = append(s.leftOut[why], c)
		return nil
	}
	letters, err := s.script.letters(c, blank)
	if err != nil {
		return err
	}

	t.Owner, t.Grant = s.Caller.Member, s.Caller.Grant
	if s.byHand {
		t.Hours = ownHours(s.Env)
		t.Begin(withReminders(letters))
	} else {
		var thread []string
		for i := range letters {
			letters[i].ID, letters[i].Follows = s.box.MessageID(s.NewID()), slices.Clone(thread)
			thread = append(thread, letters[i].ID)
		}
		var known bool
		if t.Hours, known = outreach.HoursIn(c.Country); !known {
			t.Hours = agencyHours(s.DB.Reader)
		}
		t.Begin(letters)
	}
	s.DB.PutThread(t)
	s.recipients = append(s.recipients, recipient{c, letters})
	return nil
}

// address returns the first of c's addresses that is not barred, or else one that is, or none.
func (s *launch) address(c creator.Creator) (barred string) {
	for _, address := range records.Addresses(c) {
		switch {
		case address == s.box.Address():
		case s.DB.BarAt(address).Why == "":
			return address
		default:
			barred = address
		}
	}
	return barred
}

func agencyHours(db *records.Reader) outreach.Hours {
	return outreach.Hours{Zone: db.Tenant().TimeZone}
}

// ownHours are the caller's, in whose morning a reminder comes.
func ownHours(env *tools.Env) outreach.Hours {
	return outreach.Hours{Zone: env.Now.Location().String()}
}

type startData struct {
	Recipients []string      `json:"recipients"`
	LeftOut    []leftOutData `json:"left_out,omitempty"`
}

type leftOutData struct {
	Name   string          `json:"name"`
	Reason outreach.Reason `json:"reason"`
}

func (s *launch) data() (data startData) {
	data.Recipients = names(s.creators())
	for _, why := range s.reasons() {
		for _, c := range s.leftOut[why] {
			data.LeftOut = append(data.LeftOut, leftOutData{c.Name, why})
		}
	}
	return data
}
