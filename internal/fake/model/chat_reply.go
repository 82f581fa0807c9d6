package model

import (
	"encoding/json"
	"slices"
)

func (o output) chatCompletion() object {
	message := object{"role": "assistant", "content": nil}
	if o.step.text != "" {
		message["content"] = o.step.text
	}
	for _, field := range o.profile.traits().state {
		message[field] = o.profile.seal(field)
	}
	var calls []object
	for i, call := range o.step.calls {
		calls = append(calls, o.chatCall(i, call.Args))
	}
	if calls != nil {
		if o.profile == Gemini {
			calls[0]["extra_content"] = signature()
		}
		message["tool_calls"] = calls
	}
	choice := object{"index": 0, "message": message}
	if !o.step.has(NoFinish) {
		choice["finish_reason"] = o.finishReason()
	}
	reply := object{"object": "chat.completion", "model": o.request.model, "choices": []object{choice}}
	if !o.step.has(NoUsage) {
		reply["usage"] = o.profile.usage(o.request, o.outputTokens())
	}
	return reply
}

func (o output) chatCall(i int, args string) object {
	function := object{"name": o.step.calls[i].Name}
	if o.step.has(ObjectArgs) {
		function["arguments"] = json.RawMessage(args)
	} else if args != "" {
		function["arguments"] = args
	}
	call := object{"type": "function", "function": function}
	if id := o.callID(i); id != "" {
		call["id"] = id
	}
	return call
}

func signature() object {
	return object{"google": object{"thought_signature": Gemini.seal("signature")}}
}

func (o output) finishReason() string {
	switch {
	case o.step.finish != "":
		return o.step.finish
	case len(o.step.calls) > 0 && o.profile != Gemini:
		return "tool_calls"
	}
	return "stop"
}

func (o output) chatChunks() []object {
	var chunks []object
	add := func(delta object) object {
		choice := object{"index": 0, "delta": delta, "finish_reason": nil}
		chunks = append(chunks, object{"object": "chat.completion.chunk", "choices": []object{choice}})
		return choice
	}
	add(object{"role": "assistant", "content": nil})
	for _, field := range o.profile.traits().state {
		for _, fragment := range fragments(o.profile.seal(field)) {
			add(object{field: fragment})
		}
	}
	for _, fragment := range fragments(o.step.text) {
		add(object{"content": fragment})
	}
	for _, fragment := range o.callFragments() {
		add(object{"tool_calls": []object{fragment}})
	}
	if o.step.has(NoFinish) {
		return chunks
	}
	last := add(object{})
	last["finish_reason"] = o.finishReason()
	switch usage := o.profile.usage(o.request, o.outputTokens()); {
	case o.step.has(NoUsage) || !o.request.counts:
	case o.profile == Kimi:
		last["usage"] = usage
	default:
		chunks = append(chunks, object{"object": "chat.completion.chunk", "choices": []object{}, "usage": usage})
	}
	return chunks
}

// callFragments returns the fragments of every call, in the order of sending.
func (o output) callFragments() []object {
	var each [][]object
	for i := range o.step.calls {
		each = append(each, o.fragmentsOf(i))
	}
	all := slices.Concat(each...)
	if !o.step.has(Interleaved) {
		return all
	}
	var mixed []object
	for round := 0; len(mixed) < len(all); round++ {
		for _, call := range each {
			if round < len(call) {
				mixed = append(mixed, call[round])
			}
		}
	}
	return mixed
}

func (o output) fragmentsOf(i int) []object {
	opening, rest := "", fragments(o.step.calls[i].Args)
	if o.step.has(WholeCalls | ObjectArgs) {
		opening, rest = o.step.calls[i].Args, nil
	}
	out := []object{o.chatCall(i, opening)}
	for _, args := range rest {
		if o.step.has(BlankFields) {
			out = append(out, object{"id": "", "function": object{"name": "", "arguments": args}},
				object{"id": nil, "function": object{"name": nil, "arguments": nil}})
		} else {
			out = append(out, object{"function": object{"arguments": args}})
		}
	}
	if o.profile == Gemini && i == 0 {
		out = append(out, object{"extra_content": signature()})
	}
	for _, fragment := range out {
		switch {
		case o.step.has(NoIndex):
		case o.step.has(ZeroIndex):
			fragment["index"] = 0
		case o.step.has(IndexFrom1):
			fragment["index"] = i + 1
		default:
			fragment["index"] = i
		}
	}
	return out
}
