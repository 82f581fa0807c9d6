package tools

import "encoding/json"

// An Extra is an optional argument of text, such as a person's id on one of the chat platforms.
type Extra[Args any] struct {
	Name string
	Set  func(args *Args, value string) // called only if it is given
}

func setExtras[Args any](raw json.RawMessage, extras []Extra[Args], args *Args) error {
	if len(extras) == 0 {
		return nil
	}
	var given map[string]any
	if err := json.Unmarshal(raw, &given); err != nil {
		return err
	}
	for _, extra := range extras {
		if value, _ := given[extra.Name].(string); value != "" {
			extra.Set(args, value)
		}
	}
	return nil
}
