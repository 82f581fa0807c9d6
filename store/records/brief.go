package records

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/view"
	"daren/store"
)

//	("brief", tenant, project, version) → campaign.BriefVersion

// visibleBrief builds what a client's room sees field by field, so a new field is private until it is listed.
func (r *Reader) visibleBrief(b campaign.BriefVersion) (campaign.BriefVersion, bool) {
	if r.staff() {
		return b, true
	}
	return campaign.BriefVersion{
		Project: b.Project, Version: b.Version, Author: b.Author, At: b.At, Undoes: b.Undoes,
		Brief: campaign.Brief{
			Product: b.Product, ProductInfo: b.ProductInfo, SellingPoints: b.SellingPoints, Competitors: b.Competitors,
			Goal: b.Goal, KPIs: b.KPIs,
			Platforms: b.Platforms, Countries: b.Countries, Languages: b.Languages, Audience: b.Audience,
			Categories: b.Categories, Followers: b.Followers, MinViews: b.MinViews, MinEngagement: b.MinEngagement,
			CreatorCount: b.CreatorCount, Tiers: b.Tiers, Budget: b.Budget, MaxPrice: b.MaxPrice,
			Formats: b.Formats, Content: b.Content, Rights: b.Rights, Deadline: b.Deadline, Schedule: b.Schedule,
			Preferred: b.Preferred,
		},
	}, r.seesProject(b.Project)
}

// Brief returns a project's current brief. Its version is 0 if none was saved.
func (r *Reader) Brief(project campaign.ProjectID) campaign.BriefVersion {
	brief, _ := first(each(r, store.Under(r.key("brief", string(project))).Backward(), r.visibleBrief))
	return brief
}

// BriefVersion returns one version of a project's brief. Version 0 is the empty one.
func (r *Reader) BriefVersion(project campaign.ProjectID, version int) campaign.BriefVersion {
	brief, _ := load(r, r.key("brief", string(project), store.Ordinal(version)), r.visibleBrief)
	return brief
}

// BriefVersions returns every version of a project's brief, first to last.
func (r *Reader) BriefVersions(project campaign.ProjectID) []campaign.BriefVersion {
	return slices.Collect(each(r, store.Under(r.key("brief", string(project))), r.visibleBrief))
}

// PutBrief saves one version of a brief.
func (w *Writer) PutBrief(b campaign.BriefVersion) {
	save(w, w.key("brief", string(b.Project), store.Ordinal(b.Version)), b)
}

// SeenBrief fingerprints a project's brief.
func (r *Reader) SeenBrief(project campaign.ProjectID) view.Seen {
	return r.seen(r.key("brief", string(project)))
}
