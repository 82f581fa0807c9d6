package tools

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/names"
	"daren/internal/text"
	"daren/store/records"
)

// Mentioned is what a message names.
type Mentioned struct {
	// Projects has an entry for each place in the message that names one.
	// An entry with several is a name that fits them all.
	Projects [][]campaign.Project
	// Customers are those named without one of their projects.
	Customers []campaign.Customer

	subjects []campaign.Project // those of Projects that are not just compared with
}

// Subject returns the project that the message is about, if that is clear.
func (m Mentioned) Subject() (campaign.Project, bool) {
	if len(m.subjects) == 1 {
		return m.subjects[0], true
	}
	return campaign.Project{}, false
}

// People name what they mean early; the rest of a long message is a pasted brief or table.
const mentionRunes = 500

type projectMention struct {
	names.Mention
	project *records.ProjectEntry
}

// Mentions looks for customers' and projects' names in a message.
func Mentions(db *records.Reader, message string) Mentioned {
	sentence := names.NewSentence(names.Split(text.Clip(message, mentionRunes)))
	var found Mentioned
	customerAt := map[access.CustomerID]names.Mention{}
	for entry := range db.CustomerEntries() {
		if !sentence.MayName(entry.Names) {
			continue
		}
		if m := sentence.Find(entry.Names); m.Whole {
			customer, _ := db.Customer(entry.ID)
			customerAt[entry.ID], found.Customers = m, append(found.Customers, customer)
		}
	}

	var mentions []projectMention
	for project := range db.ProjectEntries() {
		_, withCustomer := customerAt[project.Customer()]
		if !withCustomer && !sentence.MayName(project.Names()) {
			continue
		}
		m := sentence.Find(project.Names())
		if m.Weight == 0 || !withCustomer && !m.Plain() {
			continue
		}
		if withCustomer {
			m.Weight += 2
		}
		mentions = append(mentions, projectMention{m, project})
	}

	for len(mentions) > 0 {
		best := slices.MaxFunc(mentions, func(a, b projectMention) int { return a.Weight - b.Weight })
		var entries []*records.ProjectEntry
		mentions = slices.DeleteFunc(mentions, func(m projectMention) bool {
			if m.Overlaps(best.Mention) && m.Weight == best.Weight {
				entries = append(entries, m.project)
				found.Customers = slices.DeleteFunc(found.Customers, func(c campaign.Customer) bool { return c.ID == m.project.Customer() })
			}
			return m.Overlaps(best.Mention)
		})
		equals := copies(preferOpen(entries))
		found.Projects = append(found.Projects, equals)
		if customer, named := customerAt[best.project.Customer()]; named {
			best.From = min(best.From, customer.From)
		}
		if !sentence.Compared(best.From) {
			found.subjects = append(found.subjects, equals...)
		}
	}
	return found
}
