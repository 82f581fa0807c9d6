package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/sheet"
	"daren/internal/text"
)

// add reads the rows of a section that has been understood.
func (r *Roster) add(s *section, o Options) error {
	rd := reader{section: s, Options: o, roster: r, countries: map[string]string{}, platforms: map[string]creator.Platform{}}
	if at := slices.IndexFunc(s.columns, func(c Column) bool { return c.field == Date }); at >= 0 {
		rd.dates = s.columns[at].dateLayouts()
	}
	r.Creators = slices.Grow(r.Creators, len(s.rows))
	before := len(r.Creators)
	for _, row := range s.rows {
		rd.read(row)
	}
	if rd.homeless > 0 && len(r.Creators) == before {
		return askPlatform(text.P("import.ask_platform"), []creator.Platform{
			creator.Douyin, creator.Xiaohongshu, creator.Bilibili, creator.YouTube, creator.TikTok, creator.Instagram,
		})
	}
	columns := slices.Clone(s.columns)
	for i, c := range columns {
		if !c.about(s.platform) && !s.has(Platform) && !c.field.isContact() {
			columns[i].field = ""
		}
	}
	slices.SortFunc(columns, func(a, b Column) int { return a.Index - b.Index })
	r.Layouts = append(r.Layouts, Layout{Sheet: rd.place.Sheet, Columns: columns})
	r.Notes = append(r.Notes, s.notes...)
	if rd.inYuan {
		r.Notes = append(r.Notes, text.P("import.prices_in_yuan"))
	}
	return nil
}

// A reader turns a section's rows into creators.
type reader struct {
	*section
	Options
	roster    *Roster
	countries map[string]string // by cell, since a sheet has few
	platforms map[string]creator.Platform
	dates     []string // layouts
	homeless  int      // rows with no platform
	inYuan    bool

	row   sheet.Row
	place Place
}

// summary matches what stands in a name's place in a total or a footnote.
var summary = regexp.MustCompile(`^(?i)(?:(?:合\s*计|总\s*计|小计|總計|汇总|平均值?|totals?|subtotal|grand total|sum|average|итого|всего|summe|gesamt)[:：]?$` +
	`|(?:注|备注|说明|数据来源|来源|制表人?|导出时间|notes?|source|exported|generated)(?:\s*[:：]| on | at | by )|共\s*\d+\s*[条位个人])`)

func (rd *reader) read(row sheet.Row) {
	rd.row, rd.place = row, Place{Line: row.Line}
	if rd.several {
		rd.place.Sheet = rd.table.Name
	}
	if rd.linkList {
		rd.readLinks()
		return
	}
	if rd.accounts == nil {
		rd.readAccount(rd.statedPlatform())
		return
	}
	held := slices.DeleteFunc(slices.Clone(rd.accounts), func(p creator.Platform) bool {
		return !slices.ContainsFunc(rd.columns, func(c Column) bool {
			cell := row.Cell(c.Index)
			return c.platform == p && c.field != "" && !text.Blank(cell) && cell != "0"
		})
	})
	if len(held) == 0 {
		rd.refuse(text.P("import.refused_no_account"))
	}
	for _, p := range held {
		rd.readAccount(p)
	}
}

// readAccount reads the row as one account, on the platform that it states, if any.
func (rd *reader) readAccount(stated creator.Platform) {
	row := rd.row
	first := row.Cells[slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })]
	c := rd.identity(stated)
	switch {
	case rd.table.Split && len(row.Cells) > len(rd.columns) && len(rd.columns) < widest:
		rd.refuse(text.P("import.refused_wide", len(row.Cells), len(rd.columns)))
	case (c.NameOnly() || first == c.Handle && c.Name == "" || first == rd.value(Platform, "") || filled(row) == 1) && summary.MatchString(first):
		rd.refuse(text.P("import.refused_summary", quote(first)))
	case c.NameOnly() && c.Name == "" && len(creator.Links(strings.Join(row.Cells, " "))) > 0:
		rd.refuse(text.P("import.refused_link"))
	case c.NameOnly() && c.Name == "":
		rd.refuse(text.P("import.refused_nameless"))
	case c.Platform == "":
		rd.homeless++
		rd.refuse(text.P("import.refused_platform"))
	default:
		rd.describe(&c)
		rd.keep(c)
	}
}

// readLinks reads a line that holds several profile links, or one in share text.
func (rd *reader) readLinks() {
	line := strings.Join(rd.row.Cells, " ")
	links := creator.Links(line)
	switch len(links) {
	case 0:
		rd.refuse(text.P("import.refused_link"))
	case 1:
		links[0] = line
	}
	for _, link := range links {
		if account, ok := creator.ParseLink(link); ok {
			rd.keep(account.Creator())
		} else {
			rd.refuse(text.P("import.refused_link"))
		}
	}
}

