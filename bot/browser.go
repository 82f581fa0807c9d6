package bot

import (
	"context"
	"slices"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
)

// SignInLink returns the address of a link's secret. That is in the fragment,
// which reaches no proxy, log or link preview.
func (b *Bot) SignInLink(secret string) string { return b.Site + "/sign-in#" + secret }

// addSignIn makes the link that a post asks for, on its way to the DM of whoever asked.
// It is in nothing that is stored, so no transcript, trace or model request can hold it.
func (s *Surface) addSignIn(ctx context.Context, job *queue.Job, post records.Post, content *chat.Post) error {
	if !post.View.SignIn || post.To.User == "" || s.Site == "" || s.name == access.Browser {
		return nil
	}
	var secret string
	err := job.Update(ctx, s.within(func(o *outbox) error {
		secret = ""
		if reader, known := o.db.MemberOn(s.name, post.To.User); known && reader.ID == post.For {
			secret = o.db.IssueLink(reader.ID, s.Now())
		}
		return nil
	}))
	if secret != "" {
		content.Body = append(slices.Clip(content.Body), chat.Line{{Text: post.Lang.T("web.open"), Link: s.SignInLink(secret)}})
	}
	return err
}

// Look returns a post as it looks now, if the member may still see it. It is
// for a surface that keeps no copy of what it was sent.
func (s *Surface) Look(books *records.Reader, m access.Member, id records.PostID) (chat.Post, bool) {
	post, found := books.Post(id)
	if !found || !m.Scope().Covers(post.Scope) {
		return chat.Post{}, false
	}
	return render(books, post, s.adapter.Limits()), true
}

// OverRate reports whether a member's next message would be one too many.
func (b *Bot) OverRate(snapshot store.Reader, member access.MemberID) bool {
	return b.turnRate(member).Delay(snapshot, b.Now()) > 0
}
