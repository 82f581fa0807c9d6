package roster

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

const dayFirst, monthFirst = "2/1/2006", "1/2/2006"

var timeOfDay = regexp.MustCompile(`[ T]\d{1,2}:\d\d.*`)

// dateLayouts returns the ways in which a column's dates may be written. A date
// such as 01/02/2024 is read only if another in the column shows the order.
func (c *Column) dateLayouts() []string {
	layouts := []string{"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "20060102", "2.1.2006", "2 Jan 2006", "2-Jan-2006", "Jan 2, 2006", "2 January 2006", "January 2, 2006"}
	only := func(layout, other string) bool {
		return slices.ContainsFunc(c.sample, func(cell string) bool {
			_, fits := date(cell, []string{layout})
			_, fitsOther := date(cell, []string{other})
			return fits && !fitsOther
		})
	}
	switch days, months := only(dayFirst, monthFirst), only(monthFirst, dayFirst); {
	case days && !months:
		return append(layouts, dayFirst)
	case months && !days:
		return append(layouts, monthFirst)
	}
	return layouts
}

// date reads a date in one of the layouts, or a workbook's day number.
func date(cell string, layouts []string) (time.Time, bool) {
	cell = timeOfDay.ReplaceAllString(cell, "")
	for _, layout := range layouts {
		if t, err := time.Parse(layout, cell); err == nil {
			return t, true
		}
	}
	const year2000, year2100 = 36526, 73051
	day, err := strconv.ParseFloat(cell, 64)
	if err != nil || day < year2000 || day > year2100 {
		return time.Time{}, false
	}
	t, err := excelize.ExcelDateToTime(math.Floor(day), false)
	return t, err == nil
}
