// Package fake is what the fake chat platforms have in common, so that one
// test can run against each. It and its subpackages are for tests only.
package fake

// A Platform is a workspace as its people use it. Ids are the platform's own.
//
// Say and Click wait for a connected bot, deliver the event, and return once
// it is acked; they are safe to call at once from several goroutines. Every
// wait has a deadline, and fails the test when it passes. An event that is not
// acked, because the bot died, is delivered again when the bot reconnects.
type Platform interface {
	// AddUser adds a member of the workspace, and returns their id.
	AddUser(name string) (user string)
	// AddGroup adds an internal group that holds the bot and the users.
	AddGroup(name string, users ...string) (room string)
	// DM returns the room in which user talks to the bot alone.
	DM(user string) (room string)
	// Join adds user to a group, and tells the bot.
	Join(room, user string)
	// Share opens a group to another organisation, and tells the bot if the platform would.
	Share(room string)

	Say(m Message) (id string)
	// Recall withdraws a person's message.
	Recall(room, id string)
	// Click presses a button, by id, on one of the bot's posts, with exactly
	// these rows ticked. Like a forged request, it does not check that the post has them.
	Click(user string, on Post, button string, ticked ...string)
	// Redeliver sends the last message again, as the platform's retry would.
	Redeliver()

	// Posts returns the bot's posts in a room as they look now, oldest first.
	Posts(room string) []Post
	// Await returns the newest post in a room that matches, waiting for one.
	Await(room string, match func(Post) bool) Post
	// Received returns the body of every call that the bot made, with JSON and
	// form escapes undone, so that a test can search it for a marker.
	Received() []string
	// Pinged returns every mention that took effect; "all" for a whole room.
	Pinged() []string
}

// A Message is what a person sends.
type Message struct {
	Room, User string
	Text       string
	Mention    bool   // of the bot
	Thread     string // the id of the message that starts the thread
	Quotes     string // the id of a message; a platform without quote replies answers in its thread
	// A file travels as the platform allows: a picture on Feishu
	// is sent first and the words quote it. A .png or .jpg is a picture.
	FileName string
	FileData []byte
}

// A Post is one of the bot's messages, read back from what the platform received.
type Post struct {
	Room, ID string
	Thread   string // the id of the message that starts its thread, if it is in one
	Text     string // every word that a person sees but the button labels, unescaped, line by line
	Rows     []Row  // those with a tick box
	Buttons  []Button
	Edits    int
	// A post that is a file has its name as its Text too.
	FileName string
	FileData []byte
}

// A Row is a line with a tick box.
type Row struct {
	ID, Text string
	Ticked   bool
}

// A Button is a button of a post.
type Button struct{ ID, Label string }
