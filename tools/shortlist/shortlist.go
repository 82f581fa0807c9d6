// Package shortlist holds the tools that take creators from candidates, through
// quotes and confirmed rounds, to the client's sign-off.
//
// A confirmed round never changes its prices, and whatever a client is shown is
// built from [records.Reader.ClientCopies].
package shortlist

import (
	"slices"

	"daren/internal/sheet"
	"daren/store"
	"daren/tools"
)

// Tools that buttons and announcements name.
const (
	listTool     = "list_candidates"
	reviewTool   = "record_creator_review"
	fillTool     = "fill_shortlist"
	confirmTool  = "confirm_shortlist"
	exportTool   = "export_sheet"
	sendTool     = "send_round"
	feedbackTool = "record_client_feedback"
	showTool     = "show_round"
	signOffTool  = "sign_off"
	undoTool     = "undo_candidates"
	reopenTool   = "reopen_round"
)

// Area returns the tools for candidates, quotes and rounds.
func Area() tools.Area {
	return tools.Area{Tools: slices.Concat(
		listTools(), addTools(), reviewTools(), quotesTools(), fillTools(), confirmTools(),
		exportTools(), sendTools(), clientTools(), undoTools(), roundTools(),
	)}
}

// Verdicts returns the tools that record the client's word. The limits are on a sheet that they send back.
func Verdicts(db store.DB, limits sheet.Limits) []*tools.Tool {
	return verdictTools(sheetReader{db, limits})
}
