package nox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/mail"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/provider"
	"daren/internal/text"
)

// resource returns the vendor's word for an item.
func resource(item provider.Item) string {
	if item == provider.Deals {
		return "cooperation"
	}
	return string(item)
}

// detailed reports whether an item is read in its fuller view. Nothing says
// which fields need that, and vetting rests on these three.
func detailed(item provider.Item) bool {
	return item == provider.Audience || item == provider.Content || item == provider.Deals
}

// Knows implements [provider.Provider].
func (c *Client) Knows(who creator.Creator) bool {
	return c.Covers(who.Platform) && who.Profile() != ""
}

// Read implements [provider.Provider].
func (c *Client) Read(ctx context.Context, item provider.Item, about provider.Subject) (provider.Reading, error) {
	path := "/" + resource(item)
	if detailed(item) {
		path += "/detail"
	}
	if about.Masked() {
		path = "/" + url.PathEscape(about.Token) + path
	} else {
		path += "?url=" + url.QueryEscape(about.Profile())
	}
	data, err := call[json.RawMessage](ctx, c, "/creators"+path, nil)
	if err != nil {
		return provider.Reading{}, err
	}

	var reading provider.Reading
	err = decode(data, &reading, func(who identity, r *provider.Reading) error { return who.name(r, about.Platform) })
	switch item {
	case provider.Audience:
		err = cmp.Or(err, decode(data, &reading, audience.read))
	case provider.Content:
		err = cmp.Or(err, decode(data, &reading, content.read))
	case provider.Deals:
		err = cmp.Or(err, decode(data, &reading, cooperation.read))
	case provider.Contacts:
		err = cmp.Or(err, decode(data, &reading, contacts.read))
	default:
		err = cmp.Or(err, decode(data, &reading, func(f figures, r *provider.Reading) error {
			f.describe(&r.Creator, c.now())
			return nil
		}))
	}
	if err != nil {
		return provider.Reading{}, c.fail(provider.Unreadable, err.Error())
	}
	return reading, nil
}

// decode reads one part of a reply into a reading.
func decode[Part any](data json.RawMessage, r *provider.Reading, read func(Part, *provider.Reading) error) error {
	var part Part
	if err := json.Unmarshal(data, &part); err != nil {
		return err
	}
	return read(part, r)
}

// identity is what every read returns. Its link and list may be empty.
type identity struct {
	Name   string `json:"creator_name"`
	Handle string `json:"channel_handle"`
	URL    string `json:"channel_url"`
	Social []struct {
		URL string `json:"url"`
	} `json:"social_media"`
}

func (who identity) name(r *provider.Reading, on creator.Platform) error {
	links := []string{who.URL}
	for _, other := range who.Social {
		links = append(links, other.URL)
	}
	c := creator.Creator{Platform: on}
	for _, link := range links {
		if account, ok := creator.ParseLink(link); ok && account.Platform == on {
			c = account.Creator()
			break
		}
	}
	c.Handle = cmp.Or(c.Handle, text.Clip(strings.TrimPrefix(text.Clean(who.Handle), "@"), longestName))
	c.Name = text.Clip(text.Clean(who.Name), longestName)
	if r.Creator = c; c.Name == "" && c.NameOnly() {
		return errors.New("it names no creator")
	}
	return nil
}

type audience struct {
	Regions []struct {
		Name  string `json:"name"`
		Share number `json:"value"`
	} `json:"regions"`
	Authenticity number `json:"audience_authenticity"`
}

func (a audience) read(r *provider.Reading) error {
	r.Regions = map[string]float64{}
	for _, region := range a.Regions {
		if region.Share.value > 1 {
			return errors.New("a region's share is not a fraction")
		}
		if code, known := geo.Country(region.Name); known && region.Share.known {
			if r.Regions[code] = region.Share.points(); r.Regions[code] > r.Regions[r.Creator.AudienceCountry] {
				r.Creator.AudienceCountry = code
			}
		}
	}
	if a.Authenticity.value > 1 {
		return errors.New("audience_authenticity is not a fraction")
	}
	if a.Authenticity.known {
		r.Authentic = new(a.Authenticity.points())
	}
	return nil
}

// content is read by shape, since the vendor names neither the list of posts nor their date.
type content map[string]json.RawMessage

type post struct {
	ID          json.RawMessage `json:"content_id"`
	URL         string          `json:"content_url"`
	PublishedAt date            `json:"published_at"`
	PublishTime date            `json:"publish_time"`
	PubDate     date            `json:"pub_date"`
}

func (c content) read(r *provider.Reading) error {
	for _, value := range c {
		var posts []post
		if json.Unmarshal(value, &posts) != nil {
			continue
		}
		for _, p := range posts {
			if at := cmp.Or(p.PublishedAt, p.PublishTime, p.PubDate); !at.IsZero() && (p.ID != nil || p.URL != "") {
				r.Posts = append(r.Posts, at.Time)
			}
		}
	}
	slices.SortFunc(r.Posts, func(a, b time.Time) int { return b.Compare(a) })
	r.Posts = slices.CompactFunc(r.Posts, time.Time.Equal) // one post may be on two lists
	return nil
}

type cooperation struct {
	Estimate number `json:"estimated_price_avg"` // US dollars
	Brands   []struct {
		Name string `json:"brand_name"`
	} `json:"brands"`
	Disputes words `json:"dispute_types"`
}

func (c cooperation) read(r *provider.Reading) (err error) {
	for _, brand := range c.Brands {
		r.Sponsors = append(r.Sponsors, words{brand.Name}.clean()...)
	}
	r.Disputes = c.Disputes.clean()
	if c.Estimate.value >= 1 {
		r.Estimate, err = money.Parse(strconv.FormatFloat(c.Estimate.value, 'f', 0, 64), "USD")
	}
	return err
}

type contacts struct {
	Email json.RawMessage `json:"email"`
}

func (c contacts) read(r *provider.Reading) error {
	var email string
	if json.Unmarshal(c.Email, &email) != nil {
		return errors.New("email is neither text nor null")
	}
	if email == "" {
		return nil
	}
	address, err := mail.ParseAddress(email)
	if err != nil {
		return errors.New("email is not an address")
	}
	r.Creator.Contacts = []creator.Contact{{Kind: creator.Email, Value: address.Address}}
	return nil
}
