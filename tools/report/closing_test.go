package report_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

// campaignWithResults has two measured deals, one with no figures, and one still to come.
func campaignWithResults(t *testing.T) *agency {
	a := newAgency(t)
	a.confirm("save_current_requirements", `{"kpis":"400k views; CPM under $20; CPE ≤ 0.5; ROAS 3","notes":"MARK-brief-note"}`)
	a.confirm("save_project", `{"project":"Mate 90","rates":["1 USD = 7.25 CNY"]}`)
	a.record(1, `"cost":"$7771","client_price":"$9000","terms":"MARK-terms","draft":"MARK-draft","link":"youtu.be/a","figures":"400k views 9000 likes 1000 comments"`)
	a.record(2, `"cost":"$663","client_price":"7250元","deliverables":["=1+1"],"link":"youtu.be/b"`)
	a.Attach("MARK-file.csv", []byte("Creator,Views,Likes\nNewt,10000,300\n"))
	a.confirm("record_deal", `{"figures":"sheet"}`)
	a.record(3, `"cost":"$1559","client_price":"$2000","link":"youtu.be/c"`)
	a.record(4, `"stage":"confirmed","cost":"$2447","client_price":"$3331","deliverables":["MARK-unpublished"]`)
	return a
}

func parts(t *testing.T, result tools.Result) map[string]string {
	t.Helper()
	if result.View.Document == nil {
		t.Fatalf("no file: %s", result.Reason)
	}
	data := result.View.Document.Data
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, file := range archive.File {
		r, err := file.Open()
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(r)
		if err != nil {
			t.Fatal(err)
		}
		all[file.Name] = string(content)
	}
	return all
}

// table returns the first rows of a tab below its titles, as they are shown.
func table(t *testing.T, result tools.Result, tab string, n int) (lines []string) {
	t.Helper()
	book, err := excelize.OpenReader(bytes.NewReader(result.View.Document.Data))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, err := book.GetRows(tab)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[2:min(len(rows), 2+n)] {
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, "|"), "|"))
	}
	return lines
}

func TestClosingReportDividesTotals(t *testing.T) {
	a := campaignWithResults(t)
	report := a.Call("viewer", "closing_report", `{}`)
	equal(t, report.View.Text(), []string{
		"Closing report (internal) · 华为 / Mate 90 新品推广", "4 creators · 3 posts out", "Total $15,331 / budget $20,000",
		"Views: 410,000 (target ≥ 400,000, met), not counting 1 post with no such figure", "Engagements: 10,000, not counting 2 posts with no such figure",
		"CPM: $24.39 (target ≤ $20, too soon to say), for the 2 of 4 creators with full figures",
		"CPE: $0.90 (target ≤ $0.50, too soon to say), for the 1 of 4 creators with full figures",
		"Net cost: $12,440 · Margin: $2,891", "1 post is still to come", "KPIs not compared here: roas 3",
	})
	equal(t, table(t, report, "Creators", 4), []string{
		"No.|Name|Platform|Stage|Posts out|Spend|Currency|Views|Engagements|CPM|CPE|Net cost|Cost currency|Margin|CPM at cost|Terms",
		"1|Heron|YouTube|published|1 / 1|9,000.00|USD|400,000|10,000|22.50|0.90|7,771.00|USD|1,229.00|19.43|MARK-terms",
		"2|Newt|YouTube|published|1 / 1|1,000.00|USD|10,000|—|100.00|—|663.00|USD|337.00|66.30",
		"3|Vole|YouTube|published|1 / 1|2,000.00|USD|—|—|—|—|1,559.00|USD|441.00|—",
	})
	equal(t, table(t, report, "Posts", 3)[2], "Newt|=1+1|https://www.youtube.com/watch?v=b|2027-03-01|10,000|300|—|—|Sheet 2027-03-01")
	equal(t, table(t, report, "Chart data", 9), []string{
		"Name|Views|Name|Engagements|Name|CPM (USD)|KPI ceiling|Name|CPE (USD)|KPI ceiling",
		"Heron|400,000|Heron|10,000|Newt|100.00|20.00|Heron|0.90|0.50",
		"Newt|10,000|||Heron|22.50|20.00",
	})
	files := parts(t, report)
	for chart, cells := range map[string]string{"chart1": "$B$4:$B$5", "chart2": "$D$4:$D$4", "chart3": "$G$4:$G$5", "chart4": "$I$4:$I$4"} {
		if xml := files["xl/charts/"+chart+".xml"]; !strings.Contains(xml, "barChart") || !strings.Contains(xml, cells) {
			t.Errorf("%s does not draw %s", chart, cells)
		}
	}

	a.record(4, `"stage":"cancelled"`)
	a.record(2, `"figures":"20 comments"`)
	a.record(3, `"figures":"290k views, 4680 engagements"`)
	equal(t, table(t, a.Call("viewer", "closing_report", `{"language":"zh"}`), "总览", 6)[1:], []string{
		"费用|12,000 美元|≤ 20,000 美元|达标", "播放|700,000|≥ 400,000|达标", "互动|15,000", "CPM|17.14 美元|≤ 20 美元|达标", "CPE|0.80 美元|≤ 0.50 美元|未达标",
	})
}

