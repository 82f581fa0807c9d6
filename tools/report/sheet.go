package report

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/sheet"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// maxSheetRows is more posts than a campaign has. A longer sheet is something else.
const maxSheetRows = 2000

// A figureSheet is a table of posts, each known by its link or its creator, with their counts.
type figureSheet struct {
	name, link, format int // columns; -1 if absent
	metrics            []metricColumn
	ignored            []string // the other headers
	rows               []sheet.Row
}

type metricColumn struct {
	at     int
	metric deal.Metric
	unit   int64
}

var (
	nameHeader   = regexp.MustCompile(`^(?:达人|博主|账号|kol|creator|channel|influencer)?(?:昵称|名称|名|name)?$`)
	linkHeader   = regexp.MustCompile(`^(?:回链|(?:发布|作品|视频|笔记|内容|post|video|published)?(?:链接|link|url))$`)
	formatHeader = regexp.MustCompile(`^(?:合作)?形式$|^(?:format|deliverable)$`)
	headerUnit   = regexp.MustCompile(`(?i)\s*[(/]\s*(万|千|w|k)\s*\)?$`)
)

// readSheet reads the newest attachment or, with none, the table that was pasted.
func (a *area) readSheet(ctx context.Context, r tools.Request, args dealArgs) (*figureSheet, error) {
	if args.source() != deal.FromSheet {
		return nil, nil
	}
	book, err := a.open(ctx, r)
	if err != nil {
		return nil, err
	}
	for _, table := range book.Tables {
		for i, row := range table.Rows {
			switch s := headedBy(row); {
			case table.Hidden || len(s.metrics) == 0 || s.name < 0 && s.link < 0 || i == len(table.Rows)-1:
			case len(table.Rows)-i > maxSheetRows+1:
				return nil, sheet.TooManyRows(maxSheetRows)
			default:
				s.rows = table.Rows[i+1:]
				return s, nil
			}
		}
	}
	return nil, fault.New(fault.Invalid, "deals.no_table")
}

func (a *area) open(ctx context.Context, r tools.Request) (sheet.Book, error) {
	files := r.Focus.Files
	if len(files) == 0 && r.Focus.Pasted == "" {
		return sheet.Book{}, fault.New(fault.Invalid, "deals.no_sheet")
	} else if len(files) == 0 {
		return sheet.Paste(r.Focus.Pasted, a.limits)
	}
	var data []byte
	if err := a.db.View(ctx, func(kv store.Reader) error {
		data, _ = records.Read(kv, r.Caller).Attachment(files[len(files)-1])
		return nil
	}); err != nil {
		return sheet.Book{}, err
	}
	return sheet.Read(data, "", a.limits)
}

func headedBy(header sheet.Row) *figureSheet {
	s := &figureSheet{name: -1, link: -1, format: -1}
	for i, cell := range header.Cells {
		name, unit := norm.NFKC.String(cell), int64(1)
		if m := headerUnit.FindStringSubmatch(name); m != nil {
			name = strings.TrimSuffix(name, m[0])
			unit, _ = text.ParseCount("1" + m[1])
		}
		metric, counts := deal.MetricCalled(name)
		switch folded := text.Fold(name); {
		case folded == "":
		case counts && !slices.ContainsFunc(s.metrics, func(c metricColumn) bool { return c.metric == metric }):
			s.metrics = append(s.metrics, metricColumn{i, metric, unit})
		case s.name < 0 && nameHeader.MatchString(folded):
			s.name = i
		case s.link < 0 && linkHeader.MatchString(folded):
			s.link = i
		case s.format < 0 && formatHeader.MatchString(folded):
			s.format = i
		default:
			s.ignored = append(s.ignored, text.Clean(cell))
		}
	}
	return s
}

// cell returns "" for a column that is absent, and for any way of saying "no value".
func cell(row sheet.Row, column int) string {
	if column < 0 || text.Blank(row.Cell(column)) {
		return ""
	}
	return text.Clean(row.Cell(column))
}

// take records a sheet's figures, and notes each row that it cannot use.
func (b *ledger) take(s *figureSheet) {
	const longestNote = 120
	var accounts []creator.Creator
	for _, candidate := range b.DB.Candidates(b.project.ID) {
		if c, found := b.DB.Creator(candidate.Creator); found {
			accounts = append(accounts, c)
		}
	}
	taken := map[string]int{}
	for _, row := range s.rows {
		opened := len(b.entries)
		if err := b.takeRow(s, row, accounts, taken); err != nil {
			b.entries, b.skipped = b.entries[:opened], append(b.skipped, b.Lang.T("deals.skipped_row", row.Line, fault.Say(err, b.Lang)))
		}
	}
	if len(s.ignored) > 0 {
		b.notes = append(b.notes, b.Lang.T("deals.ignored_columns", text.Clip(b.Lang.List(s.ignored), longestNote)))
	}
}

// takeRow records one row. Taken holds the line that each link's figures came from.
func (b *ledger) takeRow(s *figureSheet, row sheet.Row, accounts []creator.Creator, taken map[string]int) error {
	counts, err := s.counts(row)
	if err != nil {
		return err
	}
	var link string
	if typed := cell(row, s.link); typed != "" {
		if link, err = postLink(strings.Join(append([]string{typed}, row.Links...), " ")); err != nil {
			return err
		}
	}
	name := cell(row, s.name)
	owner, known := b.postAt(link)
	matches := slices.DeleteFunc(slices.Clone(accounts), func(c creator.Creator) bool {
		return known && !slices.Contains(c.IDs(), owner.Creator) || !known && !c.Matches(name)
	})
	if len(matches) != 1 {
		return fault.New(fault.NotFound, "deals.row_of_nobody", text.Clip(text.Dots(name, link), longestQuote))
	}
	e, err := b.open(matches[0])
	if err != nil {
		return err
	}
	return b.edit(e, func(e *entry) error {
		format := cell(row, s.format)
		if known || len(e.Posts) == 1 {
			format = "" // it is needed only to tell posts apart
		}
		p, err := e.postFor(format, link, false)
		switch {
		case err != nil:
			return err
		case taken[p.Link] > 0:
			return fault.New(fault.Conflict, "deals.row_again", taken[p.Link])
		case link != "" && p.Out() && !sameLink(p.Link, link):
			return fault.New(fault.Conflict, "deals.other_link", e.Label(*p))
		case link != "":
			err = e.setLink(p, link)
		}
		if err = cmp.Or(err, e.measure(p, counts, deal.FromSheet), e.apply(dealArgs{})); err == nil {
			taken[p.Link] = row.Line
		}
		return err
	})
}

func (s *figureSheet) counts(row sheet.Row) (deal.Counts, error) {
	counts := deal.Counts{}
	for _, column := range s.metrics {
		typed := cell(row, column.at)
		if typed == "" {
			continue
		}
		n, sound := deal.ReadCount(typed, column.unit)
		if !sound {
			return nil, fault.New(fault.Invalid, "deals.bad_count", column.metric, text.Clip(typed, longestQuote))
		}
		counts[column.metric] = n
	}
	if len(counts) == 0 {
		return nil, fault.New(fault.Invalid, "deals.no_figures")
	}
	return counts, nil
}
