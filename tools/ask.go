package tools

import "context"

// Ask has the small model do one task on untrusted data, such as classifying a
// reply. The model has no tools, and contact details in data are masked for it.
// An Ask is nil when no model is configured.
type Ask func(ctx context.Context, instructions, data string) (string, error)
