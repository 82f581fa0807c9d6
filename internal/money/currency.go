package money

import (
	"strings"
	"sync"

	"github.com/bojanz/currency"
	"golang.org/x/text/unicode/norm"
)

// Currency returns the ISO 4217 code that s names by code, sign or name.
// Alone, $ is the US dollar and ¥ the yuan.
func Currency(s string) (code string, ok bool) {
	code, ok = codes()[strings.ToUpper(strings.TrimSpace(norm.NFKC.String(s)))]
	return code, ok
}

// names lists what each currency is called. Chinese cards use the first.
var names = map[string]string{
	"AED": "迪拉姆,dirham,dirhams",
	"AUD": "澳元,澳币,澳刀,A$,AU$",
	"BRL": "雷亚尔,R$,reais",
	"CAD": "加元,加币,加刀,C$,CA$",
	"CHF": "瑞士法郎,瑞郎",
	"CNY": "元,人民币,人民幣,元人民币,块,块钱,¥,CN¥,RMB,CNH,yuan",
	"EUR": "欧元,歐元,欧,€,euro,euros",
	"GBP": "英镑,英鎊,镑,£,pound,pounds",
	"HKD": "港元,港币,港幣,HK$",
	"IDR": "印尼盾,Rp,rupiah",
	"INR": "印度卢比,卢比,₹,Rs,Rs.,rupee,rupees",
	"JPY": "日元,日币,円,JP¥,yen",
	"KRW": "韩元,韩币,₩,원,won",
	"MXN": "墨西哥比索,MX$",
	"MYR": "林吉特,马币,RM,ringgit",
	"NZD": "新西兰元,纽币,NZ$",
	"PHP": "菲律宾比索,₱",
	"RUB": "卢布,₽,руб,руб.,рублей,rouble,roubles,ruble,rubles",
	"SAR": "沙特里亚尔",
	"SGD": "新加坡元,新币,新元,S$",
	"THB": "泰铢,฿,baht",
	"TRY": "土耳其里拉,里拉,₺,lira",
	"TWD": "新台币,台币,NT$",
	"USD": "美元,美金,美刀,刀,$,US$,dollar,dollars,US dollars,bucks",
	"VND": "越南盾,₫",
}

var codes = sync.OnceValue(func() map[string]string {
	index := map[string]string{}
	for _, code := range currency.GetCurrencyCodes() {
		index[code] = code
	}
	for code, list := range names {
		for name := range strings.SplitSeq(list, ",") {
			index[strings.ToUpper(name)] = code
		}
	}
	return index
})

func chineseName(code string) string {
	if name, _, _ := strings.Cut(names[code], ","); name != "" {
		return name
	}
	return code
}
