package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/text"
)

var (
	handleShape = regexp.MustCompile(`^@\S+$|^[\w.-]{2,40}$`)
	idShape     = regexp.MustCompile(`^(?:\d{5,}(?:\.0+)?|` + grouped + `|\d[.,]\d+[eE]\+?\d+|[0-9a-f]{24}|UC[\w-]{22}|MS4w[\w-]+)$`)
	tick        = regexp.MustCompile(`(?i)^(?:yes|no|y|n|true|false|是|否|有|✓|✔|✅|❌)$`)
	serialShape = regexp.MustCompile(`^[A-Za-z]{0,4}[-_]?\d+(?:\.0+)?$`)
)

func isProfile(cell string) bool {
	_, ok := creator.ParseLink(cell)
	return ok
}

// inspect lets the cells explain the columns that their headers do not.
func (s *section) inspect() {
	var vague []*Column
	for i := range s.columns {
		switch c := &s.columns[i]; {
		case c.field == anyID && !c.chosen && c.isBareID() && s.listsPosts():
			c.field = "" // the post's, which would make a new creator of every row
		case c.field == anyID:
			c.field = c.kindOfID()
		case c.field == nameOrHandle && c.most(isProfile):
			c.field = Link
		case c.field == nameOrHandle && c.most(tick.MatchString):
			c.field = "" // whether they have such an account
		case c.field == nameOrHandle:
			vague = append(vague, c)
		case c.chosen:
		case c.field == Price && c.most(func(cell string) bool { return c.number(cell).IsPercent() }):
			c.field = ""
		case c.field == "" && c.most(isProfile) && !s.has(Link) && !othersLink.MatchString(c.Header):
			c.field = Link
		case c.field == "" && !s.headed && c.most(func(cell string) bool { return cell[0] == '@' && handleShape.MatchString(cell) }):
			c.field = Handle
		}
	}
	s.tellNamesFromHandles(vague)
	for i := range s.columns {
		switch c := &s.columns[i]; {
		case c.field == anyTitle && (c.chosen || !s.has(Name) && !s.listsPosts()):
			c.field = Name
		case c.field == anyTitle:
			c.field = ""
		case c.field == Link && !c.chosen && len(c.sample) > 0 && c.share(isProfile) < 0.5 && (s.hasOn(c.platform, Handle) || s.hasOn(c.platform, PlatformID)):
			c.field = "" // their websites, of which a few are accounts elsewhere
		}
	}
}

func (s *section) tellNamesFromHandles(vague []*Column) {
	slices.SortStableFunc(vague, func(a, b *Column) int {
		return cmp.Compare(b.share(handleShape.MatchString), a.share(handleShape.MatchString))
	})
	for i, c := range vague {
		// Beside a column of names it is the handle, even if some accounts lack one.
		named := s.has(Name) || i < len(vague)-1
		likeHandles := c.share(func(cell string) bool { return handleShape.MatchString(cell) || isProfile(cell) })
		switch {
		case (likeHandles >= 0.9 || named && likeHandles >= 0.5) && !s.hasOn(c.platform, Handle):
			c.field = Handle
		case s.has(Name):
			c.field = ""
		default:
			c.field = Name
		}
	}
}

// ofPost matches the headers that only a list of posts has.
var ofPost = regexp.MustCompile(`^(?:(?:` + post + `|bv|author(?:meta)?|owner)id|(?:full)?text|caption)$`)

// listsPosts reports whether each row is a post, with its author beside it.
func (s *section) listsPosts() bool {
	return slices.ContainsFunc(s.columns, func(c Column) bool { return ofPost.MatchString(text.Fold(c.Header)) })
}

// othersLink matches the header of links that are not the row's own profile.
var othersLink = regexp.MustCompile(`(?i)对标|参考|案例|竞品|相似|similar|reference|competitor|example`)

// kindOfID tells a platform's ids from handles, and both from a sheet's own
// numbering, which would join strangers from different sheets.
func (c Column) kindOfID() Field {
	bare := c.isBareID()
	switch {
	case strings.Contains(c.Header, "星图"):
		return "" // the marketplace's own number, which is not the account's
	case c.most(isProfile):
		return Link
	case bare && c.most(func(cell string) bool { return serialShape.MatchString(cell) && len(cell) < 8 }):
		return ""
	case c.most(idShape.MatchString):
		return PlatformID
	case !bare && c.most(func(cell string) bool { return strings.Trim(cell, "0123456789") == "" }) && c.platform != "":
		return PlatformID
	case c.most(serialShape.MatchString) && c.platform == "" && (bare || ownNumbering.MatchString(strings.ToLower(c.Header))):
		return ""
	}
	return Handle
}

func (c Column) isBareID() bool { return text.Fold(c.Header) == "id" }

var ownNumbering = regexp.MustCompile(`^` + who)

func (s *section) has(f Field) bool { return s.hasOn("", f) }

// hasOn reports whether a column gives a field of the accounts on p.
func (s *section) hasOn(p creator.Platform, f Field) bool {
	return slices.ContainsFunc(s.columns, func(c Column) bool { return c.field == f && c.about(p) })
}
