package records

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/internal/provider"
	"daren/internal/redact"
	"daren/internal/watch"
	"daren/store"
)

// A step changes one record, and writes nothing if it has nothing to change.
type step func(x eraser, w *Writer, key store.Key, value []byte)

// An erasureRule says how a creator is taken out of one table's records.
type erasureRule struct {
	table []string
	steps []step
}

func (r erasureRule) apply(x eraser, w *Writer, key store.Key, value []byte) {
	for i, step := range r.steps {
		if i > 0 {
			value = w.kv.Get(key)
		}
		step(x, w, key, value)
	}
}

// rules has a line for each table that holds free text. The audit log is read
// beside its cards, and so comes before them; files take their names from what comes before.
func rules() []erasureRule {
	in := func(table string, steps ...step) erasureRule { return erasureRule{[]string{table}, steps} }
	return []erasureRule{
		in("candidate", edit(eraser.candidate), eraser.prose),
		in("shortlist", edit(eraser.shortlist), eraser.prose),
		in("deal", edit(eraser.deal), eraser.prose),
		in("block", edit(eraser.block), eraser.prose),
		in("schedule", edit(eraser.schedule), eraser.prose),
		in("watch", edit(eraser.watch)),
		in("lead", edit(eraser.lead)),
		in("bought-search", drop(func(x eraser, s BoughtSearch) bool { return x.words.InRecord(s.Query.Keywords()) })),
		in("thread", eraser.thread),
		in("brief", eraser.prose),
		in("creator", eraser.prose),
		in("customer", eraser.prose),
		in("import", eraser.prose),
		in("memory", eraser.prose),
		{[]string{bookkeeping, "edit"}, []step{eraser.prose}},
		{[]string{"doubt", "place"}, []step{eraser.prose}},

		in("audit", eraser.audit),
		in("post", edit(eraser.post)),
		in("proposal", eraser.proposal),
		in("note", edit(func(x eraser, n *Note) { x.card(&n.View) })),
		in("focus", edit(eraser.focus)),
		in("talk", edit(func(x eraser, t *Talk) { t.Recent = without(x, t.Recent) })),
		in("bubble", eraser.prose),
		in("task", drop(func(x eraser, t Task) bool { return x.signs.InRecord(t) })),
		in("transcript", eraser.entry),
		in("summary", eraser.entry),
		in("conversation", edit(func(x eraser, c *Conversation) { x.lines(c.Receipts) })),
		in("attachment", eraser.upload),
	}
}

// changed puts a record through change, and reports whether it came out different.
func changed[T any](w *Writer, key store.Key, value []byte, change func(*T)) (T, bool) {
	record, _ := store.Decode[T](w.kv, key, value) // a failure poisons the transaction
	before := store.Encode(w.kv, record)
	change(&record)
	return record, !bytes.Equal(before, store.Encode(w.kv, record))
}

func edit[T any](change func(eraser, *T)) step {
	return func(x eraser, w *Writer, key store.Key, value []byte) {
		if record, differs := changed(w, key, value, func(record *T) { change(x, record) }); differs {
			save(w, key, record)
		}
	}
}

func drop[T any](unwanted func(eraser, T) bool) step {
	return func(x eraser, w *Writer, key store.Key, value []byte) {
		if record, _ := store.Decode[T](w.kv, key, value); unwanted(x, record) {
			w.tx.Delete(key)
		}
	}
}

func without[T any](x eraser, all []T) []T {
	return slices.DeleteFunc(all, func(one T) bool { return x.words.InRecord(one) })
}

// isProse names the fields that hold people's own words. Any other may be an id, a
// date or a state, which a creator called "Open" must not take with them.
func isProse(field string) bool {
	return slices.Contains([]string{
		"audience", "body", "competitors", "content", "file", "goal", "kpis", "note", "notes", "payment", "product_info",
		"reason", "references", "rights", "selling_points", "source", "subject", "summary", "terms", "text", "why",
	}, field)
}

// scrub returns a JSON record with the creator's words replaced in its prose.
func (x eraser) scrub(record []byte) []byte {
	if !x.words.MayBeIn(record) {
		return record
	}
	return redact.Rewrite(record, func(field, s string) string {
		if isProse(field) {
			return x.words.Replace(s)
		}
		return s
	})
}

func (x eraser) prose(w *Writer, key store.Key, value []byte) {
	if x.is(creator.ID(key.Last())) {
		x = x.alone()
	}
	if scrubbed := x.scrub(value); !bytes.Equal(scrubbed, value) {
		w.tx.Put(key, scrubbed)
	}
}

// thread leaves mail that may yet be sent as it was approved.
func (x eraser) thread(w *Writer, key store.Key, value []byte) {
	scrubbed, _ := store.Decode[outreach.Thread](w.kv, key, x.scrub(value))
	edit(func(x eraser, t *outreach.Thread) {
		for i, letter := range t.Letters {
			if !x.thorough && letter.State != outreach.Gone {
				scrubbed.Letters[i] = letter
			}
		}
		*t = scrubbed
	})(x, w, key, value)
}

// Business records keep the money and the decisions, and lose who they were about.

func (x eraser) candidate(c *campaign.Candidate) {
	if x.is(c.Creator) {
		c.Name, c.Reason, c.Verdict.Reason, c.Pitch = x.mark, "", "", campaign.Pitch{}
	}
}

func (x eraser) shortlist(s *campaign.Shortlist) {
	for i := range s.Creators {
		if p := &s.Creators[i]; x.is(p.Account.ID) {
			p.Account, p.Verdict.Reason, p.Pitch = creator.Creator{ID: p.Account.ID, Platform: p.Account.Platform, Name: x.mark}, "", campaign.Pitch{}
		}
	}
}

// erasedLink stands for the address of a post, which still counts as published.
const erasedLink = "https://erased.invalid/"

func (x eraser) deal(d *deal.Deal) {
	if !x.is(d.Creator) {
		return
	}
	d.Name = x.mark
	for i := range d.Posts {
		p := &d.Posts[i]
		if p.Draft != "" {
			p.Draft = x.mark
		}
		if p.Out() {
			p.Link = erasedLink
		}
	}
}

func (x eraser) block(b *Block) {
	if x.is(b.Creator) {
		b.Reason = x.mark
	}
}

func (x eraser) schedule(s *Schedule) { s.Run.Report.Findings = without(x, s.Run.Report.Findings) }

func (x eraser) watch(log *watch.Log) {
	maps.DeleteFunc(log.Seen, func(video string, _ time.Time) bool { return x.words.In(video) })
}

func (x eraser) lead(l *Lead) {
	if x.is(l.Is) {
		l.Row = provider.Subject{}
	}
}
