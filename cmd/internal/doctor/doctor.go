// Package doctor checks an installation, and says how to mend each fault.
//
// It checks the config as it is on disk, does none of the queued work, and
// drops none of a platform's events. No finding holds a secret.
package doctor

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/health"
	"daren/skills"
)

// A Report is findings in the order in which they are read.
type Report []health.Finding

// Unloadable reports a config that could not be loaded, which ends the check-up.
func Unloadable(err error) Report {
	return Report{fail("config", err.Error(), "Mend that and run daren doctor again. docs/configuration.md explains each key.")}
}

// Examine checks the config at path, and all that it names. Outside services are asked side by side.
func Examine(ctx context.Context, path string, c config.Config, held Holding, now func() time.Time) Report {
	checks := []func() Report{
		func() Report { return Report{checkConfig(path, c, held), checkSkills(c.SkillsDir)} },
		func() Report { return held.Findings },
	}
	for _, m := range modelsOf(c) {
		checks = append(checks, func() Report { return Report{m.check(ctx)} })
	}
	for _, p := range presences(c, held) {
		checks = append(checks, func() Report { return p.label(p.check(ctx)) })
	}
	unwired := app.App{Options: app.Options{Config: c, Now: now}} // a running one may have an older config
	checks = append(checks, func() Report { return unwired.CheckMCP(ctx) })
	return sideBySide(append(checks, func() Report { return unwired.CheckProviders(ctx) }, func() Report { return unwired.CheckMail(ctx) }))
}

func sideBySide(checks []func() Report) Report {
	reports := make([]Report, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() { reports[i] = check() })
	}
	running.Wait()
	return slices.Concat(reports...)
}

func checkConfig(path string, c config.Config, held Holding) health.Finding {
	if held.Fingerprint != "" && held.Fingerprint != fingerprint(c) {
		return warn("config", "the running Daren started with other settings or variables than these", "Restart it to use this config.")
	}
	return private("config", config.SecretsFile(path))
}

// private warns of a file that other users may open.
func private(subject, path string) health.Finding {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		return warn(subject, "other users of this machine may open "+path, "Run chmod 600 on it.")
	}
	return ok(subject)
}

func checkSkills(dir string) health.Finding {
	set, err := skills.Load(dir)
	if err != nil {
		return fail("skills", err.Error(), "Mend that, or take skills_dir out of the config.")
	}
	return ok(fmt.Sprintf("skills (%d)", len(set)))
}

// Count returns how many findings have a level.
func (r Report) Count(level health.Level) (n int) {
	for _, f := range r {
		if f.Level == level {
			n++
		}
	}
	return n
}

// Print writes a line for each finding, with any problem and its fix below.
func (r Report) Print(out io.Writer) {
	const indent = "\n      "
	for _, f := range r {
		fmt.Fprintf(out, "%-5s %s", f.Level, f.Subject)
		if f.Problem != "" {
			fmt.Fprint(out, indent, strings.ReplaceAll(f.Problem, "\n", indent), indent, "Fix: ", f.Fix)
		}
		fmt.Fprintln(out)
	}
}

// quiet is for parts whose failures come back as errors, and become findings.
func quiet() *slog.Logger { return slog.New(slog.DiscardHandler) }

func ok(subject string) health.Finding { return health.Finding{Subject: subject, Level: health.OK} }

func warn(subject, problem, fix string) health.Finding {
	return health.Finding{Subject: subject, Level: health.Warn, Problem: problem, Fix: fix}
}

func fail(subject, problem, fix string) health.Finding {
	return health.Finding{Subject: subject, Level: health.Fail, Problem: problem, Fix: fix}
}
