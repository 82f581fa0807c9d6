package records

import (
	"iter"

	"daren/store"
)

// RecentAudit returns the audit log, newest first, reading only as far as it is taken.
func (r *Reader) RecentAudit() iter.Seq[AuditEntry] {
	return each(r, store.Under(r.key("audit")).Backward(), staffOnly[AuditEntry](r))
}
