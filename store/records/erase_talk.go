package records

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"daren/internal/redact"
	"daren/store"
)

func (x eraser) focus(f *Focus) {
	for i := range f.Files {
		file := &f.Files[i]
		if file.Name = x.words.Replace(file.Name); !x.thorough {
			x.files.names[file.Sum] = file.Name
		}
	}
	f.Last.Question = x.words.Replace(f.Last.Question)
	f.Pasted = strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(f.Pasted)), x.words.In), "")
}

// passage matches a tagged block of context, or the words between two.
var passage = regexp.MustCompile(`(?s)(<[a-z_]+>)(.*?)(</[a-z_]+>\n?)|(?:[^<]|<[^a-z_])+|<`)

// entry erases each passage of a transcript's message that names the creator, since
// what follows a name is about its bearer too. The message keeps its shape, so the conversation goes on.
func (x eraser) entry(w *Writer, key store.Key, value []byte) {
	start := bytes.LastIndexByte(value, '\n') + 1
	message := redact.Rewrite(value[start:], func(field, s string) string {
		switch {
		case slices.Contains([]string{"call_id", "encrypted_content", "id", "name", "role", "status", "tool_call_id", "type"}, field), !x.signs.InRecord(s):
			return s
		case field == "arguments":
			return "{}"
		case json.Valid([]byte(s)):
			return x.mark
		}
		return passage.ReplaceAllStringFunc(s, func(whole string) string {
			if !x.signs.In(whole) {
				return whole
			}
			parts := passage.FindStringSubmatch(whole)
			return parts[1] + x.mark + parts[3]
		})
	})
	if bytes.Equal(message, value[start:]) {
		return
	}
	w.editEntry(key, slices.Concat(value[:start], message))
	// The model is told its focus and memories again, in case they were in it.
	conversation := w.sibling(key, "conversation")
	if c, _ := store.Load[Conversation](w.kv, conversation); c.Told != nil {
		c.Told = nil
		save(w, conversation, c)
	}
}
