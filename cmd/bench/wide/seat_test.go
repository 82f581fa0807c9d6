package wide

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/store"
	"daren/store/records"
)

// A seat is one pass through the features: an admin and a client who are new
// to the agency, and a project and some creators that no other pass touches.
type seat struct {
	*office
	project       project
	customer      campaign.Customer
	admin, client access.Member
	strangers     []creator.Creator // in the library, and in no project
	word          string            // for whatever needs a new name
	// token is an id that the last feature's arrangements made, and the next one's arguments need.
	token   string
	applied access.ProposalID // the last card
	leave   []io.Closer       // when the pass ends
}

// sit takes the next seat. Its people are on Feishu, where the customer has a room, unless they are to use Slack.
func (o *office) sit(surface access.Surface) *seat {
	const strangers = 4
	n := o.seats
	o.seats++
	s := &seat{
		office: o, project: o.projects[n], customer: o.customers[n], word: o.word(),
		admin: newMember(o.word(), access.Admin), client: newMember(o.word(), access.Client),
		strangers: o.creators[len(o.creators)/2+n*strangers:][:strangers],
	}
	if surface != access.Slack {
		surface = access.Feishu
	}
	platform := o.platform(surface)
	admin, client := platform.AddUser(s.admin.Name), platform.AddUser(s.client.Name)
	s.admin.Identities = map[access.Surface]chat.UserID{surface: chat.UserID(admin)}
	s.client.Identities, s.client.Customer = map[access.Surface]chat.UserID{surface: chat.UserID(client)}, s.customer.ID
	s.project.Owner = s.admin.ID
	room := records.GroupID{Surface: surface, Room: chat.RoomID(platform.AddGroup(s.customer.Name, admin, client))}
	o.edit(func(w *records.Writer, _ store.Tx) {
		w.PutMember(s.admin)
		w.PutMember(s.client)
		w.PutProject(s.project.Project)
		w.PutGroup(room, records.Group{Customer: s.customer.ID})
	})
	return s
}

func (s *seat) who(f feature) access.Member {
	if f.byClient {
		return s.client
	}
	return s.admin
}

// fill replaces a feature's placeholders. <3> is the project's third candidate, and <new1> a creator who is in no project.
func (s *seat) fill(template string) string {
	pairs := []string{
		"<project>", s.project.Name, "<project id>", string(s.project.ID), "<flagship>", s.flagship.Name, "<customer>", s.customer.Name,
		"<word>", s.word, "<token>", s.token, "<tomorrow>", s.now.AddDate(0, 0, 2).Format(time.DateOnly),
		"<hour>", strconv.FormatInt(s.now.Truncate(time.Hour).Unix(), 10),
	}
	for i, c := range s.project.cast {
		pairs = append(pairs, fmt.Sprintf("<%d>", i+1), "@"+c.Handle)
	}
	for i, c := range s.strangers {
		pairs = append(pairs, fmt.Sprintf("<new%d>", i+1), "@"+c.Handle)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

// lastCard returns the seat's newest proposal in the audit log.
func (s *seat) lastCard(by access.Member) records.Proposal {
	return look(s.office, func(db *records.Reader) (p records.Proposal) {
		for entry := range db.RecentAudit() {
			if entry.Requester == by.ID {
				p, _ = db.Proposal(entry.Proposal)
				break
			}
			if entry.At.Before(s.now) {
				break
			}
		}
		return p
	})
}
