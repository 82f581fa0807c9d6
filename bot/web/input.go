package web

import (
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"

	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

const (
	maxFormBytes     = 64 << 10
	maxFileNameRunes = 200
)

var errBadForm = fault.New(fault.Invalid, "web.bad_form")

// messageID is made by the page, so that a message that is sent again is not read twice.
var messageID = regexp.MustCompile(`^[0-9a-z]{8,40}$`)

func (v *visit) user() chat.UserID { return chat.UserID(v.member.ID) }
func (v *visit) room() chat.RoomID { return chat.RoomID(v.member.ID) }

// ack answers once an input has been committed. What follows from it comes by the stream.
func (v *visit) ack(err error) error {
	if err == nil {
		v.w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// say takes a message, with at most one file.
func (v *visit) say() error {
	most := int64(v.Limits.UploadBytes + v.Limits.MessageBytes + maxFormBytes)
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, most)
	err := v.r.ParseMultipartForm(most)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return v.tooLarge()
	}
	if err != nil || !messageID.MatchString(v.r.PostFormValue("id")) {
		return errBadForm
	}
	name, data, err := v.upload()
	if err != nil {
		return err
	}
	m := chat.Message{
		ID: chat.MessageID("own_" + v.r.PostFormValue("id")), Room: v.room(), Direct: true, Sender: v.user(), Sent: v.Now(),
		Text: strings.TrimSpace(strings.ReplaceAll(v.r.PostFormValue("text"), "\r\n", "\n")),
	}
	switch {
	case m.Text == "" && name == "":
		return errBadForm
	case len(m.Text) > v.Limits.MessageBytes:
		return fault.New(fault.Limit, "input.too_long", v.Limits.MessageBytes>>10)
	}
	if err := v.DB.Update(v.ctx(), func(tx store.Tx) error {
		db := records.Write(tx, v.member.Caller(v.member.Scope()))
		if name != "" {
			if v.OverRate(tx, v.member.ID) { // the bot would refuse it too, but only once the file was stored
				return fault.New(fault.Limit, "input.too_many", v.Limits.TurnsPerMinute)
			}
			m.Files = []chat.File{uploaded(v.member.ID, db.PutAttachment(name, data))}
		}
		db.PutBubble(records.Bubble{ID: m.ID, At: m.Sent, Own: true, Text: text.HideSecrets(m.Text), File: name})
		return nil
	}); err != nil {
		return err
	}
	v.tabs.wake(v.member.ID)
	return v.ack(v.Receive(v.ctx(), m))
}

// upload returns the form's file, if it has one.
func (v *visit) upload() (name string, data []byte, err error) {
	file, header, err := v.r.FormFile("file")
	if errors.Is(err, http.ErrMissingFile) {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	if header.Size > int64(v.Limits.UploadBytes) {
		return "", nil, v.tooLarge()
	}
	data, err = io.ReadAll(file)
	return text.Clip(text.Clean(header.Filename), maxFileNameRunes), data, err
}

func (v *visit) tooLarge() error {
	return fault.New(fault.Limit, "web.too_large", v.Limits.UploadBytes>>20)
}

func (v *visit) click() error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxFormBytes)
	if v.r.ParseForm() != nil || v.r.PostForm.Get("message") == "" {
		return errBadForm
	}
	// With its room and message, the bot refuses a button from anyone else's DM.
	return v.ack(v.Click(v.ctx(), chat.Click{
		ID: rand.Text(), Room: v.room(), Message: chat.MessageID(v.r.PostForm.Get("message")), Sender: v.user(),
		Button: v.r.PostForm.Get("button"), Ticked: v.r.PostForm["ticked"],
	}))
}

func (v *visit) goHome() error { return v.ack(v.openHome()) }

func (v *visit) openHome() error {
	return v.Notice(v.ctx(), chat.Event{ID: rand.Text(), Kind: chat.HomeOpened, User: v.user()})
}
