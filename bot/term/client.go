package term

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"sync"
)

// A Client is the user's side of the protocol.
type Client struct {
	// Events is closed when the other side has ended.
	Events <-chan Event

	in      *io.PipeWriter
	running sync.WaitGroup
	err     error
}

// Connect runs serve, which speaks Daren's side, until [Client.Close].
func Connect(serve func(in io.Reader, out io.Writer) error) *Client {
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	events := make(chan Event)
	c := &Client{Events: events, in: in}
	c.running.Go(func() {
		c.err = serve(serverIn, serverOut)
		_, _ = serverIn.Close(), serverOut.Close() // closing a pipe cannot fail
	})
	c.running.Go(func() {
		defer close(events)
		defer out.Close()
		for decoder := json.NewDecoder(out); ; {
			var event Event
			if decoder.Decode(&event) != nil {
				return
			}
			events <- event
		}
	})
	return c
}

// Send sends an input, and does not wait for what follows.
func (c *Client) Send(in Input) error { return json.NewEncoder(c.in).Encode(in) }

// Do sends an input, and returns the events up to the next idle.
func (c *Client) Do(in Input) ([]Event, error) {
	var (
		events  []Event
		sending sync.WaitGroup
	)
	// Events may be waiting to be read before the other side takes another line.
	sending.Go(func() { _ = c.Send(in) }) // if it fails, Events is closed
	defer sending.Wait()
	for event := range c.Events {
		if event.Type == Idle {
			return events, nil
		}
		events = append(events, event)
	}
	return events, cmp.Or(c.Close(), errors.New("the chat has ended"))
}

// Close ends the input, drops any further events, and returns serve's error.
func (c *Client) Close() error {
	_ = c.in.Close()
	for range c.Events { //nolint:revive // draining lets serve finish
	}
	c.running.Wait()
	return c.err
}
