package document

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"daren/internal/fault"
)

// maxMarkup bounds the XML that is unpacked from one file. Its pictures never are.
const maxMarkup = 32 << 20

// An archive is a Word or PowerPoint file.
type archive struct {
	parts map[string]*zip.File
	room  uint64
}

func readOffice(ctx context.Context, data []byte, out *collector) error {
	zipped, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errDamaged
	}
	a := &archive{parts: map[string]*zip.File{}, room: maxMarkup}
	for _, part := range zipped.File {
		a.parts[part.Name] = part
	}
	switch {
	case a.parts["word/document.xml"] != nil:
		words, err := a.words(ctx, "word/document.xml")
		out.add(words)
		return err
	case a.parts["ppt/presentation.xml"] != nil:
		return a.readSlides(ctx, out)
	default:
		return fault.New(fault.Invalid, "document.unknown_kind")
	}
}

// open returns a part's XML. Package zip holds a part to the size that it declares.
func (a *archive) open(name string) (*xml.Decoder, error) {
	part := a.parts[name]
	if part == nil {
		return nil, errDamaged
	}
	if part.UncompressedSize64 > a.room {
		return nil, fault.New(fault.Limit, "document.too_large", maxMarkup>>20)
	}
	a.room -= part.UncompressedSize64
	packed, err := part.Open()
	if err != nil {
		return nil, errDamaged
	}
	defer packed.Close()
	markup, err := io.ReadAll(packed)
	if err != nil {
		return nil, errDamaged
	}
	return xml.NewDecoder(bytes.NewReader(markup)), nil
}

func decode[T any](a *archive, name string) (v T, err error) {
	decoder, err := a.open(name)
	if err == nil && decoder.Decode(&v) != nil {
		err = errDamaged
	}
	return v, err
}

type (
	presentation struct {
		Slides []struct {
			Attributes []xml.Attr `xml:",any,attr"`
		} `xml:"sldIdLst>sldId"`
	}
	relationships struct {
		All []relationship `xml:"Relationship"`
	}
	relationship struct {
		ID     string `xml:"Id,attr"`
		Target string `xml:"Target,attr"`
	}
)

// readSlides follows the presentation's list, since parts keep their names when slides are moved.
func (a *archive) readSlides(ctx context.Context, out *collector) error {
	deck, err := decode[presentation](a, "ppt/presentation.xml")
	if err != nil {
		return err
	}
	if err := checkPages(len(deck.Slides)); err != nil {
		return err
	}
	related, err := decode[relationships](a, "ppt/_rels/presentation.xml.rels")
	if err != nil {
		return err
	}
	for i := 0; i < len(deck.Slides) && !out.full; i++ {
		words, err := a.words(ctx, related.part(deck.Slides[i].Attributes))
		if err != nil {
			return err
		}
		out.page(i+1, words)
	}
	return nil
}

// part returns the name of the part that an element's r:id refers to.
func (r relationships) part(attributes []xml.Attr) string {
	for _, attr := range attributes {
		i := slices.IndexFunc(r.All, func(rel relationship) bool { return rel.ID == attr.Value })
		if attr.Name.Local != "id" || attr.Name.Space == "" || i < 0 {
			continue
		}
		if absolute, ok := strings.CutPrefix(r.All[i].Target, "/"); ok {
			return absolute
		}
		return path.Join("ppt", r.All[i].Target)
	}
	return ""
}

// words returns a part's text. Word and PowerPoint give paragraphs and tables the same names.
func (a *archive) words(ctx context.Context, name string) (string, error) {
	const maxDepth = 500 // the decoder keeps every open element
	decoder, err := a.open(name)
	if err != nil {
		return "", err
	}
	var w walker
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return string(w.text), nil
		}
		if w.take(token); err != nil || w.depth > maxDepth {
			return "", errDamaged
		}
	}
	return "", ctx.Err()
}

// A walker gathers text from a stream of XML.
type walker struct {
	text     []byte
	depth    int
	skipping int // the depth of the element whose content is passed over, or 0
	inText   bool
	tables   int // that are open
	span     int // further columns that the open cell covers
}

func (w *walker) take(token xml.Token) {
	switch t := token.(type) {
	case xml.StartElement:
		if w.depth++; w.skipping == 0 {
			w.start(t)
		}
	case xml.EndElement:
		switch w.skipping {
		case 0:
			w.end(t.Name.Local)
		case w.depth:
			w.skipping = 0
		}
		w.depth--
	case xml.CharData:
		if w.inText {
			w.text = append(w.text, t...)
		}
	}
}

func (w *walker) start(e xml.StartElement) {
	const widestSpan = 63 // Word's most columns
	switch e.Name.Local {
	case "Fallback", "moveFrom", "del", "pPr": // a second copy, tracked changes, and tab stops
		w.skipping = w.depth
	case "t":
		w.inText = true
	case "tab":
		w.text = append(w.text, ' ')
	case "noBreakHyphen":
		w.text = append(w.text, '-')
	case "br", "cr":
		w.breakLine()
	case "tbl":
		w.tables++
	case "gridSpan":
		for _, attr := range e.Attr {
			if n, err := strconv.Atoi(attr.Value); err == nil && w.tables == 1 {
				w.span = min(max(n, 1), widestSpan) - 1
			}
		}
	}
}

// end keeps each row of a table on one line, with any table inside it as words.
func (w *walker) end(name string) {
	switch {
	case name == "t":
		w.inText = false
	case name == "p":
		w.breakLine()
	case name == "tbl":
		w.tables--
	case name == "tc" && w.tables == 1:
		w.text = append(bytes.TrimSuffix(w.text, []byte(cellBreak)), strings.Repeat("\t", 1+w.span)...)
		w.span = 0
	case name == "tr" && w.tables == 1:
		w.text = append(w.text, '\n')
	}
}

const cellBreak = "; "

func (w *walker) breakLine() {
	switch {
	case w.tables == 0:
		w.text = append(w.text, '\n')
	case !bytes.HasSuffix(w.text, []byte(cellBreak)):
		w.text = append(w.text, cellBreak...)
	}
}
