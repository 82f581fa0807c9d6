// Package web is Daren in a browser: chat, as one more adapter, and three
// read-only pages for admins. It loads nothing from outside.
//
// Each request is checked against its member as they are at that moment, and
// all that people or providers wrote reaches the page as text. The listener in
// front of it must check the host, and refuse cross-origin writes.
package web

import (
	"context"
	"errors"
	"iter"
	"log/slog"
	"net/http"
	"strings"

	"daren/bot"
	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

// policy allows the page's own script and style files, and nothing inline.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

type server struct {
	agencies []*agency
	pages    pages
	cookie   http.Cookie // the session's, without its value
	log      *slog.Logger
}

// Mount serves the browser on mux, whose address is url, and puts each bot on
// it. It must be called before the bots' runner runs.
func Mount(mux *http.ServeMux, url string, log *slog.Logger, bots ...*bot.Bot) {
	s := &server{pages: parsePages(), cookie: sessionCookie(url), log: log}
	for _, b := range bots {
		s.agencies = append(s.agencies, attach(b))
	}
	for pattern, serve := range map[string]handler{
		"GET /assets/{name}": (*visit).serveAsset,
		"GET /sign-in":       (*visit).showSignIn,
		"POST /sign-in":      (*visit).signIn,
		"POST /sign-out":     as(access.Client, (*visit).signOut),

		"GET /{$}":            as(access.Client, (*visit).showChat),
		"GET /chat/events":    as(access.Client, (*visit).stream),
		"GET /chat/file/{id}": as(access.Client, (*visit).download),
		"POST /chat/say":      as(access.Client, (*visit).say),
		"POST /chat/click":    as(access.Client, (*visit).click),
		"POST /chat/home":     as(access.Client, (*visit).goHome),

		"GET /charts":      as(access.Admin, (*visit).showCharts),
		"GET /traces":      as(access.Admin, (*visit).showTraces),
		"GET /traces/{id}": as(access.Admin, (*visit).showTrace),
		"GET /audit":       as(access.Admin, (*visit).showAudit),
	} {
		mux.Handle(pattern, s.guard(serve))
	}
}

// A handler leaves its error for [server.guard] to tell.
type handler func(*visit) error

// A visit is one request. It has an agency and a member once its session has been checked.
type visit struct {
	*agency
	site   *server
	w      http.ResponseWriter
	r      *http.Request
	member access.Member
}

func (s *server) guard(serve handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		v := &visit{site: s, w: w, r: r, member: access.Member{Lang: browserLang(r)}}
		if err := serve(v); err != nil && r.Context().Err() == nil {
			v.fail(err)
		}
	}
}

func browserLang(r *http.Request) text.Lang {
	if strings.HasPrefix(r.Header.Get("Accept-Language"), "zh") {
		return text.ZH
	}
	return text.EN
}

// fail tells a person with a page, and the page's script with a sentence.
func (v *visit) fail(err error) {
	status, said := statusOf(err), fault.Say(err, v.member.Lang)
	if status == http.StatusInternalServerError {
		v.site.log.Error("serve the browser", "route", v.r.Pattern, "err", err)
	}
	if !strings.Contains(v.r.Header.Get("Accept"), "text/html") || v.show(status, "notice", said) != nil {
		http.Error(v.w, said, status)
	}
}

func statusOf(err error) int {
	if errors.Is(err, errSignedOut) {
		return http.StatusUnauthorized
	}
	switch fault.CodeOf(err) {
	case fault.Invalid:
		return http.StatusBadRequest
	case fault.Forbidden:
		return http.StatusForbidden
	case fault.NotFound:
		return http.StatusNotFound
	case fault.Limit:
		return http.StatusRequestEntityTooLarge
	default:
		return http.StatusInternalServerError
	}
}

func (v *visit) ctx() context.Context { return v.r.Context() }

// read gives fn a snapshot, and what the member may see of it.
func (v *visit) read(fn func(store.Reader, *records.Reader)) error {
	return v.DB.View(v.ctx(), func(snapshot store.Reader) error {
		fn(snapshot, records.Read(snapshot, v.member.Caller(v.member.Scope())))
		return nil
	})
}

// take returns at most n of what seq yields, and whether there is more.
func take[T any](seq iter.Seq[T], n int) (taken []T, more bool) {
	for item := range seq {
		if len(taken) == n {
			return taken, true
		}
		taken = append(taken, item)
	}
	return taken, false
}
