package feishu

import (
	"bytes"
	"testing"
	"time"

	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
)

func sheet(content string) chat.Post {
	return chat.Post{Document: &chat.Document{Name: "提报表 第1批.xlsx", Data: []byte(content)}}
}

func TestDocumentGoesWhereItIsAddressed(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	root := r.say("export")
	for room, to := range map[string]chat.Address{
		r.room:      {Room: chat.RoomID(r.room), Thread: chat.ThreadID(root), Answers: chat.MessageID(root)},
		r.DM(r.amy): {User: chat.UserID(r.amy)},
	} {
		r.RevokeTokens() // the upload that follows a new token must not be empty
		d := r.delivery(sheet("PK\x00\xff"))
		d.To = to
		p := r.deliver(d)
		same(t, []string{p.Room, p.Thread, p.FileName, string(p.FileData)}, []string{room, string(to.Thread), "提报表 第1批.xlsx", "PK\x00\xff"})
	}
}

func TestDocumentIsNotSentTwice(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig) {
		for _, wait := range []time.Duration{time.Second, 3 * time.Hour} {
			for _, route := range []fakefeishu.Route{fakefeishu.Upload, fakefeishu.Send} {
				r.pass(time.Minute)
				before := len(r.Posts(r.room))
				d := r.delivery(sheet("a"))
				r.Fail(route, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: 504}, TakesEffect: true})
				_, err := r.adapter.Send(t.Context(), d)
				same(t, failure(err), chat.Transient)

				d.Since = r.adapter.now()
				r.pass(wait)
				if p, posts := r.deliver(d), r.Posts(r.room); len(posts) != before+1 || p.ID != posts[before].ID {
					t.Errorf("%v after %s failed: got %s among %+v", wait, route, p.ID, posts[before:])
				}
			}
		}
	})
}

func TestRefusedDocumentLeavesRoomForWords(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	_, empty := r.adapter.Send(t.Context(), r.delivery(sheet("")))
	r.Withhold("im:resource")
	_, unscoped := r.adapter.Send(t.Context(), r.delivery(sheet("a")))
	same(t, []chat.Failure{failure(empty), failure(unscoped)}, []chat.Failure{chat.BadContent, chat.BadContent})
}

func TestPicturesArriveAsFiles(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.Say(fake.Message{Room: r.DM(r.amy), User: r.amy, FileName: "screen.png", FileData: []byte("\x89PNG")})
	alone := r.heard()[0]
	var got bytes.Buffer
	must(t, r.adapter.Download(t.Context(), alone.Files[0], &got))
	same(t, got.String(), "\x89PNG")
	same(t, alone.Unreadable, false)

	id := r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: r.amy, Type: "post", Content: `{"content":[
		[{"tag":"text","text":"需求"},{"tag":"img","image_key":"a"}],[{"tag":"img","image_key":"b"}]]}`})
	among := r.heard()[0]
	same(t, among.Text, "需求[image]\n[image]")
	same(t, among.Files, []chat.File{{Name: "image-a", Ref: id + "/a/image"}, {Name: "image-b", Ref: id + "/b/image"}})
}
