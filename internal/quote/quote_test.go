package quote

import (
	"errors"
	"testing"
	"time"

	"pgregory.net/rapid"

	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/text"
)

var today = time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC)

func amount(t rapid.TB, s string) money.Amount {
	t.Helper()
	a, err := money.Parse(s, "")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func read(t *testing.T, typed Typed) Quote {
	t.Helper()
	q, err := typed.Apply(Quote{}, "CNY", "CNY", today)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

// terms has one rate: 1 USD = 8 CNY.
func terms(markup Percent, currency string) Terms {
	return Terms{markup, currency, func(a money.Amount, to string) (money.Amount, error) {
		switch {
		case a.Currency() == to:
			return a, nil
		case a.Currency() == "CNY" && to == "USD":
			dollars, _ := a.Div("8")
			return money.Parse(dollars.Number(), "USD")
		}
		return money.Amount{}, errors.New("no rate")
	}}
}

func TestWorkedCase(t *testing.T) {
	t.Parallel()
	p := terms("", "CNY").Price(read(t, Typed{Price: "¥20,000", Rebate: "20%", Fee: "10%", ClientPrice: "22000"}), today)
	for name, c := range map[string][2]string{
		"net cost": {p.NetCost.String(), "18000 CNY"},
		"margin":   {p.Margin.String(), "4000 CNY"},
		"CPM":      {p.CPM(400_000).String(), "55 CNY"},
		"CPV":      {p.Per(400_000).String(), "0.055 CNY"},
		"CPE":      {p.Per(8_000).String(), "2.75 CNY"},
		"no views": {p.CPM(0).String(), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %q, want %q", name, c[0], c[1])
		}
	}
}

func TestPrice(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name                 string
		terms                Terms
		typed                Typed
		client, cost, margin string
		estimate             bool
	}{
		{"a markup is over net cost", terms("25", "CNY"), Typed{Price: "2w", Rebate: "20"}, "20000 CNY", "16000 CNY", "4000 CNY", false},
		{"no markup is no price", terms("", "CNY"), Typed{Price: "2w"}, "", "20000 CNY", "", false},
		{"a markup of nothing is one", terms("0", "CNY"), Typed{Price: "2w"}, "20000 CNY", "20000 CNY", "0 CNY", false},
		{"a client price beats the markup", terms("25", "CNY"), Typed{Price: "约2w", ClientPrice: "1.9w"}, "19000 CNY", "20000 CNY", "-1000 CNY", false},
		{"a client price alone", terms("25", "USD"), Typed{ClientPrice: "4200刀"}, "4200 USD", "", "", false},
		{"an estimate stays one", terms("10", "CNY"), Typed{Price: "2w左右"}, "22000 CNY", "20000 CNY", "2000 CNY", true},
		{"a rough client price is one too", terms("10", "CNY"), Typed{ClientPrice: "对客约2w"}, "20000 CNY", "", "", true},
		{"tax on top", terms("10", "CNY"), Typed{Price: "1w", Tax: "未税+6%"}, "11660 CNY", "10600 CNY", "1060 CNY", false},
		{"at a stated rate", terms("10", "USD"), Typed{Price: "8000"}, "1100 USD", "1000 USD", "100 USD", false},
		{"with no rate", terms("10", "USD"), Typed{Price: "800欧"}, "880 EUR", "800 EUR", "80 EUR", false},
		{"no margin across currencies", terms("", "USD"), Typed{Price: "800欧", ClientPrice: "$1000"}, "1000 USD", "800 EUR", "", false},
		{"a gift", terms("10", "CNY"), Typed{Price: "0"}, "0 CNY", "0 CNY", "0 CNY", false},
	} {
		p := c.terms.Price(read(t, c.typed), today)
		if p.Client.String() != c.client || p.NetCost.String() != c.cost || p.Margin.String() != c.margin || p.Estimate != c.estimate {
			t.Errorf("%s: got %+v", c.name, p)
		}
	}
}

func TestTyped(t *testing.T) {
	t.Parallel()
	for typed, want := range map[Typed]string{
		{Price: "２Ｗ", Rebate: "返20", Tax: "含税"}:                "CN¥20,000, 20% rebate, tax included",
		{Price: "1万5", Rebate: "15个点", Fee: "平台费5%"}:           "CN¥15,000, 15% rebate, 5% platform fee",
		{Price: "about USD 3k", Tax: "plus 20% VAT"}:           "$3,000 (estimate), plus 20% tax",
		{Price: "5.000 €", Tax: "excl. VAT"}:                   "€5,000, before tax",
		{Price: "A$900", Tax: "tax included"}:                  "A$900, tax included",
		{Rebate: "8折", Tax: "不含税"}:                             "20% rebate, before tax",
		{Rebate: "8.5折", Tax: "未税，税点6个点"}:                      "15% rebate, plus 6% tax",
		{Price: "刊例2w/条", Rebate: "八五折", Tax: "含6%专票"}:         "CN¥20,000, 15% rebate, tax included",
		{Price: "500美金起", Rebate: "10折", Tax: "tax-inclusive"}: "$500 (estimate), 0% rebate, tax included",
		{Price: "$2k per video", Rebate: "10% off"}:            "$2,000, 10% rebate",
		{Until: "valid until March 15th"}:                      "valid until Mar 15, 2027",
		{Until: "Apr 2, 2028"}:                                 "valid until Apr 2, 2028",
		{Until: "2 Apr"}:                                       "valid until Apr 2, 2027",
		{Until: "the end of the month"}:                        "valid until Mar 31, 2027",
		{Until: "3月15号之前"}:                                     "valid until Mar 15, 2027",
		{Rebate: "0.5%"}:                                       "0.5% rebate",
		{Until: "3月15日前有效"}:                                    "valid until Mar 15, 2027",
		{Until: "2/27"}:                                        "valid until Feb 27, 2027",
		{Until: "12月1号"}:                                       "valid until Dec 1, 2027",
		{Until: "2028年2月29日"}:                                  "valid until Feb 29, 2028",
		{Until: "有效期7天"}:                                       "valid until Mar 8, 2027",
		{Until: "两周"}:                                          "valid until Mar 15, 2027",
		{Until: "valid for 1 month"}:                           "valid until Apr 1, 2027",
		{Until: "月底"}:                                          "valid until Mar 31, 2027",
		{Price: "100", Rebate: "none", Until: "none"}:          "CN¥100",
	} {
		if got := read(t, typed).Say(text.EN); got != want {
			t.Errorf("%+v reads as %q, want %q", typed, got, want)
		}
	}
}

func TestTypedRefusesWhatItWouldHaveToGuess(t *testing.T) {
	t.Parallel()
	for _, typed := range []Typed{
		{Price: "面议"}, {Price: "约"}, {Price: "-5"}, {Price: "2-3w"}, {ClientPrice: "20%"},
		{Rebate: "0.2"}, {Rebate: "2000"}, {Rebate: "100"}, {Fee: "8折"},
		{Tax: "6%"}, {Tax: "含运费不含税"}, {Price: "底价"}, {Tax: "未税 再说"}, {Until: "3月"}, {Until: "2月30日"}, {Until: "soon"}, {Until: "9999天"},
	} {
		if _, err := typed.Apply(Quote{}, "CNY", "CNY", today); err == nil || fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%+v: error = %v", typed, err)
		}
	}
	if _, err := (Typed{Price: "3000"}).Apply(Quote{}, "", "", today); !errors.Is(err, money.ErrNoCurrency) {
		t.Errorf("with no currency to go by: %v", err)
	}
}

