package roster_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"daren/internal/creator"
	"daren/internal/roster"
	"daren/internal/sheet"
	"daren/internal/text"
)

var now = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

// TestSheets reads the cases in testdata. Each is a file's name with its
// options, then its text, a line "=>", and what must be read from it. A line
// "[name]" starts a worksheet.
func TestSheets(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range txtar.Parse(data).Files {
			t.Run(file.Name, func(t *testing.T) {
				content, want, _ := strings.Cut(string(file.Data), "=>\n")
				if got := describe(roster.Read(book(t, content), options(file.Name))); got != strings.TrimSpace(want) {
					t.Errorf("got:\n%s\nwant:\n%s", got, want)
				}
			})
		}
	}
}

func options(title string) roster.Options {
	words := strings.Fields(title)
	o := roster.Options{Source: words[0], Now: now, MaxRows: 100}
	for _, word := range words[1:] {
		switch name, value, _ := strings.Cut(word, "="); name {
		case "platform":
			o.Platform = creator.Platform(value)
		case "decimal":
			o.Decimal = text.DecimalMark(value[0])
		case "sheet":
			o.Sheet = value
		default:
			o.Columns = append(o.Columns, word)
		}
	}
	return o
}

func book(t *testing.T, content string) (b sheet.Book) {
	for part := range strings.SplitSeq(content, "\n[") {
		var name string
		if strings.HasPrefix(content, "[") {
			name, part, _ = strings.Cut(strings.TrimPrefix(part, "["), "]\n")
		}
		one, err := sheet.Paste(part, sheet.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		one.Tables[0].Name = name
		b.Tables = append(b.Tables, one.Tables[0])
	}
	return b
}

func describe(r *roster.Roster, err error) string {
	if q, ok := errors.AsType[*roster.Question](err); ok {
		said := []string{"ask", string(q.Needs)}
		for _, a := range q.Answers {
			said = append(said, "["+a.Value+"]")
		}
		return strings.Join(said, " ")
	} else if err != nil {
		return err.Error()
	}
	var lines []string
	for _, c := range r.Creators {
		lines = append(lines, summarise(c))
	}
	for _, p := range r.Refused {
		lines = append(lines, fmt.Sprintf("refused %d: %s", p.Line, p.Reason.Say(text.EN)))
	}
	for _, p := range r.Unread {
		lines = append(lines, fmt.Sprintf("unread %d: %s", p.Line, p.Reason.Say(text.EN)))
	}
	for _, note := range r.Notes {
		lines = append(lines, "note: "+note.Say(text.EN))
	}
	return strings.Join(lines, "\n")
}

func summarise(c creator.Creator) string {
	said := string(c.Platform) + " " + cmp.Or(c.Name, "?")
	add := func(label, value string) {
		if value != "" {
			said += " " + label + value
		}
	}
	add("@", c.Handle)
	add("id=", c.PlatformID)
	for i, f := range []*creator.Figure{c.Followers, c.AvgViews, c.AvgLikes, c.AvgComments} {
		if f != nil {
			add([]string{"followers=", "views=", "likes=", "comments="}[i], fmt.Sprint(f.Value))
		}
	}
	if c.Followers != nil && !c.Followers.AsOf.Equal(now) {
		add("on=", c.Followers.AsOf.Format(time.DateOnly))
	}
	if c.Engagement != nil {
		add("er=", fmt.Sprint(c.Engagement.Percent))
	}
	if c.Price != nil {
		add("price=", c.Price.Amount.String())
	}
	add("country=", c.Country)
	add("audience=", c.AudienceCountry)
	add("language=", c.Language)
	add("in=", strings.Join(c.Categories, "+"))
	for _, contact := range c.Contacts {
		add(string(contact.Kind)+"=", contact.Value)
	}
	return said
}
