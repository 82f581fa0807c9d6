package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"daren/cmd/internal/app"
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
	Force bool   `aliases:"yes" help:"Replace the store's data, if it has any."`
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
	db, err := inv.storeAlone(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := db.View(ctx, func(snapshot store.Reader) error {
		if !c.Force && backup.Whole(snapshot) == nil && !records.Blank(snapshot) {
			return errors.New("the store already holds data: back it up if it matters, and add --force to replace all of it")
		}
		return nil
	}); err != nil {
		return err
	}
	if err := backup.Restore(ctx, db, fromStart(file), func(tx store.Tx, h backup.Header) error {
		upkeep.Hold(tx, h.Taken, time.Now().UTC())
		return nil
	}); err != nil {
		return fmt.Errorf("the restore did not finish, and Daren will not start until one does: %w", err)
	}
	_, err = fmt.Fprintf(inv.out, "Restored %s.\n"+
		"Open cards have expired. Deliveries, schedules, mail and paid work are held until an admin runs daren release.\n", describe(contents))
	return err
}

// storeAlone opens the store, unless another process is serving it.
func (inv *invocation) storeAlone(ctx context.Context) (store.DB, error) {
	settings, err := inv.loadConfig()
	if err != nil {
		return nil, err
	}
	db, conn, err := acquire(ctx, settings.Store)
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
	Yes        bool `help:"Release it. Without this, the preview is printed and nothing changes."`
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