func TestClientCopyHoldsNothingPrivate(t *testing.T) {
	a := campaignWithResults(t)
	markers := []string{"MARK", "Lynx", "7771", "7,771", ">663<", "1559", "2447", "3331", "12,440", "1229", "7.25", "net cost", "Net cost", "argin", "rebook", `"cost"`}
	found := func(result tools.Result) (seen []string) {
		all := []string{result.View.String(), result.ForModel(), string(result.Data)}
		if result.View.Document != nil {
			for name, content := range parts(t, result) {
				if strings.Contains(content, `state="hidden"`) || strings.HasPrefix(name, "xl/worksheets/") && strings.Contains(content, "<f>") {
					t.Errorf("%s has a hidden sheet or a formula", name)
				}
				all = append(all, name, strings.ReplaceAll(content, "pageMargins", ""))
			}
		}
		return slices.DeleteFunc(slices.Clone(markers), func(marker string) bool { return !strings.Contains(strings.Join(all, "\n"), marker) })
	}
	if seen := found(a.Call("manager", "closing_report", `{}`)); len(seen) < 10 {
		t.Fatalf("the search finds only %v in the internal copy", seen)
	}
	forClient, byClient := a.Call("manager", "closing_report", `{"copy":"client"}`), a.Call("client", "closing_report", `{}`)
	status := a.Call("client", "get_project_status", `{}`)
	for _, result := range []tools.Result{forClient, byClient, status} {
		equal(t, found(result), []string{})
	}
	equal(t, parts(t, byClient)["xl/sharedStrings.xml"], parts(t, forClient)["xl/sharedStrings.xml"])
	equal(t, table(t, byClient, "Creators", 3)[2], "2|Newt|YouTube|published|1 / 1|1,000.00|USD|10,000|—|100.00|—")
	equal(t, status.View.Lines[len(status.View.Lines)-1], "3 posts out")

	a.Write(func(w *records.Writer) {
		w.PutCustomer(campaign.Customer{ID: "rival", Name: "Rival"})
		w.PutMember(access.Member{ID: "rival", Role: access.Client, Customer: "rival"})
	})
	for _, call := range [][3]string{
		{"client", "closing_report", `{"copy":"internal"}`}, {"client", "list_deals", `{}`},
		{"rival", "closing_report", `{"project":"` + string(tooltest.Project) + `"}`},
	} {
		equal(t, a.Call(access.MemberID(call[0]), call[1], call[2]).Status, tools.Failed)
	}
}

func TestCurrenciesAreNotAddedWithoutARate(t *testing.T) {
	a := newAgency(t)
	equal(t, a.Call("manager", "closing_report", `{}`).Reason, "Nothing has been published yet, so there is nothing to report.")
	a.record(1, `"client_price":"$1000","link":"youtu.be/a","figures":"10k views"`)
	a.record(2, `"client_price":"€500","link":"youtu.be/b","figures":"10k views"`)
	report := a.Call("manager", "closing_report", `{}`)
	equal(t, report.View.Lines[1:5], []string{
		"Total $1,000 + €500 / budget $20,000, currencies not converted", "Views: 20,000", "Engagements: unknown", "CPM: unknown, currencies not converted",
	})
	equal(t, table(t, report, "Chart data", 9)[1:], []string{"Heron|10,000|Heron|100.00", "Newt|10,000"})
}

