package creator

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Key is something by which a record can be found: its platform with an id,
// a handle or a link, or with a name when it has none of those.
type Key string

// Keys returns c's keys, the most lasting first.
func (c Creator) Keys() []Key {
	if c.SameAs != "" {
		return nil
	}
	if c.NameOnly() {
		return []Key{c.NameKey()}
	}
	keys := make([]Key, 0, 2)
	add := func(kind, value string) {
		if value == "" {
			return
		}
		if k := c.key(kind, value); !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	linked := c.linked()
	add("id", c.PlatformID)
	add("id", linked.PlatformID)
	add("handle", caseless(c.Handle))
	add("handle", caseless(linked.Handle))
	if linked.PlatformID == "" && linked.Handle == "" {
		add("link", c.Link)
	}
	return keys
}

// Spelling returns the value in k, as [Loose] spells it.
func (k Key) Spelling() string {
	_, rest, _ := strings.Cut(string(k), " ")
	_, value, _ := strings.Cut(rest, " ")
	return Loose(value)
}

// Spellings returns the spelling of each of c's keys, and of its name.
func (c Creator) Spellings() []string {
	var all []string
	for _, k := range append(c.Keys(), c.NameKey()) {
		if spelling := k.Spelling(); spelling != "" && !slices.Contains(all, spelling) {
			all = append(all, spelling)
		}
	}
	return all
}

// NameKey returns the key that c shares with its namesakes.
func (c Creator) NameKey() Key { return c.key("name", caseless(c.Name)) }

// NameOnly reports whether nothing but a name tells who c is.
func (c Creator) NameOnly() bool { return c.PlatformID == "" && c.Handle == "" && c.Link == "" }

func (c Creator) key(kind, value string) Key {
	return Key(string(c.Platform) + " " + kind + " " + value)
}

// linked returns what c's link tells that its fields do not.
func (c Creator) linked() Account {
	last := c.Link[strings.LastIndexAny(c.Link, "/@")+1:]
	if last == c.Handle && last != "" || last == c.PlatformID && last != "" {
		return Account{Handle: c.Handle, PlatformID: c.PlatformID} // the usual case, which needs no parsing
	}
	account, _ := ParseLink(c.Link)
	return account
}

// caseless keeps punctuation, since amy.lee and amy_lee are two accounts.
func caseless(s string) string { return strings.ToLower(norm.NFKC.String(s)) }

// distinct reports whether the platform's ids prove a and b to be two accounts,
// as when a handle has passed to someone else. Douyin gives each account both
// a numeric id and a lettered one, so those two prove nothing.
func distinct(a, b *Creator) bool {
	return a.PlatformID != "" && b.PlatformID != "" && a.PlatformID != b.PlatformID &&
		(a.Platform != Douyin || isDigits(a.PlatformID) == isDigits(b.PlatformID))
}

// label returns what to call c when no source has given a name.
func (c Creator) label() string {
	return cmp.Or(c.Handle, c.PlatformID, strings.TrimPrefix(c.Link, "https://"))
}

// mint derives an id from what names a record, so that a preview and its
// confirmation agree on it.
func mint(seed string) ID {
	sum := sha256.Sum256([]byte(seed))
	return ID("cr_" + hex.EncodeToString(sum[:8]))
}
