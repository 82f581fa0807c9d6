package records

import (
	"iter"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store"
)

//	("bubble", tenant, member, "id", message)   → Bubble
//	("bubble", tenant, member, "order", n)      → message id
//	("bubble", tenant, member, "change", n)     → message id

// A Bubble is one message in a member's DM in the browser. One of Daren's has
// the id of its [Post] and no content, so it shows only what the member may still see.
type Bubble struct {
	ID chat.MessageID `json:"id"`
	At time.Time      `json:"at"`
	// Order and Change count in one sequence: when it came, and when it last changed.
	Order  int64 `json:"order"`
	Change int64 `json:"change"`

	Own  bool   `json:"own,omitempty"` // the member wrote it
	Text string `json:"text,omitempty"`
	File string `json:"file,omitempty"` // the name of what they sent with it
}

// bubbleKey is always in the caller's own DM.
func (r *Reader) bubbleKey(parts ...string) store.Key {
	return r.key("bubble", string(r.caller.Member)).With(parts...)
}

// Bubble returns one of the caller's bubbles.
func (r *Reader) Bubble(id chat.MessageID) (Bubble, bool) {
	return store.Load[Bubble](r.kv, r.bubbleKey("id", string(id)))
}

func (r *Reader) bubbles(index store.Range) iter.Seq[Bubble] {
	return func(yield func(Bubble) bool) {
		for _, id := range r.kv.Scan(index) {
			if b, _ := r.Bubble(chat.MessageID(id)); !yield(b) {
				return
			}
		}
	}
}

// BubblesBefore returns the caller's bubbles that came before order, newest first.
func (r *Reader) BubblesBefore(order int64) iter.Seq[Bubble] {
	return r.bubbles(store.Range{From: r.bubbleKey("order"), To: r.bubbleKey("order", store.Ordinal(order)), Reverse: true})
}

// BubblesChangedAfter returns those that have come or changed since, in the order of their changes.
func (r *Reader) BubblesChangedAfter(change int64) iter.Seq[Bubble] {
	return r.bubbles(store.Under(r.bubbleKey("change")).Starting(r.bubbleKey("change", store.Ordinal(change+1))))
}

// LastChange returns the number of the newest change to the caller's bubbles, or 0.
func (r *Reader) LastChange() int64 {
	b, _ := first(r.bubbles(store.Under(r.bubbleKey("change")).Backward()))
	return b.Change
}

// PutBubble adds a bubble to the caller's DM. One that is there already is only marked as changed.
func (w *Writer) PutBubble(b Bubble) {
	next := max(w.LastChange()+1, b.At.UnixMicro()) // so that it rises even after retention has emptied the DM
	if stored, found := w.Bubble(b.ID); found {
		b = stored
		w.tx.Delete(w.bubbleKey("change", store.Ordinal(b.Change)))
	} else {
		b.Order = next
		w.tx.Put(w.bubbleKey("order", store.Ordinal(next)), []byte(b.ID))
	}
	b.Change = next
	w.tx.Put(w.bubbleKey("change", store.Ordinal(next)), []byte(b.ID))
	store.Save(w.tx, w.bubbleKey("id", string(b.ID)), b)
}

// leaveBrowser leaves nothing for someone who is later given the same id.
func (w *Writer) leaveBrowser(member access.MemberID) {
	w.SignOutEverywhere(member)
	for key := range w.kv.Scan(store.Under(w.key("bubble", string(member)))) {
		w.tx.Delete(key)
	}
}
