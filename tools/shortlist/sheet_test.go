package shortlist_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/sheet"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

func (a agency) export(as access.MemberID, args string) []byte {
	a.t.Helper()
	result := a.Call(as, "export_sheet", args)
	if result.View.Document == nil {
		a.t.Fatalf("no file: %s", result.Reason)
	}
	return result.View.Document.Data
}

// parts returns every part of an xlsx file, by name.
func (a agency) parts(data []byte) map[string]string {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	a.must(err)
	parts := map[string]string{}
	for _, f := range archive.File {
		r, err := f.Open()
		a.must(err)
		content, err := io.ReadAll(r)
		a.must(err)
		parts[f.Name] = string(content)
	}
	return parts
}

// wantCells checks the row of a sheet that has a number, by its columns' headers.
func (a agency) wantCells(data []byte, number string, want map[string]string) {
	a.t.Helper()
	book, err := sheet.Read(data, "", sheet.DefaultLimits())
	a.must(err)
	rows := book.Tables[0].Rows
	row := rows[slices.IndexFunc(rows, func(r sheet.Row) bool { return r.Cell(0) == number })]
	for header, value := range want {
		if got := row.Cell(slices.Index(rows[2].Cells, header)); got != value {
			a.t.Errorf("row %s has %s = %q, want %q", number, header, got, value)
		}
	}
}

// filledIn returns a sheet as a client would send it back, with some cells set.
func (a agency) filledIn(data []byte, cells map[string]string) []byte {
	f, err := excelize.OpenReader(bytes.NewReader(data))
	a.must(err)
	for at, value := range cells {
		a.must(f.SetCellStr(f.GetSheetName(0), at, value))
	}
	buffer, err := f.WriteToBuffer()
	a.must(err)
	return buffer.Bytes()
}

func TestTheClientsCopyHasNothingPrivateInAnyPart(t *testing.T) {
	a := withRound(t)
	a.setMarkup("13.7")
	beforeSending := a.export("manager", `{}`)
	a.do("send_round", `{}`)
	a.do("record_client_feedback", `{"creators":["2"],"decision":"rejected","reason":"SECRET-paraphrase"}`)
	staff, client := a.parts(beforeSending), a.parts(a.export("client", `{}`))
	for name, content := range staff {
		if content != client[name] {
			t.Errorf("%s differs from what the client's own room gets", name)
		}
		if noSecrets(t, name, content); strings.Contains(content, "hidden") || strings.Contains(name, "comments") {
			t.Errorf("%s hides something", name)
		}
	}
	a.wantCells(beforeSending, "1", map[string]string{"Name": "PixelOtter", "Followers": "324000", "Price": "4200", "Currency": "USD", "Est. CPM": "50", "Est. CPE": "2.5", "Engagement": "2%"})
	a.wantCells(beforeSending, "2", map[string]string{"Price": "—", "Price basis": "price to be confirmed", "Your feedback": ""})
	a.refused(a.Call("client", "export_sheet", `{"copy":"internal"}`), fault.Forbidden, "Only the client's copy")
	a.refused(a.Call("outsider", "export_sheet", `{"project":"mate90"}`), fault.NotFound, "No project")
}

func TestThePitchIsForTheClientAndTheReasonIsNot(t *testing.T) {
	a := withCandidates(t)
	pitch := `{"quotes":[{"creator":"1","available":"3月中下旬","pitch":"影像评测口碑好"}]}`
	a.has(a.Call("manager", "record_quotes", pitch).View, "the client will read · available 3月中下旬 · 影像评测口碑好")
	a.do("record_quotes", pitch)
	a.do("record_creator_review", `{"creators":["1"],"reason":"SECRET-reason"}`)
	a.do("confirm_shortlist", `{}`)

	later := `{"quotes":[{"creator":"1","available":"none","pitch":"SECRET-draft"}]}`
	a.has(a.Call("manager", "record_quotes", later).View, "Round 1 keeps the dates and pitches")
	a.do("record_quotes", later)
	a.has(a.Call("manager", "send_round", `{}`).View, "available 3月中下旬 · 影像评测口碑好")
	data := a.export("manager", `{"language":"zh"}`)
	a.wantCells(data, "1", map[string]string{"档期": "3月中下旬", "推荐理由": "影像评测口碑好"})
	for name, content := range a.parts(data) {
		noSecrets(t, name, content)
	}
}

