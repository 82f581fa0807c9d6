package records

import (
	"crypto/rand"
	"time"

	"daren/internal/access"
	"daren/store"
)

//	("pass", tenant, kind, hash of the secret) → pass

// How long each kind of pass lasts.
const (
	LinkLife    = 10 * time.Minute
	SessionLife = 7 * 24 * time.Hour
)

// A pass lets whoever holds its secret into the browser: a link once, and a session until it ends.
type pass struct {
	Member  access.MemberID `json:"member"`
	Expires time.Time       `json:"expires"`
}

const (
	linkPass    = "link"
	sessionPass = "session"
)

func (r *Reader) passKey(kind, secret string) store.Key {
	return r.key("pass", kind, hashSecret(secret))
}

func (w *Writer) issuePass(kind string, p pass) (secret string) {
	secret = rand.Text()
	save(w, w.passKey(kind, secret), p)
	return secret
}

func (r *Reader) holder(kind, secret string, now time.Time) (access.Member, bool) {
	p, found := load(r, r.passKey(kind, secret), staffOnly[pass](r))
	if !found || !now.Before(p.Expires) {
		return access.Member{}, false
	}
	return r.Member(p.Member)
}

func (w *Writer) dropPasses(drop func(pass) bool) {
	for key := range w.kv.Scan(store.Under(w.key("pass"))) {
		if p, _ := store.Load[pass](w.kv, key); drop(p) && w.mayWrite() {
			w.tx.Delete(key)
		}
	}
}

// IssueLink saves a new sign-in link, and returns its secret for the only time.
func (w *Writer) IssueLink(member access.MemberID, now time.Time) (secret string) {
	w.dropPasses(func(p pass) bool { return !now.Before(p.Expires) })
	return w.issuePass(linkPass, pass{member, now.Add(LinkLife)})
}

// SignIn uses a link up, and returns the secret of a new session.
func (w *Writer) SignIn(link string, now time.Time) (m access.Member, session string, ok bool) {
	if m, ok = w.holder(linkPass, link, now); !ok {
		return m, "", false
	}
	w.tx.Delete(w.passKey(linkPass, link))
	m.Browses = true
	w.PutMember(m)
	return m, w.issuePass(sessionPass, pass{m.ID, now.Add(SessionLife)}), true
}

// Session returns, as they are now, the member whom a session lets in.
func (r *Reader) Session(secret string, now time.Time) (access.Member, bool) {
	return r.holder(sessionPass, secret, now)
}

// SignOut ends one session.
func (w *Writer) SignOut(session string) { w.tx.Delete(w.passKey(sessionPass, session)) }

// SignOutEverywhere ends all of a member's sessions and links.
func (w *Writer) SignOutEverywhere(member access.MemberID) {
	w.dropPasses(func(p pass) bool { return p.Member == member })
}
