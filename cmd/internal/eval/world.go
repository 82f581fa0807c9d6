package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/bolt"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// A world is the agency of one trial: a running app, its files and its clock.
type world struct {
	*app.App
	tenant *app.Tenant
	files  string // the folder
	clock  *clock
	script *standIn // nil in a live run
	swap   *standIn // nil unless a step is swapped
}

// A clock runs at the usual speed from a fixed morning, so that "next Friday" has one right answer.
type clock struct {
	began   time.Time
	skipped atomic.Int64
}

func (c *clock) now() time.Time {
	monday := time.Date(2026, time.October, 12, 2, 0, 0, 0, time.UTC) // 10:00 in Shanghai
	return monday.Add(time.Since(c.began) + time.Duration(c.skipped.Load()))
}

// inWorld builds a scenario's starting data, runs fn there, and removes it all.
func (o Options) inWorld(ctx context.Context, s Scenario, fn func(context.Context, *world) error) (err error) {
	dir, err := os.MkdirTemp("", "daren-eval")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	w := &world{files: filepath.Join(dir, "files"), clock: &clock{began: time.Now()}}
	defer w.closeStandIns()
	if err := os.Mkdir(w.files, 0o700); err != nil { // documents are saved there too
		return err
	}
	c, err := w.configure(o, s)
	if err != nil {
		return err
	}
	c.Store = filepath.Join(dir, "daren.db")
	db, err := bolt.Open(ctx, c.Store)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if !s.Empty {
		if err := sample.Load(ctx, db, c.Agency.ID, w.clock.now()); err != nil {
			return err
		}
	}
	log := slog.New(withoutRefusals{cmp.Or(o.Log, slog.New(slog.DiscardHandler)).Handler()}).With("scenario", s.Name)
	if w.App, err = app.New(ctx, app.Options{Config: c, DB: db, Reach: app.TerminalOnly, Log: log, Now: w.clock.now}); err != nil {
		return err
	}
	if w.tenant, err = w.Tenant(""); err != nil {
		return err
	}
	return w.While(ctx, func(ctx context.Context) error {
		if err := w.knowsTools(s); err != nil {
			return err
		}
		if err := w.setUp(ctx, s); err != nil {
			return err
		}
		return fn(ctx, w)
	})
}

func (w *world) configure(o Options, s Scenario) (config.Config, error) {
	c, err := s.config()
	if err != nil {
		return c, err
	}
	if o.Live != nil {
		c.Model, c.FallbackModel, c.SmallModel, c.SkillsDir = o.Live.Model, o.Live.FallbackModel, o.Live.SmallModel, o.Live.SkillsDir
		c.Limits.Turn.Time = max(c.Limits.Turn.Time, o.Live.Limits.Turn.Time) // a model on a CPU may need longer
	} else {
		if w.script, err = startStandIn(scriptedModel, "the script has no reply left"); err != nil {
			return c, err
		}
		c.Model = &w.script.config
	}
	if o.Swap != "" || s.swaps() {
		// It goes first and refuses all but the swapped step, so the model under
		// test is called as its fallback, by the same client as ever.
		if w.swap, err = startStandIn(swappedModel, passedOn); err != nil {
			return c, err
		}
		c.Model, c.FallbackModel, c.SmallModel = &w.swap.config, c.Model, cmp.Or(c.SmallModel, c.Model)
	}
	for name, content := range s.Files {
		path := filepath.Join(w.files, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			return c, err
		}
		if strings.HasPrefix(name, "skills/") {
			c.SkillsDir = filepath.Join(w.files, "skills")
		}
	}
	if o.Configure != nil {
		o.Configure(&c)
	}
	return c, c.Validate()
}

func (w *world) closeStandIns() {
	for _, s := range []*standIn{w.script, w.swap} {
		if s != nil {
			s.close()
		}
	}
}

// knowsTools keeps a misspelt name under "never" from passing for ever.
func (w *world) knowsTools(s Scenario) error {
	names := s.Expect.tools()
	for _, step := range s.Steps {
		names = append(names, step.Expect.tools()...)
	}
	catalogue := slices.Concat(w.Gate.Catalogue(w.Config.Agency.ID, access.Staff()), w.Gate.Catalogue(w.Config.Agency.ID, access.Scope{Customer: "any"}))
	for _, name := range names {
		if !slices.ContainsFunc(catalogue, func(t *tools.Tool) bool { return t.Name == name }) {
			return fmt.Errorf("expect: there is no tool %q", name)
		}
	}
	return nil
}

func (w *world) setUp(ctx context.Context, s Scenario) error {
	for i, setup := range s.Setup {
		var focus records.Focus
		if setup.File != "" {
			if err := w.DB.Update(ctx, func(tx store.Tx) error {
				file := records.Write(tx, access.System(w.tenantID())).PutAttachment(setup.File, []byte(s.Files[setup.File]))
				focus.Files = []records.Attachment{file}
				return nil
			}); err != nil {
				return err
			}
		}
		result, err := w.call(ctx, cmp.Or(setup.User, defaultUser), focus, setup.Call, true)
		if err == nil && result.Status != tools.OK && result.Status != tools.Partial {
			err = fmt.Errorf("%s: %s", result.Status, result.Reason)
		}
		if err != nil {
			return fmt.Errorf("setup %d, %s: %w", i+1, setup.Tool, err)
		}
	}
	return w.setFocus(ctx, s)
}

// setFocus leaves a project as another conversation would have.
func (w *world) setFocus(ctx context.Context, s Scenario) error {
	if s.Focus == "" {
		return nil
	}
	return w.DB.Update(ctx, func(tx store.Tx) error {
		caller := access.System(w.tenantID())
		caller.Member = access.MemberID(s.Steps[0].user())
		project, err := tools.NewEnv(tools.Request{Caller: caller, Lang: text.EN}, store.NewOverlay(tx), "").Project(s.Focus)
		if err != nil {
			return fmt.Errorf("focus: %q does not name one project", s.Focus)
		}
		records.Write(tx, caller).PutFocus("setup", records.Focus{Project: project.ID})
		return nil
	})
}

func (w *world) call(ctx context.Context, user access.MemberID, focus records.Focus, call Call, confirmed bool) (tools.Result, error) {
	member, err := w.Member(ctx, w.tenant, user)
	if err != nil {
		return tools.Result{}, err
	}
	return w.Gate.Script(ctx, w.Runner, member, focus, gate.Call{Tool: call.Tool, Args: call.Args.raw()}, confirmed), nil
}

func (w *world) tenantID() access.TenantID { return w.tenant.Config.Agency.ID }
