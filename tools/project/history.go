package project

import (
	"regexp"
	"strconv"
	"time"

	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/tools"
)

type historyData struct {
	briefData
	Changes []revision `json:"changes"`
}

// A revision is what one version changed.
type revision struct {
	Version int           `json:"version"`
	By      string        `json:"by"`
	At      time.Time     `json:"at"`
	Undoes  int           `json:"undoes,omitempty"`
	Fields  []fieldChange `json:"fields"`

	lines []string
}

type fieldChange struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// history answers "what changed since Tuesday?".
func history(env *tools.Env, p campaign.Project, since string) (tools.Result, error) {
	l, latest := env.Lang, env.DB.Brief(p.ID)
	title, isNew, err := parseSince(env, since, latest.Version)
	if err != nil {
		return tools.Result{}, err
	}
	data := historyData{briefData{p.Name, latest.Version, latest.Brief}, []revision{}}
	var previous campaign.BriefVersion
	for _, version := range env.DB.BriefVersions(p.ID) {
		// In a client's room, a version that changed only private fields has none.
		if r := newRevision(env, previous, version); isNew(version) && len(r.Fields) > 0 {
			data.Changes = append(data.Changes, r)
		}
		previous = version
	}

	card := env.Card(title, p)
	hidden := max(0, len(data.Changes)-maxListed)
	for _, r := range data.Changes[hidden:] {
		card.Lines = append(card.Lines, r.lines...)
	}
	switch {
	case len(data.Changes) == 0:
		card.Lines = []string{l.T("brief.unchanged")}
	case hidden > 0:
		card.Notes = []string{l.T("brief.earlier_changes", hidden)}
	}
	if latest.Version > 0 {
		card.Offers = append(card.Offers, briefButton(l, p))
	}
	return tools.Result{View: card, Data: tools.JSON(data), Gist: "The user sees this card:\n" + card.String()}, nil
}

func newRevision(env *tools.Env, before, after campaign.BriefVersion) revision {
	l := env.Lang
	r := revision{Version: after.Version, By: env.DB.MemberName(after.Author), At: after.At.In(env.Now.Location()), Undoes: after.Undoes}
	heading := text.Dots("▸ "+l.T("brief.version_short", r.Version), r.By, l.Day(r.At)+r.At.Format(" 15:04"))
	if r.Undoes > 0 {
		heading = text.Dots(heading, l.T("brief.undoes", r.Undoes))
	}
	r.lines = []string{heading}
	for _, change := range campaign.Diff(before.Brief, after.Brief) {
		r.Fields = append(r.Fields, fieldChange{change.After.Name, change.Before.Exact, change.After.Exact})
		was, is := change.Say(l)
		if before.Version == 0 {
			was = ""
		}
		r.lines = append(r.lines, env.Change(change.After.Label, excerpt(was), excerpt(is)))
	}
	return r
}

var versionNumber = regexp.MustCompile(`(?i)^(?:v|version|第)? ?(\d{1,4}) ?版?$`)

// parseSince reads a date, which starts at the caller's midnight, or a version, which is itself left out.
func parseSince(env *tools.Env, since string, latest int) (title string, isNew func(campaign.BriefVersion) bool, err error) {
	if day, err := time.ParseInLocation(time.DateOnly, text.Clean(since), env.Now.Location()); err == nil {
		return env.Lang.T("brief.since_day", env.Lang.Day(day)), func(b campaign.BriefVersion) bool { return !b.At.Before(day) }, nil
	}
	digits := versionNumber.FindStringSubmatch(text.Clean(since))
	if digits == nil {
		return "", nil, fault.New(fault.Invalid, "brief.bad_since", excerpt(since))
	}
	version, _ := strconv.Atoi(digits[1]) // they are few
	if version > latest {
		return "", nil, fault.New(fault.NotFound, "brief.no_version", version, latest)
	}
	return env.Lang.T("brief.since_version", version), func(b campaign.BriefVersion) bool { return b.Version > version }, nil
}
