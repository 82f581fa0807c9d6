package gate

import (
	"context"

	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// ScriptCause starts the cause of the work that a script waits for.
const ScriptCause = "script/"

// Script runs one call for a caller who has no chat. With confirmed, which is
// that caller's own word, an effect is applied and its outside calls are waited
// for; without, the result holds the preview and nothing changes.
func (g *Gate) Script(ctx context.Context, runner *queue.Runner, m access.Member, focus records.Focus, call Call, confirmed bool) tools.Result {
	var (
		actor  = Actor{Member: m, Scope: m.Scope()}
		cause  = ScriptCause + records.NewID[string]()
		result tools.Result
		p      records.Proposal
	)
	err := Retrying(func() error {
		step := g.Step(ctx, actor, focus, []Call{call})
		if result = step.Results[0]; step.Draft.Proposal == nil {
			return nil
		}
		if result.View = step.Draft.Proposal.View; !confirmed {
			return nil
		}
		decision, err := g.Accept(ctx, actor, step.Draft)
		if err == nil {
			err = decision.Stage(ctx, nil)
		}
		if err != nil {
			return err
		}
		return g.db.Update(ctx, func(tx store.Tx) (err error) {
			p, err = decision.Commit(queue.Caused(tx, cause))
			return err
		})
	})
	if err == nil && (!confirmed || result.Status != tools.NeedsConfirmation) {
		return result
	}
	if err == nil {
		err = runner.Settle(ctx, cause)
	}
	if err == nil {
		err = g.db.View(ctx, func(snapshot store.Reader) error {
			p, _ = books(snapshot, m).Proposal(p.ID)
			return nil
		})
	}
	if err != nil {
		return g.failure(ctx, call.Tool, err, m.Lang)
	}
	return Receipt(p)
}
