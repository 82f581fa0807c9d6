package web

import (
	"bytes"
	"math"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/store"
	"daren/store/records"
)

// bubblesAtOnce is how much of the history a page shows before it offers more.
const bubblesAtOnce = 40

// A bubble is a message with its content.
type bubble struct {
	records.Bubble
	chat.Post
	Today bool
}

// Lead reports whether a button is its card's main one: that which approves, or else the first that takes ticks.
func (b bubble) Lead(i int) bool {
	return b.Card.Buttons[i].Kind == chat.Approve || i == 0 && b.Card.Buttons[i].Kind == chat.Action &&
		slices.ContainsFunc(b.Card.Rows, func(r chat.Row) bool { return r.Tickable })
}

// fill gives bubbles what the member may see of them now.
func (v *visit) fill(snapshot store.Reader, stored []records.Bubble) []bubble {
	bubbles, today := make([]bubble, len(stored)), v.member.Local(v.Now()).Format(time.DateOnly)
	for i, b := range stored {
		b.At = v.member.Local(b.At)
		bubbles[i] = bubble{Bubble: b, Today: b.At.Format(time.DateOnly) == today}
		if b.Own {
			continue
		}
		var visible bool
		if bubbles[i].Post, visible = v.Look(v.books(snapshot), v.member, records.PostID(b.ID)); !visible {
			bubbles[i].Card = &chat.Card{Title: v.member.Lang.T("web.hidden"), Tone: chat.Closed}
		}
	}
	return bubbles
}

type chatPage struct {
	Member      access.MemberID
	Bubbles     []bubble
	Earlier     bool
	Change      int64 // from which the stream carries on
	UploadBytes int
	UploadMB    int
}

func (v *visit) showChat() error {
	before, err := strconv.ParseInt(v.r.FormValue("before"), 10, 64)
	if err != nil || before < 0 {
		before = math.MaxInt64
	}
	page := chatPage{Member: v.member.ID, UploadBytes: v.Limits.UploadBytes, UploadMB: v.Limits.UploadBytes >> 20}
	if err := v.read(func(snapshot store.Reader, db *records.Reader) {
		var newest []records.Bubble
		newest, page.Earlier = take(db.BubblesBefore(before), bubblesAtOnce)
		slices.Reverse(newest)
		page.Bubbles, page.Change = v.fill(snapshot, newest), db.LastChange()
	}); err != nil {
		return err
	}
	return v.show(http.StatusOK, "chat", page)
}

// download sends a document of the member's own DM, as a file that no browser will open as a page.
func (v *visit) download() error {
	var document *chat.Document
	if err := v.read(func(snapshot store.Reader, db *records.Reader) {
		if b, found := db.Bubble(chat.MessageID(v.r.PathValue("id"))); found {
			document = v.fill(snapshot, []records.Bubble{b})[0].Document
		}
	}); err != nil {
		return err
	}
	if document == nil {
		return errNotFound
	}
	v.w.Header().Set("Content-Type", "application/octet-stream")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": document.Name}))
	http.ServeContent(v.w, v.r, "", time.Time{}, bytes.NewReader(document.Data))
	return nil
}

var errNotFound = fault.New(fault.NotFound, "web.not_found")
