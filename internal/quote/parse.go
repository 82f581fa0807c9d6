package quote

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/text"
)

// Typed is a quote's parts as a person wrote them. An empty part was not
// mentioned, and "none" takes one back.
type Typed struct {
	Price       string `json:"price,omitempty"`
	Rebate      string `json:"rebate,omitempty"`
	Fee         string `json:"platform_fee,omitempty"`
	Tax         string `json:"tax,omitempty"`
	Until       string `json:"valid_until,omitempty"`
	ClientPrice string `json:"client_price,omitempty" jsonschema:"对客"`
}

// longestQuote is how many runes of bad input an error repeats.
const longestQuote = 40

var roughly = regexp.MustCompile(`^(?:大概|大约|预估|估计|约|估|about|around|approx\.?|est\.|~|≈)|(?:左右|上下)$`)

// Apply returns q with the typed parts set. An amount that names no currency
// takes the one given for it. A new price starts a new validity.
func (t Typed) Apply(q Quote, quoteCurrency, clientCurrency string, now time.Time) (Quote, error) {
	if price := tidy(t.Price); price != "" {
		q.Until, q.Estimate = "", roughly.MatchString(price)
	}
	amountIn := func(currency string) func(string) (money.Amount, error) {
		return func(s string) (money.Amount, error) { return money.Parse(s, currency) }
	}
	tax := taxBasis{q.Tax, q.TaxRate}
	err := cmp.Or(
		set(&q.Amount, t.exactPrice(), amountIn(quoteCurrency)),
		set(&q.ClientPrice, t.ClientPrice, amountIn(clientCurrency)),
		set(&q.Rebate, t.Rebate, parseRebate),
		set(&q.Fee, t.Fee, parsePercent),
		set(&tax, t.Tax, parseTax),
		set(&q.Until, t.Until, func(s string) (Day, error) { return ParseDay(s, now) }),
	)
	q.Tax, q.TaxRate = tax.tax, tax.rate
	return q, err
}

// exactPrice is the price without the word that makes it an estimate.
func (t Typed) exactPrice() string {
	return cmp.Or(roughly.ReplaceAllString(tidy(t.Price), ""), t.Price)
}

// OmitsCurrency reports whether an amount was typed with no currency.
func (t Typed) OmitsCurrency() bool {
	return slices.ContainsFunc([]string{t.exactPrice(), t.ClientPrice}, func(s string) bool {
		return tidy(s) != "" && !takesBack(tidy(s)) && !money.HasCurrency(s)
	})
}

func tidy(s string) string { return strings.ToLower(text.Clean(norm.NFKC.String(s))) }

func takesBack(s string) bool {
	return slices.Contains([]string{"none", "无", "没有", "不返", "无返点"}, s)
}

func set[T any](field *T, typed string, parse func(string) (T, error)) (err error) {
	switch s := tidy(typed); {
	case takesBack(s):
		*field = *new(T)
	case s != "":
		*field, err = parse(s)
	}
	return err
}

var percentLabel = regexp.MustCompile(`^(?:返点|返|平台费|服务费|税点|rebate|fee)\s*:?\s*|\s*(?:返点|平台费|服务费|税点|rebate|fee)$`)

// parsePercent reads 20, 20%, 20个点 or 返20. It refuses a bare 0.2, which may mean either 0.2% or 20%.
func parsePercent(s string) (Percent, error) {
	n, err := text.ParseNumber(percentLabel.ReplaceAllString(s, ""), text.Point)
	if err != nil || n.Sign() < 0 || n.Float64() >= 100 || n.Sign() > 0 && n.Float64() < 1 && !n.IsPercent() {
		return "", fault.New(fault.Invalid, "quote.bad_percent", text.Clip(s, longestQuote))
	}
	return Percent(n.String()), nil
}

var discount = regexp.MustCompile(`^打?([1-9])\.?(\d?)折$`)

// parseRebate also reads a discount: 8折 is a rebate of 20%, and 85折 or 8.5折 one of 15%.
func parseRebate(s string) (Percent, error) {
	if m := discount.FindStringSubmatch(s); m != nil {
		paid, _ := strconv.Atoi(m[1] + cmp.Or(m[2], "0"))
		return Percent(strconv.Itoa(100 - paid)), nil
	}
	return parsePercent(s)
}

type taxBasis struct {
	tax  Tax
	rate Percent
}

var (
	taxExcluded = regexp.MustCompile(`^(?:未税|不含税?|税前|税另计|加税|另加|税点|\+|plus|excl(?:uded|uding|\.)?|ex\.?|not included|before)`)
	taxIncluded = regexp.MustCompile(`^(?:已?含|包税|incl(?:uded|uding|\.)?|inc\.?)`)
	taxFiller   = regexp.MustCompile(`tax|vat|税点?|专票|普票|发票|另加|加|[+,()\s]`)
)

// parseTax reads 含税, 未税 or 未税+6%. Only tax that is not included keeps its rate.
func parseTax(s string) (taxBasis, error) {
	word := strings.TrimPrefix(strings.TrimPrefix(s, "tax "), "vat ")
	if taxIncluded.MatchString(word) {
		return taxBasis{tax: Included}, nil
	}
	if prefix := taxExcluded.FindString(word); prefix != "" {
		basis := taxBasis{tax: Excluded}
		if set(&basis.rate, taxFiller.ReplaceAllString(word[len(prefix):], ""), parsePercent) == nil {
			return basis, nil
		}
	}
	return taxBasis{}, fault.New(fault.Invalid, "quote.bad_tax", text.Clip(s, longestQuote))
}

var (
	dayFiller = regexp.MustCompile(`有效期?|截止|[至到前内\s]|valid|until|for`)
	daySpan   = regexp.MustCompile(`^(.+?)个?(天|days?|周|星期|weeks?|月|months?)$`)
)

// ParseDay reads 2027-03-15, 3月15日, 3/15, 月底, 7天 or 2 weeks.
func ParseDay(typed string, now time.Time) (Day, error) {
	s := dayFiller.ReplaceAllString(typed, "")
	if s == "月底" || s == "本月底" {
		return DayOf(time.Date(now.Year(), now.Month()+1, 0, 0, 0, 0, 0, time.UTC)), nil
	}
	if day, ok := afterSpan(s, now); ok {
		return DayOf(day), nil
	}
	s = strings.NewReplacer("年", "-", "月", "-", "/", "-", ".", "-", "日", "", "号", "").Replace(s)
	if day, err := time.Parse("2006-1-2", s); err == nil {
		return DayOf(day), nil
	}
	// With no year it is the coming one, unless it has only just gone by.
	for year := now.Year() - 1; year <= now.Year()+1; year++ {
		if day, err := time.Parse("2006-1-2", strconv.Itoa(year)+"-"+s); err == nil && day.After(now.AddDate(0, -2, 0)) {
			return DayOf(day), nil
		}
	}
	return "", fault.New(fault.Invalid, "quote.bad_day", text.Clip(typed, longestQuote))
}

func afterSpan(s string, now time.Time) (time.Time, bool) {
	const longest = 366
	m := daySpan.FindStringSubmatch(s)
	if m == nil || m[2] == "月" && !strings.HasSuffix(s, "个月") { // 3月 is March
		return now, false
	}
	n, err := text.ParseCount(m[1])
	if err != nil || n > longest {
		return now, false
	}
	switch strings.TrimSuffix(m[2], "s") {
	case "天", "day":
		return now.AddDate(0, 0, int(n)), true
	case "月", "month":
		return now.AddDate(0, int(n), 0), true
	default:
		return now.AddDate(0, 0, 7*int(n)), true
	}
}
