package nox

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Creator is an account as the vendor holds it, shares as fractions. Zero is sent as null.
type Creator struct {
	Name, Handle        string
	Platform            string // youtube if empty
	Country, Language   string
	Tags                []string
	Followers, AvgViews int64
	Engagement          float64

	Regions          map[string]float64
	Authentic        float64
	Posts            []time.Time
	Brands, Disputes []string
	Estimate         float64
	Email            string
}

func (c Creator) platform() string { return cmp.Or(c.Platform, "youtube") }

// token starts with a dash and needs escaping in a path, as the vendor's may.
func (c Creator) token() string { return fmt.Sprintf("-%x/+=", c.platform()+c.Handle) }

func (c Creator) link() string {
	if c.Platform == "instagram" {
		return "https://www.instagram.com/" + c.Handle
	}
	return "https://www." + c.platform() + ".com/@" + c.Handle
}

func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

func (c Creator) figures() object {
	return object{"followers": orNull(c.Followers), "country": c.Country, "avg_views": orNull(c.AvgViews), "engagement_rate": orNull(c.Engagement)}
}

type searchRequest struct {
	Platform      string    `json:"platform"`
	Keywords      []string  `json:"keywords"`
	Country       []string  `json:"country"`
	Language      []string  `json:"language"`
	FollowerMin   int64     `json:"follower_min"`
	FollowerMax   *int64    `json:"follower_max"`
	AvgViewMin    int64     `json:"avg_view_min"`
	EngagementMin float64   `json:"engagement_rate_min"`
	PageSize      int       `json:"page_size"`
	PageNum       int       `json:"page_num"`
	After         *[2]score `json:"search_after"`
}

// A score is one value of a cursor, kept as it was written.
type score = json.RawMessage

// exactScore has more digits than a float keeps, so a client that decodes the cursor is found out.
const exactScore = "163.970830000000000001"

func (q searchRequest) check() error {
	switch {
	case !slices.Contains([]string{"youtube", "tiktok", "instagram"}, q.Platform):
		return fmt.Errorf("platform is %q", q.Platform)
	case len(q.Keywords) == 0 || slices.Contains(q.Keywords, ""):
		return errors.New("keywords needs a word")
	case q.FollowerMin < 0 || q.FollowerMax != nil && *q.FollowerMax < 0 || q.AvgViewMin < 0 || q.EngagementMin < 0:
		return errors.New("a bound is negative")
	case q.PageSize < 1 || q.PageSize > 100 || q.PageNum < 1:
		return errors.New("page_size or page_num is out of range")
	case (q.After != nil) != (q.PageNum > 1):
		return errors.New("search_after goes with every page but the first")
	case q.After != nil && string(q.After[0]) != exactScore:
		return errors.New("search_after was changed")
	}
	return nil
}

func (q searchRequest) fits(c Creator) bool {
	among := func(wanted []string, own string) bool { return wanted == nil || slices.Contains(wanted, own) }
	return c.platform() == q.Platform && among(q.Country, c.Country) && among(q.Language, c.Language) &&
		c.Followers >= q.FollowerMin && (q.FollowerMax == nil || c.Followers <= *q.FollowerMax) && c.AvgViews >= q.AvgViewMin &&
		c.Engagement >= q.EngagementMin && slices.ContainsFunc(q.Keywords, func(word string) bool { return slices.Contains(c.Tags, word) })
}

func (s *Server) search(r *http.Request) (object, error) {
	q := searchRequest{PageSize: 20, PageNum: 1}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&q); err != nil {
		return nil, err
	}
	if r.Header.Get("Content-Type") != "application/json" {
		return nil, errors.New("the body is not labelled as JSON")
	}
	if err := q.check(); err != nil {
		return nil, err
	}
	for _, keyword := range q.Keywords {
		s.searched[keyword]++
	}
	fitting := slices.DeleteFunc(slices.Clone(s.creators), func(c Creator) bool { return !q.fits(c) })
	from := 0
	if q.After != nil {
		from, _ = strconv.Atoi(strings.Trim(string(q.After[1]), `"`))
	}
	items := []object{}
	for _, c := range fitting[from:min(len(fitting), from+q.PageSize)] {
		name, item := []rune(c.Name), c.figures()
		maps.Copy(item, object{"id": c.token(), "nickname": string(name[:1]) + "***" + string(name[len(name)-1:]), "tags": c.Tags, "language": c.Language})
		items = append(items, item)
	}
	return object{
		"items": items, "page_num": q.PageNum, "page_size": q.PageSize,
		"total_size": len(fitting), "total_page": (len(fitting) + q.PageSize - 1) / q.PageSize,
		"search_after": []any{score(exactScore), strconv.Itoa(from + len(items))},
	}, s.charge("creator_search", len(items))
}

func (s *Server) read(resource string, r *http.Request) (object, error) {
	token, link := r.PathValue("id"), r.URL.Query().Get("url")
	if (token == "") == (link == "") {
		return nil, errors.New("a read takes exactly one selector")
	}
	i := slices.IndexFunc(s.creators, func(c Creator) bool { return c.token() == token || c.link() == link })
	if i < 0 {
		return nil, refusal("INVALID_REQUEST")
	}
	c := s.creators[i]
	data := object{
		"creator_id": c.token(), "creator_name": c.Name, "channel_handle": "@" + c.Handle, "channel_url": c.link(),
		"social_media": []object{{"platform": c.platform(), "url": c.link()}},
	}
	maps.Copy(data, c.fields(resource))
	return data, s.charge("creator_"+resource, 1)
}

func (c Creator) fields(resource string) object {
	list := []object{}
	switch resource {
	case "audience":
		for country, share := range c.Regions {
			list = append(list, object{"name": country, "value": share})
		}
		return object{"regions": list, "audience_authenticity": object{"value": orNull(c.Authentic), "status": 2}}
	case "content":
		for i, at := range c.Posts {
			list = append(list, object{"content_id": strconv.Itoa(i), "published_at": at})
		}
		return object{"top_tags": c.Tags, "recent_contents": list}
	case "cooperation":
		for _, brand := range c.Brands {
			list = append(list, object{"brand_name": brand, "video_count": 1})
		}
		return object{"brands": list, "dispute_types": c.Disputes, "estimated_price_avg": orNull(c.Estimate)}
	case "contacts":
		return object{"email": orNull(c.Email), "email_quality": 1}
	}
	profile := c.figures()
	if c.Platform == "instagram" {
		delete(profile, "followers")
	}
	return profile
}
