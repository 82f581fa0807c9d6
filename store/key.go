package store

import (
	"fmt"
	"strconv"
	"strings"
)

// A Key is a tuple of strings, encoded so that keys sort as their tuples do
// and no part can run into the next.
type Key string

// MaxKeyBytes is the longest key that every backend can index.
const MaxKeyBytes = 2000

// A part ends with 0x00; within one, 0x00 and 0x01 are escaped in an order-keeping way.
var (
	escaper   = strings.NewReplacer("\x00", "\x01\x01", "\x01", "\x01\x02")
	unescaper = strings.NewReplacer("\x01\x01", "\x00", "\x01\x02", "\x01")
)

// K returns the key with the given parts.
func K(parts ...string) Key { return Key("").With(parts...) }

// With returns k followed by more parts.
func (k Key) With(parts ...string) Key {
	size := len(k) + len(parts)
	for _, part := range parts {
		size += len(part)
	}
	var key strings.Builder
	key.Grow(size)
	key.WriteString(string(k))
	for _, part := range parts {
		key.WriteString(escaper.Replace(part))
		key.WriteByte(0)
	}
	return Key(key.String())
}

// Parts returns the tuple that k encodes.
func (k Key) Parts() []string {
	parts := strings.Split(string(k), "\x00")
	parts = parts[:len(parts)-1]
	for i, part := range parts {
		parts[i] = unescaper.Replace(part)
	}
	return parts
}

// Last returns the final part of k.
func (k Key) Last() string {
	body := strings.TrimSuffix(string(k), "\x00")
	return unescaper.Replace(body[strings.LastIndexByte(body, 0)+1:])
}

// Within reports whether k starts with all the parts of prefix.
func (k Key) Within(prefix Key) bool { return strings.HasPrefix(string(k), string(prefix)) }

func (k Key) String() string { return strings.Join(k.Parts(), "/") }

// Ordinal returns n, which must not be negative, as a part that sorts by number.
func Ordinal[N int | int64](n N) string { return fmt.Sprintf("%016x", int64(n)) }

// ParseOrdinal is the inverse of [Ordinal]. It returns 0 for any other part.
func ParseOrdinal(part string) int64 {
	n, _ := strconv.ParseInt(part, 16, 64)
	return n
}

// A Range is the keys from From up to, but not including, To.
type Range struct {
	From, To Key
	Reverse  bool
}

// Under returns the range of prefix and every key that extends it.
func Under(prefix Key) Range {
	if prefix == "" {
		return Range{To: "\xff"} // table names are ASCII
	}
	return Range{From: prefix, To: prefix[:len(prefix)-1] + "\x01"}
}

// Starting returns r without the keys below from.
func (r Range) Starting(from Key) Range {
	r.From = max(r.From, from)
	return r
}

// Backward returns r, last key first.
func (r Range) Backward() Range {
	r.Reverse = true
	return r
}

// Contains reports whether k is in r.
func (r Range) Contains(k Key) bool { return r.From <= k && k < r.To }
