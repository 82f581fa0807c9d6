package deal

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
)

// longestQuote is how many runes of bad input an error repeats.
const longestQuote = 60

// A Metric is something that is counted about a post.
type Metric string

// The metrics.
const (
	Views       Metric = "views"
	Likes       Metric = "likes"
	Comments    Metric = "comments"
	Shares      Metric = "shares"
	Saves       Metric = "saves"
	Engagements Metric = "engagements"
	Clicks      Metric = "clicks"
	Orders      Metric = "orders"
)

// Metrics returns them all, in the order in which they are shown.
func Metrics() []Metric {
	return []Metric{Views, Likes, Comments, Shares, Saves, Engagements, Clicks, Orders}
}

// NameOn returns the metric's name on a platform: notes on RedNote are read, not played.
func (m Metric) NameOn(p creator.Platform) text.Phrase {
	if m == Views && p == creator.Xiaohongshu {
		return text.P("metric.reads")
	}
	return m.Name()
}

// words returns the metric's name, and a pattern of what else people call it.
func (m Metric) words() (name text.Phrase, pattern string) {
	switch m {
	case Views:
		return text.P("metric.views"), `播放|阅读|观看|浏览|曝光|views?|plays|reads|impressions`
	case Likes:
		return text.P("metric.likes"), `点赞|赞|likes?`
	case Comments:
		return text.P("metric.comments"), `评论|评|comments?`
	case Shares:
		return text.P("metric.shares"), `分享|转发|shares?|reposts?`
	case Saves:
		return text.P("metric.saves"), `收藏|藏|saves?`
	case Engagements:
		return text.P("metric.engagements"), `互动|engagements?|interactions?`
	case Clicks:
		return text.P("metric.clicks"), `点击|clicks?`
	default:
		return text.P("metric.orders"), `订单|成交|orders?`
	}
}

// Name returns what cards call the metric.
func (m Metric) Name() text.Phrase {
	name, _ := m.words()
	return name
}

// Say implements [text.Sayer].
func (m Metric) Say(l text.Lang) string { return m.Name().Say(l) }

func anyMetric() string {
	var patterns []string
	for _, m := range Metrics() {
		_, pattern := m.words()
		patterns = append(patterns, "("+pattern+")")
	}
	return `(?:总|累计|total ?)?(?:` + strings.Join(patterns, "|") + `)(?:次数|[量数]| ?count)?`
}

var (
	metricWord = regexp.MustCompile(anyMetric())
	metricName = regexp.MustCompile(`^` + anyMetric() + `$`)
)

// MetricCalled returns the metric that a name such as 播放量 or Likes stands for.
func MetricCalled(name string) (Metric, bool) {
	groups := metricName.FindStringSubmatch(tidy(name))
	if groups == nil {
		return "", false
	}
	return Metrics()[slices.IndexFunc(groups[1:], func(group string) bool { return group != "" })], true
}

func tidy(s string) string { return strings.ToLower(text.Clean(norm.NFKC.String(s))) }

// A Source is where a figure was learned. It is no file's name, so a client may see it.
type Source string

// The sources.
const (
	FromChat    Source = "chat"
	FromSheet   Source = "sheet"
	FromYouTube Source = "youtube"
)

// Say implements [text.Sayer].
func (s Source) Say(l text.Lang) string {
	switch s {
	case FromYouTube:
		return "YouTube API"
	case FromSheet:
		return l.T("metric.from_sheet")
	default:
		return l.T("metric.from_chat")
	}
}

// A Figure is a count, with where and when it was learned.
type Figure struct {
	Value  int64     `json:"value"`
	Source Source    `json:"source"`
	AsOf   time.Time `json:"as_of"`
	// Own is what a person had given before a count from YouTube, which is only lent, covered it.
	Own *Figure `json:"own,omitempty"`
}

// Figures are the latest that are known of a post.
type Figures map[Metric]Figure

// Counts are figures as they come in.
type Counts map[Metric]int64

