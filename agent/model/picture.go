package model

import (
	"context"
	"encoding/base64"

	openai "github.com/sashabaranov/go-openai"
)

// Look asks the primary model one question about a picture, with no tools and no history.
func (c *Client) Look(ctx context.Context, question, mediaType string, picture []byte) (Reply, error) {
	e := c.endpoints[0]
	address := "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(picture)
	return c.persist(ctx, e, Request{Prefix: c.Prefix("", nil), History: []Wire{{e.dialect, e.codec.encodePicture(question, address)}}})
}

func (chatCodec) encodePicture(question, address string) []byte {
	return marshal(openai.ChatCompletionMessage{Role: string(User), MultiContent: []openai.ChatMessagePart{
		{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: address}},
		{Type: openai.ChatMessagePartTypeText, Text: question},
	}})
}

func (responsesCodec) encodePicture(question, address string) []byte {
	type part struct {
		Type   string `json:"type"`
		Text   string `json:"text,omitempty"`
		Image  string `json:"image_url,omitempty"`
		Detail string `json:"detail,omitempty"`
	}
	type message struct {
		Type    string `json:"type"`
		Role    Role   `json:"role"`
		Content []part `json:"content"`
	}
	return marshal([]message{{messageItem, User, []part{{Type: "input_image", Image: address, Detail: "auto"}, {Type: "input_text", Text: question}}}})
}
