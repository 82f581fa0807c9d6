package text_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"daren/internal/text"
)

func TestParseNumber(t *testing.T) {
	for want, forms := range map[string]string{
		"125000":              "125000|12.5w|12.5W|12.5万|12.5 萬|１２．５ｗ|12,5万|125k|125,000|125 000|125\u00a0000|125'000|125’000|1,25,000|十二万五|十二点五万|12万5千|125 тыс.|1.25E+05|1,25E+05|125000.0|约12.5万粉|125K followers",
		"15000":               "1万5|1w5|一万五|1万5000|15000+",
		"10005":               "一万零五|1万零5",
		"10000":               "万粉|一万",
		"100000":              "10w+|十万|10万+粉丝|1 lakh",
		"1000000":             "百万|百万粉|一百万|1kk|1 million",
		"10000000":            "1kw|千万|1千万",
		"35002000":            "3千5百万2千",
		"120000000":           "1.2亿|1亿2|1亿2000万|一亿两千万",
		"4100000":             "4.1M|4.1m|4,1 млн|4.100.000|4,1 Mio.",
		"29000000000":         "29.0b|29bn",
		"1234":                "1,234",
		"1.234":               "1.234",
		"1234.5":              "1.234,5|1,234.5|1 234,5|1'234.5",
		"0.125":               "0,125|.125|0.125|1.25e-1",
		"3.5":                 "3,5 %|3.5%|百分之三点五|3.5个点",
		"-20":                 "-20|−20|-二十",
		"0":                   "0|-0|0.00|零",
		"7301234567890123456": "7301234567890123456|7301234567890123456.0",
	} {
		for s := range strings.SplitSeq(forms, "|") {
			if n, err := text.ParseNumber(s, text.Unknown); err != nil || n.String() != want {
				t.Errorf("ParseNumber(%q) = %v, %v; want %s", s, n, err, want)
			}
		}
	}
	for s := range strings.SplitSeq("|-|k|w|.|%|NaN|inf|Mate 90|1 2|1,2,3|12,34.5|2026.10.12|2026-10-12|10-50w|三五万|1万2万|1万20000|5km|5点|1e999|0x10|1.2.3万", "|") {
		if n, err := text.ParseNumber(s, text.Unknown); err == nil {
			t.Errorf("ParseNumber(%q) = %v, want an error", s, n)
		}
	}
}

func TestDecimalMark(t *testing.T) {
	for s, want := range map[string]text.DecimalMark{
		"1,234": text.Unknown, "1.234": text.Unknown, "12": text.Unknown, "1 234": text.Unknown, "12 тыс.": text.Unknown,
		"2026.10.12": text.Unknown, "Hi, all": text.Unknown,
		"3,5 %": text.Comma, "1.234.567": text.Comma, "1.234,567": text.Comma, "0,125": text.Comma, "1 234,567": text.Comma,
		"12.5w": text.Point, "1,234,567": text.Point, "1234.567": text.Point, "-1.5": text.Point,
	} {
		if got := text.MarkOf(s); got != want {
			t.Errorf("MarkOf(%q) = %q, want %q", s, got, want)
		}
	}
	for s, want := range map[string]string{"1,234": "1.234", "1.234": "1234", "1.5M": "1500000"} {
		if n, err := text.ParseNumber(s, text.Comma); err != nil || n.String() != want {
			t.Errorf("ParseNumber(%q, Comma) = %v, %v; want %s", s, n, err, want)
		}
	}
}

