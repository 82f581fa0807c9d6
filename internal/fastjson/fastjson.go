// Package fastjson decodes as encoding/json does, in one pass where that makes two.
// It is for the paths on which decoding is most of the work.
package fastjson

import (
	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Without the old way of reporting errors, there is no need to validate first.
var options = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

// Unmarshal decodes data into v. After an error, v may be half filled.
func Unmarshal[T any](data []byte, v *T) error { return json.Unmarshal(data, v, options) }
