package text

import "regexp"

// The shapes of Daren's own secrets. Each starts with a literal, which makes looking for it cheap.
var (
	signInLink = regexp.MustCompile(`(/sign-in#)[A-Z2-7]{26,}`)
	mcpToken   = regexp.MustCompile(`(daren_)[A-Z2-7]{26,}`)
)

// HideSecrets hides the sign-in links and MCP tokens that a person has pasted into s.
func HideSecrets(s string) string {
	for _, secret := range []*regexp.Regexp{signInLink, mcpToken} {
		if secret.MatchString(s) {
			s = secret.ReplaceAllString(s, "${1}"+Masked)
		}
	}
	return s
}
