package config

import (
	"cmp"
	"errors"
	"time"

	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/internal/text"
)

// Mail is the mailbox from which an agency writes to creators.
type Mail struct {
	From          string `yaml:"from"`
	Name          string `yaml:"name"`
	PostalAddress string `yaml:"postal_address"`
	Notice        string `yaml:"notice"`

	SMTP mail.Server `yaml:"smtp"`
	IMAP mail.Server `yaml:"imap"`

	DailyCap int           `yaml:"daily_cap"`
	Batch    int           `yaml:"batch"`
	Every    time.Duration `yaml:"every"`
}

// Validate returns the first mistake, starting with its key.
func (m Mail) Validate() error {
	switch _, ok := outreach.Address(m.From); {
	case !ok:
		return errors.New("from: it must be one address, such as partners@example.com")
	case text.Clean(m.Name) == "":
		return errors.New("name: it is missing, and every mail must say who sends it")
	case text.Clean(m.PostalAddress) == "":
		return errors.New("postal_address: it is missing, and every mail must carry it")
	case m.DailyCap < 0 || m.Batch < 0:
		return errors.New("daily_cap or batch: it cannot be negative")
	case m.Every != 0 && (m.Every < time.Second || m.Every > time.Hour):
		return errors.New("every: it must be between 1s and 1h")
	}
	return cmp.Or(block("smtp", &m.SMTP), block("imap", &m.IMAP))
}

// Account returns the client of a valid block.
func (m Mail) Account() *mail.Account {
	from, _ := outreach.Address(m.From)
	return mail.Open(from, m.Name, m.SMTP, m.IMAP)
}
