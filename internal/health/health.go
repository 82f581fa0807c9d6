// Package health is how any part reports on its own set-up to daren doctor.
package health

// A Level says how bad a finding is.
type Level string

// The levels.
const (
	OK   Level = "ok"
	Warn Level = "warn" // works, with something missing or risky
	Fail Level = "fail"
)

// A Finding is the result of one check, in English and free of secrets.
type Finding struct {
	Subject string `json:"subject"` // what was checked, such as "bot token"
	Level   Level  `json:"level"`
	Problem string `json:"problem,omitempty"`
	Fix     string `json:"fix,omitempty"` // set whenever Problem is
	// Connections is how many a platform counts to the app. Only the doctor knows how many to expect.
	Connections *int `json:"-"`
}
