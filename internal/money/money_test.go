package money_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/text"
)

func amount(t *testing.T, s string) money.Amount {
	t.Helper()
	a, err := money.Parse(s, "")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ forms, fallback, want string }{
		{"4200刀|4200美金|$4,200|US$ 4200|USD 4.2k|4.2kusd|$4200 USD|四千二美元|＄４２００|4200 dollars", "CNY", "4200 USD"},
		{"¥20,000|￥2万|2万人民币|2w元|RMB 20000|两万块|¥2万元|2万元人民币", "USD", "20000 CNY"},
		{"2w|20000", "人民币", "20000 CNY"},
		{"¥500|500日元", "JPY", "500 JPY"},
		{"$500|C$500", "CAD", "500 CAD"},
		{"$500 CAD", "", "500 CAD"},
		{"5.000 €|€5,000|5 000,00 EUR|5k欧", "", "5000 EUR"},
		{"0.055元", "", "0.055 CNY"},
		{"0", "usd", "0 USD"},
	} {
		for s := range strings.SplitSeq(c.forms, "|") {
			if a, err := money.Parse(s, c.fallback); err != nil || a.String() != c.want || a.IsZero() {
				t.Errorf("Parse(%q, %q) = %v, %v; want %s", s, c.fallback, a, err, c.want)
			}
		}
	}
	if !money.HasCurrency("4200刀") || money.HasCurrency("2w") {
		t.Error("HasCurrency should hold for 4200刀 and not for 2w")
	}
}

func TestParseRefuses(t *testing.T) {
	for _, c := range []struct{ s, fallback, en, zh string }{
		{"5000", "", "needs a currency", "币种"},
		{"5000", "gold", "“gold” is not a currency", "gold"},
		{"-$5", "", "negative", "负数"},
		{"$-5", "", "negative", "负数"},
		{"面议", "USD", "not an amount", "面议"},
		{"", "USD", "not an amount", "看不懂"},
		{"20%", "USD", "not an amount", "20%"},
		{"3000-5000刀", "", "not an amount", "看不懂"},
		{"$5 EUR", "", "USD and EUR", "汇率"},
	} {
		_, err := money.Parse(c.s, c.fallback)
		if err == nil || fault.CodeOf(err) != fault.Invalid ||
			!strings.Contains(err.Error(), c.en) || !strings.Contains(fault.Say(err, text.ZH), c.zh) {
			t.Errorf("Parse(%q, %q): %v; want %q and %q", c.s, c.fallback, err, c.en, c.zh)
		}
		if errors.Is(err, money.ErrNoCurrency) != (c.en == "needs a currency") {
			t.Errorf("Parse(%q, %q): %v is confused with ErrNoCurrency", c.s, c.fallback, err)
		}
	}
}

func TestArithmetic(t *testing.T) {
	must := func(a money.Amount, err error) money.Amount {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return a
	}
	quote := amount(t, "¥20,000")
	price := must(quote.Add(must(quote.Mul("0.1"))))
	for want, got := range map[string]money.Amount{
		"22000 CNY":   price,
		"0.055 CNY":   must(price.Div("400000")),
		"-2000 CNY":   must(quote.Sub(price)),
		"6666.67 CNY": must(quote.Div("3")).Round(),
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if order, err := quote.Cmp(price); order != -1 || err != nil {
		t.Errorf("Cmp = %d, %v", order, err)
	}
	for _, other := range []money.Amount{amount(t, "$20,000"), {}} {
		_, added := quote.Add(other)
		if _, compared := quote.Cmp(other); added == nil || compared == nil || quote.Equal(other) {
			t.Errorf("%v was combined with %q", quote, other)
		}
	}
	for _, divisor := range []string{"0", "NaN", ""} {
		if got, err := quote.Div(divisor); err == nil {
			t.Errorf("divided by %q: %v", divisor, got)
		}
	}
}

func TestSay(t *testing.T) {
	for s, want := range map[string]string{
		"5000 USD": "5,000 美元|$5,000", "52.5 USD": "52.50 美元|$52.50", "49.9999 USD": "50 美元|$50", "2w元": "20,000 元|CN¥20,000",
		"0.055元": "0.055 元|CN¥0.055", "500 JPY": "500 日元|JP¥500", "90 SEK": "90 SEK|SEK 90", "0 EUR": "0 欧元|€0",
	} {
		if a := amount(t, s); a.Say(text.ZH)+"|"+a.Say(text.EN) != want {
			t.Errorf("%s is said as %s|%s, want %s", s, a.Say(text.ZH), a.Say(text.EN), want)
		}
	}
	if got := (money.Amount{}).Say(text.ZH); got != "未知" {
		t.Errorf("an unknown amount is said as %q", got)
	}
}

func TestJSON(t *testing.T) {
	type deal struct {
		Fee, Free, Null money.Amount
		Omitted         money.Amount `json:",omitzero"`
	}
	fee, err := amount(t, "$5k").Mul("1.10")
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(deal{Fee: fee, Free: amount(t, "$0")})
	const want = `{"Fee":{"number":"5500","currency":"USD"},"Free":{"number":"0","currency":"USD"},"Null":null}`
	if err != nil || string(data) != want {
		t.Fatalf("got %s, %v; want %s", data, err, want)
	}
	var back deal
	if err := json.Unmarshal(data, &back); err != nil || !back.Fee.Equal(fee) || back.Free.IsZero() || !back.Null.IsZero() {
		t.Errorf("read back %+v, %v", back, err)
	}
}
