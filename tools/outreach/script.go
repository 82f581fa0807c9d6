package outreach

import (
	"regexp"
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/tools"
)

const (
	nameField = "{name}"
	lineField = "{line}"

	maxSubjectRunes = 150
	maxBodyRunes    = 4000
	maxFollowUps    = 3
	maxWaitDays     = 15
)

var placeholder = regexp.MustCompile(`\{+[^{}\n]{0,30}\}+`)

// usualWait returns the working days before the follow-up with the given index.
func usualWait(followUp int) int {
	if followUp == 0 {
		return 3
	}
	return 5
}

// tidy leaves nothing in a text that its card would not show.
func tidy(s string) string {
	var lines []string
	for line := range strings.Lines(s) {
		lines = append(lines, text.Clean(line))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// checkWords refuses a text that is not fit to send, given the placeholders that will be filled in.
func checkWords(s string, runes int, fields ...string) error {
	switch {
	case s == "" || text.Clip(s, runes) != s:
		return fault.New(fault.Invalid, "outreach.bad_length", runes)
	case strings.Contains(s, text.Masked):
		return fault.New(fault.Invalid, "outreach.masked_text")
	}
	for _, field := range placeholder.FindAllString(s, -1) {
		if !slices.Contains(fields, field) {
			return fault.New(fault.Invalid, "outreach.bad_placeholder", field)
		}
	}
	return nil
}

// A script is a sequence before its placeholders are filled in.
type script struct {
	subject string
	bodies  []string // the first letter, then each follow-up
	waits   []int    // before each follow-up
	lines   map[creator.ID]string
}

func newScript(env *tools.Env, project string, args startArgs) (s script, err error) {
	s.subject = text.Clean(args.Subject)
	switch {
	case len(args.FollowUps) > maxFollowUps:
		return s, fault.New(fault.Limit, "outreach.too_many_follow_ups", maxFollowUps)
	case len(args.WaitDays) > len(args.FollowUps) || slices.ContainsFunc(args.WaitDays, func(n int) bool { return n < 1 || n > maxWaitDays }):
		return s, fault.New(fault.Invalid, "outreach.bad_waits", maxWaitDays)
	case !args.ByHand && s.subject == "":
		return s, fault.New(fault.Invalid, "outreach.no_subject")
	case !args.ByHand:
		if err := checkWords(s.subject, maxSubjectRunes, nameField); err != nil {
			return s, err
		}
	}
	for _, body := range append([]string{args.Text}, args.FollowUps...) {
		if err := checkWords(tidy(body), maxBodyRunes, nameField, lineField); err != nil {
			return s, err
		}
		s.bodies = append(s.bodies, tidy(body))
	}
	s.waits = slices.Clone(args.WaitDays)
	for len(s.waits) < len(args.FollowUps) {
		s.waits = append(s.waits, usualWait(len(s.waits)))
	}
	return s, s.readLines(env, project, args.Lines)
}

func (s *script) readLines(env *tools.Env, project string, lines []personalLine) error {
	if len(lines) > 0 && !s.personal() {
		return fault.New(fault.Invalid, "outreach.lines_unused")
	}
	s.lines = map[creator.ID]string{}
	for _, line := range lines {
		about, err := subjectOf(env, project, line.Creator)
		if err == nil {
			err = checkWords(tidy(line.Text), maxBodyRunes)
		}
		if err != nil {
			return err
		}
		s.lines[about.creator.ID] = tidy(line.Text)
	}
	return nil
}

func (s script) personal() bool {
	return slices.ContainsFunc(s.bodies, func(body string) bool { return strings.Contains(body, lineField) })
}

// differs reports whether two creators' letters with an index differ in more than their names.
func (s script) differs(index int, a, b creator.Creator) bool {
	return strings.Contains(s.bodies[index], lineField) && s.lines[a.ID] != s.lines[b.ID]
}

// letters returns the sequence as c will read it, each letter a copy of blank.
func (s script) letters(c creator.Creator, blank outreach.Letter) ([]outreach.Letter, error) {
	if s.personal() && s.lines[c.ID] == "" {
		return nil, fault.New(fault.Invalid, "outreach.line_missing", c.Name)
	}
	fill := strings.NewReplacer(nameField, text.Clean(c.Name), lineField, s.lines[c.ID])
	letters := make([]outreach.Letter, len(s.bodies))
	for i, body := range s.bodies {
		letters[i] = blank
		if letters[i].Subject, letters[i].Body = fill.Replace(s.subject), fill.Replace(body); i > 0 {
			letters[i].Subject, letters[i].WaitDays = "Re: "+letters[i].Subject, s.waits[i-1]
		}
	}
	return letters, nil
}

// lifeDays returns how long an approval lasts: a month for the first mails, and room for each wait.
func (s script) lifeDays() int {
	days := 30
	for _, wait := range s.waits {
		days += 2 * wait
	}
	return days
}

// withReminders gives a letter that is sent by hand, and has no follow-up, the usual two without words.
func withReminders(letters []outreach.Letter) []outreach.Letter {
	if len(letters) > 1 {
		return letters
	}
	for i := range 2 {
		reminder := letters[0]
		reminder.Body, reminder.WaitDays = "", usualWait(i)
		letters = append(letters, reminder)
	}
	return letters
}

// approved returns an empty letter under the confirmation that env runs for.
func approved(env *tools.Env, lifeDays int) outreach.Letter {
	now := env.Now.UTC()
	return outreach.Letter{
		Grant: env.Caller.Grant, By: env.Caller.Member, Approved: now, Expires: now.AddDate(0, 0, lifeDays),
		NotBefore: now, State: outreach.Waiting,
	}
}
