package e2e

import "testing"

func TestACardThatIsTheWholeAnswerTakesOneModelCall(t *testing.T) {
	t.Parallel()
	in(t, everywhere, func(t *testing.T, o *office) {
		list := o.say("manager", "Mate 90 找 3 个", reply("已保存。").Call("search_creators", `{"limit":3,"final":true}`))
		o.wantModelCalls(1)
		if len(list.Rows) != 3 {
			t.Fatalf("the answer is:\n%s", list.Text)
		}
		lacks(t, list.Text, "已保存")

		card := o.say("manager", "加 2", call("add_candidates", `{"creators":["2"]}`))
		has(t, card.Text, list.Rows[1].Text[:8])
	})
}

func TestAQuestionBesideAFinalCardIsAnsweredWithNoMention(t *testing.T) {
	t.Parallel()
	in(t, []venue{feishuGroup}, func(_ *testing.T, o *office) {
		o.say("manager", "Mate 90 找 3 个", reply("都加进去吗？").Call("search_creators", `{"limit":3,"final":true}`))
		o.model.Queue(reply("好。"))
		o.aside("manager", "先不用")
		o.wantModelCalls(2)
	})
}

func TestAnythingButAFullCardGoesBackToTheModel(t *testing.T) {
	t.Parallel()
	for name, first := range map[string]step{
		"nothing found":      call("list_candidates", `{"final":true}`),
		"no card":            call("get_current_requirements", `{"final":true}`),
		"a failure":          call("export_sheet", `{"final":true}`),
		"a choice":           call("get_project_status", `{"project":"春季上新","final":true}`),
		"one call not final": call("get_project_status", `{"final":true}`).Call("search_creators", `{}`),
	} {
		t.Run(name, func(t *testing.T) {
			in(t, []venue{terminalDM}, func(_ *testing.T, o *office) {
				o.say("manager", "看看 Mate 90", first, reply("抱歉，没能完成。"))
				o.wantModelCalls(2)
			})
		})
	}
}

func TestACardDoesNotEndATurnThatHasMoreToSay(t *testing.T) {
	t.Parallel()
	status := call("get_project_status", `{"final":true}`)
	for name, steps := range map[string][]step{
		"a write that failed earlier": {call("add_candidates", `{"creators":["@nobody-of-that-name"]}`), status},
		"work that is left":           {call("search_creators", `{"limit":3,"then":"add the first","final":true}`)},
	} {
		t.Run(name, func(t *testing.T) {
			in(t, []venue{terminalDM}, func(t *testing.T, o *office) {
				answer := o.say("manager", "给 Mate 90 加人", append(steps, reply("抱歉，没能完成。"))...)
				o.wantModelCalls(len(steps) + 1)
				has(t, answer.Text, "没能完成")
			})
		})
	}
}
