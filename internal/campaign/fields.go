package campaign

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
)

// A Field is one part of a brief, ready to be shown.
type Field struct {
	Name  string // as tools call it
	Label text.Phrase
	// Exact is the value with nothing rounded or translated, and empty if undecided.
	Exact string
	say   func(text.Lang) string
}

// Say returns the value for people.
func (f Field) Say(l text.Lang) string {
	switch {
	case f.Exact == "":
		return l.T("brief.undecided")
	case f.say == nil:
		return f.Exact
	default:
		return f.say(l)
	}
}

// Fields returns every field of the brief, always in the same order.
func (b Brief) Fields() []Field {
	asIs := func(s string, _ text.Lang) string { return s }
	fields := []Field{
		{Name: "product", Label: text.P("brief.product"), Exact: b.Product},
		{Name: "product_info", Label: text.P("brief.product_info"), Exact: b.ProductInfo},
		listField("selling_points", text.P("brief.selling_points"), b.SellingPoints, asIs),
		listField("competitors", text.P("brief.competitors"), b.Competitors, asIs),
		{Name: "goal", Label: text.P("brief.goal"), Exact: b.Goal},
		{Name: "kpis", Label: text.P("brief.kpis"), Exact: b.KPIs},
		listField("platforms", text.P("brief.platforms"), b.Platforms, creator.Platform.Say),
		listField("countries", text.P("brief.countries"), b.Countries, geo.Name),
		listField("languages", text.P("brief.languages"), b.Languages, geo.LanguageName),
		{Name: "audience", Label: text.P("brief.audience"), Exact: b.Audience},
		listField("categories", text.P("brief.categories"), b.Categories, asIs),
		rangeField("followers", text.P("brief.followers"), b.Followers),
		countField("min_views", text.P("brief.min_views"), b.MinViews),
		percentField("min_engagement", text.P("brief.min_engagement"), b.MinEngagement),
		countField("creator_count", text.P("brief.creator_count"), b.CreatorCount),
		{"tiers", text.P("brief.tiers"), b.Tiers.Say(text.EN), b.Tiers.Say},
		listField("references", text.P("brief.references"), b.References, asIs),
		moneyField("budget", text.P("brief.budget"), b.Budget),
		moneyField("max_price", text.P("brief.max_price"), b.MaxPrice),
		{Name: "payment", Label: text.P("brief.payment"), Exact: b.Payment},
		listField("formats", text.P("brief.formats"), b.Formats, asIs),
		{Name: "content", Label: text.P("brief.content"), Exact: b.Content},
		{Name: "rights", Label: text.P("brief.rights"), Exact: b.Rights},
		{Name: "deadline", Label: text.P("brief.deadline"), Exact: b.Deadline, say: quote.Day(b.Deadline).Say},
		{Name: "schedule", Label: text.P("brief.schedule"), Exact: b.Schedule},
		{Name: "notes", Label: text.P("brief.notes"), Exact: b.Notes},
	}
	for i, plain := range fields {
		if plain.Exact != "" && slices.Contains(b.Preferred, plain.Name) {
			fields[i].Exact += " (preferred)"
			fields[i].say = func(l text.Lang) string { return l.T("brief.preferred", plain) }
		}
	}
	return fields
}

// Exact returns the decided fields as "name: value" lines, for the model.
func (b Brief) Exact() string {
	var lines []string
	for _, field := range b.Fields() {
		if field.Exact != "" {
			lines = append(lines, field.Name+": "+field.Exact)
		}
	}
	return strings.Join(lines, "\n")
}

// A FieldChange is one field before and after.
type FieldChange struct{ Before, After Field }

// Say returns both values for people, in full where rounding would hide the change.
func (c FieldChange) Say(l text.Lang) (before, after string) {
	if before, after = c.Before.Say(l), c.After.Say(l); before == after {
		return c.Before.Exact, c.After.Exact
	}
	return before, after
}

// Diff returns the fields that differ between two briefs.
func Diff(before, after Brief) []FieldChange {
	var changes []FieldChange
	old := before.Fields()
	for i, field := range after.Fields() {
		if field.Exact != old[i].Exact {
			changes = append(changes, FieldChange{old[i], field})
		}
	}
	return changes
}

func listField[T ~string](name string, label text.Phrase, items []T, say func(T, text.Lang) string) Field {
	exact := make([]string, len(items))
	for i, item := range items {
		exact[i] = string(item)
	}
	return Field{name, label, strings.Join(exact, ", "), func(l text.Lang) string {
		said := make([]string, len(items))
		for i, item := range items {
			said[i] = say(item, l)
		}
		return l.List(said)
	}}
}

func rangeField(name string, label text.Phrase, r Range) Field {
	field := Field{Name: name, Label: label, say: r.Say}
	switch {
	case r.Max > 0:
		field.Exact = fmt.Sprintf("%d-%d", r.Min, r.Max)
	case r.Min > 0:
		field.Exact = fmt.Sprintf("%d+", r.Min)
	}
	return field
}

func countField(name string, label text.Phrase, n int64) Field {
	field := Field{Name: name, Label: label, say: count(n).Say}
	if n > 0 {
		field.Exact = strconv.FormatInt(n, 10)
	}
	return field
}

func percentField(name string, label text.Phrase, percent string) Field {
	field := Field{Name: name, Label: label}
	if percent != "" {
		field.Exact = percent + "%"
	}
	return field
}

func moneyField(name string, label text.Phrase, amount money.Amount) Field {
	field := Field{Name: name, Label: label, say: amount.Say}
	if !amount.IsZero() {
		field.Exact = amount.Number() + " " + amount.Currency()
	}
	return field
}
