package records

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"

	"daren/store"
)

//	("attachment", tenant, scope, sum) → the file's bytes

// An Attachment is a file that someone sent.
type Attachment struct {
	Name string `json:"name"`
	Sum  string `json:"sum"` // of its bytes
}

// PutAttachment keeps a file for the caller's scope.
func (w *Writer) PutAttachment(name string, data []byte) Attachment {
	sum := sha256.Sum256(data)
	a := Attachment{Name: name, Sum: hex.EncodeToString(sum[:16])}
	if key := w.attachmentKey(a); !bytes.Equal(w.kv.Get(key), data) || len(data) == 0 { // an erasure may have edited the copy
		w.tx.Put(key, data)
	}
	w.tx.Delete(w.attachedKey(w.attachmentKey(a))) // sent again, it is kept afresh
	return a
}

// Attachment returns a copy of a file's bytes.
func (r *Reader) Attachment(a Attachment) ([]byte, bool) {
	data := r.kv.Get(r.attachmentKey(a))
	return bytes.Clone(data), data != nil
}

func (r *Reader) attachmentKey(a Attachment) store.Key {
	return r.key("attachment", r.caller.Scope.String(), a.Sum)
}
