// Package document reads the words of PDF, Word, PowerPoint and text files, in
// their order, with a table's cells separated by tabs.
//
// Files come from outside, so each read is bounded in memory, pages, output and,
// by its context, time. Whatever is wrong with a file is a fault that may be
// shown to the person who sent it.
package document

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"daren/internal/fault"
)

// The limits of one read.
const (
	MaxPages = 200    // or slides; a longer file is refused
	MaxRunes = 40_000 // of text; the rest is left unread
)

var errDamaged = fault.New(fault.Invalid, "document.damaged")

// A Document is what a file says.
type Document struct {
	// Text has a line such as "[page 2]" before each page of a PDF, and each slide.
	Text  string
	Blank []int // the pages that have no text, as scans and pictures do
	Cut   bool  // at MaxRunes
}

// A Reader reads files. It is safe for concurrent use.
type Reader struct {
	pdf *pdfEngine
}

// NewReader returns a reader. It does no work until it is used.
func NewReader() *Reader { return &Reader{newPDFEngine()} }

// Read reads a file, whose kind is told by its bytes and not by its name.
func (r *Reader) Read(ctx context.Context, data []byte) (Document, error) {
	var out collector
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("%PDF-")):
		err = r.pdf.read(ctx, data, &out)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		err = readOffice(ctx, data, &out)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = fault.New(fault.Invalid, "document.old_or_locked")
	case utf8.Valid(data) && !bytes.Contains(data, []byte{0}):
		out.add(string(data))
	default:
		err = fault.New(fault.Invalid, "document.unknown_kind")
	}
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		// A limit and not an outage: another try would take as long.
		return Document{}, fault.New(fault.Limit, "document.too_slow")
	case err != nil && ctx.Err() != nil:
		return Document{}, ctx.Err()
	case err != nil:
		return Document{}, err
	case !out.worded:
		return Document{}, fault.New(fault.Invalid, "document.no_text")
	}
	return Document{Text: strings.TrimSpace(out.text.String()), Blank: out.blank, Cut: out.full}, nil
}

func checkPages(n int) error {
	if n > MaxPages {
		return fault.New(fault.Limit, "document.too_many_pages", MaxPages)
	}
	return nil
}

// A collector keeps text until it is full.
type collector struct {
	text   strings.Builder
	runes  int
	blank  []int
	worded bool
	full   bool
}

func (c *collector) page(number int, words string) {
	if strings.TrimSpace(words) == "" {
		c.blank = append(c.blank, number)
		return
	}
	c.add("[page " + strconv.Itoa(number) + "]\n" + words)
}

// add keeps the lines that say something, without what cannot be seen.
func (c *collector) add(words string) {
	for line := range strings.Lines(words) {
		if line = strings.TrimRightFunc(strings.Map(visible, line), unicode.IsSpace); line == "" {
			continue
		}
		c.worded = true
		for _, r := range line {
			if c.full = c.runes >= MaxRunes; c.full {
				return
			}
			c.text.WriteRune(r)
			c.runes++
		}
		c.text.WriteByte('\n')
		c.runes++
	}
}

func visible(r rune) rune {
	switch {
	case r == '\t':
		return r
	case unicode.Is(unicode.Co, r):
		return '•' // list marks are drawn from symbol fonts
	case unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}