func (rd *reader) keep(c creator.Creator) {
	rd.roster.Creators, rd.roster.Places = append(rd.roster.Creators, c), append(rd.roster.Places, rd.place)
}

func (rd *reader) refuse(why text.Phrase) {
	rd.roster.Refused = append(rd.roster.Refused, Problem{rd.place, why})
}

func (rd *reader) warn(why text.Phrase) {
	rd.roster.Unread = append(rd.roster.Unread, Problem{rd.place, why})
}

func (rd *reader) unread(c *Column, cell string) {
	rd.warn(text.P("import.unread", c.field, quote(cell)))
}

// value returns the row's first cell for a field.
func (rd *reader) value(f Field, p creator.Platform) string {
	for i := range rd.columns {
		if c := &rd.columns[i]; c.field == f && c.about(p) && !text.Blank(rd.row.Cell(c.Index)) {
			return text.Clean(rd.row.Cell(c.Index))
		}
	}
	return ""
}

const (
	longestName = 200 // runes
	longestText = 2000
)

func (rd *reader) statedPlatform() creator.Platform {
	cell := rd.value(Platform, "")
	stated, known := rd.platforms[cell]
	if !known {
		stated = creator.ParsePlatform(text.Clip(cell, longestQuote))
		rd.platforms[cell] = stated
	}
	return stated
}

// identity reads who the row is about. The platform that it states outranks
// its link, which outranks what holds for the sheet.
func (rd *reader) identity(stated creator.Platform) creator.Creator {
	c := rd.linked(stated).Creator()
	c.Platform = cmp.Or(stated, c.Platform, rd.platform)
	if handle := rd.identifier(Handle, c.Platform); channelID.MatchString(handle) {
		c.PlatformID = handle
	} else {
		c.Handle = cmp.Or(strings.TrimLeft(handle, "@＠"), c.Handle)
	}
	if name := rd.value(Name, c.Platform); name != "" && !isProfile(name) {
		c.Name = text.Clip(name, longestName)
		if at := strings.LastIndex(name, "@"); at > 1 && signed.MatchString(name[at-1:]) && !c.Platform.Mainland() && c.Handle == "" {
			c.Name, c.Handle = text.Clip(strings.TrimRight(name[:at], " ("), longestName), strings.Trim(name[at:], "@)")
		}
	}
	c.PlatformID = cmp.Or(rd.identifier(PlatformID, c.Platform), c.PlatformID)
	return c
}

// linked returns the account that the row links to, in a cell or behind one.
func (rd *reader) linked(stated creator.Platform) creator.Account {
	var cells []string
	for i := range rd.columns {
		if c := &rd.columns[i]; c.field.identifies() && c.about(cmp.Or(stated, rd.platform)) && strings.Contains(rd.row.Cell(c.Index), "/") {
			cells = append(cells, rd.row.Cell(c.Index))
		}
	}
	var elsewhere creator.Platform
	for _, cell := range append(cells, rd.row.Links...) {
		account, ok := creator.ParseLink(cell)
		if ok && (stated == "" || account.Platform == stated) {
			return account
		}
		elsewhere = cmp.Or(elsewhere, account.Platform)
	}
	if elsewhere != "" && rd.accounts == nil {
		rd.warn(text.P("import.link_elsewhere", elsewhere, stated))
	} else if cell := rd.value(Link, cmp.Or(stated, rd.platform)); cell != "" && rd.value(Name, "")+rd.value(Handle, "") != "" {
		rd.warn(text.P("import.unread", Link, quote(cell)))
	}
	return creator.Account{}
}

var (
	signed    = regexp.MustCompile(`^[ (]@[\w.-]{2,40}\)?$`) // as in "Amy Lee (@amy)"
	channelID = regexp.MustCompile(`^UC[\w-]{22}$`)
	rounded   = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE]\+\d+$|^\d[.,]\d+[eE]\d+$`)
	floated   = regexp.MustCompile(`^(\d+)[.,]0+$|^\d{1,3}(?:[, ]\d{3})+$|^` + grouped + `$`)
)

// grouped matches a long number in a column that was formatted as an amount.
const grouped = `\d{1,3}(?:[,.'\p{Zs}]\d{3}){2,}`

// identifier reads a handle or an id, undoing what spreadsheets do to long numbers.
func (rd *reader) identifier(f Field, p creator.Platform) string {
	cell := rd.value(f, p)
	if cell == "" || len(creator.Links(cell)) > 0 {
		return ""
	}
	if cell[0] < '0' || cell[0] > '9' {
		return text.Clip(cell, longestName)
	}
	if rounded.MatchString(cell) {
		rd.warn(text.P("import.id_rounded", quote(cell))) // many accounts round to the same
		return ""
	}
	if m := floated.FindStringSubmatch(cell); m != nil {
		return cmp.Or(m[1], text.Fold(cell))
	}
	return text.Clip(cell, longestName)
}