// With returns f with newer counts. A stated sum of engagements goes when one of its parts changes.
func (f Figures) With(counts Counts, source Source, asOf time.Time) Figures {
	merged := Figures{}
	maps.Copy(merged, f)
	for _, part := range []Metric{Likes, Comments, Shares, Saves} {
		if n, given := counts[part]; given && n != f[part].Value {
			delete(merged, Engagements)
		}
	}
	for m, n := range counts {
		figure := Figure{Value: n, Source: source, AsOf: asOf}
		if covered, known := f[m]; known && source == FromYouTube {
			if figure.Own = &covered; covered.Source == FromYouTube {
				figure.Own = covered.Own
			}
		}
		merged[m] = figure
	}
	return merged
}

// Count returns a metric, if it is known. Engagements that nobody stated are
// likes and comments, both of which must be known, plus any shares and saves.
func (f Figures) Count(m Metric) (n int64, known bool) {
	if figure, stated := f[m]; stated || m != Engagements {
		return figure.Value, stated
	}
	_, liked := f[Likes]
	if _, commented := f[Comments]; !liked || !commented {
		return 0, false
	}
	return f[Likes].Value + f[Comments].Value + f[Shares].Value + f[Saves].Value, true
}

// Provenance says where and when the figures were learned: YouTube API 2027-03-08.
func (f Figures) Provenance(l text.Lang, zone *time.Location, day func(quote.Day) string) string {
	var said []string
	for _, m := range Metrics() {
		figure, known := f[m]
		if origin := figure.Source.Say(l) + " " + day(quote.DayOf(figure.AsOf.In(zone))); known && !slices.Contains(said, origin) {
			said = append(said, origin)
		}
	}
	return l.List(said)
}

// mostCount is more than any post has had, and keeps sums from overflowing.
const mostCount = 1e12

var pointGroups = regexp.MustCompile(`^\d{1,3}\.\d{3}$`)

// ReadCount reads a count, in the unit that its column names unless it has its own.
func ReadCount(s string, unit int64) (count int64, ok bool) {
	mark := text.Point
	if unit == 1 && pointGroups.MatchString(s) {
		mark = text.Comma // a count has no fraction, so 12.000 is twelve thousand
	}
	n, err := text.ParseNumber(s, mark)
	if err != nil {
		return 0, false
	}
	count, whole := n.Scale(unit).Int64()
	return count, whole && count >= 0 && count <= mostCount && !n.IsPercent()
}

// padding is what people type between one figure and the next.
var padding = regexp.MustCompile(`^(?:[ ,;:=、。./|·&!次个条]|(?:and|with|plus|about|so far)\b)+|[ ,;:=、。./|·&!次个条]+$`)

// ParseCounts reads "播放12.5万 赞3400 评论210" or "120k views, 3,400 likes". All of it must be understood.
func ParseCounts(s string) (Counts, error) {
	unreadable := fault.New(fault.Invalid, "deal.bad_figures", text.Clip(s, longestQuote))
	// 小红书 gives likes and saves as one number, which the comments and any shares make up to the engagements.
	partSum := strings.Contains(s, "赞藏")
	s = strings.Replace(tidy(s), "赞藏", "互动", 1)
	names, numbers := metricWord.FindAllString(s, -1), metricWord.Split(s, -1)
	for i := range numbers {
		numbers[i] = padding.ReplaceAllString(numbers[i], "")
	}
	switch {
	case len(names) == 0:
		return nil, unreadable
	case numbers[0] == "":
		numbers = numbers[1:]
	case numbers[len(names)] != "":
		return nil, unreadable
	}
	counts := Counts{}
	for i, name := range names {
		m, _ := MetricCalled(name)
		count, sound := ReadCount(numbers[i], 1)
		if _, twice := counts[m]; !sound || twice {
			return nil, unreadable
		}
		counts[m] = count
	}
	if partSum {
		if _, known := counts[Comments]; !known {
			return nil, fault.New(fault.Invalid, "deal.needs_comments")
		}
		counts[Engagements] += counts[Comments] + counts[Shares]
	}
	return counts, nil
}
