package sourcing_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

func imports(t testing.TB, a *tooltest.Agency, name, content string, status tools.Status, want counts) tools.Result {
	t.Helper()
	a.Attach(name, []byte(content))
	result := a.Confirm("manager", "import_creators", `{}`)
	if got := tooltest.Data[counts](t, result, status); got != want {
		t.Errorf("%s: %+v, want %+v", name, got, want)
	}
	return result
}

func TestImportAccountsForEveryRow(t *testing.T) {
	a := newAgency(t)
	messy := roster + "YouTube,PixelOtter,@Otter,1,,,\nYouTube,,,5,,,\n抖音,水獭君,,900,,美食,\n"
	a.Attach("messy.csv", []byte(messy))
	preview := a.Call("manager", "import_creators", `{}`)
	shows(t, preview, "6 new · 1 repeated · 1 refused", "Handle · Followers", "水獭君",
		"row 8: no name", "row 7: same account as row 2 with other figures", "1 namesake kept apart")
	hides(t, preview, "otter@example.com")
	finds(t, a, `{}`, "")

	imports(t, a, "messy.csv", messy, tools.Partial, counts{New: 6, Repeated: 1, Refused: 1})
	a.Advance(time.Hour)
	shows(t, imports(t, a, "again.csv", messy, tools.Partial, counts{Unchanged: 6, Repeated: 1, Refused: 1}), "Nothing changed")
	imports(t, a, "youtube.csv", "handle,followers\nlynx,9M\nheron,\n", tools.OK, counts{Updated: 1, Unchanged: 1})
	finds(t, a, `{"query":"tech","platform":"yt"}`, "Volt Heron, Lab Lynx, PixelOtter")
}

func TestImportAsksAndAButtonAnswers(t *testing.T) {
	a := newAgency(t)
	a.Focus.Pasted = "水獭君,500,70\n白鹭酱,600,80"
	args := `{}`
	for _, answer := range []string{"A name, C followers", "Douyin"} {
		asked := a.Confirm("manager", "import_creators", args)
		if asked.Status != tools.NeedsChoice {
			t.Fatalf("%s gave %+v", args, asked)
		}
		args = button(t, asked, answer)
	}
	shows(t, a.Confirm("manager", "import_creators", args), "2 new", "白鹭酱 · 80 followers")
}

func TestJoinedRecordsLoseNothing(t *testing.T) {
	a := stocked(t)
	const channel = "UCabcdefghijklmnopqrstuv"
	a.Confirm("manager", "import_creators", `{"links":["https://youtube.com/channel/`+channel+`"]}`)
	a.Confirm("manager", "add_candidates", `{"creators":["otter"]}`)
	a.Confirm("manager", "block_creators", `{"creators":["otter"]}`)
	var absorbed creator.ID
	a.Write(func(w *records.Writer) {
		absorbed = w.FindCreators("otter")[0].ID
		w.PutBar(creator.Creator{ID: absorbed}, nil, records.Bar{Why: outreach.AskedToStop})
		w.PutThread(outreach.Thread{Project: tooltest.Project, Creator: absorbed, Attempts: []outreach.Attempt{{By: "manager", At: a.Now()}}})
		w.PutDeal(deal.Deal{Project: tooltest.Project, Creator: absorbed, Stage: deal.Confirmed, Posts: []deal.Post{{}}})
	})
	finds(t, a, `{}`, "Volt Heron")

	imports(t, a, "youtube.csv", "handle,channel id\notter,"+channel, tools.OK, counts{Updated: 1, Joined: 1})
	shows(t, finds(t, a, `{}`, "Volt Heron"), "1 more left out")
	shows(t, a.Call("viewer", "get_creator", `{"creator":"`+channel+`"}`), "PixelOtter", "324K", "block list", "not to be contacted", "Mate 90")
	a.Read(func(r *records.Reader) {
		c, _ := r.Creator(absorbed)
		d, _ := r.Deal(tooltest.Project, c.ID)
		if _, contacted := r.LastContact(c); c.ID == absorbed || !contacted || d.Stage != deal.Confirmed || len(r.Deals(tooltest.Project)) != 1 {
			t.Errorf("%s became %s, contacted: %v, with the deals %+v", absorbed, c.ID, contacted, r.Deals(tooltest.Project))
		}
	})
}

func bulk(rows, followers int) []byte {
	var csv strings.Builder
	csv.WriteString("Platform,Name,Handle,Followers,Avg views,Country,Category,Bio\n")
	for n := range rows {
		fmt.Fprintf(&csv, "YouTube,达人 Otter %d,otter%d,%d,%.1fk,%s,%s,Phone camera reviews\n",
			n, n, followers+n*17, float64(n%900)/10, []string{"UK", "德国", "US"}[n%3], []string{"Tech", "美妆", "Gaming", "Food"}[n%4])
	}
	return []byte(csv.String())
}

func TestStagedRowsAreUnseenAndARaceStartsOver(t *testing.T) {
	const rows = 2000
	a := newAgency(t)
	a.Attach("big.csv", bulk(rows, 0))
	size := func() (n int) {
		a.Read(func(r *records.Reader) { n = len(slices.Collect(r.AllCreators())) })
		return n
	}
	actor := gate.Actor{Member: a.Member("manager"), Scope: a.Member("manager").Scope()}
	step := a.Gate.Step(t.Context(), actor, a.Focus, []gate.Call{{Tool: "import_creators", Args: json.RawMessage(`{}`)}})
	decision, err := a.Gate.Accept(t.Context(), actor, step.Draft)
	if err != nil {
		t.Fatal(err)
	}
	var progress []int
	if err := decision.Stage(t.Context(), func(done, _ int) { progress = append(progress, done) }); err != nil {
		t.Fatal(err)
	}
	if size() != 0 || len(progress) < 2 || !slices.IsSorted(progress) || slices.Max(progress) != rows {
		t.Fatalf("%d creators show before the commit; progress was %v", size(), progress)
	}

	a.Confirm("manager2", "import_creators", `{"links":["youtube.com/@otter7"]}`)
	err = a.DB.Update(t.Context(), func(tx store.Tx) error { _, err := decision.Commit(tx); return err })
	if err == nil || size() != 1 {
		t.Fatalf("a stale import gave %v, and %d creators", err, size())
	}
	imports(t, a, "big.csv", string(bulk(rows, 0)), tools.OK, counts{New: rows - 1, Updated: 1})
	if size() != rows {
		t.Errorf("the library has %d creators", size())
	}
}

func TestOnlyRealProblemsAreReported(t *testing.T) {
	a := newAgency(t)
	a.Focus.Pasted = "这俩号先收进库里\nhttps://www.youtube.com/@otter\nhttps://www.tiktok.com/@heron\nhttps://example.com/nobody"
	if got := tooltest.Data[counts](t, a.Confirm("manager", "import_creators", `{}`), tools.Partial); got != (counts{New: 2, Refused: 1}) {
		t.Errorf("a sentence, two profiles and another link gave %+v", got)
	}
	a.Attach("plain.csv", []byte("Platform,Name,Followers\nYouTube,Lynx,5000\n"))
	hides(t, a.Call("manager", "import_creators", `{}`), "garbled")
}
