package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"daren/store"
)

type versionCommand struct{}

func (versionCommand) Run(inv *invocation) error {
	build, _ := debug.ReadBuildInfo()
	_, err := io.WriteString(inv.out, describeBuild(cmp.Or(build, &debug.BuildInfo{})))
	return err
}

// describeBuild says what Go recorded when it built the binary, which takes no flags of ours.
func describeBuild(build *debug.BuildInfo) string {
	const unrecorded = "not recorded"
	recorded := map[string]string{}
	for _, setting := range build.Settings {
		recorded[setting.Key] = setting.Value
	}
	version := build.Main.Version
	if !strings.HasPrefix(version, "v") {
		version = "(development build)"
	}
	commit := cmp.Or(recorded["vcs.revision"], unrecorded)
	if recorded["vcs.modified"] == "true" {
		commit += ", with uncommitted changes"
	}
	return fmt.Sprintf(`daren %s
commit        %s
date          %s
go            %s
platform      %s/%s
store format  %d
`, version, commit, cmp.Or(recorded["vcs.time"], unrecorded), runtime.Version(), runtime.GOOS, runtime.GOARCH, store.Format)
}
