package records

import (
	"crypto/sha256"

	"daren/internal/chat"
	"daren/internal/document"
	"daren/internal/redact"
	"daren/store"
)

// files remembers what an erasure made of each file. A sweep rehearses on a
// snapshot, so none is read while the store's writer is held.
type files struct {
	documents *document.Reader
	verdicts  map[reading]verdict
	names     map[string]string // by sum
	unsure    map[store.Key]bool
}

func newFiles() *files {
	return &files{document.NewReader(), map[reading]verdict{}, map[string]string{}, map[store.Key]bool{}}
}

type reading struct {
	sum      [sha256.Size]byte
	thorough bool
}

type verdict struct {
	named  bool
	left   []byte // the file without the creator, if that could be written
	unsure bool   // more of it may be theirs
}

func (x eraser) judge(data []byte) verdict {
	key := reading{sha256.Sum256(data), x.thorough}
	v, known := x.files.verdicts[key]
	if known {
		return v
	}
	file := redact.Open(x.ctx, x.files.documents, data)
	if v = (verdict{named: file.Has(x.words), unsure: file.Unread}); v.named {
		left, sure, err := file.Without(x.words)
		v.left, v.unsure = left, !sure || err != nil
	}
	x.files.verdicts[key] = v
	return v
}

// inExport reports whether an export names the creator. It can be made again without them.
func (x eraser) inExport(d chat.Document) bool { return x.words.In(d.Name) || x.judge(d.Data).named }

// upload keeps a file under its old sum, so that the cards that rest on it still find it.
func (x eraser) upload(w *Writer, key store.Key, data []byte) {
	v := x.judge(data)
	if v.left != nil {
		w.tx.Put(key, v.left)
	}
	if v.unsure && !x.thorough {
		x.files.unsure[key] = true
	}
}
