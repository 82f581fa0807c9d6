package jobs

import (
	"fmt"
	"slices"
	"strings"

	"daren/internal/campaign"
	fakemodel "daren/internal/fake/model"
	"daren/store/records"
)

// A job is one typed message, with the shortest correct route to its end.
type job struct {
	name, message string
	calls         []fakemodel.ToolCall // of one step, the same on both sides
	// answer makes the job a question, which Daren answers from its context and the peer after the calls.
	answer string
	// shows says that the calls only read, and that their card is the whole answer.
	shows bool
	// buttons does the job with no typing, where cards can.
	buttons func(*screen)
	// right judges the store, and what the user was shown.
	right func(r *records.Reader, shown string) bool
}

// everyday returns the ten jobs that take the project through one round, the first being 1.
func everyday(round int) []job {
	var (
		country = []struct{ name, codes string }{{"德国", `"GB","DE"`}, {"美国", `"GB","DE","US"`}, {"法国", `"GB","DE","US","FR"`}}[round-1]
		first   = 5*(round-1) + 1 // a search numbers its rows after the candidates
		rows    = []int{first, first + 1, first + 2, first + 3, first + 4}
	)
	// fill writes this round's row numbers for $A to $E.
	fill := strings.NewReplacer("$A", fmt.Sprint(rows[0]), "$B", fmt.Sprint(rows[1]), "$C", fmt.Sprint(rows[2]), "$D", fmt.Sprint(rows[3]), "$E", fmt.Sprint(rows[4])).Replace
	call := func(name, args string) []fakemodel.ToolCall {
		return []fakemodel.ToolCall{{Name: name, Args: fill(args)}}
	}
	each := func(r *records.Reader, numbers []int, holds func(campaign.Candidate) bool) bool {
		return len(numbers) == len(slices.DeleteFunc(r.Candidates(mate90), func(c campaign.Candidate) bool { return !slices.Contains(numbers, c.Number) || !holds(c) }))
	}
	is := func(s campaign.Selection) func(campaign.Candidate) bool {
		return func(c campaign.Candidate) bool { return c.Selection == s }
	}
	says := func(words ...string) func(*records.Reader, string) bool {
		return func(_ *records.Reader, shown string) bool {
			return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(shown, w) })
		}
	}
	return []job{{
		name: "resume", message: "继续华为 Mate 90 那个项目，需求是什么来着",
		calls:   call("resolve_project", `{"query":"Mate 90"}`),
		answer:  "好，继续华为 Mate 90 新品推广。需求是英国的 YouTube 数码号，粉丝 5万–100万。",
		buttons: (*screen).openProject, right: says("英国", "GB"),
	}, {
		name: "change the brief", message: "市场加上" + country.name,
		calls: call("save_current_requirements", `{"countries":[`+country.codes+`]}`),
		right: func(r *records.Reader, _ string) bool {
			return slices.Equal(slices.Sorted(slices.Values(r.Brief(mate90).Countries)), slices.Sorted(strings.SplitSeq(strings.ReplaceAll(country.codes, `"`, ""), ",")))
		},
	}, {
		name: "search", message: "按需求在库里找一批达人",
		calls: call("search_creators", `{}`), shows: true,
		buttons: func(s *screen) { s.press("搜") },
		right: func(r *records.Reader, shown string) bool { // enough rows for the next job
			named := 0
			for c := range r.AllCreators() {
				if strings.Contains(shown, c.Name) {
					named++
				}
			}
			return named >= len(rows)
		},
	}, {
		name: "add", message: fill("$A 到 $E 加入候选"),
		calls:   call("add_candidates", `{"creators":["$A-$E"]}`),
		buttons: func(s *screen) { s.press("加入候选", rows...) },
		right:   func(r *records.Reader, _ string) bool { return each(r, rows, is(campaign.Pending)) },
	}, {
		name: "review", message: fill("$A、$B、$C 过，$D 和 $E 不要"),
		calls: slices.Concat(
			call("record_creator_review", `{"creators":["$A-$C"],"decision":"approved"}`),
			call("record_creator_review", `{"creators":["$D","$E"],"decision":"rejected"}`)),
		buttons: func(s *screen) {
			s.press("通过勾选的", rows[:3]...)
			s.press("淘汰", rows[3:]...)
		},
		right: func(r *records.Reader, _ string) bool {
			return each(r, rows[:3], is(campaign.Approved)) && each(r, rows[3:], is(campaign.Rejected))
		},
	}, {
		name: "quote", message: fill("报价：$A 号 3000刀，$B 号 2500刀 返10，$C 号 1800刀"),
		calls: call("record_quotes", `{"quotes":[{"creator":"$A","price":"3000刀"},{"creator":"$B","price":"2500刀","rebate":"10"},{"creator":"$C","price":"1800刀"}]}`),
		right: func(r *records.Reader, _ string) bool {
			net := map[int]string{rows[0]: "3000 USD", rows[1]: "2250 USD", rows[2]: "1800 USD"}
			return each(r, rows[:3], func(c campaign.Candidate) bool {
				return len(c.Quotes) == 1 && c.Quotes[0].NetCost().String() == net[c.Number]
			})
		},
	}, {
		name: "confirm", message: "就这三位，确认这一批",
		calls:   call("confirm_shortlist", `{}`),
		buttons: func(s *screen) { s.press("确认第") },
		right: func(r *records.Reader, _ string) bool {
			return each(r, rows[:3], func(c campaign.Candidate) bool { return c.Round == round })
		},
	}, {
		name: "export", message: "导出给客户的提报表",
		calls: call("export_sheet", `{}`), shows: true,
		buttons: func(s *screen) { s.press("客户版") }, right: says(".xlsx"),
	}, {
		name: "status", message: "项目现在什么进展",
		calls: call("get_project_status", `{}`), shows: true,
		buttons: (*screen).openProject, right: says("40,000", "40000", "4万", "4 万"),
	}, {
		name: "outreach", message: fill("给 $A 到 $C 写个英文建联私信，问档期，我自己发"),
		calls: call("start_outreach", `{"creators":["$A","$B","$C"],"by_hand":true,"text":"Hi {name}, we are working with Huawei on the launch of the Mate 90, `+
			`and your channel looks like a good fit. Would you be open to a sponsored review, and which dates could you offer?"}`),
		right: func(r *records.Reader, _ string) bool {
			return each(r, rows[:3], func(c campaign.Candidate) bool {
				_, started := r.Thread(mate90, c.Creator)
				return started
			})
		},
	}}
}
