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

// The words that come with a price.
var (
	priceLabel = regexp.MustCompile(`^(?:刊例价?|报价|一口价|对客价?)\s*:?\s*|\s*(?:/ ?|一|每|per )(?:条|篇|个|期|支|场|post|video)$`)
	netLabel   = regexp.MustCompile(`^(?:底价|成本价|净价|net\b)\s*:?\s*|\s*(?:底价|净价|\bnet)$`)
	roughly    = regexp.MustCompile(`^(?:大概|大约|预估|估计|约|估|about|around|approx\.?|est\.|from|~|≈)|(?:左右|上下|以上|出头|多|起|\+)$`)
)

// A typedPrice is a price taken apart from the words around it.
type typedPrice struct {
	figure     string
	net, rough bool
}

func splitPrice(typed string) typedPrice {
	labelled := priceLabel.ReplaceAllString(tidy(typed), "")
	gross := netLabel.ReplaceAllString(labelled, "")
	figure := roughly.ReplaceAllString(gross, "")
	return typedPrice{cmp.Or(figure, tidy(typed)), gross != labelled, figure != gross}
}

// Figure returns a typed number without the words around it: 15w, of 大概15w or 15w左右.
func Figure(typed string) string { return splitPrice(typed).figure }

// Apply returns q with the typed parts set. An amount that names no currency
// takes the one given for it. A new price starts a new validity, and a net
// one (底价) has had its rebate already.
func (t Typed) Apply(q Quote, quoteCurrency, clientCurrency string, now time.Time) (Quote, error) {
	price, clientPrice := splitPrice(t.Price), splitPrice(t.ClientPrice)
	if price.figure != "" {
		q.Until, q.Estimate = "", price.rough
	}
	if clientPrice.figure != "" {
		q.ClientEstimate = clientPrice.rough
	}
	if price.net {
		q.Rebate = ""
	}
	amountIn := func(currency string) func(string) (money.Amount, error) {
		return func(s string) (money.Amount, error) { return money.Parse(s, currency) }
	}
	tax := taxBasis{q.Tax, q.TaxRate}
	err := cmp.Or(
		set(&q.Amount, price.figure, amountIn(quoteCurrency)),
		set(&q.ClientPrice, clientPrice.figure, amountIn(clientCurrency)),
		set(&q.Rebate, t.Rebate, parseRebate),
		set(&q.Fee, t.Fee, parsePercent),
		set(&tax, t.Tax, parseTax),
		set(&q.Until, t.Until, func(s string) (Day, error) { return ParseDay(s, now) }),
	)
	q.Tax, q.TaxRate = tax.tax, tax.rate
	return q, err
}

// OmitsCurrency reports whether an amount was typed with no currency.
func (t Typed) OmitsCurrency() bool {
	return slices.ContainsFunc([]string{splitPrice(t.Price).figure, splitPrice(t.ClientPrice).figure}, func(s string) bool {
		return tidy(s) != "" && !takesBack(tidy(s)) && !money.HasCurrency(s)
	})
}

func tidy(s string) string { return strings.ToLower(text.Clean(norm.NFKC.String(s))) }

func takesBack(s string) bool {
	return slices.Contains([]string{"none", "无", "没有", "不返", "不返点", "无返点", "no rebate"}, s)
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

var percentLabel = regexp.MustCompile(`^(?:返点|返|平台费|服务费|税点|rebate|fee)\s*:?\s*|\s*(?:返点|平台费|服务费|税点|rebate|fee|off|discount)$`)

// parsePercent reads 20, 20%, 20个点 or 返20. It refuses a bare 0.2, which may mean either 0.2% or 20%.
func parsePercent(s string) (Percent, error) {
	n, err := text.ParseNumber(percentLabel.ReplaceAllString(s, ""), text.Point)
	if err != nil || n.Sign() < 0 || n.Float64() >= 100 || n.Sign() > 0 && n.Float64() < 1 && !n.IsPercent() {
		return "", fault.New(fault.Invalid, "quote.bad_percent", text.Clip(s, longestQuote))
	}
	return Percent(n.String()), nil
}

var (
	discount = regexp.MustCompile(`^打?([1-9])\.?(\d?)折$`)
	digits   = strings.NewReplacer("一", "1", "二", "2", "三", "3", "四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9")
)

// parseRebate also reads a discount: 8折 is a rebate of 20%, and 八五折 or 8.5折 one of 15%.
func parseRebate(s string) (Percent, error) {
	if s == "10折" { // the full price, where 20折 is a fifth of it
		return "0", nil
	}
	if m := discount.FindStringSubmatch(digits.Replace(s)); m != nil {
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
	taxFirst    = regexp.MustCompile(`^(?:tax|vat)[ -]`)
	taxExcluded = regexp.MustCompile(`^(?:未税|[不未]包?含税?|税前|税另计|加税|另加|税点|\+|plus|excl(?:uded|uding|usive|\.)?|ex\.?|not includ(?:ed|ing)|before)`)
	taxIncluded = regexp.MustCompile(`^(?:(?:已|包)?含|包税|incl(?:uded|uding|usive|\.)?|inc\.?)`)
	taxFiller   = regexp.MustCompile(`tax(?:es)?|vat|gst|of|增值税|税[点费价]?|[专普发]?票|另加|加|[+,()\s]`)
)

// parseTax reads 含税, 未税 or 未税+6%. Only tax that is not included keeps its rate.
func parseTax(s string) (taxBasis, error) {
	word := taxFirst.ReplaceAllString(s, "")
	basis, prefix := taxBasis{tax: Included}, taxIncluded.FindString(word)
	if prefix == "" {
		basis.tax, prefix = Excluded, taxExcluded.FindString(word)
	}
	// Nothing but a rate may follow, or 含运费不含税 would be read by its first word.
	if prefix != "" && set(&basis.rate, taxFiller.ReplaceAllString(word[len(prefix):], ""), parsePercent) == nil {
		if basis.tax == Included {
			basis.rate = ""
		}
		return basis, nil
	}
	return taxBasis{}, fault.New(fault.Invalid, "quote.bad_tax", text.Clip(s, longestQuote))
}

var taxWord = regexp.MustCompile(`税|票|tax|vat|gst`)

// CutTax parts a sum from the words on its tax that end it: "3000 +VAT", "2w含税".
// Tax on top at a stated rate is left in, since the sum would then be another.
func CutTax(s string) (sum string, tax Tax) {
	for at := range s {
		if len(s)-at > longestQuote {
			continue
		}
		words := strings.TrimLeft(tidy(s[at:]), " ,(")
		if basis, err := parseTax(words); err == nil && taxWord.MatchString(words) {
			if basis.rate != "" {
				break
			}
			return s[:at], basis.tax
		}
	}
	return s, ""
}
