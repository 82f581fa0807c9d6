package model

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// readContent fills in a message from a string, or from a list of parts as one of the two APIs spells them.
func (m *Message) readContent(raw json.RawMessage, responses bool) error {
	var parts []struct {
		Type, Text string
		Image      json.RawMessage `json:"image_url"`
	}
	if json.Unmarshal(raw, &parts) != nil {
		return json.Unmarshal(raw, &m.Text)
	}
	for _, part := range parts {
		var image struct{ URL string }
		var err error
		switch {
		case !responses && part.Type == "text", responses && (part.Type == "input_text" || part.Type == "output_text"):
			m.Text += part.Text
			continue
		case !responses && part.Type == "image_url":
			err = json.Unmarshal(part.Image, &image)
		case responses && part.Type == "input_image":
			err = json.Unmarshal(part.Image, &image.URL)
		default:
			err = fmt.Errorf("invalid content type %q", part.Type)
		}
		if err != nil {
			return err
		}
		if m.Picture, err = decodePicture(image.URL); err != nil {
			return err
		}
	}
	return nil
}

func decodePicture(address string) ([]byte, error) {
	head, encoded, _ := strings.Cut(address, ";base64,")
	picture, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || !strings.HasPrefix(head, "data:image/") || head != "data:"+http.DetectContentType(picture) {
		return nil, errors.New("invalid image: expected a base64 data URL of the type that it names")
	}
	return picture, nil
}

func absent(raw json.RawMessage) bool { return raw == nil || string(raw) == "null" }
