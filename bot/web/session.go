package web

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/store"
	"daren/store/records"
)

var errSignedOut = fault.New(fault.Forbidden, "web.signed_out")

// sessionCookie is named after the site, because two ports of one host share their cookies.
func sessionCookie(url string) http.Cookie {
	cookie := http.Cookie{
		Name: fmt.Sprintf("daren-%08x", crc32.ChecksumIEEE([]byte(url))), Path: "/", MaxAge: int(records.SessionLife / time.Second),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(url, "https:"),
	}
	if cookie.Secure {
		cookie.Name = "__Host-" + cookie.Name // so that no sibling domain can set it
	}
	return cookie
}

func (v *visit) session() string {
	cookie, err := v.r.Cookie(v.site.cookie.Name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// as serves a signed-in member who has at least the given role.
func as(least access.Role, serve handler) handler {
	return func(v *visit) error {
		found := false
		for _, a := range v.site.agencies {
			if err := a.DB.View(v.ctx(), func(snapshot store.Reader) error {
				found = v.enter(a, snapshot)
				return nil
			}); err != nil {
				return err
			}
			switch {
			case found && v.member.Role.AtLeast(least):
				return serve(v)
			case found:
				return fault.New(fault.Forbidden, "web.admins_only")
			}
		}
		return errSignedOut
	}
}

// enter reports whether the session is good in an agency, and if so takes its member as the snapshot has them.
func (v *visit) enter(a *agency, snapshot store.Reader) bool {
	member, found := a.books(snapshot).Session(v.session(), a.Now())
	if found {
		v.agency, v.member = a, member
	}
	return found
}

// showSignIn uses nothing up, so that a preview or a prefetch of a link does no harm.
func (v *visit) showSignIn() error { return v.show(http.StatusOK, "sign-in", nil) }

func (v *visit) signIn() error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxFormBytes)
	link := v.r.PostFormValue("link")
	for _, a := range v.site.agencies {
		var (
			member access.Member
			found  bool
			cookie = v.site.cookie
		)
		if err := a.DB.Update(v.ctx(), func(tx store.Tx) error {
			db := records.Write(tx, access.System(a.Tenant))
			if member, cookie.Value, found = db.SignIn(link, a.Now()); found {
				db.SignOut(v.session()) // whose cookie is about to be replaced
			}
			return nil
		}); err != nil {
			return err
		}
		if found {
			v.agency, v.member = a, member
			http.SetCookie(v.w, &cookie)
			if err := v.openHome(); err != nil {
				return err
			}
			http.Redirect(v.w, v.r, "/", http.StatusSeeOther)
			return nil
		}
	}
	return fault.New(fault.Forbidden, "web.dead_link")
}

func (v *visit) signOut() error {
	if err := v.DB.Update(v.ctx(), func(tx store.Tx) error {
		records.Write(tx, access.System(v.Tenant)).SignOut(v.session())
		return nil
	}); err != nil {
		return err
	}
	v.tabs.wake(v.member.ID)
	cookie := v.site.cookie
	cookie.MaxAge = -1
	http.SetCookie(v.w, &cookie)
	http.Redirect(v.w, v.r, "/", http.StatusSeeOther)
	return nil
}
