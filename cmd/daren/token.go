package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

type tokenCommand struct {
	New    tokenNewCommand    `cmd:"" help:"Make a token for the member that --as names, and print it this once."`
	List   tokenListCommand   `cmd:"" help:"List the agency's tokens."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

// withRecords runs fn in one transaction on the agency's records.
func (inv *invocation) withRecords(ctx context.Context, fn func(*records.Writer, access.Member, time.Time) (string, error)) error {
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		_, member, err := inv.member(ctx, a)
		if err != nil {
			return err
		}
		var said string
		if err := a.DB.Update(ctx, func(tx store.Tx) (err error) {
			said, err = fn(records.Write(tx, access.System(member.Tenant)), member, a.Now())
			return err
		}); err != nil {
			return err
		}
		table := tabwriter.NewWriter(inv.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, said)
		return table.Flush()
	})
}

type tokenNewCommand struct {
	Name string `arg:"" optional:"" help:"What it is for, such as \"Codex on my laptop\"."`
}

func (c tokenNewCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withRecords(ctx, func(db *records.Writer, m access.Member, now time.Time) (string, error) {
		return db.IssueToken(m.ID, text.Clip(text.Clean(c.Name), 60), now), nil
	})
}

type tokenListCommand struct{}

func (tokenListCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withRecords(ctx, func(db *records.Writer, m access.Member, _ time.Time) (string, error) {
		rows := []string{"ID\tMEMBER\tMADE\tFOR"}
		for _, t := range db.Tokens() {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s", t.ID(), t.Member, m.Local(t.Made).Format(time.DateOnly), t.Name))
		}
		return strings.Join(rows, "\n"), nil
	})
}

type tokenRevokeCommand struct {
	ID string `arg:"" help:"Its id, from \"token list\"."`
}

func (c tokenRevokeCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withRecords(ctx, func(db *records.Writer, _ access.Member, _ time.Time) (string, error) {
		tokens := db.Tokens()
		i := slices.IndexFunc(tokens, func(t records.Token) bool { return t.ID() == c.ID })
		if i < 0 { // what was typed may be the secret, so it is not repeated
			return "", errors.New("no token has that id: daren token list shows them")
		}
		db.RevokeToken(tokens[i])
		return fmt.Sprintf("Revoked %s, a token of %s.", c.ID, tokens[i].Member), nil
	})
}
