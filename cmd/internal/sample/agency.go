// Package sample is an invented agency, for trying Daren with no set-up.
// Its creators and figures are made up, and are labelled as sample data.
package sample

import (
	"context"
	"fmt"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

// Config returns the text of the sample agency's config.
func Config(l text.Lang) string {
	return fmt.Sprintf(`# The sample agency. Its store holds invented creators, briefs and figures.
# To talk, add a model here or set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.
agency:
  name: Sample agency
  language: %s

members:
  - { id: admin, role: admin }
  - { id: manager, role: manager }
  - { id: manager2, role: manager }
  - { id: viewer, role: viewer }

providers:
  sample: true # pretend credits
`, l)
}

const label = "示例数据 · sample data"

type project struct {
	campaign.Project
	brief  campaign.Brief
	budget string
}

func customers() []campaign.Customer {
	return []campaign.Customer{
		{ID: "sample-huawei", Name: "华为", Aliases: []string{"Huawei"}, Industry: "消费电子"},
		{ID: "sample-qingluo", Name: "青萝美妆", Aliases: []string{"青萝"}, Industry: "美妆"},
		{ID: "sample-northpeak", Name: "Northpeak Fitness", Aliases: []string{"Northpeak"}, Industry: "Fitness"},
		{ID: "sample-xingzhou", Name: "星舟游戏", Aliases: []string{"星舟"}, Industry: "游戏"},
	}
}

// projects are newest first. The two called 春季上新 are the look-alikes.
func projects() []project {
	return []project{{
		campaign.Project{ID: "sample-mate90", Customer: "sample-huawei", Name: "Mate 90 新品推广", Owner: "manager", Credits: 200},
		campaign.Brief{
			Product: "Mate 90", SellingPoints: []string{"影像", "续航"}, Goal: "新品曝光", Platforms: []creator.Platform{"youtube"},
			Countries: []string{"GB"}, Categories: []string{"数码"}, Followers: campaign.Range{Min: 50_000, Max: 1_000_000}, CreatorCount: 8,
		},
		"40000 USD",
	}, {
		campaign.Project{ID: "sample-spring-beauty", Customer: "sample-qingluo", Name: "春季上新种草", Owner: "manager"},
		campaign.Brief{
			Product: "青萝精华水", Goal: "种草", Platforms: []creator.Platform{creator.ParsePlatform("小红书")}, Countries: []string{"CN"},
			Categories: []string{"美妆"}, Followers: campaign.Range{Min: 50_000, Max: 500_000}, CreatorCount: 20,
		},
		"300000 CNY",
	}, {
		campaign.Project{ID: "sample-spring-games", Customer: "sample-xingzhou", Name: "春季上新直播", Owner: "manager"},
		campaign.Brief{
			Product: "星舟远航 2", Platforms: []creator.Platform{creator.ParsePlatform("B站")},
			Categories: []string{"游戏"}, Followers: campaign.Range{Min: 100_000},
		},
		"500000 CNY",
	}, {
		campaign.Project{ID: "sample-kettlebell", Customer: "sample-northpeak", Name: "Smart Kettlebell Launch", Owner: "manager2"},
		campaign.Brief{
			Product: "Smart Kettlebell", Goal: "Conversion", Platforms: []creator.Platform{"tiktok"}, Countries: []string{"US"},
			Categories: []string{"fitness"}, Followers: campaign.Range{Min: 100_000}, CreatorCount: 10,
		},
		"25000 USD",
	}}
}

// Load puts the sample agency's customers, projects, briefs and creators into a tenant.
func Load(ctx context.Context, db store.DB, tenant access.TenantID, now time.Time) error {
	creators := Creators(now)
	return db.Update(ctx, func(tx store.Tx) (err error) {
		w := records.Write(tx, access.System(tenant))
		for _, customer := range customers() {
			customer.Notes = label
			w.PutCustomer(customer)
		}
		for i, p := range projects() {
			p.Created, p.brief.Notes = now.AddDate(0, 0, -1-i), label
			if p.brief.Budget, err = money.Parse(p.budget, ""); err != nil {
				return err
			}
			w.PutProject(p.Project)
			w.PutBrief(campaign.BriefVersion{Project: p.ID, Version: 1, Author: p.Owner, At: p.Created, Brief: p.brief})
		}
		w.AddCreators(creators)
		return nil
	})
}
