package ground

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// contents is one text of the evidence, sorted into rows and notes.
type contents struct {
	rows  []*row
	notes []note
}

// A row is what one line of a table, or one JSON object, says about a creator.
type row struct {
	name, handle string
	cells        []cell // the rest, until they are read
	words        []string
	figures      []number
}

type cell struct{ column, text string }

// A note is a number that is in no creator's row.
type note struct {
	number
	line  string
	field bool // the value of a field, as in a brief; otherwise part of someone's words
}

var fieldLine = compile(`^[\s-]*[a-z_ ]+[:=] ?[$¥€£<>≤≥]?\s?[\d.,+ -]+(?:[A-Z]{3}|%)?\s*$`)

func (x *contents) addText(t string) {
	var header []string
	for line := range strings.Lines(t) {
		line = strings.TrimSpace(line)
		var value any
		switch start := strings.IndexAny(line, "{["); {
		case start >= 0 && strings.Contains(line, `":`) && json.NewDecoder(strings.NewReader(line[start:])).Decode(&value) == nil:
			x.addNotes(line[:start])
			x.addJSON("", value, nil)
		case strings.Count(line, "|") < 2:
			x.addNotes(line)
		case !strings.ContainsAny(line, "0123456789@"):
			header = strings.Split(line, "|")
		default:
			x.addCells(strings.Split(line, "|"), header)
		}
	}
}

func (x *contents) addNotes(line string) {
	found := append(numbers(line), hanNumbers(line)...)
	field := len(found) > 0 && fieldLine.matches(line)
	for _, n := range found {
		x.notes = append(x.notes, note{n, line, field})
	}
}

func (x *contents) addCells(cells, header []string) {
	r := &row{cells: make([]cell, 0, len(cells))}
	for i, cell := range cells {
		var column string
		if len(header) == len(cells) {
			column = strings.TrimSpace(header[i])
		} else {
			column = "#" + strconv.Itoa(i)
		}
		switch cell = strings.TrimSpace(cell); {
		case cell == "", r.name == "" && i < 2 && strings.Trim(cell, "0123456789") == "":
		case r.handle == "" && (column == "handle" || cell[0] == '@'):
			r.handle = "@" + strings.TrimPrefix(cell, "@")
		case r.name == "" && r.handle == "":
			r.name = cell
		default:
			r.add(column, cell)
		}
	}
	x.rows = append(x.rows, r)
}

// addJSON files a value under the creator whose object holds it, if there is one.
func (x *contents) addJSON(key string, value any, owner *row) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			x.addJSON(key, item, owner)
		}
	case map[string]any:
		if r := creatorIn(v); r != nil {
			owner = r
			x.rows = append(x.rows, r)
		}
		for _, k := range slices.Sorted(maps.Keys(v)) {
			x.addJSON(key+" "+k, v[k], owner)
		}
	case float64:
		x.addJSON(key, strconv.FormatFloat(v, 'f', -1, 64), owner)
	case string:
		if owner != nil {
			owner.add(key, v)
			return
		}
		for line := range strings.Lines(v) {
			x.addNotes(strings.ToLower(key) + ": " + line)
		}
	}
}

func creatorIn(object map[string]any) *row {
	field := func(key string) string {
		s, _ := object[key].(string)
		return s
	}
	r := &row{name: cmp.Or(field("creator"), field("name"))}
	if handle := field("handle"); handle != "" {
		r.handle = "@" + strings.TrimPrefix(handle, "@")
	}
	for _, key := range []string{"creator", "handle", "platform", "followers", "quote", "price", "client_price", "selection"} {
		if _, ok := object[key]; ok && r.name+r.handle != "" {
			return r
		}
	}
	return nil
}

func (r *row) add(column, text string) { r.cells = append(r.cells, cell{column, text}) }

// read sorts a row's cells into words and figures. Most rows are never asked for either.
func (r *row) read() *row {
	for _, c := range r.cells {
		if c.text != "" && isDigit(c.text[0]) {
			if value, err := strconv.ParseFloat(c.text, 64); err == nil {
				r.figures = append(r.figures, number{value: value, before: c.column})
				continue
			}
		}
		r.words = append(r.words, c.text)
		for _, n := range numbers(c.text) {
			n.before = c.column + " " + n.before
			r.figures = append(r.figures, n)
		}
	}
	r.cells = nil
	return r
}

// find returns the bounds of the first mention of r in s, or -1.
func (r *row) find(s string) (start, end int) {
	for _, name := range []string{r.name, r.handle} {
		if i := wordIndex(s, name); i >= 0 && len(name) > 2 {
			return i, i + len(name)
		}
	}
	return -1, -1
}
