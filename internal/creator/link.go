package creator

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Account is what a link tells of its owner. A short link tells only the
// platform, and share text may add a name.
type Account struct {
	Platform   Platform
	Handle     string
	PlatformID string
	Name       string
	Link       string // https, without tracking parameters
}

// Creator returns the record of someone known only by this account.
func (a Account) Creator() Creator {
	return Creator{Platform: a.Platform, Name: a.Name, Handle: a.Handle, PlatformID: a.PlatformID, Link: a.Link}
}

var (
	linkPattern = regexp.MustCompile(`(?i)(?:https?://)?(?:[a-z0-9-]+\.)+[a-z]{2,}/[^\s"'<>()\[\]|,;，。；、！）】》]+`)
	// The apps' share text: "【name的个人空间-哔哩哔哩】", "@name 在小红书收获了…", "【name的作品】".
	sharedName = regexp.MustCompile(`【(.+?)的(?:个人空间|个人主页|主页|作品)|@(.+?)\s*在小红书`)
	slug       = regexp.MustCompile(`^[\p{L}\p{M}\p{N}_.·-]+$`)
)

// pages are the paths that stand where a handle would and name nobody.
var pages = strings.Fields(`about accounts c channel direct directory embed events explore feed gaming groups
	hashtag home i intent joinchat live login p pages people photo photo.php pin playlist profile profile.php redirect
	reel reels results s search self settings share shorts stories story.php tv u user videos watch`)

// Links returns what looks like a link in s, with or without its scheme.
func Links(s string) []string {
	if !strings.Contains(s, "/") {
		return nil
	}
	return linkPattern.FindAllString(s, -1)
}

// ParseLink reads the first profile link in s, which may be an app's share
// text. It fetches nothing, so a link to a post that hides its author is not one.
func ParseLink(s string) (Account, bool) {
	for _, link := range Links(s) {
		a, ok := parseURL(link)
		if !ok {
			continue
		}
		if len(link) < len(s) {
			if m := sharedName.FindStringSubmatch(s); m != nil {
				a.Name = strings.TrimSpace(m[1] + m[2])
			}
		}
		return a, true
	}
	return Account{}, false
}

func parseURL(link string) (Account, bool) {
	if !strings.HasPrefix(strings.ToLower(link), "http") {
		link = "https://" + link
	}
	u, err := url.Parse(strings.TrimRight(link, ".!"))
	if err != nil {
		return Account{}, false
	}
	host := strings.ToLower(u.Host)
	s := siteAt(host)
	if s == nil {
		return Account{}, false
	}
	if slices.Contains(strings.Fields(s.redirect), host) {
		code := strings.Trim(u.EscapedPath(), "/")
		return Account{Platform: s.platform, Link: "https://" + host + "/" + code}, code != ""
	}
	if id := u.Query().Get("id"); u.Path == "/profile.php" && isSlug(id) {
		return Account{Platform: s.platform, PlatformID: id, Link: "https://" + host + u.Path + "?id=" + url.QueryEscape(id)}, true
	}
	for profile := range strings.FieldsSeq(s.profiles) {
		if a, ok := matchProfile(profile, host, u.Path); ok {
			a.Platform = s.platform
			return a, true
		}
	}
	return Account{}, false
}

// matchProfile matches a link against a form such as "www.tiktok.com/@{handle}".
func matchProfile(profile, host, path string) (Account, bool) {
	stem, kind, _ := strings.Cut(profile, "{")
	wantHost, prefix, _ := strings.Cut(stem, "/")
	rest, ok := strings.CutPrefix(path, "/"+prefix)
	if !ok || bareHost(host) != bareHost(wantHost) {
		return Account{}, false
	}
	value, _, _ := strings.Cut(rest, "/")
	if !isSlug(value) || !strings.HasSuffix(prefix, "@") && slices.Contains(pages, value) {
		return Account{}, false
	}
	a := Account{Link: "https://" + stem + url.PathEscape(value)}
	if kind == "id}" {
		a.PlatformID = value
	} else {
		a.Handle = value
	}
	return a, true
}

// bareHost drops a label that only picks an edition: www, m, mobile or a language.
func bareHost(host string) string {
	label, rest, _ := strings.Cut(host, ".")
	if strings.Contains(rest, ".") && (len(label) <= len("www") || label == "mobile") {
		return rest
	}
	return host
}

func siteAt(host string) *site {
	for i := range sites {
		for _, list := range []string{sites[i].hosts, sites[i].redirect} {
			for known := range strings.FieldsSeq(list) {
				if sub, ok := strings.CutSuffix(host, known); ok && (sub == "" || strings.HasSuffix(sub, ".")) {
					return &sites[i]
				}
			}
		}
	}
	return nil
}

// KnownHost reports whether link is an https link to a creator platform, the
// only kind that a card may carry.
func KnownHost(link string) bool {
	u, err := url.Parse(link)
	return err == nil && u.Scheme == "https" && u.User == nil &&
		!strings.ContainsAny(link, " <>|\"\\") && siteAt(strings.ToLower(u.Host)) != nil
}

// Profile returns a safe link to the creator's page, or "" if none is known.
func (c Creator) Profile() string {
	if KnownHost(c.Link) {
		return c.Link
	}
	s := c.Platform.site()
	if c.Platform == Douyin && isDigits(c.PlatformID) {
		return "" // its pages go by another id
	}
	return cmp.Or(s.link("{id}", c.PlatformID), s.link("{handle}", c.Handle))
}

func (s *site) link(kind, value string) string {
	for profile := range strings.FieldsSeq(s.profiles) {
		if stem, ok := strings.CutSuffix(profile, kind); ok && isSlug(value) {
			return "https://" + stem + url.PathEscape(value)
		}
	}
	return ""
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// isSlug counts by itself, because a counted repeat of so large a class compiles to megabytes.
func isSlug(s string) bool { return utf8.RuneCountInString(s) <= 100 && slug.MatchString(s) }
