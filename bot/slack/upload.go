package slack

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/slack-go/slack"

	"daren/internal/chat"
)

// scanTime is how long Slack is given to scan a file, after which it shows in its room.
const scanTime = 10 * time.Second

// sendDocument shares a file. Slack does not say which message it becomes.
//
// A share can carry no key and shows only after a scan. So if an earlier attempt
// may have got that far, and the room does not have the file, it asks to be
// tried again after the scan, and only then shares a new copy.
func (a *Adapter) sendDocument(ctx context.Context, room chat.RoomID, d chat.Delivery) (chat.Sent, error) {
	document := *d.Post.Document
	if len(document.Data) == 0 || document.Name == "" {
		return chat.Sent{}, failure(chat.BadContent, "a file needs a name and some content")
	}
	if !d.Since.IsZero() {
		id, err := a.findEarlier(ctx, room, d, func(m message) (bool, error) { return a.carries(ctx, m, document) })
		if err != nil || id != "" {
			return chat.Sent{Room: room, ID: id}, err
		}
		if _, settled := a.unshared.get(d.Key); !settled {
			a.unshared.put(d.Key, struct{}{})
			return chat.Sent{}, &chat.PlatformError{Failure: chat.Transient, Wait: scanTime, Err: errors.New("slack: an earlier copy of the file may still show")}
		}
	}

	a.unshared.put(d.Key, struct{}{})
	id, err := a.upload(ctx, document)
	if isPermanent(err) {
		// Whether it is the file or the scope that is wrong, words can still say so.
		return chat.Sent{}, &chat.PlatformError{Failure: chat.BadContent, Err: errors.Unwrap(err)}
	}
	if err != nil {
		return chat.Sent{}, err
	}
	a.unshared.forget(d.Key)
	_, err = a.api.CompleteUploadExternalContext(ctx, slack.CompleteUploadExternalParameters{
		Files:           []slack.FileSummary{{ID: id, Title: document.Name}},
		Channel:         string(room),
		ThreadTimestamp: string(d.To.Thread),
	})
	return chat.Sent{Room: room}, classify("files.completeUploadExternal", err)
}

// upload gives Slack a file that nobody sees yet, and returns its id.
func (a *Adapter) upload(ctx context.Context, document chat.Document) (string, error) {
	slot, err := a.api.GetUploadURLExternalContext(ctx, slack.GetUploadURLExternalParameters{FileName: document.Name, FileSize: len(document.Data)})
	if err != nil {
		return "", classify("files.getUploadURLExternal", err)
	}
	err = a.uploads.UploadToURL(ctx, slack.UploadToURLParameters{UploadURL: slot.UploadURL, Filename: document.Name, Reader: bytes.NewReader(document.Data)})
	return slot.FileID, classify("upload", err)
}

// carries reports whether m has the document. Its name would not tell it from an earlier export.
func (a *Adapter) carries(ctx context.Context, m message, document chat.Document) (bool, error) {
	if len(m.Files) != 1 || m.Files[0].Size != 0 && m.Files[0].Size != len(document.Data) {
		return false, nil
	}
	var shared bytes.Buffer
	if err := a.Download(ctx, chat.File{Ref: m.Files[0].ID}, &shared); err != nil {
		if code := refusalCode(err); code == "file_deleted" || code == "file_not_found" {
			return false, nil
		}
		return false, err
	}
	return bytes.Equal(shared.Bytes(), document.Data), nil
}
