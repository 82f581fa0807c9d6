package slack

import (
	"maps"
	"slices"
	"strings"

	"daren/internal/chat"
)

// click returns the press of a button. Ticking a box is an interaction too, but no click.
func (i interaction) click() (chat.Click, bool) {
	if len(i.Actions) == 0 || i.Actions[0].Type != "button" {
		return chat.Click{}, false
	}
	button := i.Actions[0]
	blocks, inputs := i.Message.Blocks, i.State
	if i.View != nil {
		blocks, inputs = i.View.Blocks, i.View.State
	}
	return chat.Click{
		ID:      string(i.User) + "@" + button.ActionTS,
		Room:    i.Container.Channel,
		Message: i.Container.Message,
		Sender:  chat.UserID(i.User),
		Button:  string(button.Value),
		Ticked:  ticked(cardOf(button.BlockID), blocks, inputs),
	}, true
}

// ticked returns the rows of a card that are ticked in the viewer's client, top
// to bottom. Slack may leave a box that they did not touch out of the state; it
// is then as it was drawn.
func ticked(card string, blocks []node, inputs state) []string {
	boxes := map[string][]node{}
	for _, block := range blocks {
		for _, element := range block.Elements {
			boxes[block.BlockID] = append(boxes[block.BlockID], element.Initial...)
		}
	}
	for id, actions := range inputs.Values {
		boxes[id] = nil
		for _, action := range actions {
			boxes[id] = append(boxes[id], action.Selected...)
		}
	}
	var rows []string
	for _, id := range slices.Sorted(maps.Keys(boxes)) {
		if cardOf(id) != card {
			continue
		}
		for _, option := range boxes[id] {
			rows = append(rows, string(option.Value))
		}
	}
	return rows
}

// cardOf tells the cards of a home tab apart. It undoes [layout.blockID].
func cardOf(blockID string) string {
	card, _, _ := strings.Cut(blockID, ".")
	return card
}
