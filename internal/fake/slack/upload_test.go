package slack_test

import (
	"bytes"
	"errors"
	"mime/multipart"
	"net/http"
	"testing"

	"daren/internal/fake/slack"
)

const (
	begin    = "files.getUploadURLExternal"
	complete = "files.completeUploadExternal"
)

// sendBytes posts a file's content, and returns the HTTP status.
func (r *rig) sendBytes(address, content string) int {
	r.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	if err := errors.Join(form.WriteField("file", content), form.Close()); err != nil {
		r.t.Fatal(err)
	}
	resp, err := http.Post(address, form.FormDataContentType(), &body)
	if err != nil {
		r.t.Fatal(err)
	}
	resp.Body.Close()
	return resp.StatusCode
}

func TestUploadTakesItsStepsInOrder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.SetQuirks(slack.Quirks{SlowScans: true})
	expect := func(step string, got answer, want string) {
		t.Helper()
		if got.Error != want || got.OK != (want == "") {
			t.Errorf("%s: got %q, want %q", step, got.Error, want)
		}
	}
	expect("zero length", r.call(begin, args{"filename": "a.csv", "length": "0"}), "invalid_arguments")
	expect("no name", r.call(begin, args{"length": "3"}), "invalid_arguments")

	slot := r.call(begin, args{"filename": "a.csv", "length": "3"})
	finish := func(room string) answer {
		return r.call(complete, args{"files": `[{"id":"` + slot.FileID + `"}]`, "channel_id": room})
	}
	expect("completed before the upload", finish(r.room), "file_not_found")
	if status := r.sendBytes(slot.UploadURL, "a,b,c"); status != http.StatusBadRequest {
		t.Errorf("bytes that differ from the length: HTTP %d", status)
	}
	if status := r.sendBytes(slot.UploadURL, "a,b"); status != http.StatusOK {
		t.Errorf("the right bytes: HTTP %d", status)
	}
	expect("unknown channel", finish("C0"), "channel_not_found")
	expect("completed", finish(r.room), "")
	expect("completed twice", finish(r.room), "file_not_found")

	if posts := r.Posts(r.room); len(posts) != 0 {
		t.Errorf("shown before its scan: %+v", posts)
	}
	r.FinishScans()
	if posts := r.Posts(r.room); len(posts) != 1 || posts[0].FileName != "a.csv" || string(posts[0].FileData) != "a,b" {
		t.Errorf("got %+v, want the file once", posts)
	}

	r.Install(manifest)
	expect("no scope", r.call(begin, args{"filename": "a.csv", "length": "3"}), "missing_scope")
}
