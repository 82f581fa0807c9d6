package project_test

import (
	"archive/zip"
	"bytes"
	"context"
	"strings"
	"testing"

	"daren/internal/document"
	"daren/tools"
	"daren/tools/tooltest"
)

const (
	readDocument = "read_document"
	png          = "\x89PNG\r\n\x1a\n"
)

type part struct {
	File, Text  string
	Part, Parts int
}

func (a agency) read(args string, status tools.Status) part {
	a.t.Helper()
	return tooltest.Data[part](a.t, a.Call("viewer", readDocument, args), status)
}

func wordFile(t *testing.T, words string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	body, err := w.Create("word/document.xml")
	if err == nil {
		_, err = body.Write([]byte("<p><t>" + words + "</t></p>"))
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestReadsTheFileThatIsMeant(t *testing.T) {
	a := newAgency(t)
	a.refuses("manager", readDocument, `{}`, "not been sent a file")
	a.Focus.Pasted = "预算\n4万"
	equal(t, a.read(`{}`, tools.OK), part{"pasted", "预算\n4万", 1, 1})

	a.Attach("需求 v1.docx", wordFile(t, "英国"))
	a.Attach("补充.txt", []byte("加德国，联系 amy@example.com"))
	if newest := a.read(`{}`, tools.OK); !strings.HasPrefix(newest.Text, "加德国") || strings.Contains(newest.Text, "amy@") {
		t.Errorf("got %+v, want the newest file with its address masked", newest)
	}
	equal(t, a.read(`{"file":"需求"}`, tools.OK), part{"需求 v1.docx", "英国", 1, 1})
	equal(t, a.read(`{"file":"pasted"}`, tools.OK).Text, "预算\n4万")
	a.refuses("manager", readDocument, `{"file":"/etc/hosts"}`, "The latest are: 补充.txt, 需求 v1.docx")
	equal(t, a.inClientRoom(tooltest.Customer, readDocument, `{}`).Status, tools.Failed)
}

func TestLongDocumentComesInParts(t *testing.T) {
	a := newAgency(t)
	a.Attach("long.txt", []byte(strings.Repeat("达", 10_000)+"人"))
	equal(t, a.read(`{"part":2}`, tools.OK), part{"long.txt", "人", 2, 2})
	a.refuses("manager", readDocument, `{"part":3}`, "only 2 parts")

	a.Attach("longer.txt", []byte(strings.Repeat("达", document.MaxRunes+1)))
	equal(t, a.read(`{}`, tools.Partial).Parts, 4)
}

func TestScreenshotNeedsAModel(t *testing.T) {
	a := newAgency(t)
	a.Attach("image-1", []byte(png))
	a.refuses("manager", readDocument, `{}`, "I can't read pictures")
}

func TestScreenshotIsRead(t *testing.T) {
	a := withPictures(t, func(_ context.Context, mediaType string, picture []byte) (string, error) {
		equal(t, mediaType, "image/png")
		return strings.TrimPrefix(string(picture), png), nil
	})
	a.Attach("image-1", []byte(png+"预算 4 万"))
	equal(t, a.read(`{}`, tools.OK).Text, "预算 4 万")
	a.Attach("image-2", []byte(png))
	a.refuses("manager", readDocument, `{}`, "no text")
}
