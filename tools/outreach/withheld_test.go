package outreach

import (
	"testing"
	"time"

	"daren/internal/outreach"
)

func TestAnOptOutThatTheServerKeepsBackIsNotLost(t *testing.T) {
	r := newRig(t, nil, "Otter", "Heron", "Lynx")
	r.start()
	r.server.Withhold(1)
	r.deliver(r.sentTo("Otter")[0].Reply(addressOf("Otter"), "Unsubscribe"), r.sentTo("Heron")[0].Reply(addressOf("Heron"), "Tell me more"))
	r.only("Tell me more")
	r.pass(7 * aDay)
	r.only("The inbox has been unreadable", "UID 1")
	r.want("Lynx", outreach.Sent, 1)

	r.server.Withhold()
	r.pass(time.Hour)
	r.only("opted out")
	r.want("Otter", outreach.OptedOut, 1)
	r.want("Lynx", outreach.Sent, 2)
}
