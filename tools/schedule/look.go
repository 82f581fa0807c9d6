package schedule

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/text"
	"daren/internal/watch"
	"daren/internal/youtube"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

//go:embed classify.md
var classifyPrompt string

// maxFindings bounds a card, and the one model call of a look.
const maxFindings = 30

// A sighting is what a look came back with, which on an error may be a part.
type sighting struct {
	watch.Report
	competitors []string // those whose videos were all read
	videos      []string
}

// A lookout is what a look needs from the store.
type lookout struct {
	log        watch.Log
	countries  []string
	candidates map[creator.Key]int // the numbers of those still in play
}

func (s *Scheduler) lookout(ctx context.Context, caller access.Caller, project campaign.ProjectID) (from lookout, err error) {
	err = s.DB.View(ctx, func(snapshot store.Reader) error {
		db := records.Read(snapshot, caller)
		from = lookout{db.WatchLog(project), db.Brief(project).Countries, map[creator.Key]int{}}
		for _, candidate := range db.Candidates(project) {
			if c, _ := db.Creator(candidate.Creator); !candidate.Selection.Out() {
				for _, key := range c.Keys() {
					from.candidates[key] = candidate.Number
				}
			}
		}
		return nil
	})
	return from, err
}

// look makes an order's searches, each at most once, and reads the videos that are new.
func (s *Scheduler) look(ctx context.Context, caller access.Caller, o order) (seen sighting, err error) {
	client := s.YouTube[caller.Tenant]
	if client == nil {
		return seen, errNoYouTube
	}
	from, err := s.lookout(ctx, caller, o.Spend.Project)
	if err != nil {
		return seen, err
	}
	var searchErr error
	foundBy := map[string][]string{}
	for _, competitor := range o.Competitors {
		ids, more, err := client.Mentions(ctx, competitor, from.log.Since(competitor, s.Now()), from.countries)
		if searchErr = err; err != nil {
			break
		}
		if seen.Searches++; more {
			seen.Crowded = append(seen.Crowded, competitor)
		}
		for _, id := range ids {
			if _, told := from.log.Seen[id]; !told && !slices.Contains(foundBy[id], competitor) {
				foundBy[id] = append(foundBy[id], competitor)
			}
		}
	}
	ids := slices.Sorted(maps.Keys(foundBy))
	leads, err := read(ctx, client, ids, foundBy, from.candidates)
	if err != nil {
		return seen, cmp.Or(searchErr, err)
	}
	seen.competitors, seen.videos = o.Competitors[:seen.Searches], ids
	seen.Lesser, leads = max(0, len(leads)-maxFindings), leads[:min(len(leads), maxFindings)]
	s.classify(ctx, leads, o.Lang)
	for _, lead := range leads {
		if lead.Noise() {
			seen.Unrelated++
		} else {
			seen.Findings = append(seen.Findings, lead.Finding)
		}
	}
	slices.SortStableFunc(seen.Findings, watch.Compare)
	return seen, searchErr
}

// A lead is a finding with the words that it is classified by.
type lead struct {
	watch.Finding
	description string
}

// read returns the videos, those that matter most first. It masks before it clips, since half a contact would not be found.
func read(ctx context.Context, client *youtube.Client, ids []string, foundBy map[string][]string, candidates map[creator.Key]int) ([]lead, error) {
	const longestTitle, longestChannel, longestDescription = 100, 40, 600
	videos, err := client.Videos(ctx, ids)
	if err != nil {
		return nil, err
	}
	owners, err := client.Owners(ctx, videos)
	leads := make([]lead, len(videos))
	for i, v := range videos {
		leads[i] = lead{watch.Finding{
			Link: youtube.VideoLink(v.ID), Title: text.Clip(text.Mask(v.Title), longestTitle), Channel: text.Clip(text.Mask(v.ChannelName), longestChannel),
			Views: v.Views, Competitors: foundBy[v.ID], Paid: v.Paid,
		}, text.Clip(text.Mask(v.Description), longestDescription)}
		for _, key := range owners[v.Channel].Keys() {
			leads[i].Candidate = cmp.Or(leads[i].Candidate, candidates[key])
		}
	}
	slices.SortStableFunc(leads, func(a, b lead) int { return watch.Compare(a.Finding, b.Finding) })
	return leads, err
}

// classify gives leads a class and a summary. With no model, or no answer that
// can be read, they stay as they are, and the card says that they are unclassified.
func (s *Scheduler) classify(ctx context.Context, leads []lead, l text.Lang) {
	const longestSummary = 120
	if s.Ask == nil || len(leads) == 0 {
		return
	}
	type question struct {
		N           int      `json:"n"`
		Competitors []string `json:"competitors"`
		Channel     string   `json:"channel"`
		Title       string   `json:"title"`
		Description string   `json:"description"`
	}
	questions := make([]question, len(leads))
	for i, lead := range leads {
		questions[i] = question{i + 1, lead.Competitors, lead.Channel, lead.Title, lead.description}
	}
	reply, err := s.Ask(ctx, classifyPrompt+"\nWrite the summaries in "+geo.LanguageName(string(l), text.EN)+".", string(tools.JSON(questions)))
	var answers []struct {
		N       int         `json:"n"`
		Class   watch.Class `json:"class"`
		Summary string      `json:"summary"`
	}
	// Models put words and code fences around what they were asked for.
	if err != nil || json.NewDecoder(strings.NewReader(reply[max(0, strings.Index(reply, "[")):])).Decode(&answers) != nil {
		return
	}
	for _, a := range answers {
		if a.N < 1 || a.N > len(leads) || !a.Class.Valid() {
			continue
		}
		if leads[a.N-1].Class = a.Class; len(creator.Links(a.Summary)) == 0 {
			leads[a.N-1].Summary = text.Clip(text.Clean(a.Summary), longestSummary)
		}
	}
}
