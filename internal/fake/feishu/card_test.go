package feishu

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/internal/fake"
)

const (
	label  = `"text":{"tag":"plain_text","content":"Go"}`
	submit = `{"tag":"button","name":"go","form_action_type":"submit",` + label + `,"behaviors":[{"type":"callback","value":{"button":"b1"}}]}`
	box    = `{"tag":"checker","name":"row_r1","checked":true,"text":{"tag":"lark_md","content":"[A&#42;](https://example.com/a)\nB"}}`
)

func markdownOf(content string) string {
	return `{"tag":"markdown","content":` + strconv.Quote(content) + `}`
}

func formOf(elements ...string) string {
	return `{"tag":"form","name":"f","elements":[` + strings.Join(elements, ",") + `]}`
}

func inColumns(levels int, element string) string {
	return strings.Repeat(`{"tag":"column_set","columns":[{"tag":"column","elements":[`, levels) + element + strings.Repeat(`]}]}`, levels)
}

func times(n int, element string) string {
	return strings.Join(slices.Repeat([]string{element}, n), ",")
}

func TestRefusedCards(t *testing.T) {
	const table = `{"tag":"table","columns":[{"name":"a"}],"rows":[{"a":1}]}`
	tests := []struct{ name, card, want string }{
		{"not JSON", `{`, "200621"},
		{"action", cardOf(`{"tag":"action"}`), "200861"},
		{"note", cardOf(`{"tag":"note"}`), "200861"},
		{"unknown tag", cardOf(`{"tag":"marquee"}`), "unknown tag"},
		{"unknown property", cardOf(`{"tag":"hr","text":"x"}`), "unknown property text"},
		{"top-level elements", `{"schema":"2.0","elements":[]}`, "unknown property elements"},
		{"not shared", `{"schema":"2.0","config":{"update_multi":false}}`, "update_multi"},
		{"over 200 elements, texts included", cardOf(times(100, `{"tag":"div",`+label+`}`) + `,{"tag":"hr"}`), "11310"},
		{"six tables", cardOf(times(6, table)), "11310"},
		{"five Markdown tables", cardOf(markdownOf(strings.Repeat("|a|\n|-|\n|1|\n\n", 5))), "11310"},
		{"six levels", cardOf(inColumns(6, `{"tag":"hr"}`)), "nested too deeply"},
		{"nested form", cardOf(inColumns(1, formOf(submit))), "directly under body"},
		{"nested table", cardOf(inColumns(1, table)), "directly under body"},
		{"undeclared row key", cardOf(`{"tag":"table","columns":[{"name":"a"}],"rows":[{"b":1}]}`), "200915"},
		{"bad element_id", cardOf(`{"tag":"hr","element_id":"1a"}`), "bad element_id"},
		{"repeated element_id", cardOf(times(2, `{"tag":"hr","element_id":"a"}`)), "repeated element_id"},
		{"form with no submit", cardOf(formOf(box)), "needs a submit"},
		{"control with no name", cardOf(formOf(`{"tag":"checker",`+label+`}`, submit)), "200530"},
		{"repeated name", cardOf(formOf(box, box, submit)), "repeated name"},
		{"plain button in a form", cardOf(formOf(`{"tag":"button","name":"b",`+label+`}`, submit)), "form_action_type"},
		{"multi-select outside a form", cardOf(`{"tag":"multi_select_static"}`), "only in a form"},
		{"callback value as a string", cardOf(`{"tag":"button",` + label + `,"behaviors":[{"type":"callback","value":"b1"}]}`), "must be an object"},
		{"long label", cardOf(`{"tag":"button","text":{"tag":"plain_text","content":"` + strings.Repeat("字", 101) + `"}}`), "too long"},
		{"Markdown image", cardOf(markdownOf("![](https://example.com/a.png)")), "200570"},
		{"unknown person", cardOf(markdownOf("hi <at id=ou_nobody></at>")), "100290"},
		{"everyone, where forbidden", cardOf(markdownOf("hi <at id=all></at>")), "may not mention everyone"},
	}
	x := newTester(t, Options{NoRateLimits: true})
	x.quietly().Share(x.room)
	for _, tt := range tests {
		if got := x.sendAs(typeCard, tt.card, ""); got.Code != 230099 || !strings.Contains(got.Msg, tt.want) {
			t.Errorf("%s: got %s, want 230099 with %q", tt.name, got.raw, tt.want)
		}
	}
	for _, atLimit := range []string{times(100, `{"tag":"div",`+label+`}`), times(5, table), inColumns(5, `{"tag":"hr"}`)} {
		if got := x.sendCard(atLimit); got.Code != 0 {
			t.Errorf("a card at a limit was refused: %s", got.Msg)
		}
	}
}

func TestPostsAreReadBackFromTheCard(t *testing.T) {
	x := newTester(t, Options{})
	id := x.sendCard(markdownOf("**a**<br>b\nc <gone> **报价：**五千") + "," + formOf(box, submit)).Data.ID
	want := []fake.Post{{
		Room: x.room, ID: id, Text: "a\nb c  **报价：**五千\nA*\nB",
		Rows:    []fake.Row{{ID: "r1", Text: "A*\nB", Ticked: true}},
		Buttons: []fake.Button{{ID: "b1", Label: "Go"}},
	}}
	if diff := cmp.Diff(want, x.Posts(x.room)); diff != "" {
		t.Error(diff)
	}
	if got := x.Links(want[0]); !slices.Equal(got, []string{"https://example.com/a"}) {
		t.Errorf("links = %q", got)
	}
}

func TestEffectiveMentionsAreRecorded(t *testing.T) {
	x := newTester(t, Options{})
	x.sendAs(typeText, `{"text":"<at user_id=\"all\"></at>"}`, "")
	x.sendAs(typePost, `{"zh_cn":{"content":[[{"tag":"at","user_id":"`+x.amy+`"},{"tag":"text","text":"<at user_id=\"all\"></at>"}]]}}`, "")
	id := x.sendCard(markdownOf("<at id=" + x.amy + "></at> &#60;at id=all&#62;")).Data.ID
	x.update(id, markdownOf("<at id=all></at>"))
	if got, want := x.Pinged(), []string{"all", x.amy, x.amy, "all"}; !slices.Equal(got, want) {
		t.Errorf("pinged %q, want %q", got, want)
	}
}
