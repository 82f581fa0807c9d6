package roster

import (
	"fmt"
	"strings"

	"daren/internal/text"
)

// A Field is what a column holds.
type Field string

// The fields.
const (
	Ignore          Field = "ignore"
	Name            Field = "name"
	Handle          Field = "handle"
	PlatformID      Field = "platform_id"
	Link            Field = "link"
	Platform        Field = "platform"
	Country         Field = "country"
	AudienceCountry Field = "audience_country"
	Language        Field = "language"
	Category        Field = "category"
	Bio             Field = "bio"
	Followers       Field = "followers"
	AvgViews        Field = "avg_views"
	AvgLikes        Field = "avg_likes"
	AvgComments     Field = "avg_comments"
	Engagement      Field = "engagement"
	Price           Field = "price"
	Currency        Field = "currency"
	Email           Field = "email"
	Phone           Field = "phone"
	Contact         Field = "contact"
	Notes           Field = "notes"
	Date            Field = "date"

	// Headers that only their cells can explain.
	nameOrHandle Field = "name or handle"
	anyID        Field = "id or handle"
	anyTitle     Field = "title" // a channel's or a post's
)

var mappable = []Field{
	Name, Handle, PlatformID, Link, Platform, Followers, AvgViews, AvgLikes, AvgComments, Engagement, Category,
	Country, AudienceCountry, Language, Bio, Price, Currency, Email, Phone, Contact, Notes, Date, Ignore,
}

// FieldNames lists the fields that a column can be mapped to.
func FieldNames() string { return strings.Trim(fmt.Sprint(mappable), "[]") }

// Say returns the field's name in l.
func (f Field) Say(l text.Lang) string {
	return map[Field]text.Phrase{
		Ignore: text.P("import.field.ignore"), Name: text.P("import.field.name"), Handle: text.P("import.field.handle"),
		PlatformID: text.P("import.field.platform_id"), Link: text.P("import.field.link"), Platform: text.P("import.field.platform"),
		Country: text.P("import.field.country"), AudienceCountry: text.P("import.field.audience_country"),
		Language: text.P("import.field.language"), Category: text.P("import.field.category"), Bio: text.P("import.field.bio"),
		Followers: text.P("import.field.followers"), AvgViews: text.P("import.field.avg_views"),
		AvgLikes: text.P("import.field.avg_likes"), AvgComments: text.P("import.field.avg_comments"),
		Engagement: text.P("import.field.engagement"), Price: text.P("import.field.price"), Currency: text.P("import.field.currency"),
		Email: text.P("import.field.email"), Phone: text.P("import.field.phone"), Contact: text.P("import.field.contact"),
		Notes: text.P("import.field.notes"), Date: text.P("import.field.date"),
	}[f].Say(l)
}

func (f Field) identifies() bool {
	return f == Name || f == Handle || f == PlatformID || f == Link || f == nameOrHandle || f == anyID || f == anyTitle
}

func (f Field) isCount() bool {
	return f == Followers || f == AvgViews || f == AvgLikes || f == AvgComments
}

func (f Field) isNumber() bool  { return f.isCount() || f == Engagement || f == Price }
func (f Field) isContact() bool { return f == Email || f == Phone || f == Contact }

// gathers reports whether several columns of this field add up, and so do not compete.
func (f Field) gathers() bool { return f.isContact() || f == Category || f == Notes || f == Link }
