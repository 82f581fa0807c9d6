package config

import (
	"fmt"

	"daren/internal/text"
)

// Starter returns the text of a new config. config.example.yaml explains every key.
func Starter(l text.Lang) string {
	return fmt.Sprintf(`agency:
  language: %s

members:
  - id: admin
    role: admin
`, l)
}
