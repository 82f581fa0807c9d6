package postgres_test

import (
	"testing"

	"daren/store"
	"daren/store/postgres/pgtest"
	"daren/store/storetest"
)

func TestContract(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.DB { return pgtest.Open(t, pgtest.URL(t)) })
}
