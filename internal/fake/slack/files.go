package slack

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
)

type file struct {
	id, name string
	data     []byte
}

func (f *file) mediaType() string {
	return cmp.Or(mime.TypeByExtension(path.Ext(f.name)), "application/octet-stream")
}

// upload stores a person's file, and returns what the message's event says of it.
func (s *Server) upload(r *room, name string, data []byte) object {
	f := &file{id: s.nextID("F"), name: name, data: data}
	s.files[f.id] = f
	return s.mention(r, f)
}

// mention returns what a message in r says of a file.
func (s *Server) mention(r *room, f *file) object {
	if r.shared {
		return object{"id": f.id, "mode": "file_access", "file_access": "check_file_info"}
	}
	return s.describe(f)
}

func (s *Server) describe(f *file) object {
	address := cmp.Or(s.quirks.FilesAt, s.URL) + "/files/" + f.id
	size := len(f.data)
	if strings.HasPrefix(f.mediaType(), "image/") {
		size *= 2 // that of the original, which Slack has since compressed
	}
	return object{
		"id": f.id, "name": f.name, "size": size, "mimetype": f.mediaType(),
		"url_private": address, "url_private_download": address,
	}
}

func (s *Server) fileInfo(args url.Values) (object, error) {
	f := s.files[args.Get("file")]
	if f == nil {
		return nil, refuse("file_not_found")
	}
	return object{"file": s.describe(f)}, nil
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	f, quirks := s.files[r.PathValue("id")], s.quirks
	denied := quirks.DenyDownloads || s.need("files:read") != nil || r.Header.Get("Authorization") != "Bearer "+BotToken
	s.mu.Unlock()

	switch {
	case denied && quirks.BareSignIn:
		http.Redirect(w, r, "/signin", http.StatusFound)
	case denied:
		http.Redirect(w, r, "/signin?redir="+url.QueryEscape(r.URL.Path), http.StatusFound)
	case f == nil:
		http.NotFound(w, r)
	case quirks.FilesMovedTo != "":
		http.Redirect(w, r, quirks.FilesMovedTo, http.StatusFound)
	default:
		w.Header().Set("Content-Type", f.mediaType())
		_, _ = w.Write(f.data)
	}
}

func serveSignIn(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, "<!DOCTYPE html><title>Sign in</title>")
}
