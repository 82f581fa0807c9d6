package sourcing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/roster"
	"daren/internal/sheet"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

const (
	importTool = "import_creators"
	pasted     = "pasted" // stands for a file's name, and is the source of pasted figures
)

type importArgs struct {
	File     string   `json:"file,omitempty" jsonschema:"a name or pasted; default newest"`
	Links    []string `json:"links,omitempty"`
	Platform string   `json:"platform,omitempty"`
	Columns  []string `json:"columns,omitempty" jsonschema:"if asked: B=name"`
	Sheet    string   `json:"sheet,omitempty" rare:"true"`
	Encoding string   `json:"encoding,omitempty" rare:"true"`
	Currency string   `json:"currency,omitempty" rare:"true"`
	Decimal  string   `json:"decimal,omitempty" jsonschema:"point or comma" rare:"true"`
}

// An upload is a sheet that has been read and compared with the library.
type upload struct {
	source   string
	encoding string
	question *roster.Question // if set, nothing below is

	*roster.Roster
	plan    creator.Plan
	batch   *records.Batch
	version int64 // of the library that it was compared with
}

func (a *area) importTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[importArgs, *upload]{
		Name: importTool, Line: "Import a sheet, pasted text or links to the library.",
		Effect: tools.Write, Role: access.Manager, Leads: true,
		Prepare: a.prepareImport, Stage: a.stageImport, Run: runImport,
	}.Tool()}
}

func (a *area) prepareImport(ctx context.Context, r tools.Request, args importArgs) (*upload, error) {
	options, err := importOptions(args)
	if err != nil {
		return nil, err
	}
	book, source, err := a.open(ctx, r, args)
	if err != nil {
		return nil, err
	}
	u := &upload{source: source, encoding: book.Encoding}
	options.Source, options.Now, options.MaxRows = source, r.Now, a.limits.Rows
	if u.Roster, err = roster.Read(book, options); err != nil {
		if errors.As(err, &u.question) {
			return u, nil
		}
		return nil, err
	}
	if source == pasted {
		u.dropTalk(book)
		source = "" // two pastes are not two copies of one file
	}
	return u, a.db.View(ctx, func(kv store.Reader) error {
		db := records.Read(kv, r.Caller)
		u.version, u.plan = db.LibraryVersion(), creator.Reconcile(db.Library(), source, u.Creators)
		u.batch = db.NewBatch(u.plan)
		return nil
	})
}

// dropTalk forgets the refusal of what a person wrote around a paste, which was never meant as a row.
func (u *upload) dropTalk(book sheet.Book) {
	talk := map[int]bool{}
	for _, table := range book.Tables {
		for _, row := range table.Rows {
			cells := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
			talk[row.Line] = len(cells) == 1 && creator.Links(cells[0]) == nil
		}
	}
	if len(u.Creators) > 0 {
		u.Refused = slices.DeleteFunc(u.Refused, func(p roster.Problem) bool { return talk[p.Line] })
	}
}

func importOptions(args importArgs) (roster.Options, error) {
	o := roster.Options{Platform: creator.ParsePlatform(text.Clip(args.Platform, longestQuote)), Sheet: args.Sheet}
	for _, entry := range args.Columns {
		if strings.Count(entry, "=") > 1 {
			o.Columns = append(o.Columns, strings.Split(entry, ",")...) // several in one, as the description shows them
		} else {
			o.Columns = append(o.Columns, entry)
		}
	}
	var known bool
	if o.Currency, known = money.Currency(args.Currency); !known && args.Currency != "" {
		return o, fault.New(fault.Invalid, "money.bad_currency", text.Clip(args.Currency, longestQuote))
	}
	switch args.Decimal {
	case "":
	case "point", ".":
		o.Decimal = text.Point
	case "comma", ",":
		o.Decimal = text.Comma
	default:
		return o, fault.New(fault.Invalid, "import.bad_decimal")
	}
	return o, nil
}

// open reads what the call points to, and returns its name.
func (a *area) open(ctx context.Context, r tools.Request, args importArgs) (book sheet.Book, source string, err error) {
	files := r.Focus.Files
	if len(args.Links) > 0 || args.File == pasted || args.File == "" && len(files) == 0 {
		content := cmp.Or(strings.Join(args.Links, "\n"), r.Focus.Pasted)
		if content == "" {
			return book, "", fault.New(fault.Invalid, "import.nothing_sent")
		}
		book, err = sheet.Paste(content, a.limits)
		return book, pasted, err
	}
	for _, file := range slices.Backward(files) {
		if args.File != "" && !strings.HasPrefix(creator.Loose(file.Name), creator.Loose(args.File)) {
			continue
		}
		var data []byte
		if err := a.db.View(ctx, func(kv store.Reader) error {
			data, _ = records.Read(kv, r.Caller).Attachment(file)
			return nil
		}); err != nil {
			return book, "", err
		}
		book, err = sheet.Read(data, args.Encoding, a.limits)
		if !slices.ContainsFunc(data, func(b byte) bool { return b > unicode.MaxASCII }) {
			book.Encoding = "" // nothing could be garbled, so there is nothing to check
		}
		return book, text.Clip(text.Clean(file.Name), 80), err
	}
	return book, "", fault.New(fault.NotFound, "import.no_such_file", text.Clip(args.File, longestQuote))
}

func (a *area) stageImport(ctx context.Context, r tools.Request, u *upload) error {
	if u.Roster == nil {
		return nil
	}
	for i, chunks := 0, u.batch.Chunks(); i < chunks; i++ {
		if err := a.db.Update(ctx, func(tx store.Tx) error {
			records.Write(tx, r.Caller).StageBatch(u.batch, i)
			return nil
		}); err != nil {
			return err
		}
		r.Progress((i+1)*len(u.Creators)/chunks, len(u.Creators))
	}
	return nil
}

func runImport(env *tools.Env, args importArgs, u *upload) (tools.Result, error) {
	if u.Roster == nil {
		return ask(env.Lang, args, u), nil
	}
	if env.DB.LibraryVersion() != u.version {
		if env.DB.PublishedByGrant() {
			return tools.Result{}, fault.New(fault.Conflict, "import.one_a_card")
		}
		return tools.Result{}, fault.New(fault.Unavailable, "import.library_changed")
	}
	l, report := env.Lang, newReport(env.Lang, u)
	result := tools.Result{View: report.preview(u), Confirm: l.T("import.confirm", report.New+report.Updated), Data: tools.JSON(report)}
	result.Gist = result.View.String()
	if report.Refused > 0 {
		result.Status, result.Reason = tools.Partial, l.T("import.some_refused", report.Refused, report.Total)
	}
	switch {
	case len(u.Creators) == 0:
		result.Status, result.Reason = tools.Failed, l.T("import.all_refused", report.Total, report.RefusedRows[0].Reason)
		return result, nil
	case len(u.plan.Writes) == 0:
		result.Reason = text.Dots(l.T("import.nothing_new"), result.Reason)
		return result, nil
	}
	id := env.NewID()
	env.DB.PutImport(records.Import{
		ID: id, Batch: u.batch.Name, Source: u.source, By: env.Caller.Member, At: env.Now, Added: report.New, Updated: report.Updated,
	})
	env.DB.PublishBatch(u.batch)
	result.ReadBack = func() view.View {
		saved, _ := env.DB.Import(id)
		return report.receipt(env, u, saved)
	}
	return result, nil
}
