package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sync/semaphore"

	"daren/internal/fault"
)

const (
	pdfMemory  = 256 << 20
	wasmPage   = 64 << 10
	pdfsAtOnce = 2
)

// A pdfEngine runs PDFium as WebAssembly, afresh for each file. There it has
// no files or network and a fixed most of memory, and stops when its context ends.
type pdfEngine struct {
	config wazero.RuntimeConfig
	turns  *semaphore.Weighted
}

// newPDFEngine interprets PDFium, since compiling it takes longer than reading a brief.
func newPDFEngine() *pdfEngine {
	return &pdfEngine{
		config: wazero.NewRuntimeConfigInterpreter().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(pdfMemory / wasmPage).
			WithCloseOnContextDone(true),
		turns: semaphore.NewWeighted(pdfsAtOnce),
	}
}

func (e *pdfEngine) read(ctx context.Context, data []byte, out *collector) error {
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.turns.Release(1)

	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, RuntimeConfig: e.config,
		FSConfig: wazero.NewFSConfig(), // the default mounts the whole disk
		Stdout:   io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return fmt.Errorf("start PDFium: %w", err)
	}
	defer pool.Close()
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return fmt.Errorf("start PDFium: %w", err)
	}

	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) {
		return fault.New(fault.Invalid, "document.locked")
	} else if err != nil {
		return errDamaged
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return errDamaged
	}
	if err := checkPages(count.PageCount); err != nil {
		return err
	}
	for i := 0; i < count.PageCount && !out.full; i++ {
		words, err := readPage(instance, requests.PageByIndex{Document: opened.Document, Index: i})
		if err != nil {
			return errDamaged
		}
		out.page(i+1, words)
	}
	return nil
}

// A pdfPage is the characters of one page.
type pdfPage struct {
	pdfium.Pdfium
	text references.FPDF_TEXTPAGE
}

func readPage(instance pdfium.Pdfium, at requests.PageByIndex) (string, error) {
	loaded, err := instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: requests.Page{ByIndex: &at}})
	if err != nil {
		return "", err
	}
	page := pdfPage{instance, loaded.TextPage}
	words, err := page.words()
	_, closeErr := instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: page.text})
	return words, errors.Join(err, closeErr)
}

func (p pdfPage) words() (string, error) {
	count, err := p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.text})
	if err != nil {
		return "", err
	}
	var units []uint16
	for i := range min(count.Count, MaxRunes) {
		char, err := p.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.text, Index: i})
		if err != nil {
			return "", err
		}
		r := rune(char.Unicode)
		if r == ' ' && i > 0 && i+1 < count.Count && p.isGap(i) {
			r = '\t'
		}
		if utf16.IsSurrogate(r) {
			units = append(units, uint16(r))
		} else {
			units = utf16.AppendRune(units, r)
		}
	}
	return string(utf16.Decode(units)), nil
}

// isGap reports whether a space stands for more room than its line is high. A
// PDF has no tables, so that is all that shows where one cell ends.
func (p pdfPage) isGap(space int) bool {
	before, err := p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.text, Index: space - 1})
	if err != nil {
		return false
	}
	after, err := p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.text, Index: space + 1})
	return err == nil && after.Rect.Left-before.Rect.Right > before.Rect.Top-before.Rect.Bottom
}
