package campaign_test

import (
	"testing"

	"daren/internal/campaign"
)

func TestReadVerdict(t *testing.T) {
	t.Parallel()
	for cell, want := range map[string]struct {
		selection campaign.Selection
		reason    string
	}{
		"要": {campaign.ClientApproved, ""}, " ＯＫ！": {campaign.ClientApproved, ""}, "✔️": {campaign.ClientApproved, ""},
		"Yes - great fit": {campaign.ClientApproved, "great fit"},
		"不要，太贵":           {campaign.ClientRejected, "太贵"}, "不要 太贵，再砍砍": {campaign.ClientRejected, "太贵,再砍砍"},
		"pass数据差": {campaign.ClientRejected, "数据差"}, "No (too small)": {campaign.ClientRejected, "too small"},
		"备选。": {campaign.Backup, ""},
		"":    {}, "no problem": {}, "要再看看": {}, "可以便宜点吗": {}, "ok?": {}, "ok吗": {}, "OK不了": {}, "要,还是不要?": {}, "=1+1": {},
	} {
		selection, reason, ok := campaign.ReadVerdict(cell)
		if selection != want.selection || reason != want.reason || ok != (want.selection != "") {
			t.Errorf("ReadVerdict(%q) = %q, %q, %v", cell, selection, reason, ok)
		}
	}
}
