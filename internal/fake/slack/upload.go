package slack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
)

// UploadBytes names, for [Server.Fail] and [Server.Calls], the step of an upload that is not a method.
const UploadBytes = "upload"

// A slot is an upload that the bot has begun and not completed.
type slot struct {
	file
	length int
}

func (s *Server) beginUpload(args url.Values) (object, error) {
	length, err := strconv.Atoi(args.Get("length"))
	if err != nil || length < 1 || args.Get("filename") == "" {
		return nil, &refusal{code: "invalid_arguments", detail: "filename and a length of at least 1 are required"}
	}
	id := s.nextID("F")
	s.slots[id] = &slot{file{id: id, name: args.Get("filename")}, length}
	return object{"file_id": id, "upload_url": s.URL + "/upload/" + id}, nil
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	var data []byte
	if parts, err := r.MultipartReader(); err == nil {
		if part, err := parts.NextPart(); err == nil && part.FormName() == "file" {
			data, _ = io.ReadAll(part) // what is cut short has the wrong length
		}
	}
	defer s.lock()()
	s.calls[UploadBytes]++
	fault, refused := s.nextFault(UploadBytes)
	switch slot := s.slots[r.PathValue("id")]; {
	case refused != nil:
		w.WriteHeader(cmp.Or(fault.Status, http.StatusInternalServerError))
	case slot == nil:
		http.NotFound(w, r)
	case len(data) != slot.length:
		s.refusals = append(s.refusals, fmt.Sprintf("%s: %d bytes for a length of %d", UploadBytes, len(data), slot.length))
		w.WriteHeader(http.StatusBadRequest)
	default:
		slot.data = data
		fmt.Fprintf(w, "OK - %d", len(data))
	}
}

func (s *Server) completeUpload(args url.Values) (object, error) {
	var named []struct {
		ID string `json:"id"`
	}
	if err := json.Unmarshal([]byte(args.Get("files")), &named); err != nil || len(named) != 1 || args.Has("initial_comment") || args.Has("blocks") {
		return nil, &refusal{code: "invalid_arguments", detail: "only one file, with no words, is modelled"}
	}
	slot := s.slots[named[0].ID]
	if slot == nil || slot.data == nil {
		return nil, refuse("file_not_found")
	}
	r, err := s.writableRoom(url.Values{"channel": args["channel_id"]})
	if err != nil {
		return nil, err
	}
	delete(s.slots, slot.id)
	s.files[slot.id] = &slot.file
	share := func() { s.share(r, &slot.file, args.Get("thread_ts")) }
	if s.quirks.SlowScans {
		s.scans = append(s.scans, share)
	} else {
		share()
	}
	return object{"files": []object{{"id": slot.id}}}, nil
}

// FinishScans lets the files that [Quirks.SlowScans] has held back show in their rooms.
func (s *Server) FinishScans() {
	defer s.lock()()
	for _, share := range s.scans {
		share()
	}
	s.scans = nil
}

// share posts a file as the bot's user. Unlike a post, its message need not name the bot.
func (s *Server) share(r *room, f *file, thread string) {
	fields := object{"user": BotUser, "subtype": "file_share", "text": "", "files": []object{s.mention(r, f)}}
	s.publish(r, &message{ts: s.nextTS(), fields: fields, revisions: []content{{}}, file: f}, thread)
}
