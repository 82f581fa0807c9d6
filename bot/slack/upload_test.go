package slack_test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"daren/bot/slack"
	"daren/internal/chat"
	"daren/internal/fake"
	fakeslack "daren/internal/fake/slack"
)

const completeUpload = "files.completeUploadExternal"

func sheet(content string) chat.Post {
	return chat.Post{Document: &chat.Document{Name: "提报表 第1批.xlsx", Data: []byte(content)}}
}

func (r *rig) try(d chat.Delivery) error {
	_, err := r.adapter.Send(r.t.Context(), d)
	return err
}

func TestDocumentGoesWhereItIsAddressed(t *testing.T) {
	t.Parallel()
	r := listening(t)
	root := r.Say(r.message("export"))
	for _, to := range []chat.Address{{Room: chat.RoomID(r.room), Thread: chat.ThreadID(root)}, {User: chat.UserID(r.user)}} {
		d := r.delivery(sheet("PK\x00\xff"))
		d.To = to
		sent, err := r.adapter.Send(t.Context(), d)
		must(t, err)
		got := only(t, r.Posts(string(sent.Room)))
		equal(t, []string{got.FileName, string(got.FileData), got.Thread}, []string{"提报表 第1批.xlsx", "PK\x00\xff", string(to.Thread)})
	}
	equal(t, len(r.Posts(r.DM(r.user))), 1)
	r.Say(r.message("thanks"))
	equal(t, len(r.messages()), 2) // and not the echo of a file
}

func TestDocumentIsNotSharedTwice(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]func(*rig){"internal": func(*rig) {}, "Slack Connect": func(r *rig) { r.Share(r.room) }} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := listening(t)
			setUp(r)
			must(t, r.try(r.delivery(sheet("old")))) // the same name and size, but another file

			r.SetQuirks(fakeslack.Quirks{SlowScans: true})
			r.Fail(completeUpload, fakeslack.Fault{Lost: true})
			d := r.delivery(sheet("new"))
			equal(t, failed(t, r.try(d), chat.Transient).Wait, 0)

			r.restart()
			d.Since = time.Now()
			equal(t, failed(t, r.try(d), chat.Transient).Wait, 10*time.Second)
			r.FinishScans()
			must(t, r.try(d))
			r.FinishScans()
			posts := r.Posts(r.room)
			equal(t, len(posts), 2)
			equal(t, string(posts[1].FileData), "new")
		})
	}
}

func TestDocumentThatDidNotArriveIsSharedAgain(t *testing.T) {
	t.Parallel()
	for step, waits := range map[string]bool{"files.getUploadURLExternal": false, fakeslack.UploadBytes: false, completeUpload: true} {
		t.Run(step, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.Fail(step, fakeslack.Fault{Status: http.StatusBadGateway})
			d := r.delivery(sheet("a"))
			equal(t, failed(t, r.try(d), chat.Transient).Wait, 0)
			d.Since = time.Now()
			if waits {
				equal(t, failed(t, r.try(d), chat.Transient).Wait, 10*time.Second)
			}
			must(t, r.try(d))
			equal(t, string(only(t, r.Posts(r.room)).FileData), "a")
		})
	}
}

func TestRefusedDocumentLeavesRoomForWords(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	refused := func(post chat.Post) {
		t.Helper()
		equal(t, failed(t, r.try(r.delivery(post)), chat.BadContent).Wait, 0)
	}
	refused(sheet(""))
	r.Fail(completeUpload, fakeslack.Fault{Code: "file_type_not_allowed"})
	refused(sheet("a"))
	r.Install(slack.Manifest("Daren"), "files:write")
	refused(sheet("a"))
	equal(t, len(r.Posts(r.room)), 0)
}

func TestPictureArrivesAsAFile(t *testing.T) {
	t.Parallel()
	r := listening(t)
	r.Say(fake.Message{Room: r.DM(r.user), User: r.user, FileName: "screen.png", FileData: []byte("\x89PNG")})
	var got bytes.Buffer
	must(t, r.adapter.Download(t.Context(), only(t, only(t, r.messages()).Files), &got))
	equal(t, got.String(), "\x89PNG")
}
