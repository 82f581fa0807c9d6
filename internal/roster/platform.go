package roster

import (
	"cmp"
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/text"
)

// findPlatform settles the platform of rows that have neither a platform nor a link.
func (s *section) findPlatform(o Options) error {
	var inHeaders []creator.Platform
	for _, c := range s.columns {
		if c.field != "" && !c.field.isContact() && c.platform != "" && !slices.Contains(inHeaders, c.platform) {
			inHeaders = append(inHeaders, c.platform)
		}
	}
	var titles []string
	for _, row := range s.titles {
		titles = append(titles, row.Cells...)
	}
	s.platform = o.Platform
	for _, named := range [][]creator.Platform{
		creator.PlatformsIn(strings.Join(titles, " ")), creator.PlatformsIn(s.table.Name), creator.PlatformsIn(o.Source), inHeaders,
	} {
		if len(named) == 1 {
			s.platform = cmp.Or(s.platform, named[0])
		}
	}
	if len(inHeaders) > 1 && !s.has(Platform) {
		return s.findAccounts(inHeaders)
	}
	// A header's platform confines its column only where other columns tell who the row is.
	if !slices.ContainsFunc(s.columns, func(c Column) bool { return c.field.identifies() && c.about(s.platform) }) && len(inHeaders) == 1 {
		s.platform = inHeaders[0]
	}
	if slices.ContainsFunc(s.columns, func(c Column) bool { return c.field == PlatformID && c.most(channelID.MatchString) }) {
		s.platform = cmp.Or(s.platform, creator.YouTube)
	}
	return nil
}

// findAccounts settles what to read from a sheet that has a row for each
// person, and columns for each of their platforms.
func (s *section) findAccounts(platforms []creator.Platform) error {
	unclaimed := func(c Column) bool {
		return c.platform == "" && (c.field.isCount() || c.field == Engagement || c.field.identifies() && c.field != Name)
	}
	switch {
	case slices.Contains(platforms, s.platform):
		s.accounts = []creator.Platform{s.platform}
	case s.platform != "":
	case slices.ContainsFunc(s.columns, unclaimed):
		return askPlatform(text.P("import.ask_one_platform"), platforms)
	default:
		s.accounts = platforms
	}
	return nil
}

// about reports whether c speaks of accounts on p, which may be unknown.
func (c *Column) about(p creator.Platform) bool {
	return c.platform == "" || p == "" || c.platform == p
}

func askPlatform(why text.Phrase, likely []creator.Platform) error {
	q := &Question{Phrase: why, Needs: NeedPlatform}
	for _, p := range likely {
		q.Answers = append(q.Answers, Answer{Label: p, Value: string(p)})
	}
	return q
}
