package feishu

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
)

// item returns a message as the REST API does. Unless it is asked for whole, a card is a placeholder.
func (s *Server) item(m *message, wholeCard bool) *larkim.Message {
	content, sender := m.content, &larkim.Sender{Id: new(m.sender), IdType: new("open_id"), SenderType: new("user")}
	if m.byApp() {
		sender.IdType, sender.SenderType = new("app_id"), new("app")
	}
	switch {
	case m.recalled:
		content = "This message was recalled"
	case m.kind == typeCard && !wholeCard:
		content = `{"title":null,"elements":[[{"tag":"text","text":"Upgrade your client to view this"}]]}`
	case m.kind == typeText && !m.byApp() && s.opts.Contrary:
		var words object
		_ = json.Unmarshal([]byte(content), &words) // a test may say what is not JSON
		content = string(s.marshal(object{"text": "<p>" + strings.ReplaceAll(field[string](words, "text"), "\n", "</p><p>") + "</p>"}))
	case m.view.stored != "":
		content = m.view.stored
	}
	return &larkim.Message{
		MessageId: new(m.id), ChatId: new(m.room.id), CreateTime: millis(m.created), Deleted: new(m.recalled),
		RootId: optional(m.root), ParentId: optional(m.parent), ThreadId: optional(m.thread),
		MsgType: new(m.kind), Body: &larkim.MessageBody{Content: &content}, Sender: sender, Mentions: s.mentionsOf(m),
	}
}

// itemAsked returns a message in the form that c asks for.
func (s *Server) itemAsked(c call, m *message) *larkim.Message {
	item := s.item(m, c.URL.Query().Get("card_msg_content_type") == "user_card_content")
	if c.URL.Query().Get("with_sender_name") == "true" && !s.opts.Contrary {
		item.Sender.SenderName = new(s.nameOf(m.sender))
	}
	return item
}

// mayRead refuses to read a group without the scope for all of its talk.
func (s *Server) mayRead(r *room) *Refusal {
	if !r.direct() && s.app.withheld[scopeGroupTalk] {
		return refuse(230027, "lack of necessary permissions: %s", scopeGroupTalk)
	}
	_, refused := s.botRoom(r.id)
	return refused
}

func (s *Server) readable(c call) (*message, *Refusal) {
	m, refused := s.botMessage(c.PathValue("id"))
	if refused != nil {
		return nil, refused
	}
	return m, s.mayRead(m.room)
}

func (s *Server) get(c call) (any, *Refusal) {
	m, refused := s.readable(c)
	if refused != nil {
		return nil, refused
	}
	return success(larkim.GetMessageRespData{Items: s.unbundle(c, m, "")}), nil
}

// unbundle lists m, and then whatever it forwards.
func (s *Server) unbundle(c call, m *message, upper string) []*larkim.Message {
	items := []*larkim.Message{s.itemAsked(c, m)}
	items[0].UpperMessageId = optional(upper)
	for _, inner := range m.forwarded {
		items = append(items, s.unbundle(c, inner, m.id)...)
	}
	return items
}

func (s *Server) history(c call) (any, *Refusal) {
	query := c.URL.Query()
	id := query.Get("container_id")
	var r *room
	var wanted func(*message) bool
	switch query.Get("container_id_type") {
	case "chat":
		start, _ := strconv.ParseInt(query.Get("start_time"), 10, 64) // absent is the beginning
		r = s.rooms[id]
		wanted = func(m *message) bool {
			return m.room == r && (m.thread == "" || m.root == "") && m.created.Unix() >= start
		}
	case "thread":
		wanted = func(m *message) bool { return id != "" && m.thread == id }
		if i := slices.IndexFunc(s.messages, wanted); i >= 0 {
			r = s.messages[i].room
		}
	}
	if r == nil {
		return nil, refuse(230001, "no such container")
	}
	found := slices.DeleteFunc(slices.Clone(s.messages), func(m *message) bool { return !wanted(m) })
	found, next, refused := paginate(c, found, 50)
	if refused = cmp.Or(refused, s.mayRead(r)); refused != nil {
		return nil, refused
	}
	data := larkim.ListMessageRespData{PageToken: optional(next), HasMore: new(next != "")}
	for _, m := range found {
		data.Items = append(data.Items, s.itemAsked(c, m))
	}
	return success(data), nil
}

// paginate returns the page of all that c asks for, and the token of the next if there is one.
func paginate[T any](c call, all []T, maxSize int) (page []T, next string, refused *Refusal) {
	size, sizeErr := strconv.Atoi(cmp.Or(c.URL.Query().Get("page_size"), "20"))
	from, tokenErr := strconv.Atoi(cmp.Or(c.URL.Query().Get("page_token"), "0"))
	if sizeErr != nil || tokenErr != nil || size < 1 || size > maxSize || from < 0 || from > len(all) {
		return nil, "", refuse(99992402, "field validation failed: page_size or page_token")
	}
	if to := from + size; to < len(all) {
		return all[from:to], strconv.Itoa(to), nil
	}
	return all[from:], "", nil
}

func (s *Server) download(c call) (any, *Refusal) {
	m, refused := s.readable(c)
	switch {
	case refused != nil:
		return nil, refused
	case !among(c.URL.Query().Get("type"), "file image"):
		return nil, refuse(234001, "invalid request param: type")
	case m.recalled:
		return nil, refuse(230110, "the message has been deleted")
	case m.forwarded != nil:
		return nil, refuse(234043, "files in merged messages cannot be downloaded")
	case m.fileKey != c.PathValue("key") || (m.kind == typeImage) != (c.URL.Query().Get("type") == typeImage):
		return nil, refuse(234003, "the file is not in that message")
	}
	return m.file, nil
}
