package text_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"daren/internal/text"
)

// contacts marks what must be hidden with «».
var contacts = []string{
	"mail h«ello.otter+biz»@example.com.", "合作«12345678»@example.cn谢谢", "«bo»＠example.com", "h«ello» [at] example [dot] com",
	"商务«13812345678»", "«138 1234 5678»/«139-1234-5678»", "«+86 138 1234 5678»", "call «+44 20 7946 0958» now", "«+14155550123»",
	"«(415) 555-0123»", "«415-555-0123»", "«010-12345678»", "«+7 (900) 123-45-67»", "电话：«62345678»", "Tel: «6123 4567»",
	"微信：«otter_biz»", "加微信«amylee»详谈", "微信号 «amy-88»", "vx:«amy88»", "VX«13812345678»", "wx «amylee»", "+V：«amy_88»", "wxid_«a1b2c3»",
	"<https://daren.example.com/sign-in#«ABCDEFGHIJKLMNOPQRSTUVW234»|打开>", "Bearer daren_«ABCDEFGHIJKLMNOPQRSTUVW234»",
	"WeChat:\n«amy88»", "微信：\r\n «amylee»", "WeChat:\nPhone: «62345678»",
	"WeChat ID: «amylee»", "wechat «amy_lee»", "QQ«123456789»", "QQ群：«12345678»", "WhatsApp: «+62 812 3456 7890»",
	"Telegram: «@otterbiz»", "telegram «@otterbiz»", "Line ID: «amylee»", "LINE: «amylee»", "https://wa.me/«8613812345678»",
	"1|Otter|@otter|youtube|324000|合作 «13812345678»|tech", "«13812345678» Amy",
	`{"bio":"hi\nh«ello»@example.com\n«13812345678»","wechat":"«amylee»","views":13812345678}`,
	`{"bio":"\u003ch«ello»@example.com\u003e \"vx\":\"«amylee»\""}`,
}

var harmless = []string{
	"212100000", "13795811", "1|T-Series|@tseries|youtube|IN|212100000|188073919029|music", "total views: 13795811000", "13795811000 views",
	"followers: 100000-500000", "1500000-5000000", "budget: 40000 USD", "¥20,000", "+12500000", "1 234 567 890", "0.13812345678",
	"2026-10-12 10:03:00", "2026-01-05T10:03:00+08:00", "7301234567890123456", "1381234567890123456",
	"@mr.beast", "@13812345678", "@wx_studio", "https://www.tiktok.com/@mr.beast", "https://space.bilibili.com/13812345678", "https://t.me/otter",
	"2|Otter|@otter|telegram|RU|324000", "Telegram 324000", "Telegram: https://t.me/otter", "WeChat Channels is big", "微信视频号 30万粉", "手机 128000",
	"Bottom line: PixelOtter wins", "line 12345", "phone reviews", "iPhone 17 vs Mate90", "QQ音乐", "wechat_channels", "online_shop1",
	"@daren_official", "https://example.com/sign-in#help",
	`{"platform":"telegram","handle":"@otter","bio":"a\n@mr.beast","n":["x",13812345678]}`,
}

func TestMask(t *testing.T) {
	hidden := regexp.MustCompile("«.*?»")
	for _, marked := range append(contacts, harmless...) {
		in := strings.NewReplacer("«", "", "»", "").Replace(marked)
		want := hidden.ReplaceAllString(marked, text.Masked)
		if got := text.Mask(in); got != want {
			t.Errorf("Mask(%q) = %q, want %q", in, got, want)
		}
	}
	if got, want := text.Mask(`{"qq":123456789}`), `{"qq":"•••"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMaskIsIdempotentAndKeepsJSONValid(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := append([]string{" ", "\n", `"`, `\`, "<", ":"}, append(contacts, harmless...)...)
	for range 3000 {
		var s strings.Builder
		for range 4 {
			piece := []rune(strings.NewReplacer("«", "", "»", "").Replace(pieces[random.IntN(len(pieces))]))
			s.WriteString(string(piece[:1+random.IntN(len(piece))]))
		}
		checkMask(t, s.String())
	}
}

func FuzzMask(f *testing.F) {
	f.Add("微信:amy88 a@b.co +8613812345678")
	f.Add(`{"qq":123456,"tel":[13812345678]}`)
	f.Fuzz(checkMask)
}

func checkMask(t *testing.T, s string) {
	encoded, err := json.Marshal(map[string]string{"bio": s})
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range []string{s, string(encoded)} {
		once := text.Mask(in)
		if twice := text.Mask(once); twice != once {
			t.Fatalf("%q is masked to %q, then to %q", in, once, twice)
		}
		if strings.ContainsAny(in, `{["`) && json.Valid([]byte(in)) && !json.Valid([]byte(once)) {
			t.Fatalf("%s is masked to %s", in, once)
		}
	}
}

func BenchmarkMaskNothing(b *testing.B) {
	s := strings.Repeat("1|PixelOtter|@pixelotter|youtube|GB|324000|84000|主做手机影像评测\n", 1000)
	b.SetBytes(int64(len(s)))
	for b.Loop() {
		text.Mask(s)
	}
}
