package roster_test

import (
	"errors"
	"testing"

	"daren/internal/fault"
	"daren/internal/roster"
	"daren/internal/sheet"
)

func FuzzRead(f *testing.F) {
	f.Add("name,link,followers,engagement,price\nOtter,https://youtube.com/@otter,1.2M,3.5%,$1200\nIbex,https://tiktok.com/@ibex,\"12,500\",0.04,900 USD")
	f.Add("达人\t平台\t粉丝(万)\t互动率\t报价\t更新日期\n水獭\t小红书\t12.5\t3%\t1.2w\t2027/1/5\n\n合计\t\t12.5")
	f.Add("https://www.instagram.com/otter\nhttps://youtube.com/@ibex")
	f.Fuzz(func(t *testing.T, content string) {
		book, err := sheet.Paste(content, sheet.DefaultLimits())
		if err != nil {
			return
		}
		r, err := roster.Read(book, roster.Options{Now: now, MaxRows: 100, Currency: "USD"})
		if _, asks := errors.AsType[*roster.Question](err); asks || err != nil && fault.CodeOf(err) != fault.Internal {
			return
		}
		if err != nil || len(r.Places) != len(r.Creators) {
			t.Fatalf("got %+v, %v", r, err)
		}
		for _, c := range r.Creators {
			if c.Platform == "" || c.Followers != nil && c.Followers.Value < 0 || c.Engagement != nil && !(c.Engagement.Percent >= 0) {
				t.Fatalf("it read %+v", c)
			}
		}
	})
}