func TestANewPriceKeepsTheTermsAndDropsTheValidity(t *testing.T) {
	t.Parallel()
	q, err := Typed{Price: "1.8w"}.Apply(read(t, Typed{Price: "约2w", Rebate: "20", Tax: "含税", Until: "7天"}), "CNY", "CNY", today)
	if got := q.Say(text.ZH); err != nil || got != "18,000 元，返 20%，含税" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestANetPriceIsNotRebatedAgain(t *testing.T) {
	t.Parallel()
	q, err := Typed{Price: "底价1.5w"}.Apply(read(t, Typed{Price: "2w", Rebate: "20"}), "CNY", "CNY", today)
	if got := q.NetCost().String(); err != nil || got != "15000 CNY" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAMonthEndsInTheNextMonth(t *testing.T) {
	t.Parallel()
	if got, err := ParseDay("1个月", time.Date(2027, 1, 31, 0, 0, 0, 0, time.UTC)); err != nil || got != "2027-02-28" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheTaxBasisThatAClientIsTold(t *testing.T) {
	t.Parallel()
	for typed, want := range map[Typed]Tax{
		{Price: "1w", Tax: "未税"}:                         Excluded,
		{Price: "1w", Tax: "未税+6%"}:                      Included,
		{Price: "1w", Tax: "未税+6%", ClientPrice: "1.2w"}: "",
		{Tax: "未税+6%", ClientPrice: "1.2w"}:              Excluded,
		{Tax: "含税"}:                                      "",
	} {
		if got := terms("10", "CNY").Price(read(t, typed), today).Tax; got != want {
			t.Errorf("%+v: got %q, want %q", typed, got, want)
		}
	}
}

func TestAQuoteHoldsThroughItsLastDay(t *testing.T) {
	t.Parallel()
	q, terms := read(t, Typed{Price: "1w", Until: "3月1日"}), terms("10", "CNY")
	if terms.Price(q, today.Add(13*time.Hour)).Expired {
		t.Error("it expired on its last day")
	}
	late := terms.Price(q, today.Add(14*time.Hour))
	if shown := late.ForClient(); !late.Expired || shown != (Price{Client: late.Client, Estimate: true}) {
		t.Errorf("a day later it is %+v, and to the client %+v", late, shown)
	}
}

func TestTotal(t *testing.T) {
	t.Parallel()
	usd, cny := Price{Client: amount(t, "$4200")}, Price{Client: amount(t, "2万元")}
	for want, prices := range map[string][]Price{
		"已知合计 4,200 美元 / 预算 8,000 美元，1 位价格未知":                    {usd, {}},
		"预算 8,000 美元，2 位价格未知":                                    {{}, {}},
		"合计 4,200 美元 + 20,000 元 / 预算 8,000 美元，币种不同，未折算":          {usd, cny},
		"合计 20,000 元 / 预算 8,000 美元，币种不同，未折算":                     {cny},
		"合计 8,400 美元 / 预算 8,000 美元，⚠ 超预算 400 美元，1 位是预估，1 位报价已过期": {{Client: usd.Client, Estimate: true}, {Client: usd.Client, Expired: true}},
	} {
		var total Total
		for _, p := range prices {
			total.Add(p)
		}
		if got := total.Against(amount(t, "$8000"), text.ZH); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNoTypingPanics(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		part := rapid.StringOf(rapid.RuneFrom([]rune("0125.%+-/ w万折返未含税天月日个刀约")))
		typed := Typed{part.Draw(t, "price"), part.Draw(t, "rebate"), "", part.Draw(t, "tax"), part.Draw(t, "until"), ""}
		if q, err := typed.Apply(Quote{}, "CNY", "CNY", today); err == nil && q.NetCost().Sign() < 0 {
			t.Errorf("%+v costs less than nothing", q)
		}
	})
}

func TestASumMayEndInAnyOfAQuotesWordsOnTax(t *testing.T) {
	type cut struct {
		sum string
		tax Tax
	}
	for typed, want := range map[string]cut{
		"3000 +VAT":              {"3000", Excluded},
		"2万元，未税":                 {"2万元", Excluded},
		"2w不含税":                  {"2w", Excluded},
		"2w不包含税":                 {"2w", Excluded},
		"3000 not including VAT": {"3000", Excluded},
		"2w未含税":                  {"2w", Excluded},
		"2w（税另计）":                {"2w", Excluded},
		"3000 VAT not included":  {"3000", Excluded},
		"£3k tax included":       {"£3k", Included},
		"2w含6%专票":                {"2w", Included},
		"incl. tax":              {"", Included},
		"3000+":                  {"3000+", ""},
		"3000 plus 20% VAT":      {"3000 plus 20% VAT", ""},
	} {
		if sum, tax := CutTax(typed); (cut{sum, tax}) != want {
			t.Errorf("%q: got %q and %q, want %q", typed, sum, tax, want)
		}
	}
}
