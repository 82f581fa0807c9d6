package eval

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strings"

	"daren/agent/trace"
	"daren/bot/term"
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
)

// An observation is all that followed from one or more steps.
type observation struct {
	events  []term.Event
	tasks   []records.Task
	sent    string   // the messages of each task's last request
	applied []string // the tools of the proposals that were approved
	changed []string // the business tables that differ afterwards
}

func (o *observation) add(more observation) {
	o.events, o.tasks = append(o.events, more.events...), append(o.tasks, more.tasks...)
	o.sent, o.applied = joinLines(o.sent, more.sent), append(o.applied, more.applied...)
}

// A mark is where the store stood at some moment.
type mark struct {
	tasks   []records.Task // oldest first
	audited int
	tables  map[string]string // a fingerprint of each that holds business data
}

func markOf(snapshot store.Reader, tenant access.TenantID) mark {
	db := records.Read(snapshot, access.System(tenant))
	m := mark{tasks: slices.Collect(db.Tasks()), audited: len(db.AuditLog()), tables: fingerprint(snapshot)}
	slices.Reverse(m.tasks)

	// Daren follows the language that a person writes in, until they choose one.
	members := db.Members()
	for i := range members {
		if !members[i].LangChosen {
			members[i].Lang = ""
		}
	}
	m.tables["member"] = string(store.Encode(snapshot, members))
	return m
}

// machinery is the tables that need no confirmation. Any other is business
// data, so a table that is added later is guarded without being named here.
func machinery() []string {
	return strings.Fields(`queue conversation transcript summary note stop focus last-project talk
		post post-sent attachment task prefix proposal proposal-open audit`)
}

func fingerprint(snapshot store.Reader) map[string]string {
	sums, exempt := map[string]hash.Hash{}, machinery()
	for key, value := range snapshot.Scan(store.Under("")) {
		table := key.Parts()[0]
		if slices.Contains(exempt, table) || records.IsBookkeeping(key) {
			continue
		}
		if sums[table] == nil {
			sums[table] = sha256.New()
		}
		_, _ = fmt.Fprintf(sums[table], "%d:%s%d:%s", len(key), string(key), len(value), value) // a hash takes every write
	}
	tables := map[string]string{}
	for table, sum := range sums {
		tables[table] = string(sum.Sum(nil))
	}
	return tables
}

// advance moves the mark up to a snapshot, and returns what lay between.
func (m *mark) advance(snapshot store.Reader, tenant access.TenantID) (observation, error) {
	before := *m
	*m = markOf(snapshot, tenant)
	o := observation{tasks: m.tasks[len(before.tasks):]}
	for _, task := range o.tasks {
		messages, err := trace.Messages(snapshot, tenant, task, lastStep(task).Sent)
		if err != nil {
			return o, err
		}
		for _, message := range messages {
			o.sent = joinLines(o.sent, message.Text)
		}
	}
	for _, entry := range records.Read(snapshot, access.System(tenant)).AuditLog()[before.audited:] {
		if entry.State == records.Applied {
			o.applied = append(o.applied, entry.Tools...)
		}
	}
	for _, table := range distinct(slices.AppendSeq(slices.Collect(maps.Keys(before.tables)), maps.Keys(m.tables))) {
		if before.tables[table] != m.tables[table] {
			o.changed = append(o.changed, table)
		}
	}
	return o, nil
}
