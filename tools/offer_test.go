package tools

import (
	"strings"
	"testing"
)

type offeredArgs struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty" rare:"true"`
}

func TestOfferSpellsOutOnlyWhatIsOftenNeeded(t *testing.T) {
	type def = Def[offeredArgs, None]
	for extra, d := range map[string]def{
		``:                            {Line: "Do.", Effect: Write},
		`,"then":{"type":"string"}`:   {Line: "Do.", Effect: Write, Leads: true},
		`,"final":{"type":"boolean"}`: {Line: "Do.", Effect: Read, Shows: true},
	} {
		tool := d.Tool()
		description, arguments := tool.Offer()
		want := `{"type":"object","properties":{"name":{"type":"string"}` + extra + `},"required":["name"]}`
		if description != "Do. Also takes aliases" || string(arguments) != want {
			t.Errorf("offered as %q, %s; want %s", description, arguments, want)
		}
		if whole := string(tool.Schema()); !strings.Contains(whole, "aliases") || strings.Contains(whole, final) {
			t.Errorf("scripts get %s", whole)
		}
	}
}

func TestWhatAnOfferLeavesOutIsStillTaken(t *testing.T) {
	tool := Def[offeredArgs, None]{Effect: Write}.Tool()
	args, err := tool.Parse([]byte(`{"name":"a","aliases":"b","then":"search","final":true}`))
	if err != nil || string(args.JSON) != `{"aliases":["b"],"name":"a"}` || args.Then != "search" {
		t.Errorf("got %s, then %q, %v", args.JSON, args.Then, err)
	}
}
