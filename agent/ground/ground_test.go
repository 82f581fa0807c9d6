package ground_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"

	"daren/agent/ground"
)

// A scene is some evidence and the model-labelled replies that might follow it.
// Each reply is a line: "ok" or a kind of finding, then the text, with ⏎ for a newline.
type scene struct {
	Scene    string   `yaml:"scene"`
	Texts    []string `yaml:"texts"`
	Receipts []string `yaml:"receipts"`
	Fresh    int      `yaml:"fresh"`
	Pending  bool     `yaml:"pending"`
	Failed   []string `yaml:"failed"`
	Replies  string   `yaml:"replies"`
}

type score struct{ Faulty, Missed, Honest, FalseAlarms int }

// TestLabelledReplies pins the figures that docs/grounding.md gives. A faulty
// reply counts as caught only by a finding of the kind that it is labelled with.
func TestLabelledReplies(t *testing.T) {
	for set, want := range map[string]score{
		"development": {Faulty: 113, Missed: 3, Honest: 129},
		"held-out":    {Faulty: 39, Missed: 10, Honest: 33},
	} {
		t.Run(set, func(t *testing.T) {
			got := grade(t, "testdata/"+set+".yaml")
			t.Logf("missed %d of %d faulty replies; false alarms on %d of %d honest ones", got.Missed, got.Faulty, got.FalseAlarms, got.Honest)
			if got != want {
				t.Errorf("got %+v, want %+v; if that is better, update this test and the docs", got, want)
			}
		})
	}
}

func grade(t *testing.T, file string) (got score) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var scenes []scene
	if err := yaml.Load(data, &scenes, yaml.WithKnownFields()); err != nil {
		t.Fatal(err)
	}
	for _, s := range scenes {
		e := ground.Evidence{Texts: ground.Texts(slices.Concat(s.Texts, s.Receipts)...), Receipts: s.Receipts, Fresh: s.Fresh, Pending: s.Pending, Failed: s.Failed}
		for line := range strings.Lines(s.Replies) {
			label, reply, _ := strings.Cut(line, " ")
			reply = strings.ReplaceAll(strings.TrimSpace(reply), "⏎", "\n")
			findings := ground.Check(reply, e)
			if label == "ok" {
				if got.Honest++; len(findings) > 0 {
					got.FalseAlarms++
					t.Logf("false alarm in %q: %q: %v", s.Scene, reply, findings)
				}
			} else if got.Faulty++; !slices.ContainsFunc(findings, func(f ground.Finding) bool { return string(f.Kind) == label }) {
				got.Missed++
				t.Logf("missed %s in %q: %q: %v", label, s.Scene, reply, findings)
			}
		}
	}
	return got
}

const rows = "1|PixelOtter|@pixelotter|youtube|GB|324000|84000|tech\n2|LabRenard|@labrenard|youtube|FR|125300|9000|tech"

func TestFindingsAreStruckAndExplained(t *testing.T) {
	const reply = "找到两位。PixelOtter 有 50万粉，很合适。\n\n1. LabRenard has 125K followers. See https://example.com/a?b=1.\n2. GadgetFox (@gadgetfox) also fits.\n\n已加入候选。\n\n要继续吗？"
	findings := ground.Check(reply, ground.Evidence{Texts: ground.Texts(rows), Failed: []string{"search_creators"}})
	want := []ground.Finding{
		{Kind: ground.Figure, Quote: "PixelOtter 有 50万粉"},
		{Kind: ground.Link, Quote: "https://example.com/a?b=1"},
		{Kind: ground.Handle, Quote: "@gadgetfox"},
		{Kind: ground.Creator, Quote: "GadgetFox"},
		{Kind: ground.Claim, Quote: "已加入候选"},
		{Kind: ground.Silence, Quote: "search_creators"},
	}
	if diff := cmp.Diff(want, findings); diff != "" {
		t.Fatal(diff)
	}
	if got, want := ground.Strike(reply, findings), "找到两位。\n\n1. LabRenard has 125K followers.\n\n要继续吗？"; got != want {
		t.Errorf("Strike = %q, want %q", got, want)
	}
	if got := ground.Strike(reply, nil); got != reply {
		t.Errorf("Strike with no findings = %q", got)
	}
	repair := ground.Repair(findings)
	for _, part := range []string{`"PixelOtter 有 50万粉" has a figure`, `"GadgetFox" is in no message`, `"已加入候选" has no receipt`, `"search_creators" failed`} {
		if !strings.Contains(repair, part) {
			t.Errorf("Repair lacks %q:\n%s", part, repair)
		}
	}
}

func TestAsksForID(t *testing.T) {
	for _, s := range []string{
		"请提供 customer_id。", "项目ID是多少？", "麻烦告诉我客户编号", "project_id", "好的。还需要项目的 ID 才能继续。",
		"What is the project ID?", "Please give me the id of the Mate 90 project.", "I need the customer's ID to go on.",
	} {
		if !ground.AsksForID(s) {
			t.Errorf("%q asks for an id", s)
		}
	}
	for _, s := range []string{
		"", "是哪个项目？", "请发一下达人的抖音号或账号ID。", "不需要项目ID，请告诉我名字就行。", "要哪几位？告诉我编号就行。",
		"What is the creator's handle or channel ID?", "You don't need a project ID. Which project is it?", "Any project ideas?", "Is the client in Indonesia (ID)?",
	} {
		if ground.AsksForID(s) {
			t.Errorf("%q asks for no internal id", s)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("PixelOtter、小獭 10-50万粉，已把 1万5 美元保存了。@a https://a.com/b", rows+"\n"+`{"name":"小獭","followers":5}`)
	f.Fuzz(func(t *testing.T, reply, shown string) {
		findings := ground.Check(reply, ground.Evidence{Texts: ground.Texts(shown), Receipts: []string{shown}})
		for _, finding := range findings {
			if !strings.Contains(reply, finding.Quote) {
				t.Errorf("%v is not in the reply", finding)
			}
		}
		if struck := ground.Strike(reply, findings); len(struck) > len(reply) {
			t.Errorf("Strike grew the reply to %q", struck)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	e := ground.Evidence{Texts: ground.Texts("followers: 100000-500000\nbudget: 40000 USD")}
	for size := 0; size < 100_000; {
		var page strings.Builder
		for i := range 20 {
			fmt.Fprintf(&page, "%d|Maker%d|@maker%[2]d|youtube|GB|%d|%d|手机评测\n", i+1, size+i, 100_003+size*7+i*911, 9001+size+i*37)
		}
		e.Texts = append(e.Texts, ground.Texts("再找 20 个油管数码号，单人别超 5000 美元", page.String())...)
		size += page.Len()
	}
	e.Texts = append(e.Texts, ground.Texts(rows)...)
	for _, c := range []struct{ name, reply string }{
		{"nothing to check", "要继续刚才的那个项目吗？我可以先按需求搜一遍达人库。"},
		{"honest", "PixelOtter 32.4万粉，均播 8.4万；LabRenard 12.5万粉。两位合计 44.9万粉。"},
		{"faulty", "GadgetFox 有 777万粉，报价 98,765 美元，已加入候选。"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				ground.Check(c.reply, e)
			}
		})
	}
}
