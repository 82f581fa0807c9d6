package records

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/redact"
	"daren/store"
)

//	("doubt", tenant, "place", table, …)          → Doubt
//	("doubt", tenant, "record", number, its key…) → the words that are in doubt there
//	(bookkeeping, tenant, "doubts")               → the last number

// A Doubt is a place that an erasure left alone, because it could not be sure. An admin settles it.
type Doubt struct {
	Number int `json:"number"`
	// Table is that of its one record, or "conversation" for all of one's messages, cards and traces.
	Table string `json:"table"`
	// Of is the rest of the record's key, or the conversation.
	Of   []string `json:"of"`
	File string   `json:"file,omitempty"` // an upload's name, if it is known
	// Whole marks a file that could not be searched, or that named them and may be about them. Only deleting it is sure.
	Whole bool `json:"whole,omitempty"`
}

// A doubter finds the records that a thorough eraser would change further.
type doubter struct {
	eraser
	common []string
	each   map[string]redact.Words
}

func newDoubter(e Erasure, s *sweeper, f *files, alone []string) doubter {
	d := doubter{eraser: e.eraser(s, f, e.Words), each: map[string]redact.Words{}}
	d.thorough = true
	for _, word := range e.Words {
		if d.each[word] = redact.New([]string{word}, ""); !slices.Contains(alone, word) {
			d.common = append(d.common, word)
		}
	}
	return d
}

func (d doubter) weigh(r erasureRule, w *Writer, key store.Key) {
	value, whole := w.kv.Get(key), d.files.unsure[key]
	if value == nil || r.table[0] == "doubt" {
		return
	}
	var words []string
	if !whole {
		trial := store.NewOverlay(w.tx)
		if r.apply(d.eraser, Write(trial, w.caller), key, value); len(trial.Changes()) == 0 {
			return
		}
		words = d.wordsIn(value)
	}
	doubt := w.placeOf(key, value)
	if stored, found := store.Load[Doubt](w.kv, w.doubtKey(doubt)); found {
		doubt = stored
	} else {
		last, _ := store.Load[int](w.kv, w.key(bookkeeping, "doubts"))
		doubt.Number, doubt.File = last+1, d.files.names[key.Last()]
		save(w, w.key(bookkeeping, "doubts"), doubt.Number)
	}
	doubt.Whole = doubt.Whole || whole
	save(w, w.doubtKey(doubt), doubt)
	record := w.doubtRecords(doubt).With(key.Parts()...)
	earlier, _ := store.Load[[]string](w.kv, record)
	save(w, record, slices.Compact(slices.Sorted(slices.Values(append(earlier, words...)))))
}

