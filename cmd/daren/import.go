package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

type importCommand struct {
	File string `arg:"" json:"-" help:"The sheet."`
	Yes  bool   `short:"y" json:"-" help:"Import it. Without this, the preview is printed and nothing changes."`
	JSON bool   `json:"-" help:"Print JSON, as daren tool does."`

	// The rest are the arguments of import_creators.
	Platform string   `json:"platform,omitempty" help:"The creators' platform, if the sheet does not say."`
	Columns  []string `json:"columns,omitempty" name:"column" sep:"none" placeholder:"COLUMN=FIELD" help:"What a column holds, by header, letter or number: E=followers. May be repeated."`
	Sheet    string   `json:"sheet,omitempty" help:"The only worksheet to read."`
	Encoding string   `json:"encoding,omitempty" help:"The text's encoding, such as gbk, if the preview is garbled."`
	Currency string   `json:"currency,omitempty" help:"The currency of prices that name none."`
	Decimal  string   `json:"decimal,omitempty" placeholder:"point|comma" help:"The decimal mark, if numbers such as 1.500 leave it open."`
}

func (c importCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		_, member, err := inv.member(ctx, a)
		if err != nil {
			return err
		}
		file, err := attach(ctx, a, member, inv.path(c.File))
		if err != nil {
			return err
		}
		call := gate.Call{Tool: "import_creators", Args: tools.JSON(c)}
		result := a.Gate.Script(ctx, a.Runner, member, records.Focus{Files: []records.Attachment{file}}, call, c.Yes)
		if c.JSON {
			return cmp.Or(printResult(inv.out, result), exitError(result, true))
		}
		lines := result.View.Text()
		if result.Status == tools.NeedsConfirmation {
			lines = append(lines, member.Lang.T("console.confirm_import"))
		}
		if result.Status == tools.NeedsChoice {
			lines = append(lines, member.Lang.T("import.answer_with_flags"))
		}
		for _, line := range lines {
			fmt.Fprintln(inv.out, text.Mask(line))
		}
		return exitError(result, true)
	})
}

// attach stores a file as a chat message would, within the same limit.
func attach(ctx context.Context, a *app.App, member access.Member, path string) (file records.Attachment, err error) {
	f, err := os.Open(path)
	if err != nil {
		return file, err
	}
	defer f.Close()
	name, limit := filepath.Base(path), a.Config.Limits.Input.UploadBytes
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if err != nil {
		return file, err
	}
	if len(data) > limit {
		return file, errors.New(member.Lang.T("input.file_too_large", name, limit>>20))
	}
	err = a.DB.Update(ctx, func(tx store.Tx) error {
		file = records.Write(tx, member.Caller(member.Scope())).PutAttachment(name, data)
		return nil
	})
	return file, err
}
