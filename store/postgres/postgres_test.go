package postgres_test

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"daren/store"
	"daren/store/postgres"
	"daren/store/postgres/pgtest"
	"daren/store/storetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestContract(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.DB { return pgtest.Open(t, pgtest.URL(t)) })
}

func increment(tx store.Tx) error {
	n, _ := store.Load[int](tx, store.K("counter"))
	store.Save(tx, store.K("counter"), n+1)
	return nil
}

func markedIncrement(tx store.Tx) error {
	tx.Put(store.K("mark"), []byte(marked))
	return increment(tx)
}

func wantCount(t *testing.T, db store.DB, want int) {
	t.Helper()
	must(t, db.View(t.Context(), func(r store.Reader) error {
		if got, _ := store.Load[int](r, store.K("counter")); got != want {
			t.Errorf("the counter is %d, want %d", got, want)
		}
		return nil
	}))
}

func TestProcessesThatStartTogetherLoseNoUpdate(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	var processes sync.WaitGroup
	for range 4 {
		processes.Go(func() {
			db, err := postgres.Open(t.Context(), address)
			if err != nil {
				t.Error(err)
				return
			}
			for range 25 {
				err = errors.Join(err, db.Update(t.Context(), increment))
			}
			if err := errors.Join(err, db.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	processes.Wait()
	wantCount(t, pgtest.Open(t, address), 100)
}

func TestEnqueuedReachesOtherProcesses(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	sender, receiver := pgtest.Open(t, address), pgtest.Open(t, address)
	<-receiver.Enqueued() // on connecting
	must(t, sender.Update(t.Context(), func(tx store.Tx) error { tx.Enqueue(store.Work{Kind: "any"}); return nil }))
	<-receiver.Enqueued()
}

func TestACommitWhoseAnswerIsLostHappensOnce(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		mishap mishap
		runs   int
	}{
		"it never arrived": {func([]byte, net.Conn, <-chan struct{}) {}, 2},
		"it was committed": {func(flight []byte, server net.Conn, answered <-chan struct{}) {
			_, _ = server.Write(flight)
			<-answered
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db, runs := pgtest.Open(t, newWire(t, pgtest.URL(t), test.mishap).url), 0
			must(t, db.Update(t.Context(), func(tx store.Tx) error { runs++; return markedIncrement(tx) }))
			if wantCount(t, db, 1); runs != test.runs {
				t.Errorf("the update ran %d times, want %d", runs, test.runs)
			}
		})
	}
}

func TestACommitThatCannotBeSettledIsNeitherAckedNorRepeated(t *testing.T) {
	t.Parallel()
	address, cutOff := pgtest.URL(t), make(chan struct{})
	var w *wire
	w = newWire(t, address, func(flight []byte, server net.Conn, answered <-chan struct{}) {
		w.down.Store(true)
		_, _ = server.Write(flight)
		<-answered
		close(cutOff)
	})
	db, outcome := pgtest.Open(t, w.url), make(chan error)
	go func() { outcome <- db.Update(t.Context(), markedIncrement) }()
	<-cutOff
	must(t, db.Close())
	if err := <-outcome; !errors.Is(err, store.ErrUnknownOutcome) {
		t.Errorf("got %v", err)
	}
	wantCount(t, pgtest.Open(t, address), 1)
}

func TestAFrozenWriterIsThrownOutAndCommitsNothingStale(t *testing.T) {
	t.Parallel()
	for _, midMessage := range []bool{false, true} {
		t.Run(fmt.Sprint("halfway through a message: ", midMessage), func(t *testing.T) {
			t.Parallel()
			address, frozen, thawed := pgtest.URL(t), make(chan struct{}), make(chan struct{})
			freeze := sync.OnceFunc(func() {
				close(frozen)
				<-thawed
			})
			other, err := postgres.OpenImpatient(t.Context(), address)
			must(t, err)
			defer other.Close()
			db := pgtest.Open(t, newWire(t, address, func(flight []byte, server net.Conn, _ <-chan struct{}) {
				half := strings.Index(string(flight), marked)
				_, _ = server.Write(flight[:half])
				freeze()
				_, _ = server.Write(flight[half:])
			}).url)

			outcome := make(chan error)
			go func() {
				outcome <- db.Update(t.Context(), func(tx store.Tx) error {
					if midMessage {
						return markedIncrement(tx)
					}
					defer freeze() // with the counter read and written
					return increment(tx)
				})
			}()
			<-frozen
			err = other.Update(t.Context(), increment)
			close(thawed)
			must(t, errors.Join(err, <-outcome))
			wantCount(t, db, 2)
		})
	}
}

func TestACrashOfTheDatabaseIsSurvived(t *testing.T) {
	t.Parallel()
	cluster := pgtest.StartCluster(t)
	dbs := []*postgres.DB{pgtest.Open(t, cluster.URL), pgtest.Open(t, cluster.URL)}
	wantCount(t, dbs[0], 0) // leaves a connection in the pool
	var (
		acked   atomic.Int64
		back    atomic.Bool
		writers sync.WaitGroup
		writing sync.WaitGroup
	)
	for i := range 4 {
		writing.Add(1)
		begun := sync.OnceFunc(writing.Done)
		writers.Go(func() {
			for last := false; !last; begun() {
				last = back.Load()
				if err := dbs[i%2].Update(t.Context(), increment); err != nil {
					t.Error(err)
				}
				acked.Add(1)
			}
		})
	}
	writing.Wait()
	cluster.Crash()
	cluster.Start()
	back.Store(true)
	writers.Wait()
	wantCount(t, dbs[0], int(acked.Load()))
}

func TestARefusedCommitIsAnErrorAndTheNextOneWorks(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	db := pgtest.Open(t, address)
	pgtest.Exec(t, address, "ALTER TABLE daren_records ADD CONSTRAINT no_room CHECK (octet_length(value) < 10)")
	if err := db.Update(t.Context(), markedIncrement); !strings.Contains(fmt.Sprint(err), "no_room") {
		t.Errorf("got %v", err)
	}
	must(t, db.Update(t.Context(), increment))
	wantCount(t, db, 1)
}

func TestProcessesSeeEachOtherAndShareNoSeat(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	first, second, elsewhere := pgtest.Open(t, address), pgtest.Open(t, address), pgtest.Open(t, pgtest.URL(t))
	wantOthers := func(want int) {
		t.Helper()
		if got, err := second.Others(t.Context()); got != want || err != nil {
			t.Errorf("%d others, %v; want %d", got, err, want)
		}
	}
	must(t, errors.Join(first.Occupy(t.Context(), "seat"), elsewhere.Occupy(t.Context(), "seat")))
	if err := second.Occupy(t.Context(), "seat"); !errors.Is(err, postgres.ErrOccupied) {
		t.Errorf("got %v", err)
	}
	wantOthers(1)
	must(t, first.Close())
	must(t, second.Occupy(t.Context(), "seat"))
	wantOthers(0)
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	t.Parallel()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	host := listener.Addr().String()
	for address, want := range map[string]string{
		"postgres://daren:" + url.QueryEscape("a@b/hunter2") + "@" + host + "/agency": "open store agency on 127.0.0.1",
		"postgres://daren@" + host + "/agency?password=hunter2":                       "open store agency on 127.0.0.1",
		"postgres://daren:a@hunter2@" + host + "/agency":                              "percent-encoded",
		"postgres://daren:12/hunter2@" + host + "/agency":                             "percent-encoded",
		"postgres://daren:hunter2%@" + host + "/agency":                               "percent-encoded",
		"postgres://daren:hunter2@" + host + "/agency?sslmode=perhaps":                "options",
	} {
		_, err := postgres.Open(t.Context(), address)
		if said := fmt.Sprint(err); strings.Contains(said, "hunter2") || !strings.Contains(said, want) {
			t.Errorf("%s: got %s", address, said)
		}
	}
}
