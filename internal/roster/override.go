package roster

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
)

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
