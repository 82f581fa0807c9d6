package app_test

import (
	"net/http"
	"testing"

	"daren/bot/term"
	fakemodel "daren/internal/fake/model"
)

func TestATraceIsStoredWithNoContact(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.say(term.Input{Text: "who is amy@creator.example?"},
		fakemodel.Call("get_creator", `{"creator":"amy\u0040creator.example or +44 7700 900123"}`),
		fakemodel.Fail(http.StatusBadRequest, `{"error":{"message":"cannot read amy@creator.example"}}`))
	if f.tables(holds("get_creator"))["task"] != 1 || f.tables(holds(`amy@`, `amy\u0040`, "900123"))["task"] != 0 {
		t.Error("the trace must hold the call, and none of the contacts")
	}
}