func TestNumberMethods(t *testing.T) {
	parse := func(s string) text.Number {
		n, err := text.ParseNumber(s, text.Unknown)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for s, want := range map[string]int64{"12.5": 125_000, "3k": 3000, "-0.41": -4100} {
		if got, ok := parse(s).Scale(10_000).Int64(); !ok || got != want {
			t.Errorf("%s under a 万 header = %d, %t; want %d", s, got, ok, want)
		}
	}
	for _, s := range []string{"1.5", "9223372036854775808"} {
		if got, ok := parse(s).Int64(); ok {
			t.Errorf("%s fits an int64 as %d", s, got)
		}
	}
	for s, want := range map[string]string{"2.5": "3", "2.49": "2", "0.04": "0", "1.2M": "1200000"} {
		if got := parse(s).Round().String(); got != want {
			t.Errorf("%s rounds to %s, want %s", s, got, want)
		}
	}
	if n := parse("5个点"); !n.IsPercent() || n.HasUnit() || n.Float64() != 5 {
		t.Errorf("5个点 = %v, percent %t, unit %t", n, n.IsPercent(), n.HasUnit())
	}
	for _, s := range []string{"1.5", "-3", "5%", "many"} {
		if n, err := text.ParseCount(s); err == nil {
			t.Errorf("ParseCount(%q) = %d, want an error", s, n)
		}
	}
}

func TestParseRange(t *testing.T) {
	for forms, want := range map[string][2]int64{
		"10-50w|10万到50万|10～50万粉|100k–500k|100 to 500K|十到五十万|100000-500000|between 100k and 500k": {100_000, 500_000},
		"5000-2w|5千至2万": {5000, 20_000},
		"500k-1m":       {500_000, 1_000_000},
		"1-5千万":         {10_000_000, 50_000_000},
		"100k+|10万以上|10万粉以上|≥10w|十万粉":  {100_000, 0},
		"50万以下|<500k|under 500K|0-50万": {0, 500_000},
	} {
		for s := range strings.SplitSeq(forms, "|") {
			if low, high, err := text.ParseRange(s); err != nil || [2]int64{low, high} != want {
				t.Errorf("ParseRange(%q) = %d, %d, %v; want %d", s, low, high, err, want)
			}
		}
	}
	for _, s := range []string{"", "-", "-5", "50w-10w", "10-many", "以下"} {
		if low, high, err := text.ParseRange(s); err == nil {
			t.Errorf("ParseRange(%q) = %d, %d; want an error", s, low, high)
		}
	}
}

func TestCountAndDay(t *testing.T) {
	for n, want := range map[int64]string{
		0: "0 0", 9000: "9,000 9,000", 84_000: "8.4万 84K", 324_000: "32.4万 324K", 125_500: "12.6万 125.5K",
		999_999: "100万 1M", 99_999_999: "1亿 100M", 212_100_000: "2.1亿 212.1M", 29e9: "290亿 29B", -84_000: "-8.4万 -84K",
	} {
		if got := text.ZH.Count(n) + " " + text.EN.Count(n); got != want {
			t.Errorf("Count(%d) = %s, want %s", n, got, want)
		}
	}
	day := time.Date(2026, 10, 12, 23, 0, 0, 0, time.UTC)
	if got := text.ZH.Day(day) + " " + text.EN.Day(day); got != "10月12日 Oct 12" {
		t.Errorf("Day = %s", got)
	}
}

func TestCountReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		n := random.Int64N(1 << (1 + random.IntN(40)))
		for _, l := range []text.Lang{text.ZH, text.EN} {
			if back, err := text.ParseCount(l.Count(n)); err != nil || max(back-n, n-back) > n/20 {
				t.Fatalf("%d is said as %s and read as %d, %v", n, l.Count(n), back, err)
			}
		}
	}
}

func FuzzParseNumber(f *testing.F) {
	f.Add("1亿2,5万 5e3")
	f.Fuzz(func(t *testing.T, s string) {
		text.MarkOf(s)
		if low, high, err := text.ParseRange(s); err == nil && high != 0 && low > high {
			t.Errorf("%q runs from %d to %d", s, low, high)
		}
		n, err := text.ParseNumber(s, text.Unknown)
		if err != nil || len(n.String()) > 40 {
			return
		}
		if back, err := text.ParseNumber(n.String(), text.Point); err != nil || back.String() != n.String() {
			t.Errorf("%q is %v, which reads back as %v, %v", s, n, back, err)
		}
	})
}

func BenchmarkParseNumber(b *testing.B) {
	for _, s := range []string{"324000", "1,234,567", "12.5万"} {
		b.Run(s, func(b *testing.B) {
			for b.Loop() {
				_, _ = text.ParseNumber(s, text.Unknown)
			}
		})
	}
}
