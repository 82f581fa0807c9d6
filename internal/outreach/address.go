package outreach

import (
	"net/mail"
	"regexp"
	"strings"
)

const longestAddress = 254

var plainAddress = regexp.MustCompile(`^[a-z0-9_.+'=&-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+$`)

// Address returns the one mailbox that s names, in the form in which addresses
// are compared. It refuses lists, quoting and anything that could break a header.
func Address(s string) (string, bool) {
	parsed, err := mail.ParseAddress(strings.TrimSpace(s))
	if err != nil {
		return "", false
	}
	address := strings.ToLower(parsed.Address)
	return address, len(address) <= longestAddress && plainAddress.MatchString(address)
}