func TestClientCopyGivesNoVerdictThatAnUnseenDealCouldTurn(t *testing.T) {
	a := newAgency(t)
	a.confirm("save_current_requirements", `{"kpis":"400k views; CPM under $20"}`)
	a.record(1, `"client_price":"$1000","link":"youtu.be/a","figures":"100k views"`)
	a.record(2, `"stage":"confirmed","client_price":"$25000"`)
	report := a.Call("client", "closing_report", `{}`)
	equal(t, table(t, report, "Summary", 5)[1:], []string{
		"Spend|$1,000|≤ $20,000|too soon to say", "Views|100,000|≥ 400,000|too soon to say", "Engagements|unknown", "CPM|$10|≤ $20|too soon to say",
	})
	equal(t, report.View.Notes, []string{"Other creators have yet to publish, and are not counted here"})

	a.record(2, `"stage":"cancelled"`)
	equal(t, a.Call("client", "closing_report", `{}`).View.Lines[2], "Views: 100,000 (target ≥ 400,000, missed)")
}

func TestTheClientsSheetMarksPricesBeforeTax(t *testing.T) {
	a := newAgency(t)
	a.record(1, `"cost":"$7771","client_price":"$9000 +VAT","link":"youtu.be/a"`)
	a.record(2, `"cost":"$663 +VAT","client_price":"$1000 incl. VAT","link":"youtu.be/b"`)
	a.record(3, `"cost":"$1559","client_price":"$2000","link":"youtu.be/c"`)
	// A deal may be stored with only its cost marked, and its price then follows that.
	stored := a.deal(3)
	stored.Untaxed = true
	a.Write(func(w *records.Writer) { w.PutDeal(stored) })

	report := a.Call("manager", "closing_report", `{"copy":"client"}`)
	equal(t, table(t, report, "Summary", 2)[1], "Spend|$12,000|≤ $20,000|too soon to say|2 are before tax")
	equal(t, table(t, report, "Creators", 4)[1:], []string{
		"1|Heron|YouTube|published|1 / 1|9,000.00|USD|—|—|—|—|before tax",
		"2|Newt|YouTube|published|1 / 1|1,000.00|USD|—|—|—|—|tax included",
		"3|Vole|YouTube|published|1 / 1|2,000.00|USD|—|—|—|—|before tax",
	})
}

func TestTaxToComeLeavesACeilingUndecided(t *testing.T) {
	a := newAgency(t)
	a.confirm("save_current_requirements", `{"kpis":"CPM ≤ $100, CPE ≤ $1"}`)
	a.record(1, `"client_price":"$9000 +VAT","link":"youtu.be/a","figures":"100k views, 3000 engagements"`)
	ratios := func() []string { return a.Call("client", "closing_report", `{}`).View.Lines[4:] }
	equal(t, ratios(), []string{"CPM: $90 (target ≤ $100, too soon to say)", "CPE: $3 (target ≤ $1, missed)"})

	a.record(1, `"client_price":"tax included"`)
	equal(t, ratios()[0], "CPM: $90 (target ≤ $100, met)")
}

func TestTaxOnTheCostLeavesAnAgreedPriceAsItWas(t *testing.T) {
	a := newAgency(t)
	a.record(1, `"cost":"$2000","client_price":"$2750","link":"youtu.be/a"`)
	receipt := a.record(1, `"cost":"+VAT"`)
	equal(t, receipt.View.Rows[0].Detail, "cost $2,000, before tax · client price $2,750 · no figures yet")

	a.record(1, `"client_price":"$2800"`)
	equal(t, table(t, a.Call("client", "closing_report", `{}`), "Summary", 2)[1], "Spend|$2,800|≤ $20,000|met")
	a.refuses(about(1, `"client_price":"$2800 plus 20% VAT"`), "20% VAT")
}
