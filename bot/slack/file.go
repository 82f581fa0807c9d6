package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"daren/internal/chat"
)

const (
	fileTimeout  = 2 * time.Minute
	maxRedirects = 5
)

func newFileClient(cfg Config) *http.Client {
	return &http.Client{
		Timeout: fileTimeout,
		CheckRedirect: func(req *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return errors.New("too many redirects")
			}
			if !cfg.trusts(req.URL) {
				req.Header.Del("Authorization")
			}
			return nil
		},
	}
}

// trusts reports whether the bot token may be sent to u.
func (c Config) trusts(u *url.URL) bool {
	if base, err := url.Parse(c.base()); err == nil && u.Scheme == base.Scheme && u.Host == base.Host {
		return true
	}
	host := "." + strings.ToLower(u.Host)
	return u.Scheme == "https" && (strings.HasSuffix(host, ".slack.com") || strings.HasSuffix(host, ".slack-gov.com"))
}

// Download copies a file to w. It takes the address from Slack, not from the message.
func (a *Adapter) Download(ctx context.Context, file chat.File, w io.Writer) error {
	info, err := a.fileInfo(ctx, file.Ref)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, cmp.Or(info.URLPrivateDownload, info.URLPrivate), nil)
	if err != nil || info.IsExternal || !a.cfg.trusts(req.URL) {
		return failure(chat.Permanent, "the file is not stored by Slack")
	}
	req.Header.Set("Authorization", "Bearer "+a.cfg.BotToken)
	resp, err := a.files.Do(req)
	if err != nil {
		return classify("download", err)
	}
	defer resp.Body.Close()
	if err := statusError(resp); err != nil {
		return classify("download", err)
	}
	// Without access, Slack answers 200 with a page.
	page := isHTML(resp.Header.Get("Content-Type"))
	if page && !isHTML(info.Mimetype) {
		return failure(chat.Permanent, "got a sign-in page, not the file: the app needs the files:read scope")
	}
	n, err := io.Copy(w, resp.Body)
	if err != nil {
		return fmt.Errorf("slack download: %w", err)
	}
	// Only a page is judged by its size: Slack recompresses pictures, and still gives the original's.
	if page && info.Size > 0 && n != int64(info.Size) {
		return failure(chat.Permanent, fmt.Sprintf("got %d bytes for a file of %d", n, info.Size))
	}
	return nil
}

func isHTML(mediaType string) bool { return strings.HasPrefix(mediaType, "text/html") }

// fileName asks for the name where an event has only the id, as in Slack Connect.
func (a *Adapter) fileName(ctx context.Context, f file) string {
	if f.Name != "" {
		return f.Name
	}
	info, err := a.fileInfo(ctx, f.ID)
	if err != nil {
		a.log.Warn("cannot name a Slack file", "file", f.ID, "err", err)
		return f.ID
	}
	return info.Name
}

func (a *Adapter) fileInfo(ctx context.Context, id string) (*slack.File, error) {
	info, _, _, err := a.api.GetFileInfoContext(ctx, id, 1, 1)
	return info, classify("files.info", err)
}
