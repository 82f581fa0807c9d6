// Package tokens counts what passes between an agent and a chat completions server, with the o200k_base tokenizer.
//
// Input is the JSON of a request's tools and messages, exactly as sent. A provider puts that into a format of its
// own, so its bill differs, but alike for any two agents. Output is a reply's text, and its calls' names and arguments.
package tokens

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tiktoken-go/tokenizer"
)

// The prefix cache follows OpenAI's rule, and forgets nothing.
const (
	leastCached = 1024
	cacheBlock  = 128
)

// Usage is the sum over some model calls.
type Usage struct{ Calls, Output, Input, Cached int }

// Add adds other to u.
func (u *Usage) Add(other Usage) {
	*u = Usage{u.Calls + other.Calls, u.Output + other.Output, u.Input + other.Input, u.Cached + other.Cached}
}

// Uncached returns the input tokens that no cache served.
func (u Usage) Uncached() int { return u.Input - u.Cached }

// A Counter counts one agent's calls, in the order in which they were made.
type Counter struct {
	// Prefix is the size of the latest request's tools and first message, which is the system text.
	Prefix int

	codec   tokenizer.Codec
	encoded map[string][]uint // since every request repeats the one before
	prompts [][]uint
}

// NewCounter returns a counter whose cache is cold.
func NewCounter() (*Counter, error) {
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	return &Counter{codec: codec, encoded: map[string][]uint{}}, err
}

// Count returns the usage of one call, from the bodies of its request and of its reply, which is not a stream.
func (c *Counter) Count(request, reply []byte) (Usage, error) {
	prompt, err := c.prompt(request)
	if err != nil {
		return Usage{}, fmt.Errorf("count a request: %w", err)
	}
	output, err := c.output(reply)
	if err != nil {
		return Usage{}, fmt.Errorf("count a reply: %w", err)
	}
	usage := Usage{Calls: 1, Output: output, Input: len(prompt), Cached: c.cached(prompt)}
	c.prompts = append(c.prompts, prompt)
	return usage, nil
}

func (c *Counter) prompt(body []byte) (prompt []uint, err error) {
	var request struct {
		Tools    json.RawMessage
		Messages []json.RawMessage
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	for i, part := range slices.Insert(request.Messages, 0, request.Tools) {
		ids, known := c.encoded[string(part)]
		if !known {
			if ids, _, err = c.codec.Encode(string(part)); err != nil {
				return nil, err
			}
			c.encoded[string(part)] = ids
		}
		if prompt = append(prompt, ids...); i == 1 {
			c.Prefix = len(prompt)
		}
	}
	return prompt, nil
}

func (c *Counter) output(body []byte) (int, error) {
	var reply struct {
		Choices []struct {
			Message struct {
				Content string
				Calls   []struct {
					Function struct{ Name, Arguments string }
				} `json:"tool_calls"`
			}
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return 0, err
	}
	if len(reply.Choices) == 0 {
		return 0, errors.New("it has no choices")
	}
	written := []string{reply.Choices[0].Message.Content}
	for _, call := range reply.Choices[0].Message.Calls {
		written = append(written, call.Function.Name, call.Function.Arguments)
	}
	return c.codec.Count(strings.Join(written, ""))
}

func (c *Counter) cached(prompt []uint) int {
	longest := 0
	for _, earlier := range c.prompts {
		n := 0
		for n < min(len(earlier), len(prompt)) && earlier[n] == prompt[n] {
			n++
		}
		longest = max(longest, n)
	}
	if longest < leastCached {
		return 0
	}
	return longest - longest%cacheBlock
}
