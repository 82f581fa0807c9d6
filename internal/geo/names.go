package geo

// notCountries are codes that ISO has withdrawn or only reserves.
const notCountries = "AC AN CP CQ CS CT DG DY EA EU EZ FQ FX HV IC JT MI NH NQ NT PC PU PZ RH SU TA UK UN VD WK YU ZZ"

// Names that have changed since the Unicode data in x/text, or that are too long there for a card.
var (
	englishNames = map[string]string{
		"CD": "DR Congo", "CG": "Congo", "HK": "Hong Kong", "MK": "North Macedonia", "MM": "Myanmar",
		"MO": "Macao", "PS": "Palestine", "SZ": "Eswatini", "TR": "Türkiye",
	}
	chineseNames = map[string]string{
		"AE": "阿联酋", "BA": "波黑", "HK": "中国香港", "MK": "北马其顿", "MO": "中国澳门", "PS": "巴勒斯坦",
	}
)

var countryAliases = map[string]string{
	"AE": "UAE,Emirates,Dubai,迪拜,ОАЭ",
	"AT": "Österreich",
	"AU": "澳,澳洲",
	"BD": "孟加拉",
	"BR": "Brasil",
	"CA": "加",
	"CD": "Democratic Republic of the Congo,DRC",
	"CH": "Schweiz,Suisse",
	"CI": "Ivory Coast",
	"CN": "中,国内,大陆,内地,中国大陆,中国内地,Mainland China,China Mainland,PRC",
	"CV": "Cabo Verde",
	"CZ": "Czech Republic",
	"DE": "德,Deutschland,GER",
	"ES": "西,España",
	"FR": "法",
	"GB": "英,UK,Britain,Great Britain,England,Scotland,Wales,英格兰,Англия",
	"HK": "港,香港",
	"ID": "印尼",
	"IN": "印,Bharat",
	"IT": "意,Italia",
	"JP": "日",
	"KR": "韩,韓,韓國,Korea,Republic of Korea,Korea Republic of,南韩",
	"MM": "Burma",
	"MO": "澳门,澳門,Macau",
	"MX": "墨",
	"MY": "马来,大马",
	"NL": "Holland,Nederland",
	"PH": "菲",
	"PL": "Polska",
	"RU": "俄,俄国,Russian Federation,РФ",
	"SA": "沙特,Saudi,KSA",
	"SE": "Sverige",
	"TH": "泰",
	"TL": "East Timor",
	"TW": "台,臺灣,中国台湾",
	"US": "美,America,United States of America,США",
	"VN": "越",
}

const (
	northAmerica = "US CA"
	europe       = "GB DE FR IT ES NL BE LU IE AT CH PT SE NO DK FI IS PL CZ SK HU RO BG GR HR SI EE LV LT MT CY RS UA"
	gulf         = "SA AE QA KW BH OM"
	middleEast   = gulf + " EG JO LB IQ IL TR"
	southAmerica = "BR AR CO CL PE EC VE BO PY UY"
	eastAsia     = "CN JP KR TW HK MO MN"
	southeast    = "ID TH VN PH MY SG MM KH LA BN TL"
	southAsia    = "IN PK BD LK NP"
	northAfrica  = "MA DZ TN LY"
)

// regionMembers gives each region the markets that a campaign means by it, which
// is fewer than an atlas would. Cards show the list, so that people can correct it.
var regionMembers = map[string]string{
	"北美,北美洲,North America":                northAmerica,
	"欧洲,歐洲,欧,Europe":                      europe,
	"欧美,歐美":                               northAmerica + " " + europe,
	"欧盟,歐盟,EU,European Union":             "DE FR IT ES NL BE LU IE AT PT SE DK FI PL CZ SK HU RO BG GR HR SI EE LV LT MT CY",
	"欧洲五国,欧五,EU5":                         "GB DE FR IT ES",
	"西欧,Western Europe":                   "GB IE FR DE NL BE LU AT CH",
	"南欧,Southern Europe":                  "IT ES PT GR MT CY",
	"东欧,中东欧,Eastern Europe,CEE":           "PL CZ SK HU RO BG HR SI EE LV LT RS UA",
	"北欧,Nordics,Nordic,Northern Europe":   "SE NO DK FI IS",
	"斯堪的纳维亚,Scandinavia":                  "SE NO DK",
	"德语区,DACH":                            "DE AT CH",
	"比荷卢,Benelux":                         "BE NL LU",
	"波罗的海,Baltics":                        "EE LV LT",
	"独联体,CIS":                             "RU BY KZ UZ KG TJ AM AZ",
	"中亚,Central Asia":                     "KZ UZ KG TJ TM",
	"中东,中東,Middle East":                   middleEast,
	"海湾,海湾国家,海合会,GCC,Gulf":                gulf,
	"中东北非,MENA":                           middleEast + " " + northAfrica,
	"北非,North Africa":                     "EG " + northAfrica,
	"非洲,Africa":                           "NG ZA KE GH ET TZ UG CI SN CM EG " + northAfrica,
	"拉美,拉丁美洲,LATAM,Latin America":         "MX " + southAmerica + " CR PA GT DO SV HN NI",
	"南美,南美洲,South America":                southAmerica,
	"东南亚,東南亞,东盟,SEA,ASEAN,Southeast Asia": southeast,
	"东亚,East Asia":                        eastAsia,
	"南亚,South Asia":                       southAsia,
	"亚洲,Asia":                             eastAsia + " " + southeast + " " + southAsia,
	"亚太,APAC,Asia Pacific":                eastAsia + " " + southeast + " " + southAsia + " AU NZ",
	"澳新,大洋洲,ANZ,Oceania":                  "AU NZ",
	"港澳":                                  "HK MO",
	"港澳台":                                 "HK MO TW",
	"大中华,Greater China":                   "CN HK MO TW",
	"新马":                                  "SG MY",
	"新马泰":                                 "SG MY TH",
}

var languageAliases = map[string]string{
	"ar":  "阿语",
	"de":  "德",
	"en":  "英",
	"es":  "西语",
	"fil": "Tagalog,tl,菲语",
	"fr":  "法",
	"hi":  "印度语",
	"id":  "印尼语,Bahasa Indonesia",
	"it":  "意语",
	"ja":  "日,jp",
	"ko":  "韩,kr",
	"no":  "Norwegian,挪威语",
	"pt":  "葡语",
	"ru":  "俄",
	"yue": "广东话",
	"zh":  "汉语,华语,国语,普通话,简体中文,繁体中文,简中,繁中,Mandarin,cn",
}
