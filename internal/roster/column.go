package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
)

// A Column is one column of a sheet, and what it was taken to hold.
type Column struct {
	Index  int // from 0
	Header string
	meaning

	sample   []string // its first cells that are not blank
	chosen   bool     // by an override
	mark     text.DecimalMark
	fraction bool // bare rates are parts of 1, not of 100
}

// Field returns what the column holds.
func (c Column) Field() Field { return cmp.Or(c.field, Ignore) }

// Letter returns the column's name in a spreadsheet.
func (c Column) Letter() string {
	letter, _ := excelize.ColumnNumberToName(c.Index + 1) // no column read is past the last
	return letter
}

// Say returns the column's header, or its letter if it has none.
func (c Column) Say(l text.Lang) string {
	if c.Header == "" {
		return l.T("import.column", c.Letter())
	}
	return quote(c.Header)
}

// Examples returns the first few values, with contacts masked.
func (c Column) Examples() []string {
	if c.field.isContact() {
		return []string{text.Masked}
	}
	var shown []string
	for _, cell := range c.sample[:min(len(c.sample), 3)] {
		shown = append(shown, quote(cell))
	}
	return shown
}

// most reports whether at least nine in ten of the sampled cells pass a test.
func (c Column) most(test func(string) bool) bool { return c.share(test) >= 0.9 }

func (c Column) share(test func(string) bool) float64 {
	passed := 0
	for _, cell := range c.sample {
		if test(cell) {
			passed++
		}
	}
	return float64(passed) / float64(max(1, len(c.sample)))
}

// An override is one entry of [Options.Columns].
type override struct {
	column string
	meaning
	used bool
}

func parseOverrides(columns []string) ([]*override, error) {
	var all []*override
	for i, entry := range columns {
		column, value := strconv.Itoa(i+1), entry
		if at := strings.LastIndexAny(entry, "=:"); at >= 0 {
			column, value = strings.TrimSpace(entry[:at]), strings.TrimSpace(entry[at+1:])
		}
		m, ok := parseField(value)
		if swapped, is := parseField(column); !ok && is {
			m, ok, column = swapped, true, value // "followers=E" can mean only one thing
		}
		if !ok {
			return nil, fault.New(fault.Invalid, "import.no_such_field", text.Clip(value, longestQuote), FieldNames())
		}
		all = append(all, &override{column: column, meaning: m})
	}
	return all, nil
}

// parseField reads a field's name, or any header that means it, with an optional unit.
func parseField(value string) (meaning, bool) {
	m := readHeader(value)
	m.platform = ""
	name, _, _ := strings.Cut(value, "(")
	for _, f := range mappable {
		if text.Fold(name) == text.Fold(string(f)) {
			m.field = f
		}
	}
	if strings.HasSuffix(value, "(1)") {
		m.unit = 1
	}
	if value == "" {
		m.field = Ignore
	}
	return m, m.field != ""
}

// apply sets the columns that the overrides name, by header or else by position.
func (s *section) apply(overrides []*override) {
	for _, o := range overrides {
		var named []int
		for i, c := range s.columns {
			if c.Header != "" && creator.Loose(c.Header) == creator.Loose(o.column) {
				named = append(named, i)
			}
		}
		if i, ok := position(o.column); named == nil && ok && i < len(s.columns) {
			named = []int{i}
		}
		for _, i := range named {
			c := &s.columns[i]
			c.field, c.platform, c.chosen, o.used = o.field, "", true, true
			c.unit, c.currency, c.percent = cmp.Or(o.unit, c.unit), cmp.Or(o.currency, c.currency), o.percent || c.percent
		}
	}
}

// position reads a column's letter, or its number from 1.
func position(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	if err != nil && len(s) <= 2 {
		n, err = excelize.ColumnNameToNumber(s)
	}
	return n - 1, err == nil && n > 0
}

var (
	handleShape = regexp.MustCompile(`^@\S+$|^[\w.-]{2,40}$`)
	idShape     = regexp.MustCompile(`^(?:\d{5,}(?:\.0+)?|\d[.,]\d+[eE]\+?\d+|[0-9a-f]{24}|UC[\w-]{22}|MS4w[\w-]+)$`)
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
		case c.field == anyID:
			c.field = c.kindOfID()
		case c.field == nameOrHandle && c.most(isProfile):
			c.field = Link
		case c.field == nameOrHandle:
			vague = append(vague, c)
		case c.chosen:
		case c.field == "" && c.most(isProfile) && !s.has(Link) && !othersLink.MatchString(c.Header):
			c.field = Link
		case c.field == "" && !s.headed && c.most(func(cell string) bool { return cell[0] == '@' && handleShape.MatchString(cell) }):
			c.field = Handle
		}
	}
	slices.SortStableFunc(vague, func(a, b *Column) int {
		return cmp.Compare(b.share(handleShape.MatchString), a.share(handleShape.MatchString))
	})
	for i, c := range vague {
		// Beside a column of names it is the handle, even if some accounts lack one.
		named := s.has(Name) || i < len(vague)-1
		likeHandles := c.most(handleShape.MatchString) || named && c.share(handleShape.MatchString) >= 0.5
		switch {
		case likeHandles && !s.has(Handle):
			c.field = Handle
		case s.has(Name):
			c.field = ""
		default:
			c.field = Name
		}
	}
}

// othersLink matches the header of links that are not the row's own profile.
var othersLink = regexp.MustCompile(`(?i)对标|参考|案例|竞品|相似|similar|reference|competitor|example`)

// kindOfID tells a platform's ids from handles, and both from a sheet's own
// numbering, which would join strangers from different sheets.
func (c Column) kindOfID() Field {
	bare := text.Fold(c.Header) == "id"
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

var ownNumbering = regexp.MustCompile(`^` + who)

func (s *section) has(f Field) bool {
	return slices.ContainsFunc(s.columns, func(c Column) bool { return c.field == f })
}
