package records

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"daren/internal/access"
	"daren/store"
)

func TestAKnownTranscriptNeverChangesWhatIsRead(t *testing.T) {
	db := newStore(t)
	random := rand.New(rand.NewPCG(3, 4))
	fresh := func() Entry { return Entry{"chat", []byte("[]"), fmt.Append(nil, random.Int())} }
	scopes := []access.Scope{access.Staff(), {Customer: "c"}}
	windows, copies := make([]Window, len(scopes)), []Transcript{{}}
	if err := db.Update(t.Context(), func(tx store.Tx) error {
		for step := range 500 {
			room := random.IntN(len(scopes))
			w, window := Write(tx, access.Caller{Tenant: "t", Scope: scopes[room]}), &windows[room]
			switch size, die := window.To-window.From, random.IntN(10); {
			case size > 0 && die == 0:
				w.editEntry(w.conversationKey("transcript", "dm", store.Ordinal(window.From+random.IntN(size))), fresh().encode())
			case size > 0 && die == 1:
				window.From += 1 + random.IntN(size)
				w.PutSummary("dm", window.From, []Entry{fresh()})
			default:
				w.PutEntries("dm", window.To, []Entry{fresh(), fresh()})
				window.To += 2
			}
			got := w.Transcript("dm", *window, copies[max(0, len(copies)-1-random.IntN(4))])
			if diff := cmp.Diff(w.Transcript("dm", *window, Transcript{}), got, cmpopts.IgnoreUnexported(got)); diff != "" {
				return fmt.Errorf("step %d: %s", step, diff)
			}
			copies = append(copies, got)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}
