package records

import (
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/redact"
	"daren/store"
)

// commonplace reports whether a word is so short that it may mean anyone or anything, as "Jennifer" and "数码" do.
func commonplace(word string) bool {
	const longestName, longestNumber = 8, 6 // bytes
	switch {
	case strings.Contains(word, "@"):
		return false
	case strings.ContainsAny(word, "0123456789"):
		return len(word) <= longestNumber
	}
	return len(word) <= longestName
}

// theirsAlone returns the words that can mean nobody but the creator, wherever they are found.
func (e Erasure) theirsAlone(s *sweeper) []string {
	alone := slices.DeleteFunc(slices.Clone(e.Words), commonplace)
	sought := redact.New(alone, e.Blank.Name)
	othersUse := func(names ...string) {
		if all := strings.Join(names, "\n"); sought.In(all) {
			alone = slices.DeleteFunc(alone, func(word string) bool { return redact.New([]string{word}, "").In(all) })
			sought = redact.New(alone, e.Blank.Name)
		}
	}
	s.view(func(r *Reader) {
		for _, m := range r.Members() {
			othersUse("@" + m.Name)
		}
		for _, c := range r.Customers() {
			othersUse(append(c.Names(), c.Industry)...)
		}
		for _, p := range r.Projects() {
			b := r.Brief(p.ID)
			othersUse(slices.Concat(p.Names(), b.Categories, b.Competitors, []string{b.Product})...)
		}
	})
	s.sweep(store.Under(s.key("creator")), func(w *Writer, key store.Key, value []byte) {
		if !sought.MayBeIn(value) {
			return
		}
		if c, _ := store.Decode[creator.Creator](w.kv, key, value); !slices.Contains(e.IDs, c.ID) {
			othersUse(append(c.Categories, c.Name, "@"+c.Handle)...)
			for _, contact := range c.Contacts { // such as an agent's
				othersUse(contact.Value)
			}
		}
	})
	return alone
}
