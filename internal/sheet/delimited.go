package sheet

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"daren/internal/fault"
)

var (
	separatorLine = regexp.MustCompile(`^"?(?i)sep=(.)"?[,;\t]*\n`)
	markdownRule  = regexp.MustCompile(`(?m)^ *\|? *:?-+:? *(?:\| *:?-+:? *)*\| *(?::?-+:? *)?$`)
	markdownLink  = regexp.MustCompile(`^\[(.*)\]\((https?://\S+)\)$`)
	wideGap       = regexp.MustCompile(` {2,}|　+`)
)

func readText(content string, limits Limits) (Book, error) {
	content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(content, "\x1a"))
	content = strings.TrimLeft(content, "\ufeff")
	markdown := markdownRule.MatchString(content[:min(len(content), 8<<10)])
	var rows iter.Seq2[int, []string]
	if m := separatorLine.FindStringSubmatch(content); m != nil && !strings.ContainsAny(m[1], "\"\ufffd") {
		rows = records(content[len(m[0]):], []rune(m[1])[0])
	} else if markdown {
		rows = markdownRecords(content)
	} else {
		rows = records(content, separator(content))
	}
	table, spent := Table{Split: true}, budget{limit: limits.Rows}
	for line, cells := range rows {
		if err := spent.add(&table, line, cells); err != nil {
			return Book{}, err
		}
	}
	if len(table.Rows) == 0 {
		return Book{}, fault.New(fault.Invalid, "sheet.empty")
	}
	if markdown {
		liftLinks(table.Rows)
	}
	return Book{Tables: []Table{table}}, nil
}

// separator returns the character that cuts the first rows most steadily into
// more than one cell. A comma comes late, since numbers and names hold commas too.
func separator(content string) rune {
	const sample = 60
	best, bestScore := ',', 0
	for _, candidate := range "\t;|,，" {
		widths, rows := map[int]int{}, 0
		for _, cells := range records(content[:min(len(content), 256<<10)], candidate) {
			if len(cells) > 1 {
				widths[len(cells)]++
			}
			if rows++; rows == sample {
				break
			}
		}
		split, steady := 0, 0
		for _, n := range widths {
			split, steady = split+n, max(steady, n)
		}
		if split+steady > bestScore {
			best, bestScore = candidate, split+steady
		}
	}
	return best
}

// records yields each row with its number. A stray quote costs only its own
// line its quoting, and never swallows the rows after it.
func records(content string, separator rune) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		r, start := newReader(content, separator), 0
		for number := 1; ; number++ {
			from := start + int(r.InputOffset())
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			rest := strings.TrimLeft(content[from:], "\n")
			number += len(content) - from - len(rest) // the reader passes over empty lines
			if err != nil {
				line, after, _ := strings.Cut(rest, "\n")
				cells = misquoted(line, separator, err)
				r, start = newReader(after, separator), len(content)-len(after)
			}
			if !yield(number, cells) {
				return
			}
		}
	}
}

func newReader(content string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

var paddedQuote = regexp.MustCompile(`" +([,;|]|$)`)

func misquoted(line string, separator rune, cause error) []string {
	r := newReader(paddedQuote.ReplaceAllString(line, `"$1`), separator)
	r.LazyQuotes = errors.Is(cause, csv.ErrBareQuote)
	if cells, err := r.Read(); err == nil {
		return cells
	}
	return strings.Split(line, string(separator))
}

func markdownRecords(content string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for i, line := range strings.Split(content, "\n") {
			if markdownRule.MatchString(line) {
				continue
			}
			line = strings.TrimPrefix(strings.TrimSpace(line), "|")
			cells := strings.Split(strings.ReplaceAll(line, `\|`, "\x00"), "|")
			for j, cell := range cells {
				cells[j] = strings.ReplaceAll(strings.Trim(cell, " *`"), "\x00", "|")
			}
			if !yield(i+1, cells) {
				return
			}
		}
	}
}

// liftLinks turns each cell of the form [text](link) into text with a hyperlink.
func liftLinks(rows []Row) {
	for i := range rows {
		for j, cell := range rows[i].Cells {
			if m := markdownLink.FindStringSubmatch(cell); m != nil {
				rows[i].Cells[j], rows[i].Links = cmp.Or(m[1], m[2]), append(rows[i].Links, m[2])
			}
		}
	}
}

// tabbed puts back the tabs that chat apps turn into spaces. It needs the
// spaces to cut every line alike, since names hold spaces too.
func tabbed(lines []string) []string {
	if strings.Contains(lines[0], ",") {
		return lines
	}
	for _, cut := range []func(string) []string{func(s string) []string { return wideGap.Split(s, -1) }, strings.Fields} {
		joined, widths := make([]string, len(lines)), []int{}
		for i, line := range lines {
			if line = strings.TrimSpace(line); line != "" {
				cells := cut(line)
				joined[i], widths = strings.Join(cells, "\t"), append(widths, len(cells))
			}
		}
		if len(widths) > 1 && slices.Min(widths) > 1 && slices.Min(widths) == slices.Max(widths) {
			return joined
		}
	}
	return lines
}
