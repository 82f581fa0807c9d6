package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/text"
	"daren/store"
	"daren/store/backup"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/upkeep"
)

type restoreCommand struct {
	File  string `arg:"" help:"A file that daren backup wrote."`
	Force bool   `aliases:"yes" help:"Replace the store's data, if it has any. A copy of it is kept."`
	Check bool   `help:"Only verify the file."`
}

var errInUse = errors.New("the store is in use: stop every daren serve and daren chat on it first")

func (c restoreCommand) Run(ctx context.Context, inv *invocation) (err error) {
	file, err := os.Open(inv.path(c.File))
	if err != nil {
		return err
	}
	defer file.Close()
	contents, err := backup.Verify(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.Check {
		_, err = fmt.Fprintf(inv.out, "%s is sound: %s.\n", c.File, describe(contents))
		return err
	}
	settings, err := inv.loadConfig()
	if err != nil {
		return err
	}
	db, err := inv.storeAlone(ctx, settings)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var holdsData bool
	if err := db.View(ctx, func(snapshot store.Reader) error {
		holdsData = backup.Whole(snapshot) == nil && !app.Blank(snapshot, settings)
		return nil
	}); err != nil {
		return err
	}
	if holdsData && !c.Force {
		return errors.New("the store already holds data: add --force to replace all of it")
	}
	r := restoration{from: file, old: db, keep: holdsData, began: time.Now().UTC()}
	var kept string
	if db.Shared() {
		kept, err = r.inPlace(ctx, inv.path("daren"))
	} else {
		kept, err = r.beside(ctx, settings.Store)
	}
	if kept != "" {
		fmt.Fprintf(inv.out, "The old data is kept in %s. Delete it once you are sure: no erasure reaches it.\n", kept)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(inv.out, "Restored %s.\n"+
		"Open cards have expired. Deliveries, schedules, mail and paid work are held until an admin runs daren release.\n", describe(contents))
	return err
}

// storeAlone opens the store, unless another process is serving it.
func (inv *invocation) storeAlone(ctx context.Context, settings config.Config) (store.DB, error) {
	db, conn, err := inv.acquire(ctx, settings.Store)
	if conn != nil {
		return nil, errors.Join(errInUse, conn.Close())
	}
	if err != nil {
		return nil, err
	}
	others, err := othersOn(ctx, db)
	if others > 0 {
		err = errInUse
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

type releaseCommand struct {
	Yes        bool `short:"y" help:"Release it. Without this, the preview is printed and nothing changes."`
	NothingRan bool `help:"Daren was stopped before the backup and never ran on the old store again, so no mail or paid call is in doubt."`
}

func (c releaseCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.printCard(ctx, gate.Call{Tool: upkeep.ReleaseTool, Args: tools.JSON(upkeep.ReleaseArgs{NothingRan: c.NothingRan})}, c.Yes)
}

// printCard runs a write, and prints its preview or its receipt as text.
func (inv *invocation) printCard(ctx context.Context, call gate.Call, confirmed bool) error {
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		_, member, err := inv.member(ctx, a)
		if err != nil {
			return err
		}
		result := a.Gate.Script(ctx, a.Runner, member, records.Focus{}, call, confirmed)
		lines := result.View.Text()
		if result.Quiet {
			lines = append(lines, result.Reason)
		}
		if result.Status == tools.NeedsConfirmation {
			lines = append(lines, member.Lang.T("console.confirm_yes"))
		}
		for _, offer := range result.View.Offers {
			if offer.Answer != nil { // what to type instead
				lines = append(lines, text.Dots(offer.Label, offer.Answer.Text))
			}
		}
		for _, line := range lines {
			fmt.Fprintln(inv.out, text.Mask(line))
		}
		return exitError(result, true)
	})
}
