package records

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"daren/internal/access"
	"daren/store"
)

//	("token", tenant, hash of the secret) → Token

// TokenPrefix starts every token's secret, so that one is known on sight.
const TokenPrefix = "daren_"

// A Token lets a program act as one member. Its secret is not kept.
type Token struct {
	Hash   string          `json:"hash"`
	Member access.MemberID `json:"member"`
	Name   string          `json:"name"` // what it is for
	Made   time.Time       `json:"made"`
}

// ID is what people call the token. It says nothing of the secret.
func (t Token) ID() string { return t.Hash[:10] }

// A fast hash is enough for a secret of 128 random bits.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// IssueToken saves a new token, and returns its secret for the only time.
func (w *Writer) IssueToken(member access.MemberID, name string, now time.Time) (secret string) {
	secret = TokenPrefix + rand.Text()
	t := Token{Hash: hashSecret(secret), Member: member, Name: name, Made: now}
	save(w, w.key("token", t.Hash), t)
	return secret
}

// Token returns the token that has the given secret.
func (r *Reader) Token(secret string) (Token, bool) {
	return load(r, r.key("token", hashSecret(secret)), staffOnly[Token](r))
}

// Tokens returns everyone's tokens, oldest first.
func (r *Reader) Tokens() []Token {
	return slices.SortedFunc(each(r, store.Under(r.key("token")), staffOnly[Token](r)), func(a, b Token) int { return a.Made.Compare(b.Made) })
}

// RevokeToken ends a token.
func (w *Writer) RevokeToken(t Token) {
	if w.mayWrite() {
		w.tx.Delete(w.key("token", t.Hash))
	}
}

// RevokeTokens ends all of a member's tokens.
func (w *Writer) RevokeTokens(member access.MemberID) {
	for _, t := range w.Tokens() {
		if t.Member == member {
			w.RevokeToken(t)
		}
	}
}
