package sourcing_test

import (
	"errors"
	"io"
	"log/slog"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/sheet"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/sourcing"
	"daren/tools/tooltest"
)

// restart gives the agency tools that hold nothing in memory.
func restart(t testing.TB, a *tooltest.Agency) {
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	a.Gate = gate.New(a.DB, log, a.Now, gate.Timeouts{Read: time.Minute, Outside: time.Minute}, sourcing.Area(a.DB, sheet.DefaultLimits(), nil))
}

func TestTheSavedIndexCatchesUpAndATornOneIsRebuilt(t *testing.T) {
	t.Parallel()
	a := newAgency(t)
	imports(t, a, "big.csv", string(bulk(3000, 0)), tools.OK, counts{New: 3000})
	finds(t, a, `{"limit":1}`, "达人 Otter 2999")
	imports(t, a, "youtube.csv", "handle,followers\notter7,9m", tools.OK, counts{Updated: 1})
	var saved records.SavedIndex
	a.Read(func(r *records.Reader) { saved, _ = r.SavedIndex() })
	if saved.Version != 1 {
		t.Fatalf("the saved index is of version %d", saved.Version)
	}
	restart(t, a)
	finds(t, a, `{"limit":2}`, "达人 Otter 7, 达人 Otter 2999")

	if err := records.SaveIndex(t.Context(), a.DB, access.System(tooltest.Tenant), 2, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 3<<20))
		return errors.Join(err, io.ErrClosedPipe) // leaves the copy torn
	}); !errors.Is(err, io.ErrClosedPipe) {
		t.Fatal(err)
	}
	restart(t, a)
	finds(t, a, `{"limit":2}`, "达人 Otter 7, 达人 Otter 2999")
}
