package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

// An endpoint is one model at one provider.
type endpoint struct {
	target
	codec codec
	sdk   *openai.Client

	warned atomic.Bool // that it reads only part of a request
}

func newEndpoint(t target) *endpoint {
	config := openai.DefaultConfig(t.APIKey)
	config.BaseURL = t.BaseURL
	config.HTTPClient = newAdapter(t.Headers)
	e := &endpoint{target: t, codec: chatCodec{t}, sdk: openai.NewClientWithConfig(config)}
	if t.API == Responses {
		e.codec = responsesCodec{t}
	}
	return e
}

// attempt makes one request. Its error is an [Error] unless ctx has ended.
func (e *endpoint) attempt(ctx context.Context, body parts) (Reply, error) {
	callCtx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	x := &exchange{request: body}
	if e.stream {
		x.patience = e.Timeout / 3
		x.idle = time.AfterFunc(x.patience, cancel)
		defer x.idle.Stop()
	}

	reply, err := e.call(context.WithValue(callCtx, exchangeKey{}, x), x)
	if err == nil {
		reply.Model, reply.Wire.Dialect = e.Name, e.dialect
		reply.Usage.Cost = e.Prices.cost(reply.Usage)
		return reply, nil
	}
	if ctx.Err() != nil {
		return Reply{}, ctx.Err()
	}
	failure, classified := errors.AsType[*Error](err)
	switch {
	case classified:
	case errors.Is(callCtx.Err(), context.DeadlineExceeded):
		failure = &Error{Kind: Unavailable, Detail: fmt.Sprintf("no reply within %s", e.Timeout), timedOut: true}
	case callCtx.Err() != nil:
		failure = interrupted(fmt.Sprintf("the stream was silent for %s", x.patience))
	default:
		failure = interrupted(err.Error())
	}
	failure.Model, failure.Detail = e.Name, e.redact(failure.Detail)
	return Reply{}, failure
}

// An eventStream is go-openai's reader of either API's stream.
type eventStream interface {
	RecvRaw() ([]byte, error)
	io.Closer
}

// call drives go-openai with empty requests, which the adapter fills from x.
func (e *endpoint) call(ctx context.Context, x *exchange) (Reply, error) {
	var (
		events eventStream
		err    error
	)
	switch {
	case e.API == Chat && e.stream:
		events, err = e.sdk.CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{})
	case e.API == Chat:
		_, err = e.sdk.CreateChatCompletion(ctx, openai.ChatCompletionRequest{})
	case e.stream:
		events, err = e.sdk.CreateResponseStream(ctx, openai.CreateResponseRequest{})
	default:
		_, err = e.sdk.CreateResponse(ctx, openai.CreateResponseRequest{})
	}
	if err != nil {
		return Reply{}, err
	}
	if events != nil {
		defer events.Close()
	}
	if !x.streamed {
		return e.codec.read(x.response)
	}
	return e.codec.readStream(events.RecvRaw)
}

// redact makes a provider's words fit for a log: some quote the key, and some are whole web pages.
func (e *endpoint) redact(detail string) string {
	hide := func(secret string) {
		if secret != "" {
			detail = strings.ReplaceAll(detail, secret, "[hidden]")
		}
	}
	hide(e.APIKey)
	for _, value := range e.Headers {
		hide(value)
	}
	return fmt.Sprintf("%.400s", strings.Join(strings.Fields(detail), " "))
}
