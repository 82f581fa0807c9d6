package doctor

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/health"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
)

// A Holding is what only the process that holds the store can tell. It travels as JSON when that is another process.
type Holding struct {
	Findings Report
	// Admins are those who were made admins in chat, whom the config does not list.
	Admins []access.Member
	// Apps are the platforms' apps on which the holder listens, as digests.
	Apps []string
	// Replicas counts the other processes on a shared store, each of which may be connected to the platforms.
	Replicas int
	// Fingerprint stands for the config of a holder that stays running.
	Fingerprint string
}

// Unopenable is the holding of a store that could not be opened, or whose holder did not answer.
func Unopenable(err error) Holding {
	return Holding{Findings: Report{fail("store", err.Error(),
		"Check that store names Daren's own file, in a folder that this user may write. Restore a damaged one from a backup.")}}
}

// Busy is the holding of a store that a process holds without serving it.
func Busy(path string) Holding {
	return Holding{Findings: Report{fail("store", "another process holds "+path+" and does not answer",
		"Wait for an import to end. Otherwise stop that process, or run this as the same user.")}}
}

// Unstartable is the holding of a store on which Daren could not be put together.
func Unstartable(err error) Holding {
	return Holding{Findings: Report{fail("start-up", err.Error(), "Mend that: no other command starts until then.")}}
}

// Created notes that the store was missing until now.
func (h *Holding) Created(path string) {
	h.Findings = slices.Insert(h.Findings, 0, warn("store file", "there was no "+path+", so an empty one was created",
		"If you expected your records, point store at their file."))
}

// Hold checks what needs the store.
func Hold(ctx context.Context, a *app.App) Holding {
	var failures []queue.Failed
	var held Holding
	err := a.DB.Update(ctx, func(tx store.Tx) error {
		failures, held.Admins = queue.Failures(tx), nil
		for _, tenant := range a.Config.Tenants() {
			for _, m := range records.Read(tx, access.System(tenant.Agency.ID)).Members() {
				if m.Role == access.Admin && !m.Declared {
					held.Admins = append(held.Admins, m)
				}
			}
		}
		store.Save(tx, store.K("checked"), a.Now()) // proves that a commit reaches the disk
		return nil
	})
	if err != nil {
		return Unopenable(err)
	}
	held.Findings = Report{private("store", a.Config.Store), checkWork(failures, a.Now())}
	if a.Reach != app.NoChat {
		held.Fingerprint = fingerprint(a.Config)
	}
	if a.Reach == app.Everywhere {
		for _, p := range presences(a.Config, Holding{}) {
			held.Apps = append(held.Apps, p.app)
		}
	}
	return held
}

func checkWork(failures []queue.Failed, now time.Time) health.Finding {
	const subject = "background work"
	recent := slices.DeleteFunc(failures, func(f queue.Failed) bool { return now.Sub(f.At) > 7*24*time.Hour })
	if len(recent) == 0 {
		return ok(subject)
	}
	last := recent[len(recent)-1]
	return warn(subject,
		fmt.Sprintf("jobs given up in the last seven days: %d, the latest being %s at %s", len(recent), last.Work.Kind, last.At.Format(time.RFC3339)),
		`Look for "work was given up" in the log of daren serve, which gives each reason.`)
}

// fingerprint leaves out the paths, which depend on how --config was typed.
func fingerprint(c config.Config) string {
	c.Store, c.SkillsDir = "", ""
	settings, _ := json.Marshal(c) // a valid config always encodes
	return digest(string(settings))
}

func digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }
