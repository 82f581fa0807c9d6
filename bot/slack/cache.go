package slack

import (
	"maps"
	"sync"
	"time"
)

// A cache holds values for a fixed time. It is safe for concurrent use.
type cache[K comparable, V any] struct {
	ttl time.Duration
	now func() time.Time

	mu      sync.Mutex
	entries map[K]entry[V]
	swept   time.Time
}

type entry[V any] struct {
	value   V
	expires time.Time
}

func newCache[K comparable, V any](ttl time.Duration, now func() time.Time) *cache[K, V] {
	return &cache[K, V]{ttl: ttl, now: now, entries: map[K]entry[V]{}}
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e, ok := c.entries[key]; ok && c.now().Before(e.expires) {
		return e.value, true
	}
	var none V
	return none, false
}

func (c *cache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	if now.Sub(c.swept) > c.ttl {
		maps.DeleteFunc(c.entries, func(_ K, e entry[V]) bool { return !now.Before(e.expires) })
		c.swept = now
	}
	c.entries[key] = entry[V]{value, now.Add(c.ttl)}
}

func (c *cache[K, V]) forget(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

// load returns the value under key, and fetches it if there is none.
func (c *cache[K, V]) load(key K, fetch func() (V, error)) (V, error) {
	if value, ok := c.get(key); ok {
		return value, nil
	}
	value, err := fetch()
	if err == nil {
		c.put(key, value)
	}
	return value, err
}
