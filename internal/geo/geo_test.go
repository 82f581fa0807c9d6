package geo

import (
	"strings"
	"testing"

	"daren/internal/text"
)

func TestCountry(t *testing.T) {
	for want, names := range map[string]string{
		"US": "US|us|USA|U.S.A.|美国|美國|美区|美国市场|the United States|ＵＳ|США",
		"GB": "GB|UK|GBR|英|英国|United Kingdom",
		"TR": "Türkiye|Turkiye|Turkey|土耳其",
		"CI": "Côte d'Ivoire|Ivory Coast",
		"BA": "Bosnia and Herzegovina",
		"HK": "香港|中国香港|Hong Kong|香港地区",
		"KR": "South Korea|韩国",
		"DE": "Germany|DEU|德国",
		"MM": "Myanmar|缅甸",
		"RU": "Russia|Россия",
		"NA": "NA|Namibia",
		"":   "|N/A|区|EU|ZZ|XX|SU|北美|Atlantis|840",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got, ok := Country(name); got != want || ok != (want != "") {
				t.Errorf("Country(%q) = %q, %t; want %q", name, got, ok, want)
			}
		}
	}
}

func TestEveryCountryReadsBack(t *testing.T) {
	seen := map[string]bool{}
	for _, code := range countries() {
		seen[code] = true
		for _, name := range []string{code, Name(code, text.ZH), Name(code, text.EN)} {
			if got, _ := Country(name); got != code {
				t.Errorf("%s is called %q, which reads as %q", code, name, got)
			}
		}
	}
	if len(seen) != 250 {
		t.Errorf("%d countries, want the 249 of ISO 3166-1 and Kosovo", len(seen))
	}
	for names, members := range regionMembers {
		for code := range strings.FieldsSeq(members) {
			if !seen[code] || strings.Count(members, code) > 1 {
				t.Errorf("%s: %s is unknown or repeated", names, code)
			}
		}
	}
}

func TestCountries(t *testing.T) {
	for s, want := range map[string]string{
		"英国": "GB", "北美": "US CA", "北美市场": "US CA", "DACH": "DE AT CH", "the Nordics": "SE NO DK FI IS",
		"英德法": "GB DE FR", "日韩": "JP KR", "港澳台": "HK MO TW", "US, 北美、uk": "US CA GB", "Trinidad & Tobago": "TT",
		"": "", "全球": "", "US, Atlantis": "", "N/A": "", "火": "",
	} {
		if got, ok := Countries(s); strings.Join(got, " ") != want || ok != (want != "") {
			t.Errorf("Countries(%q) = %v, %t; want %s", s, got, ok, want)
		}
	}
	if eu, _ := Countries("EU"); len(eu) != 27 {
		t.Errorf("the EU has %d members", len(eu))
	}
}

func TestLanguage(t *testing.T) {
	for want, names := range map[string]string{
		"en": "en|EN|eng|en-GB|English|英语|英文|英語", "de": "German|Deutsch|德语|德文", "zh": "中文|汉语|zh_CN|zh-Hant|Mandarin",
		"es": "西语|Español|espanol", "ja": "日本語|日文", "id": "印尼语|Indonesian", "fil": "Tagalog|Filipino", "yue": "粤语", "no": "Norwegian",
		"": "|N/A|xx|Elvish|en-what is this",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got, ok := Language(name); got != want || ok != (want != "") {
				t.Errorf("Language(%q) = %q, %t; want %q", name, got, ok, want)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for l, want := range map[text.Lang]string{
		text.ZH: "英国 · 土耳其 · 阿联酋 · ?? · 德语 · ??",
		text.EN: "United Kingdom · Türkiye · United Arab Emirates · ?? · German · ??",
	} {
		got := text.Dots(Name("GB", l), Name("TR", l), Name("AE", l), Name("??", l), Name("", l), LanguageName("de", l), LanguageName("??", l))
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
