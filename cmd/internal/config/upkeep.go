package config

import (
	"errors"
	"fmt"

	"daren/internal/logs"
	"daren/store/records"
)

// Upkeep is the settings for running Daren, at the file's top level.
type Upkeep struct {
	LogFormat logs.Format `yaml:"log_format"`
	// MetricsToken is the bearer token that /metrics asks for. A public listener has no /metrics without one.
	MetricsToken string            `yaml:"metrics_token"`
	Retention    records.Retention `yaml:"retention"`
}

func defaultUpkeep() Upkeep {
	return Upkeep{
		LogFormat: logs.Text,
		Retention: records.Retention{Traces: 90, Transcripts: 90, Cards: 180, Files: 30, EventIDs: 90, FailedWork: 30},
	}
}

func validateUpkeep(u Upkeep) error {
	const shortestToken, mostDays = 16, 36_500
	switch {
	case u.LogFormat != logs.Text && u.LogFormat != logs.JSON:
		return errors.New("log_format: it must be text or json")
	case u.MetricsToken != "" && len(u.MetricsToken) < shortestToken:
		return fmt.Errorf("metrics_token: it must have at least %d characters", shortestToken)
	}
	// Each least outlasts what relies on the data: a client's card, an open import, a platform's redelivery.
	for _, kept := range []struct {
		key         string
		days, least int
	}{
		{"traces_days", u.Retention.Traces, 1}, {"transcripts_days", u.Retention.Transcripts, 1}, {"cards_days", u.Retention.Cards, 30},
		{"files_days", u.Retention.Files, 2}, {"event_ids_days", u.Retention.EventIDs, 14}, {"failed_work_days", u.Retention.FailedWork, 7},
	} {
		if kept.days != 0 && (kept.days < kept.least || kept.days > mostDays) {
			return fmt.Errorf("retention.%s: it must be from %d to %d, or 0 to keep for ever", kept.key, kept.least, mostDays)
		}
	}
	return nil
}
