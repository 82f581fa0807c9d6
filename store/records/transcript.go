package records

import (
	"bytes"
	"errors"
	"slices"

	"daren/store"
)

//	("transcript", tenant, conversation, scope, seq) → dialect \n pieces \n message
//	("summary", tenant, conversation, scope, seq, n) → likewise, for all before seq
//	(bookkeeping, tenant, "edition")                 → a stamp that changes when any entry is edited

// An Entry is one message of a transcript, in the form in which it was sent.
type Entry struct {
	Dialect string
	Pieces  []byte // JSON, on one line: where each part of the message came from
	Message []byte
}

// A Transcript is a copy of a window's entries. It never changes, and may outlive its snapshot.
type Transcript struct {
	Summary, Entries []Entry

	first   store.Key
	edition string
}

// Transcript returns a window of a conversation. Entries are only appended, and their numbers
// never used again, so of an earlier copy, if one is known, only what follows it is read.
func (r *Reader) Transcript(id ConversationID, w Window, known Transcript) Transcript {
	at := func(seq int) store.Key { return r.conversationKey("transcript", id, store.Ordinal(seq)) }
	t := Transcript{first: at(w.From), edition: string(r.kv.Get(r.editionKey()))}
	// The last entry is compared too, for a store that was restored and then went another way.
	if n := len(known.Entries); known.first == t.first && known.edition == t.edition &&
		0 < n && n <= w.To-w.From && bytes.Equal(r.kv.Get(at(w.From+n-1)), known.Entries[n-1].encode()) {
		t.Summary, t.Entries = known.Summary, known.Entries
	} else {
		t.Summary = r.entries(store.Under(r.conversationKey("summary", id, store.Ordinal(w.From))))
	}
	t.Entries = slices.Concat(t.Entries, r.entries(store.Range{From: at(w.From + len(t.Entries)), To: at(w.To)}))
	return t
}

func (r *Reader) editionKey() store.Key { return r.key(bookkeeping, "edition") }

// editEntry replaces the stored form of an entry, and so outdates every copy.
func (w *Writer) editEntry(key store.Key, value []byte) {
	w.tx.Put(key, value)
	w.tx.Put(w.editionKey(), []byte(NewID[string]()))
}

func (e Entry) encode() []byte {
	return bytes.Join([][]byte{[]byte(e.Dialect), e.Pieces, e.Message}, []byte{'\n'})
}

func (r *Reader) entries(keys store.Range) []Entry {
	var entries []Entry
	for _, value := range r.kv.Scan(keys) {
		parts := bytes.SplitN(bytes.Clone(value), []byte{'\n'}, 3)
		if len(parts) != 3 {
			r.kv.Fail(errors.New("a transcript entry is damaged"))
			return nil
		}
		entries = append(entries, Entry{string(parts[0]), parts[1], parts[2]})
	}
	return entries
}

// PutEntries writes entries to a transcript, the first at seq.
func (w *Writer) PutEntries(id ConversationID, seq int, entries []Entry) {
	w.putEntries(w.conversationKey("transcript", id), seq, entries)
}

// PutSummary writes what stands for a transcript's entries before seq.
func (w *Writer) PutSummary(id ConversationID, seq int, entries []Entry) {
	w.putEntries(w.conversationKey("summary", id, store.Ordinal(seq)), 0, entries)
}

func (w *Writer) putEntries(prefix store.Key, seq int, entries []Entry) {
	for i, e := range entries {
		w.tx.Put(prefix.With(store.Ordinal(seq+i)), e.encode())
	}
}
