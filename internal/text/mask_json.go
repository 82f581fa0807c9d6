package text

import (
	"encoding/json"
	"regexp"
)

var jsonValue = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)

// MaskJSON masks each value by itself, so that an escape hides nothing and the result is still JSON.
func MaskJSON(data json.RawMessage) json.RawMessage {
	return jsonValue.ReplaceAllFunc(data, func(value []byte) []byte {
		plain := string(value)
		_ = json.Unmarshal(value, &plain) // a number stays as it is written
		masked := Mask(plain)
		if masked == plain {
			return value
		}
		quoted, _ := json.Marshal(masked) // a string always encodes
		return quoted
	})
}
