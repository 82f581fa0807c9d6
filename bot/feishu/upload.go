package feishu

import (
	"bytes"
	"context"
	"errors"
	"net/http"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"daren/internal/chat"
)

// fileContent is the content of a file message. Feishu adds the name.
type fileContent struct {
	Key    string `json:"file_key"`
	Name   string `json:"file_name,omitempty"`
	Folder bool   `json:"is_folder,omitempty"`
}

// upload stores a document where a message can refer to it. Nobody sees an
// upload, so it is safe to repeat.
func (a *Adapter) upload(ctx context.Context, document chat.Document) (fileContent, error) {
	form := larkcore.NewFormdata().
		AddField("file_type", "stream").
		AddField("file_name", document.Name).
		AddFile("file", bytes.NewReader(document.Data))
	var answer data[fileContent]
	err := a.api.call(ctx, request{method: http.MethodPost, path: "/im/v1/files", body: form}, &answer)
	if final(err) {
		// Whether it is the file or the scope that is wrong, words can still say so.
		err = &chat.PlatformError{Failure: chat.BadContent, Err: errors.Unwrap(err)}
	}
	return fileContent{Key: answer.Data.Key}, err
}
