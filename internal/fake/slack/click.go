package slack

import (
	"cmp"
	"slices"

	"daren/internal/fake"
)

// Click presses a button on a post as it was when it was read, with exactly
// these rows ticked. A button or a row that the post lacks is forged.
func (s *Server) Click(user string, on fake.Post, button string, ticked ...string) {
	s.t.Helper()
	s.interact(user, on, ticked, func(a node) bool { return a.Type == "button" && a.Value == button },
		node{Type: "button", ActionID: "forged", Value: button})
}

// Tick ticks one box and presses nothing, which Slack reports too.
func (s *Server) Tick(user string, on fake.Post, row string) {
	s.t.Helper()
	s.interact(user, on, []string{row}, func(a node) bool { return hasOption(a.Options, row) },
		node{Type: "checkboxes", ActionID: "forged"})
}

// interact sends the use of the element that matches, or else of forged.
func (s *Server) interact(user string, on fake.Post, ticked []string, match func(node) bool, forged node) {
	s.t.Helper()
	s.deliver(func() []*envelope {
		blocks := s.seen(on).blocks
		used := forged
		for _, block := range blocks {
			if i := slices.IndexFunc(block.Elements, match); i >= 0 {
				used = block.Elements[i]
				used.BlockID = block.BlockID
				break
			}
			used.BlockID = block.BlockID
		}
		blockID := cmp.Or(used.BlockID, "forged")
		state := object{"values": s.state(blocks, ticked, blockID)}
		payload := object{
			"type": "block_actions", "api_app_id": appID, "trigger_id": s.nextID("trigger"),
			"team": object{"id": team}, "user": object{"id": user, "team_id": s.users[user].team},
			"actions": []object{{
				"type": used.Type, "block_id": blockID, "action_id": used.ActionID, "value": used.Value, "action_ts": s.nextTS(),
			}},
		}
		if on.Room == "" {
			payload["container"] = object{"type": "view", "view_id": "V" + user}
			payload["view"] = object{"id": "V" + user, "type": "home", "blocks": blocks, "state": state}
		} else {
			payload["container"] = object{"type": "message", "channel_id": on.Room, "message_ts": on.ID, "is_ephemeral": false}
			payload["channel"], payload["state"] = object{"id": on.Room}, state
			payload["message"] = object{"type": "message", "ts": on.ID, "bot_id": botID, "blocks": blocks}
		}
		return []*envelope{s.push("interactive", payload, 0)}
	})
}

// state returns the boxes that a viewer touched to get these ticks. Rows that no
// box offers are put under the block of the element that was used.
func (s *Server) state(blocks []node, ticked []string, usedBlock string) map[string]object {
	values := map[string]object{}
	set := func(block, action string, selected []node) {
		if values[block] == nil {
			values[block] = object{}
		}
		values[block][action] = object{"type": "checkboxes", "selected_options": selected}
	}
	var offered, forged []node
	for _, block := range blocks {
		for _, boxes := range block.Elements {
			selected := slices.DeleteFunc(slices.Clone(boxes.Options), func(o node) bool { return !slices.Contains(ticked, o.Value) })
			untouched := slices.EqualFunc(selected, boxes.Initial, func(a, b node) bool { return a.Value == b.Value })
			if boxes.Type == "checkboxes" && (s.quirks.FullState || !untouched) {
				set(block.BlockID, boxes.ActionID, selected)
			}
			offered = append(offered, boxes.Options...)
		}
	}
	for _, row := range ticked {
		if !hasOption(offered, row) {
			forged = append(forged, node{Value: row})
		}
	}
	if len(forged) > 0 {
		set(usedBlock, "forged", forged)
	}
	return values
}

func hasOption(options []node, value string) bool {
	return slices.ContainsFunc(options, func(o node) bool { return o.Value == value })
}
