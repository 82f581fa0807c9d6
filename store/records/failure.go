package records

import (
	"encoding/json"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
)

// TenantOf returns whose work w is. The queue is shared, so work says so itself:
// in its body, as "tenant" or "caller.tenant", or else in its kind, as "what/tenant".
func TenantOf(w store.Work) access.TenantID {
	var body struct {
		Tenant access.TenantID `json:"tenant"`
		Caller access.Caller   `json:"caller"`
	}
	_ = json.Unmarshal(w.Body, &body) // a body of another shape names nobody
	switch parts := strings.Split(string(w.Kind), "/"); {
	case body.Caller.Tenant != "":
		return body.Caller.Tenant
	case body.Tenant == "" && len(parts) > 1:
		return access.TenantID(parts[1])
	}
	return body.Tenant
}

// Failures returns the tenant's work that was given up on, oldest first.
func (r *Reader) Failures() []queue.Failed {
	return slices.DeleteFunc(queue.Failures(r.kv), func(f queue.Failed) bool { return !r.staff() || TenantOf(f.Work) != r.caller.Tenant })
}

// Retry queues those of the tenant's failures that have one of the ids and can safely run again, and returns them.
func (w *Writer) Retry(ids []string) []queue.Failed {
	return slices.DeleteFunc(w.Failures(), func(f queue.Failed) bool { return !slices.Contains(ids, f.ID) || !queue.Retry(w.tx, f.ID) })
}
