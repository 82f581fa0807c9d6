package sample

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/money"
)

// A niche is a kind of content, in the words of each language.
type niche struct {
	en, zh         string
	stems, stemsZH string   // names start with one of these
	bios, biosZH   []string // and the bio is one of these
}

var niches = map[string]niche{
	"tech": {
		"Technology", "数码", "Pixel Circuit Gadget Lens Volt Chip Signal Byte", "数码 科技 搞机",
		[]string{"Phone camera reviews", "Battery life tests", "Gadget unboxing", "Laptop and tablet guides", "Smart home how-tos"},
		[]string{"主做手机影像评测", "续航实测", "数码开箱", "电脑选购指南"},
	},
	"beauty": {
		"Beauty", "美妆", "Glow Blush Velvet Dewy", "美妆 护肤 试色",
		[]string{"Skincare routines", "Everyday makeup", "Ingredient explainers"}, []string{"敏感肌护肤", "通勤妆教程", "口红试色", "成分解读"},
	},
	"fitness": {
		"Fitness", "健身", "Squat Tempo Stride Core", "撸铁 晨跑 瑜伽",
		[]string{"Home workouts", "Marathon training", "Yoga for desk workers"}, []string{"居家健身跟练", "跑步装备实测"},
	},
	"gaming": {
		"Gaming", "游戏", "Quest Combo Respawn Loot", "速通 开黑 通关",
		[]string{"Indie game reviews", "Mobile gaming tests", "Speedruns"}, []string{"独立游戏解说", "手游攻略", "主机游戏实况"},
	},
	"food": {
		"Food", "美食", "Crumb Simmer Ladle Zest", "下厨 探店 烘焙",
		[]string{"Weeknight recipes", "Street food tours"}, []string{"家常菜教程", "小城探店"},
	},
	"travel": {
		"Travel", "旅行", "Roam Atlas Detour Summit", "漫游 徒步 出发",
		[]string{"Rail trips shot on a phone", "Budget city guides"}, []string{"周末旅行攻略", "手机旅拍"},
	},
}

const (
	animals   = "Otter Heron Badger Lynx Puffin Marten Wren Ibex Newt Stoat Tapir Gecko Plover Vole Quokka Auk Dingo Egret Ferret Kestrel Lemur Narwhal Ocelot Pika"
	animalsZH = "水獭 白鹭 狗獾 猞猁 海鹦 紫貂 鹪鹩 岩羊 蝾螈 雪鼬 小貘 壁虎 鼠兔 田鼠 袋狸 海雀 旱獭 树懒 狐獴 红隼 狐猴 角鲸 豹猫 刺猬"
)

// A crowd is some creators who are alike.
type crowd struct {
	platform    creator.Platform
	niches      string
	countries   string
	each        int     // for every niche and country
	least, most float64 // followers
}

func (c crowd) language(country string) string {
	return map[string]string{"GB": "en", "US": "en", "DE": "de", "FR": "fr", "ES": "es", "IT": "it", "JP": "ja", "BR": "pt", "CN": "zh"}[country]
}

// Creators returns the sample library. They are invented, and always the same.
// Each handle holds a "~", which no platform allows, so none links to a real account.
func Creators(asOf time.Time) []creator.Creator {
	creators := invent("sample data", asOf, 0, []crowd{
		{creator.YouTube, "tech", "GB", 32, 55e3, 950e3},
		{creator.YouTube, "tech", "DE FR", 14, 90e3, 520e3},
		{creator.YouTube, "tech", "US", 16, 20e3, 4e6},
		{creator.YouTube, "beauty gaming food travel", "GB US DE", 4, 20e3, 2e6},
		{creator.TikTok, "fitness", "US", 28, 80e3, 3e6},
		{creator.TikTok, "tech beauty food", "US GB", 5, 20e3, 2e6},
		{creator.Instagram, "beauty fitness travel", "US GB FR", 5, 10e3, 1e6},
		{creator.Xiaohongshu, "beauty", "CN", 36, 40e3, 600e3},
		{creator.Xiaohongshu, "food travel tech", "CN", 6, 5e3, 400e3},
		{creator.Douyin, "tech beauty food fitness", "CN", 8, 80e3, 8e6},
		{creator.Bilibili, "gaming", "CN", 28, 80e3, 3e6},
		{creator.Bilibili, "tech food", "CN", 9, 30e3, 2e6},
	})
	for i := range creators {
		creators[i].ID = creator.ID(fmt.Sprintf("cr_sample%03d", i+1))
	}
	return creators
}

// invent makes the crowds' creators. Each series has names of its own.
func invent(source string, asOf time.Time, series int, crowds []crowd) []creator.Creator {
	in := inventor{source: source, asOf: asOf, series: series, dice: rand.New(rand.NewPCG(90, uint64(series))), named: map[string]int{}}
	var all []creator.Creator
	for _, c := range crowds {
		for kind := range strings.FieldsSeq(c.niches) {
			for country := range strings.FieldsSeq(c.countries) {
				for range c.each {
					all = append(all, in.creator(c, niches[kind], country))
				}
			}
		}
	}
	return all
}

type inventor struct {
	source string
	asOf   time.Time
	series int
	dice   *rand.Rand
	named  map[string]int // how many names each list of stems has given
}

func (in *inventor) creator(of crowd, n niche, country string) creator.Creator {
	c := creator.Creator{Platform: of.platform, Country: country, Language: of.language(country), Notes: "示例数据 · sample data, invented"}
	currency, perView := "USD", 0.04
	if of.platform.Mainland() {
		c.Name, c.Categories, c.Bio = in.name(n.stemsZH, animalsZH, "君 酱 同学 日记 研究所"), []string{n.zh}, n.biosZH[in.dice.IntN(len(n.biosZH))]
		currency, perView = "CNY", 0.2
	} else {
		c.Name, c.Categories, c.Bio = in.name(n.stems, animals, "Lab Daily Studio Works Club"), []string{n.en}, n.bios[in.dice.IntN(len(n.bios))]
	}
	c.Handle = "sample~" + strings.ToLower(c.Name)

	followers := of.least * math.Pow(of.most/of.least, in.dice.Float64())
	views := followers * (0.05 + 0.3*in.dice.Float64())
	likes := views * (0.02 + 0.05*in.dice.Float64())
	c.Followers, c.AvgViews = in.figure(followers, 1000), in.figure(views, 100)
	c.AvgLikes, c.AvgComments = in.figure(likes, 10), in.figure(likes/12, 1)
	if price, err := money.Parse(fmt.Sprint(in.figure(views*perView, 100).Value), currency); err == nil && in.series == 0 && in.dice.IntN(3) > 0 {
		c.Price = &creator.Price{Amount: price, Source: in.source, AsOf: in.asOf}
	}
	return c
}

// name joins a stem, an animal and, once those pairs run out, a suffix. The
// library's series starts with no suffix and the provider's with one.
func (in *inventor) name(stems, animals, suffixes string) string {
	first, second := strings.Fields(stems), strings.Fields(animals)
	n, pairs := in.named[stems], len(first)*len(second)
	in.named[stems]++
	third := append([]string{""}, strings.Fields(suffixes)...)
	pair := n % pairs
	return first[pair%len(first)] + second[(pair/len(first)+pair%len(first)*5)%len(second)] + third[in.series+n/pairs]
}

func (in *inventor) figure(n, step float64) *creator.Figure {
	return &creator.Figure{Value: int64(math.Ceil(n/step) * step), Source: in.source, AsOf: in.asOf}
}
