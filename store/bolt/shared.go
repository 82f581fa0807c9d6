package bolt

// Shared implements [store.DB].
func (*DB) Shared() bool { return false }
