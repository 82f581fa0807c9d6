package feishu

import (
	"bytes"
	"encoding/json"
	"io"
)

const maxUpload = 30 << 20

// An upload is a file that the bot has stored.
type upload struct {
	key, name string
	data      []byte
}

func (s *Server) upload(c call) (any, *Refusal) {
	c.Body = io.NopCloser(bytes.NewReader(c.body))
	if err := c.ParseMultipartForm(2 * maxUpload); err != nil {
		return nil, refuse(234001, "invalid request param: the body is not a multipart form")
	}
	part, _, err := c.FormFile("file")
	if err != nil || c.FormValue("file_name") == "" || !among(c.FormValue("file_type"), "opus mp4 pdf doc xls ppt stream") {
		return nil, refuse(234001, "invalid request param: file, file_name or file_type")
	}
	defer part.Close()
	data, _ := io.ReadAll(part) // it is in memory
	switch {
	case len(data) == 0:
		return nil, refuse(234010, "the file's size cannot be 0")
	case len(data) > maxUpload:
		return nil, refuse(234006, "the file's size exceeds the limit")
	}
	key := s.newID("file")
	s.uploads[key] = upload{key, c.FormValue("file_name"), data}
	return success(object{"file_key": key}), nil
}

// showFile returns the view of a file message.
func (s *Server) showFile(content string) (view, *Refusal) {
	var in struct {
		Key string `json:"file_key"`
	}
	if json.Unmarshal([]byte(content), &in) != nil || in.Key == "" {
		return view{}, refuse(230001, "the content is not a file message")
	}
	file, ours := s.uploads[in.Key]
	if !ours {
		return view{}, refuse(230017, "the bot did not upload that file")
	}
	return view{lines: []string{file.name}, file: file, stored: string(s.marshal(object{"file_key": in.Key, "file_name": file.name}))}, nil
}
