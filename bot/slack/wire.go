package slack

import (
	"cmp"
	"encoding/json"
	"errors"

	"daren/internal/chat"
)

// What Slack sends is read into the types of this file, not the SDK's. Those
// refuse a whole event for one element that they do not know, and Slack adds
// elements often. These keep what they understand and pass over the rest.

// An envelope is one delivery over the socket: an event, or an interaction.
type envelope struct {
	ID      string
	Payload payload
}

type payload struct {
	Type    string `json:"type"`
	EventID string `json:"event_id"`
	Event   event  `json:"event"`
	interaction
}

type event struct {
	message
	Type        string         `json:"type"`
	Channel     scalar         `json:"channel"`
	ChannelType string         `json:"channel_type"`
	DeletedTS   chat.MessageID `json:"deleted_ts"`
	Changed     message        `json:"message"`
	Inviter     chat.UserID    `json:"inviter"`
	Tab         string         `json:"tab"`
}

type message struct {
	Subtype     string         `json:"subtype"`
	TS          chat.MessageID `json:"ts"`
	ThreadTS    chat.MessageID `json:"thread_ts"`
	ClientMsgID string         `json:"client_msg_id"`
	User        scalar         `json:"user"`
	BotID       string         `json:"bot_id"`
	Edited      *struct{}      `json:"edited"`
	Text        string         `json:"text"`
	Blocks      []node         `json:"blocks"`
	Attachments []attachment   `json:"attachments"`
	Files       []file         `json:"files"`
	Metadata    struct {
		Type    string `json:"event_type"`
		Payload struct {
			Key string `json:"key"`
		} `json:"event_payload"`
	} `json:"metadata"`
}

// An attachment is a forwarded message, a pasted table, or a link's preview.
type attachment struct {
	Shared   bool   `json:"is_share"`
	Linked   bool   `json:"is_msg_unfurl"`
	Author   string `json:"author_name"`
	Text     string `json:"text"`
	Blocks   []node `json:"blocks"`
	Files    []file `json:"files"`
	Original []struct {
		Message message `json:"message"`
	} `json:"message_blocks"`
}

func (a attachment) forwarded() bool { return a.Shared || a.Linked }

type file struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Size     int    `json:"size"` // 0 where only the id is given
	Subtype  string `json:"subtype"`
	External bool   `json:"is_external"`
}

// A node is a block, or an element at any depth within one.
type node struct {
	Type     string   `json:"type"`
	BlockID  string   `json:"block_id"`
	ActionID string   `json:"action_id"`
	ActionTS string   `json:"action_ts"`
	Text     scalar   `json:"text"`
	Value    scalar   `json:"value"`
	Elements []node   `json:"elements"`
	Rows     [][]node `json:"rows"`

	Options  []node `json:"options"`
	Initial  []node `json:"initial_options"`
	Selected []node `json:"selected_options"`

	Style  scalar `json:"style"`
	Indent int    `json:"indent"`
	Offset int    `json:"offset"`

	URL      string `json:"url"`
	User     string `json:"user_id"`
	Channel  string `json:"channel_id"`
	Group    string `json:"usergroup_id"`
	Range    string `json:"range"`
	Name     string `json:"name"`
	Unicode  string `json:"unicode"`
	Fallback string `json:"fallback"`
}

type interaction struct {
	User      scalar `json:"user"`
	Container struct {
		Channel chat.RoomID    `json:"channel_id"`
		Message chat.MessageID `json:"message_ts"`
	} `json:"container"`
	Actions []node  `json:"actions"`
	Message message `json:"message"`
	State   state   `json:"state"`
	View    *struct {
		Blocks []node `json:"blocks"`
		State  state  `json:"state"`
	} `json:"view"`
}

// A state holds a viewer's inputs, by block id and then action id.
type state struct {
	Values map[string]map[string]node `json:"values"`
}

// A scalar is a field that Slack sends bare in one place, and in another as an
// object that has it under "id" or "text".
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '{':
		var object struct{ ID, Text string }
		err := json.Unmarshal(data, &object)
		*s = scalar(cmp.Or(object.ID, object.Text))
		return lenient(err)
	case '"', '[', 'n':
		return lenient(json.Unmarshal(data, (*string)(s)))
	default:
		*s = scalar(data)
		return nil
	}
}

// lenient forgives a field of an unexpected type: the others have been read.
func lenient(err error) error {
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil
	}
	return err
}
