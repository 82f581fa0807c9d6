package control

import (
	"encoding/gob"
	"errors"
	"io"
)

// After the request, each side sends frames: the caller of its input, the holder of the output.
// The connection itself stays open, so that its end can only mean that the other side has gone.
type frame struct {
	Data  []byte
	Done  bool
	Error string // how the command ended
}

var errGone = errors.New("the other process has gone")

type frameWriter struct{ frames *gob.Encoder }

func (w frameWriter) Write(p []byte) (int, error) {
	if err := w.frames.Encode(frame{Data: p}); err != nil {
		return 0, err
	}
	return len(p), nil
}

// copyFrames writes the frames' data to w, and returns the last frame.
func copyFrames(w io.Writer, frames *gob.Decoder) (frame, error) {
	for {
		var f frame
		if frames.Decode(&f) != nil {
			return f, errGone
		}
		if f.Done {
			return f, nil
		}
		if _, err := w.Write(f.Data); err != nil {
			return f, err
		}
	}
}