func TestTheInternalCopy(t *testing.T) {
	a := withRound(t)
	all := a.export("viewer", `{"copy":"internal","language":"zh"}`)
	a.wantCells(all, "1", map[string]string{"达人报价": "3,579 美元，返 13.7%", "净成本": "3088.68", "毛利": "1111.32", "状态与理由": "入第 1 批 · SECRET-reason"})
	a.wantCells(all, "5", map[string]string{"达人报价": "777 美元（预估）", "报价": "—", "状态与理由": "待筛"})
	type exported struct {
		Name     string
		Creators int
	}
	got := tooltest.Data[exported](t, a.Call("manager", "export_sheet", `{"copy":"internal","round":1}`), tools.OK)
	if got != (exported{"华为-Mate 90 新品推广-Round 1 (internal).xlsx", 3}) {
		t.Errorf("exported %+v", got)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	a := withCandidates(t)
	a.Write(func(w *records.Writer) {
		c, _ := w.Creator("cr_pixelheron1")
		c.Categories, c.Link = []string{"@SUM(1) mail heron@example.com"}, "javascript:alert(1)"
		w.AddCreators([]creator.Creator{c})
	})
	a.do("record_quotes", `{"quotes":[{"creator":"5","format":"=1+1","client_price":"100"}]}`)
	a.do("record_creator_review", `{"creators":["5"],"reason":"-2+3"}`)
	a.do("confirm_shortlist", `{}`)
	for _, args := range []string{`{}`, `{"copy":"internal"}`} {
		data := a.export("manager", args)
		a.wantCells(data, "5", map[string]string{"Name": "=PixelHeron+1", "Format": "=1+1", "Categories": "@SUM(1) mail h•••@example.com"})
		for name, content := range a.parts(data) {
			if strings.Contains(content, "<f>") || strings.Contains(content, "<f ") || strings.Contains(content, "javascript") {
				t.Errorf("%s has a formula or a script", name)
			}
		}
	}
}

// In the client's copy, U is their feedback, V their comments and W the key. Line 4 is the first creator.

func TestAManagerForwardsTheReturnedSheet(t *testing.T) {
	a := withRound(t)
	a.Attach("回复.xlsx", a.filledIn(a.export("manager", `{"language":"zh"}`), map[string]string{
		"U4": "要", "U5": "pass 太贵", "V5": "call 13812345678", "U6": "可以便宜点吗",
	}))
	a.Focus.Project = "" // the keys name it
	a.has(a.Call("manager", "record_client_feedback", `{}`).View, "1 row was not recorded", "Line 6, LabRenard: “可以便宜点吗” is not a yes")
	if result := a.do("record_client_feedback", `{}`); result.Status != tools.Partial {
		t.Errorf("status = %s", result.Status)
	}
	a.wantStates("1 client_approved, 2 client_rejected, 3 approved, 4 pending, 5 pending")
	if v := a.list("").Rows[1].Verdict; v.Reason != "太贵 call •••" || !v.Relayed || !v.BySheet || v.By != "manager" {
		t.Errorf("verdict = %+v", v)
	}
}

func TestAClientSendsTheSheetBackRearranged(t *testing.T) {
	a := withSentRound(t)
	a.attachAs("client", "Your feedback,Name,No.\nBackup,LabRenard,3\nYes,PixelOtter,1\nNo,PixelOtter,2\nNo,PixelOtter,1\n")
	a.has(a.Call("client", "sign_off", `{}`).View, "Line 4, PixelOtter: not in any present round", "Line 5, PixelOtter: repeats")
	a.applied(a.Confirm("client", "sign_off", `{}`))
	a.wantStates("1 client_approved, 2 submitted, 3 backup, 4 pending, 5 pending")
	if v := a.list("").Rows[0].Verdict; v.Relayed || !v.BySheet || v.By != "client" {
		t.Errorf("verdict = %+v", v)
	}
}

func TestSheetsThatGiveNoVerdict(t *testing.T) {
	a := withRound(t)
	read := func() tools.Result { return a.Confirm("manager", "record_client_feedback", `{}`) }
	a.refused(read(), fault.Invalid, "send the sheet")
	a.Attach("list.csv", []byte("name,followers\nPixelOtter,1\n"))
	a.refused(read(), fault.Invalid, "not a round's sheet")
	blank := a.export("manager", `{}`)
	a.Attach("blank.xlsx", blank)
	a.refused(read(), fault.Invalid, "still empty")

	a.do("reopen_round", `{}`)
	a.do("confirm_shortlist", `{}`)
	a.Attach("withdrawn.xlsx", a.filledIn(blank, map[string]string{"U4": "Yes"}))
	a.refused(read(), fault.Invalid, "not in any present round")
}

// attachAs sends a file in a member's own scope.
func (a agency) attachAs(member access.MemberID, content string) {
	caller := a.Member(member).Caller(access.Staff())
	a.must(a.DB.Update(a.t.Context(), func(tx store.Tx) error {
		a.Focus.Files = append(a.Focus.Files, records.Write(tx, caller).PutAttachment("sheet.csv", []byte(content)))
		return nil
	}))
}