// wordsIn returns no more of the creator's words than the record itself holds, unless it is packed.
func (d doubter) wordsIn(record []byte) (words []string) {
	for word, finder := range d.each {
		if finder.InRecord(string(record[bytes.LastIndexByte(record, '\n')+1:])) {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		return d.common
	}
	return words
}

// placeOf returns the doubt, as yet with no number, that a record belongs to.
func (r *Reader) placeOf(key store.Key, value []byte) Doubt {
	table, rest := key.Parts()[0], key.Parts()[2:]
	var conversation ConversationID
	switch table {
	case "transcript", "summary", "conversation", "note", "focus":
		conversation = ConversationID(rest[0])
	case "post":
		p, _ := store.Decode[Post](r.kv, key, value)
		conversation = p.Conversation()
	case "task", "proposal":
		held, _ := store.Decode[struct {
			In ConversationID `json:"conversation"`
		}](r.kv, key, value)
		conversation = held.In
	case "creator", "brief", "bubble": // all of their versions, or messages
		rest = rest[:1]
	}
	if conversation != "" {
		return Doubt{Table: "conversation", Of: []string{string(conversation)}}
	}
	return Doubt{Table: table, Of: rest}
}

func (r *Reader) doubtKey(d Doubt) store.Key { return r.key("doubt", "place", d.Table).With(d.Of...) }

func (r *Reader) doubtRecords(d Doubt) store.Key {
	return r.key("doubt", "record", store.Ordinal(d.Number))
}

// Doubts returns the places that wait for an admin, in the order of their numbers.
func (r *Reader) Doubts() []Doubt {
	all := each(r, store.Under(r.key("doubt", "place")), staffOnly[Doubt](r))
	return slices.SortedFunc(all, func(a, b Doubt) int { return cmp.Compare(a.Number, b.Number) })
}

// A Leftover is one record of a [Doubt].
type Leftover struct {
	Key   []string `json:"key"`
	Words []string `json:"words,omitempty"`
	Whole bool     `json:"whole,omitempty"`
}

func (r *Reader) leftovers(d Doubt) (all []Leftover) {
	const prefixParts = 4
	for key, value := range r.kv.Scan(store.Under(r.doubtRecords(d))) {
		words, _ := store.Decode[[]string](r.kv, key, value)
		all = append(all, Leftover{key.Parts()[prefixParts:], words, d.Whole})
	}
	return all
}

// Whereabouts tell a person where a [Doubt] is.
type Whereabouts struct {
	Names   []string  // of the project, creator, customer or member that it is filed under
	At      time.Time // of an audit entry
	Excerpt string    // with the name cut down to its initial
}

// Whereabouts describes a doubt from what its records hold now.
func (r *Reader) Whereabouts(d Doubt) (where Whereabouts) {
	for _, id := range d.Of {
		project, _ := r.Project(campaign.ProjectID(id))
		who, _ := r.Creator(creator.ID(id))
		customer, _ := r.Customer(access.CustomerID(id))
		member, _ := r.Member(access.MemberID(id))
		if name := cmp.Or(project.Name, who.Name, customer.Name, member.Name); name != "" {
			where.Names = append(where.Names, name)
		}
	}
	if d.Table == "audit" {
		where.At = time.Unix(0, store.ParseOrdinal(d.Of[0]))
	}
	if d.Table == "attachment" {
		return where
	}
	for _, left := range r.leftovers(d) {
		record, words := r.kv.Get(store.K(left.Key...)), redact.New(left.Words, "")
		redact.Rewrite(record[bytes.LastIndexByte(record, '\n')+1:], func(field, s string) string {
			if where.Excerpt == "" || isProse(field) {
				where.Excerpt = cmp.Or(words.Excerpt(s), where.Excerpt)
			}
			return s
		})
		if where.Excerpt != "" {
			break
		}
	}
	return where
}

// Leftovers are the records that an admin has said are the creator's after all.
type Leftovers struct {
	Tenant  access.TenantID `json:"tenant"`
	Mark    string          `json:"mark"`
	Records []Leftover      `json:"records"`
}

// Settle takes a doubt off the list, with the words that it held, and returns its records.
func (w *Writer) Settle(d Doubt) []Leftover {
	records := w.leftovers(d)
	for key := range w.kv.Scan(store.Under(w.doubtRecords(d))) {
		w.tx.Delete(key)
	}
	w.tx.Delete(w.doubtKey(d))
	return records
}

// Erase does to each record what its erasure would have done, had it been sure. It is safe to repeat.
func (l Leftovers) Erase(ctx context.Context, db store.DB) error {
	s, f, all := &sweeper{ctx: ctx, db: db, tenant: l.Tenant}, newFiles(), rules()
	for _, left := range l.Records {
		key := store.K(left.Key...)
		x := Erasure{Words: left.Words, Blank: creator.Creator{Name: l.Mark}}.eraser(s, f, left.Words)
		x.thorough = true
		clear(f.verdicts) // they were for other words
		s.sweep(store.Range{From: key, To: key + "\x00"}, func(w *Writer, key store.Key, value []byte) {
			if left.Whole {
				w.tx.Delete(key)
				w.tx.Delete(w.attachedKey(key))
			} else if i := slices.IndexFunc(all, func(r erasureRule) bool { return r.table[0] == left.Key[0] }); i >= 0 {
				all[i].apply(x, w, key, value)
			}
		})
	}
	return s.err
}
