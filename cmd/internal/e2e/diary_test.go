package e2e

import (
	"fmt"
	"strings"
)

// A diary logs what is said and shown in some rooms, so that a long test can be read as a conversation. A nil one logs nothing.
type diary struct {
	office *office
	rooms  []string
	shown  map[string]string // by room and post
}

func (o *office) keepDiary(rooms ...string) {
	o.diary = &diary{o, rooms, map[string]string{}}
}

func (d *diary) note(line string) {
	if d != nil {
		_, _ = fmt.Fprintln(d.office.t.Output(), line)
	}
}

// notePosts logs the posts that are new or have changed.
func (d *diary) notePosts() {
	if d == nil {
		return
	}
	for _, room := range d.rooms {
		for _, post := range d.office.Posts(room) {
			var labels []string
			for _, button := range post.Buttons {
				labels = append(labels, "["+button.Label+"]")
			}
			face := strings.TrimSpace(post.Text + "\n" + strings.Join(labels, " "))
			if key := room + "/" + post.ID; d.shown[key] != face {
				d.shown[key] = face
				d.note(room + "\n┃ " + strings.ReplaceAll(face, "\n", "\n┃ "))
			}
		}
	}
}
