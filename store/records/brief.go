package records

import (
	"daren/internal/campaign"
	"daren/internal/view"
	"daren/store"
)

//	("brief", tenant, project, version) → campaign.BriefVersion

func (r *Reader) visibleBrief(b campaign.BriefVersion) (campaign.BriefVersion, bool) {
	if !r.staff() {
		b.Notes = ""
	}
	return b, r.seesProject(b.Project)
}

// Brief returns a project's current brief. Its version is 0 if none was saved.
func (r *Reader) Brief(project campaign.ProjectID) campaign.BriefVersion {
	brief, _ := first(each(r, store.Under(r.key("brief", string(project))).Backward(), r.visibleBrief))
	return brief
}

// PutBrief saves one version of a brief.
func (w *Writer) PutBrief(b campaign.BriefVersion) {
	save(w, w.key("brief", string(b.Project), store.Ordinal(b.Version)), b)
}

// SeenBrief fingerprints a project's brief.
func (r *Reader) SeenBrief(project campaign.ProjectID) view.Seen {
	return r.seen(r.key("brief", string(project)))
}
