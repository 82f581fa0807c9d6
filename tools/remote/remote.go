// Package remote brings the tools of an agency's own MCP servers into its
// staff's catalogue. A call needs a card unless the config names the tool
// read-only, and all that a server says is bounded and treated as data.
//
// The catalogue comes from the store, and a server is asked only in the
// background or for its own tools, so one that is dead holds nothing else up.
package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"daren/internal/access"
	"daren/internal/health"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

const (
	listingLife = 10 * time.Minute
	retryEvery  = 30 * time.Second
	listTimeout = 30 * time.Second
)

// A Bridge leads to every agency's servers.
type Bridge struct {
	db    store.DB
	log   *slog.Logger
	now   func() time.Time
	links map[access.TenantID][]*link
}

// A link is one server, and what it is known to offer.
type link struct {
	Server
	tenant access.TenantID

	mu      sync.Mutex
	listing records.Listing
	tools   []*tools.Tool
	failing bool
}

// New returns a bridge with the tools that each server last listed. It asks none of them.
func New(ctx context.Context, db store.DB, log *slog.Logger, now func() time.Time, servers map[access.TenantID][]Server) *Bridge {
	b := &Bridge{db: db, log: log, now: now, links: map[access.TenantID][]*link{}}
	for tenant, listed := range servers {
		for _, server := range listed {
			l := &link{Server: server, tenant: tenant}
			b.links[tenant] = append(b.links[tenant], l)
			if err := b.recall(ctx, l); err != nil {
				log.Warn("a server's stored tools cannot be used", "agency", tenant, "server", l.Name, "err", err)
			}
		}
	}
	return b
}

// Area returns the servers' tools, which change as their listings do.
func (b *Bridge) Area() tools.Area {
	return tools.Area{Jobs: []tools.Job{b.job().Job()}, Own: b.own}
}

func (b *Bridge) own(tenant access.TenantID) (own []*tools.Tool) {
	for _, l := range b.links[tenant] {
		l.mu.Lock()
		own = append(own, l.tools...)
		l.mu.Unlock()
	}
	return own
}

func (b *Bridge) recall(ctx context.Context, l *link) error {
	var stored records.Listing
	err := b.db.View(ctx, func(snapshot store.Reader) error {
		stored, _ = records.Read(snapshot, access.System(l.tenant)).Listing(l.Name)
		return nil
	})
	if err != nil || stored.Source != l.source() {
		return err
	}
	return b.adopt(l, stored)
}

// adopt keeps the tools that it has if the listing says the same, so that models' prefixes stay cached.
func (b *Bridge) adopt(l *link, listing records.Listing) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !bytes.Equal(tools.JSON(listing.Tools), tools.JSON(l.listing.Tools)) {
		entries, _ := l.sift(listing.Tools) // it was sifted before it was stored
		built := make([]*tools.Tool, len(entries))
		for i, e := range entries {
			var err error
			if built[i], err = b.tool(l.Server, e); err != nil {
				return err
			}
		}
		l.tools = built
	}
	l.listing = listing
	return nil
}

// Watch asks each server for its tools at once and then from time to time, until ctx ends.
func (b *Bridge) Watch(ctx context.Context) error {
	var watching sync.WaitGroup
	defer watching.Wait()
	for _, links := range b.links {
		for _, l := range links {
			watching.Go(func() {
				for ctx.Err() == nil {
					pause := listingLife
					if !b.refresh(ctx, l) {
						pause = retryEvery
					}
					select {
					case <-time.After(pause):
					case <-ctx.Done():
					}
				}
			})
		}
	}
	<-ctx.Done()
	return nil
}

// Meet asks a tool's server for its tools, or with no tool all of an agency's, unless the listing is recent.
func (b *Bridge) Meet(ctx context.Context, tenant access.TenantID, tool string) {
	var asking sync.WaitGroup
	defer asking.Wait()
	for _, l := range b.links[tenant] {
		l.mu.Lock()
		recent := b.now().Sub(l.listing.At) < listingLife
		l.mu.Unlock()
		if !recent && (tool == "" || strings.HasPrefix(tool, l.Name+separator)) {
			asking.Go(func() { b.refresh(ctx, l) })
		}
	}
}

// refresh reports whether it worked. If not, the tools stay as they were, and say so when they are called.
func (b *Bridge) refresh(ctx context.Context, l *link) bool {
	listing, problems, err := l.survey(ctx)
	if listing.At = b.now(); err == nil {
		err = b.adopt(l, listing)
	}
	if err == nil {
		err = b.db.Update(ctx, func(tx store.Tx) error {
			records.Write(tx, access.System(l.tenant)).PutListing(l.Name, listing)
			return nil
		})
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if err != nil && !l.failing && !errors.Is(ctx.Err(), context.Canceled) {
		b.log.Warn("a server did not list its tools", "agency", l.tenant, "server", l.Name, "err", err)
	}
	if len(problems) > 0 {
		b.log.Info("a server's tools are not all offered", "agency", l.tenant, "server", l.Name, "why", strings.Join(problems, "; "))
	}
	l.failing = err != nil
	return !l.failing
}

// survey asks a server for its tools, and returns those that can be offered and what is amiss.
func (s Server) survey(ctx context.Context) (listing records.Listing, problems []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	listed, err := s.list(ctx)
	if err != nil {
		return listing, nil, err
	}
	entries, problems := s.sift(listed)
	listing.Source = s.source()
	for _, e := range entries {
		listing.Tools = append(listing.Tools, e.ListedTool)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Tools, s.ReadOnly)))) {
		if !slices.ContainsFunc(listed, func(t records.ListedTool) bool { return t.Name == name }) {
			problems = append(problems, fmt.Sprintf("it has no tool %q", name))
		}
	}
	return listing, problems, nil
}

// Check connects to the server and reads its list. It calls no tool.
func (s Server) Check(ctx context.Context) health.Finding {
	finding := health.Finding{Subject: "MCP server " + s.Name, Level: health.OK}
	switch listing, problems, err := s.survey(ctx); {
	case err != nil && s.URL == "":
		finding.Level, finding.Problem, finding.Fix = health.Fail, err.Error(), "Run its command by hand to see what it says, and check its entry in mcp.servers."
	case err != nil:
		finding.Level, finding.Problem, finding.Fix = health.Fail, err.Error(), "Check that it runs, and its entry in mcp.servers."
	case len(problems) > 0:
		const shown = 5
		finding.Level, finding.Problem = health.Warn, strings.Join(problems[:min(len(problems), shown)], "; ")
		finding.Fix = "Name the tools that you need under its tools in mcp.servers, as the server spells them."
	case len(listing.Tools) == 0:
		finding.Level, finding.Problem, finding.Fix = health.Warn, "it offers no tools", "Check what its credentials allow."
	}
	return finding
}
