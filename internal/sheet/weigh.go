package sheet

import (
	"archive/zip"
	"bytes"
	"io"
	"path"

	"daren/internal/fault"
)

// Only worksheets are read as a stream. In any other part an XML element, which
// may take five bytes to write, takes a few hundred to hold.
const (
	mostTags       = 1_000_000
	mostStringTags = 3_000_000
)

// weigh refuses an xlsx that would take too much memory to open, and returns how many elements its worksheets have.
func weigh(data []byte, limits Limits) (cellTags int, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return 0, errDamaged
	}
	room := uint64(limits.Unpacked)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return 0, fault.New(fault.Limit, "sheet.unpacks_too_large", megabytes(limits.Unpacked))
		}
		room -= part.UncompressedSize64
	}
	var cells, strings, others tagCount
	for _, part := range archive.File {
		count := &others
		switch {
		case path.Dir(part.Name) == "xl/worksheets":
			count = &cells
		case part.Name == "xl/sharedStrings.xml":
			count = &strings
		}
		if count.add(part) != nil {
			return 0, errDamaged
		}
		if strings > mostStringTags || others > mostTags {
			return 0, fault.New(fault.Limit, "sheet.too_many_cells")
		}
	}
	return int(cells), nil
}

// A tagCount is near enough the number of elements in the XML that was written to it.
type tagCount int

func (c *tagCount) Write(xml []byte) (int, error) {
	*c += tagCount(bytes.Count(xml, []byte("<")) - bytes.Count(xml, []byte("</")))
	return len(xml), nil
}

func (c *tagCount) add(part *zip.File) error {
	contents, err := part.Open()
	if err != nil {
		return err
	}
	defer contents.Close()
	_, err = io.CopyN(c, contents, int64(part.UncompressedSize64))
	return err
}
