package chaos

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sys/unix"

	"daren/internal/fake/mishap"
	fakemodel "daren/internal/fake/model"
)

const memoryCap = 1 << 30

// A limit is a way to go past one, and the words that must name it.
type limit struct {
	name, refusal string
	pass          func(*person)
}

// capped runs the limits on one daren that may use 1 GB, each with a person of its own.
func (a *agency) capped(limits []limit) {
	p := a.serve(a.log)
	p.limit(unix.RLIMIT_DATA, memoryCap)
	a.feishu.AwaitConnections(1)
	a.slack.AwaitSockets(1)
	for i, l := range limits {
		began := time.Now()
		l.pass(a.people[i])
		a.answer(a.people[i].room, l.refusal)
		peak := p.megabytes("VmHWM")
		a.t.Logf("%s: refused in %v; peak memory so far %d MB", l.name, time.Since(began).Round(10*time.Millisecond), peak)
		if peak<<20 > memoryCap {
			a.t.Fatal("that is over the cap")
		}
	}
}

// relay is a model that makes a call, and then passes on what the tool said.
func relay(tool, args string) func(fakemodel.Request) fakemodel.Step {
	return func(r fakemodel.Request) fakemodel.Step {
		if r.Last().Role == "tool" {
			return fakemodel.Say(toolFailed + "：" + strings.TrimPrefix(r.Last().Text, "ERROR:"))
		}
		return fakemodel.Call(tool, args)
	}
}

// asking has a person speak to a model that responds so.
func (a *agency) asking(respond func(fakemodel.Request) fakemodel.Step) func(*person) {
	return func(p *person) {
		a.model.Respond(respond)
		p.Say(p.message("请帮我办一下"))
	}
}

func (a *agency) sending(name string, data []byte) func(*person) {
	return func(p *person) {
		a.model.Respond(relay("import_creators", `{}`))
		m := p.message("请导入这份表格")
		m.FileName, m.FileData = name, data
		p.Say(m)
	}
}

// workbook returns a sound xlsx in which one part is head, then unit repeated to a size, then tail.
func workbook(t *testing.T, part, head, unit, tail string, megabytes int) []byte {
	t.Helper()
	sound := excelize.NewFile()
	must(t, sound.SetSheetRow("Sheet1", "A1", &[]string{"name", "link"}))
	packed, err := sound.WriteToBuffer()
	must(t, err)
	parts, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	must(t, err)

	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, other := range parts.File {
		if other.Name != part {
			must(t, archive.Copy(other))
		}
	}
	w, err := archive.Create(part)
	must(t, err)
	contents, megabyte := []io.Reader{strings.NewReader(head)}, strings.Repeat(unit, 1<<20/len(unit))
	for range megabytes {
		contents = append(contents, strings.NewReader(megabyte))
	}
	_, err = io.Copy(w, io.MultiReader(append(contents, strings.NewReader(tail))...))
	must(t, err)
	must(t, archive.Close())
	return out.Bytes()
}

func TestLimitsOnFilesRefuseWithinAGigabyte(t *testing.T) {
	t.Parallel()
	const sheet, head, tail = "xl/worksheets/sheet1.xml", "<worksheet><sheetData>", "</sheetData></worksheet>"
	a := newAgency(t, 8, nil, settings{})
	large := bytes.Repeat([]byte("x"), 21<<20)
	a.capped([]limit{
		{"21 MB on Feishu", "20 MB", a.sending("large.csv", large)},
		{"21 MB on Slack", "20 MB", a.sending("large.csv", large)},
		{"a zip bomb", "200 MB", a.sending("bomb.xlsx", workbook(t, sheet, head, " ", tail, 201))},
		{"501,000 rows", "行的上限", a.sending("long.csv", []byte("name,link\n"+strings.Repeat("a,b\n", 501_000)))},
		{"30 MB of shared strings", "单元格太多", a.sending("strings.xlsx", workbook(t, "xl/sharedStrings.xml", "<sst>", "<si/>", "</sst>", 30))},
		{"30 MB of styles", "单元格太多", a.sending("styles.xlsx", workbook(t, "xl/styles.xml", "<styleSheet><cellXfs>", "<xf/>", "</cellXfs></styleSheet>", 30))},
	})
}

func TestLimitsOnTurnsRefuseWithinAGigabyte(t *testing.T) {
	t.Parallel()
	a := newAgency(t, 8, nil, settings{})
	a.provider.SetPrice("creator_search", 6)
	var calls atomic.Int64
	a.capped([]limit{
		{"a message of 33 KB", "32 KB", func(p *person) { p.Say(p.message(strings.Repeat("长", 11<<10))) }},
		{"13 steps", "走了 12 步", a.asking(func(fakemodel.Request) fakemodel.Step {
			return fakemodel.Call("search_creators", fmt.Sprintf(`{"query":"kettle","limit":%d}`, calls.Add(1)))
		})},
		{"4 replans", "换了几种办法", a.asking(func(fakemodel.Request) fakemodel.Step {
			return fakemodel.Call("resolve_project", fmt.Sprintf(`{"nonsense":%d}`, calls.Add(1)))
		})},
		{"600 credits", "每天 500 点", a.asking(relay("search_creators", `{"query":"kettle","source":"noxinfluencer","platform":"youtube","limit":100}`))},
		{"60 messages at once", "一分钟最多 30 条", func(p *person) {
			a.model.Respond(func(fakemodel.Request) fakemodel.Step { return fakemodel.Say("在。") })
			for range 60 {
				p.Say(p.message("在吗"))
			}
		}},
	})
}

// The defaults are minutes, so this sets each limit on time to a second or so.
func TestLimitsOnTimeRefuseWithinAGigabyte(t *testing.T) {
	t.Parallel()
	stalled, _ := fakemodel.Hold(fakemodel.Say("never sent"))
	a := newAgency(t, 4, nil, settings{more: "limits: {turn_time: 1s}"})
	a.capped([]limit{{"a stalled turn", "时间超过了上限", a.asking(func(fakemodel.Request) fakemodel.Step { return stalled })}})

	a = newAgency(t, 4, nil, settings{more: "limits: {read_time: 1s, paid_call_time: 1s}"})
	a.capped([]limit{
		{"a stalled paid call", unsure, func(p *person) {
			a.provider.Next("search", mishap.NewHold(t).Wait)
			p.Say(p.order(buy, "zqslow"))
			card := a.answer(p.room, "zqslow")
			p.Click(p.user, card.Post, card.Buttons[0].ID)
		}},
		{"a stalled read", "超时", func(p *person) {
			a.provider.Next("pricing", mishap.NewHold(t).Wait, mishap.NewHold(t).Wait, mishap.NewHold(t).Wait)
			a.asking(relay("search_creators", `{"query":"kettle","source":"noxinfluencer","platform":"youtube"}`))(p)
		}},
	})
}
