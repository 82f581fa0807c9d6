// Package roster reads creators out of a sheet, however its owner laid it out.
// Every row becomes a creator or is refused with a reason. Where a sheet could
// be read in two ways, it asks a [Question] and does not guess.
package roster

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/sheet"
	"daren/internal/text"
)

// Options say where a sheet came from, and settle what it leaves open.
type Options struct {
	Source   string    // the file's name, or "" for pasted text
	Now      time.Time // the date of figures that have none
	MaxRows  int
	Platform creator.Platform // for rows that name none
	Currency string           // for prices that name none
	Decimal  text.DecimalMark // for numbers such as 1.234
	Sheet    string           // the only worksheet to read
	// Columns gives a field to a header, a column's letter or its number, perhaps
	// with a unit: "B=name", "粉丝=followers(万)". A bare field is for the column in its own place.
	Columns []string
}

// A Roster is what was read.
type Roster struct {
	Layouts  []Layout
	Creators []creator.Creator
	Places   []Place   // of each creator
	Refused  []Problem // rows that gave no creator
	Unread   []Problem // cells left unknown in rows that gave one
	Notes    []text.Phrase
}

// A Layout is how one table's columns were understood.
type Layout struct {
	Sheet   string
	Columns []Column
}

// A Place is a row of a worksheet. Sheet is set only if the file has several.
type Place struct {
	Sheet string
	Line  int
}

// Say returns the place as a person would look it up.
func (p Place) Say(l text.Lang) string {
	if p.Sheet == "" {
		return l.T("import.row", p.Line)
	}
	return l.T("import.sheet_row", p.Sheet, p.Line)
}

// A Problem is why a row or a cell was not used.
type Problem struct {
	Place
	Reason text.Phrase
}

// A Question is something that only the sheet's owner can settle.
type Question struct {
	text.Phrase
	Needs   Need
	Columns []Column // those in doubt
	Answers []Answer // the likely ones, if there are few
}

func (q *Question) Error() string { return q.Say(text.EN) }

// A Need names the option that answers a [Question].
type Need string

// The needs.
const (
	NeedColumns  Need = "columns"
	NeedPlatform Need = "platform"
	NeedDecimal  Need = "decimal"
)

// An Answer is one way to settle a [Question]. Value is for the option
// that it needs; for [NeedColumns], several entries are separated by spaces.
type Answer struct {
	Label text.Sayer
	Value string
}

// Read returns the creators in book. The error is a [*Question] or a fault.
func Read(book sheet.Book, o Options) (*Roster, error) {
	r := &Roster{}
	tables, err := r.choose(book.Tables, o.Sheet)
	if err != nil {
		return nil, err
	}
	overrides, err := parseOverrides(o.Columns)
	if err != nil {
		return nil, err
	}
	var unclear error
	for _, t := range tables {
		for _, s := range sections(t) {
			s.several = len(book.Tables) > 1
			err := s.understand(o, overrides)
			if _, asked := errors.AsType[*Question](err); asked && !s.listsCreators() {
				// A worksheet of notes beside the real one is no reason to stop.
				r.Notes = append(r.Notes, text.P("import.sheet_skipped", t.Name, len(t.Rows)))
				unclear = cmp.Or(unclear, err)
				continue
			}
			if err == nil {
				err = r.add(s, o)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if err := r.check(o, overrides, unclear); err != nil {
		return nil, err
	}
	r.noteStrangePlatforms()
	return r, nil
}

// noteStrangePlatforms names the first few that Daren does not know, which may be slips.
func (r *Roster) noteStrangePlatforms() {
	const most = 5
	var strange []string
	for i := range r.Creators {
		if p := r.Creators[i].Platform; !p.WellKnown() && len(strange) < most && !slices.Contains(strange, string(p)) {
			strange = append(strange, string(p))
		}
	}
	if strange != nil {
		r.Notes = append(r.Notes, text.P("import.strange_platforms", strings.Join(strange, ", ")))
	}
}

func (r *Roster) check(o Options, overrides []*override, unclear error) error {
	for _, ov := range overrides {
		if !ov.used {
			return fault.New(fault.Invalid, "import.no_such_column", text.Clip(ov.column, longestQuote))
		}
	}
	switch rows := len(r.Creators) + len(r.Refused); {
	case len(r.Layouts) == 0:
		return unclear
	case rows > o.MaxRows:
		return sheet.TooManyRows(o.MaxRows)
	case rows == 0:
		return fault.New(fault.Invalid, "import.only_header")
	}
	return nil
}

// choose returns the named worksheet, or else all that are not hidden.
func (r *Roster) choose(tables []sheet.Table, name string) ([]sheet.Table, error) {
	var chosen []sheet.Table
	var names []string
	for _, t := range tables {
		names = append(names, t.Name)
		switch {
		case name != "" && creator.Loose(t.Name) != creator.Loose(name):
		case name == "" && t.Hidden && slices.ContainsFunc(tables, func(t sheet.Table) bool { return !t.Hidden }):
			r.Notes = append(r.Notes, text.P("import.sheet_hidden", t.Name, len(t.Rows)))
		default:
			chosen = append(chosen, t)
		}
	}
	if len(chosen) == 0 && slices.Equal(names, []string{""}) {
		return nil, fault.New(fault.Invalid, "import.no_worksheets")
	}
	if len(chosen) == 0 {
		return nil, fault.New(fault.Invalid, "import.no_such_sheet", text.Clip(name, longestQuote), text.EN.List(names))
	}
	return chosen, nil
}

// longestQuote is how many runes of a cell a message repeats.
const longestQuote = 30

// quote makes a cell fit to repeat in a message.
func quote(cell string) string { return text.Clip(text.Mask(text.Clean(cell)), longestQuote) }
