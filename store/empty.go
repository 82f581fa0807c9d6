package store

// Empty reports whether a store holds nothing but its format.
func Empty(r Reader) bool {
	for key := range r.Scan(Under("")) {
		if key != FormatKey {
			return false
		}
	}
	return true
}
