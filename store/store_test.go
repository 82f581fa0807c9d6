package store

import (
	"iter"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

// forSeeds checks a property on the same examples every time.
func forSeeds[T any](t *testing.T, n int, examples *rapid.Generator[T], check func(T)) {
	for seed := range n {
		if check(examples.Example(seed)); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// tuples are short and use the bytes that the encoding treats specially, so that they often meet.
func tuples(least, most int) *rapid.Generator[[]string] {
	part := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 2, 'a', 0xff}), 0, 2), func(b []byte) string { return string(b) })
	return rapid.SliceOfN(part, least, most)
}

func TestKeysBehaveAsTheirTuples(t *testing.T) {
	forSeeds(t, 60, rapid.SliceOfN(tuples(1, 3), 20, 20), func(all [][]string) {
		for _, a := range all {
			if k := K(a...); !slices.Equal(k.Parts(), a) || k.Last() != a[len(a)-1] || K(a[0]).With(a[1:]...) != k {
				t.Errorf("%q came back as %q", a, k.Parts())
			}
			for _, b := range all {
				extends := len(b) >= len(a) && slices.Equal(b[:len(a)], a)
				if (K(a...) < K(b...)) != (slices.Compare(a, b) < 0) || K(b...).Within(K(a...)) != extends || Under(K(a...)).Contains(K(b...)) != extends {
					t.Errorf("the keys of %q and %q do not relate as they do", a, b)
				}
			}
		}
	})
}

func TestOrdinalsSortByNumber(t *testing.T) {
	forSeeds(t, 300, rapid.SliceOfN(rapid.Int64Min(0), 2, 2), func(n []int64) {
		if (Ordinal(n[0]) < Ordinal(n[1])) != (n[0] < n[1]) || ParseOrdinal(Ordinal(n[0])) != n[0] {
			t.Errorf("%d is %s, and %d is %s", n[0], Ordinal(n[0]), n[1], Ordinal(n[1]))
		}
	})
}

// A mapTx is the plainest thing that an overlay must be like.
type mapTx struct {
	values map[Key][]byte
	work   []Work
}

func (m *mapTx) Get(key Key) []byte        { return m.values[key] }
func (m *mapTx) Put(key Key, value []byte) { m.values[key] = append([]byte{}, value...) }
func (m *mapTx) Delete(key Key)            { delete(m.values, key) }
func (m *mapTx) Enqueue(w Work)            { m.work = append(m.work, w) }
func (m *mapTx) Fail(err error)            { panic(err) }

func (m *mapTx) Scan(keys Range) iter.Seq2[Key, []byte] {
	sorted := slices.Sorted(maps.Keys(m.values))
	if keys.Reverse {
		slices.Reverse(sorted)
	}
	return func(yield func(Key, []byte) bool) {
		for _, key := range sorted {
			if keys.Contains(key) && !yield(key, m.values[key]) {
				return
			}
		}
	}
}

// A step is a write, and then some reads.
type step struct {
	key, read Key
	value     []byte
	deletes   bool
	scanned   Range
	limit     int
}

func (s step) run(tx Tx) (seen []Change) {
	if s.deletes {
		tx.Delete(s.key)
	} else {
		tx.Put(s.key, s.value)
	}
	tx.Enqueue(Work{Key: string(s.key)})
	seen = []Change{{s.key, tx.Get(s.key)}, {s.read, tx.Get(s.read)}}
	for key, value := range tx.Scan(s.scanned) {
		if seen = append(seen, Change{key, value}); len(seen) > s.limit {
			break
		}
	}
	return seen
}

func TestOverlayIsLikeAMap(t *testing.T) {
	keys := rapid.Map(tuples(1, 1), func(parts []string) Key { return K("t").With(parts...) })
	steps := rapid.Custom(func(t *rapid.T) step {
		a, b := keys.Draw(t, "a"), keys.Draw(t, "b")
		ranges := []Range{Under(""), {From: min(a, b), To: max(a, b)}}
		return step{
			key: keys.Draw(t, "key"), read: a, deletes: rapid.IntRange(0, 2).Draw(t, "deletes") == 2, limit: rapid.IntRange(1, 30).Draw(t, "limit"),
			value:   rapid.SampledFrom([][]byte{{1}, {2}, {}, nil}).Draw(t, "value"),
			scanned: rapid.SampledFrom(append(ranges, ranges[0].Backward(), ranges[1].Backward())).Draw(t, "range"),
		}
	})
	forSeeds(t, 60, rapid.SliceOfN(steps, 45, 45), func(steps []step) {
		base, model := &mapTx{values: map[Key][]byte{}}, &mapTx{values: map[Key][]byte{}}
		// A third of the steps go to the base, to an overlay, and to an overlay on that.
		lower := NewOverlay(base)
		upper := NewOverlay(lower)
		var untouched map[Key][]byte
		for i, s := range steps {
			if i == len(steps)/3 {
				untouched = maps.Clone(base.values)
			}
			if diff := cmp.Diff(s.run(model), s.run([]Tx{base, lower, upper}[i*3/len(steps)])); diff != "" {
				t.Errorf("step %d (-map +overlay):\n%s", i, diff)
			}
		}
		if !cmp.Equal(base.values, untouched) {
			t.Error("the base was changed")
		}
		if !slices.IsSortedFunc(upper.Changes(), func(a, b Change) int { return Range{}.order(a.Key, b.Key) }) {
			t.Error("the changes are out of order")
		}
		upper.ApplyTo(lower)
		lower.ApplyTo(base)
		if diff := cmp.Diff(model, base, cmp.AllowUnexported(mapTx{}), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("once applied (-map +overlay):\n%s", diff)
		}
	})
}
