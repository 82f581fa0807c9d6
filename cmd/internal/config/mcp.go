package config

// MCP is an agency's two ends of the protocol.
type MCP struct{}

// Validate returns the first mistake, starting with its key.
func (MCP) Validate() error { return nil }
