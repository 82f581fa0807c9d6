package main

import (
	"fmt"
	"runtime/debug"

	"daren/store"
)

type versionCommand struct{}

func (versionCommand) Run(inv *invocation) error {
	version := "unknown"
	if build, found := debug.ReadBuildInfo(); found {
		version = build.Main.Version + ", " + build.GoVersion
	}
	_, err := fmt.Fprintf(inv.out, "daren %s, store format %d\n", version, store.Format)
	return err
}
