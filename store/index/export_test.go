package index

// FormatAndTerms returns what a saved copy of s would be marked with, and its first part's terms.
func (s *Snapshot) FormatAndTerms() (int, []byte) { return format, s.parts[0].sparse.Terms.Bytes }
