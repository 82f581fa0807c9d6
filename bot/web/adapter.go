package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"daren/bot"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/store"
	"daren/store/records"
)

// pageRows is a screenful on a laptop.
const pageRows = 10

// An agency is one tenant's bot in the browser.
type agency struct {
	*bot.Surface
	tabs tabs
}

func attach(b *bot.Bot) *agency {
	a := &agency{}
	a.Surface = b.Attach(access.Browser, adapter{a})
	return a
}

// books reads as Daren itself, which is how members and sessions are found.
func (a *agency) books(snapshot store.Reader) *records.Reader {
	return records.Read(snapshot, access.System(a.Tenant))
}

// An adapter is the browser as a chat platform. It has only DMs, and a member's id names both them and their room.
type adapter struct{ agency *agency }

// Listen has nothing to do, because requests bring the events.
func (adapter) Listen(ctx context.Context, _ bot.Inbox) error {
	<-ctx.Done()
	return nil
}

// Send needs no open tab. A post's key is its id, since nothing here is ever refused.
func (a adapter) Send(ctx context.Context, d chat.Delivery) (chat.Sent, error) {
	sent := chat.Sent{Room: cmp.Or(d.To.Room, chat.RoomID(d.To.User)), ID: chat.MessageID(d.Key)}
	return sent, a.Update(ctx, sent, d.Post)
}

func (a adapter) Update(ctx context.Context, at chat.Sent, _ chat.Post) error {
	member := access.MemberID(at.Room)
	defer a.agency.tabs.wake(member)
	return a.agency.DB.Update(ctx, func(tx store.Tx) error {
		if m, found := a.agency.books(tx).Member(member); found {
			records.Write(tx, m.Caller(m.Scope())).PutBubble(records.Bubble{ID: at.ID, At: a.agency.Now()})
		}
		return nil
	})
}

func (adapter) Audience(_ context.Context, room chat.RoomID) (chat.Audience, error) {
	return chat.Audience{Members: []chat.UserID{chat.UserID(room)}}, nil
}

func (adapter) Fetch(context.Context, chat.RoomID, chat.MessageID) (chat.Message, error) {
	return chat.Message{}, &chat.PlatformError{Failure: chat.Permanent, Err: errors.New("the browser has no quotes")}
}

// uploaded returns an attachment that a member has stored, as a file that Download can find.
func uploaded(by access.MemberID, a records.Attachment) chat.File {
	return chat.File{Name: a.Name, Ref: a.Sum + "/" + string(by)}
}

func (a adapter) Download(ctx context.Context, file chat.File, w io.Writer) error {
	sum, by, _ := strings.Cut(file.Ref, "/")
	return a.agency.DB.View(ctx, func(snapshot store.Reader) error {
		m, _ := a.agency.books(snapshot).Member(access.MemberID(by))
		data, found := records.Read(snapshot, m.Caller(m.Scope())).Attachment(records.Attachment{Sum: sum})
		if !found {
			return errors.New("the upload is outside its sender's present scope")
		}
		_, err := w.Write(data)
		return err
	})
}

func (adapter) Profile(_ context.Context, user chat.UserID) (chat.Profile, error) {
	return chat.Profile{Name: string(user)}, nil
}

func (adapter) Limits() bot.Limits { return bot.Limits{PageRows: pageRows} }
