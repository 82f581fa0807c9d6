package wide

import (
	"cmp"
	"slices"
)

// A feature is one thing that a person or a timer has Daren do. A tool is
// offered wherever the catalogue says, and anything else where its row does.
type feature struct {
	name       string // default: the tool's
	tool, args string // see [seat.fill]
	writes     bool   // it needs a confirmation, and must be applied
	byClient   bool
	only       []way // if it makes no sense through the others

	// In a chat, the model calls the tool, unless it is for buttons only. Then it is announced, or else:
	pressed bool // its button is on a card that an earlier feature left
	inGroup bool // it is asked for in the seat's own group, and not in a DM
	file    func(*seat) (name string, data []byte)

	page    string      // in the browser
	command []string    // in place of daren tool
	work    func(*seat) // in the serving process, with no interface

	arrange func(*seat) // untimed
	once    bool        // too slow to repeat
}

func (f feature) String() string { return cmp.Or(f.name, f.tool) }

// features returns them in an order in which each finds what it needs.
func features() []feature {
	return slices.Concat(projects(), sourcing(), shortlists(), mails(), deals(), schedules(), people(), flagship(), upkeep())
}

const (
	inProject  = `{"project":"<project>"}`
	inFlagship = `{"project":"<flagship>"}`
)

func chats() []way     { return []way{feishu, slack, browser} }
func platforms() []way { return []way{feishu, slack} }

func projects() []feature {
	return []feature{
		{tool: "resolve_customer", args: `{"query":"<customer>"}`},
		{tool: "resolve_project", args: `{"query":"<project>"}`},
		{tool: "list_projects"},
		{tool: "get_project_status", args: inProject},
		{tool: "preview_customer_update", args: `{"customer":"<customer>","notes":"月底前结款"}`, writes: true},
		{tool: "save_project", args: `{"customer":"<customer>","name":"<word> 预热"}`, writes: true},
		{tool: "get_current_requirements", args: `{"project":"<project>","since":"1"}`},
		{tool: "save_current_requirements", args: `{"project":"<project>","countries":["GB","DE"]}`, writes: true},
		{tool: "undo_brief_change", args: `{"project":"<project>","version":3}`, writes: true, pressed: true},
		{tool: "read_document", file: brief, only: chats()},
		{tool: "remember", args: `{"about":"<customer>","text":"报价一律含税"}`, writes: true},
		{tool: "list_memories", args: `{"about":"<customer>"}`},
		{tool: "forget", args: `{"about":"<customer>","text":"一律含税"}`, writes: true},
	}
}

func sourcing() []feature {
	return []feature{
		{tool: "search_creators", args: `{"project":"<project>"}`},
		{name: "search_creators, paid", tool: "search_creators", args: `{"project":"<project>","source":"sample","use_brief":false,"platform":"youtube","limit":3,"min_views":"<token>"}`, writes: true, arrange: newQuery},
		{tool: "get_creator", args: `{"creator":"<1>"}`},
		{tool: "import_creators", file: roster, command: []string{"import", "roster.csv", "--yes"}, writes: true},
		{tool: "block_creators", args: `{"creators":["<new1>"],"customer":"<customer>","reason":"档期冲突"}`, writes: true},
		{tool: "list_blocked_creators", args: `{"customer":"<customer>"}`},
		{tool: "vet_creators", args: `{"project":"<project>","creators":["<token>"],"source":"sample"}`, writes: true, arrange: soldBySample},
		{tool: "unlock_creators", args: `{"project":"<project>","creators":["<token>"],"contacts":true}`, writes: true},
		{tool: "list_spend", args: inProject},
		{tool: "stop_job", args: `{"job":"<token>"}`, writes: true, arrange: runningJob, only: []way{cli, inside}},
	}
}

func shortlists() []feature {
	return []feature{
		{tool: "list_candidates", args: inProject},
		{tool: "add_candidates", args: `{"project":"<project>","creators":["<new2>","<new3>"]}`, writes: true},
		{tool: "undo_candidates", args: `{"project":"<project id>","proposal":"<token>"}`, writes: true, pressed: true, arrange: noteLastCard},
		{tool: "record_creator_review", args: `{"project":"<project>","creators":["<18>","<19>"],"decision":"rejected"}`, writes: true},
		{tool: "record_quotes", args: `{"project":"<project>","quotes":[{"creator":"<20>","format":"video","price":"1800 USD"}]}`, writes: true},
		{tool: "fill_shortlist", args: inProject, writes: true},
		{tool: "confirm_shortlist", args: `{"project":"<project>","creators":["<9>","<10>"]}`, writes: true},
		{tool: "reopen_round", args: inProject, writes: true, pressed: true},
		{tool: "export_sheet", args: inProject},
		{tool: "send_round", args: `{"project":"<project>","round":2}`, writes: true},
		{tool: "show_round", byClient: true},
		{tool: "sign_off", args: `{"project":"<project>","creators":["<5>"],"decision":"approved"}`, writes: true, byClient: true},
		{tool: "record_client_feedback", args: `{"project":"<project>","creators":["<6>"],"decision":"backup"}`, writes: true},
	}
}

func mails() []feature {
	return []feature{
		{tool: "start_outreach", args: `{"project":"<project>","creators":["<11>","<12>"],"subject":"Working together","text":"Hello {name}, may we have your rates?"}`, writes: true},
		{tool: "manage_outreach", args: `{"project":"<project>","action":"hold","creators":["<11>","<12>"]}`, writes: true},
		{tool: "answer_creator", args: `{"project":"<project>","creator":"<1>","text":"It is a phone, and it goes out in June."}`, writes: true},
		{tool: "get_outreach", args: inProject},
		{tool: "show_reply", args: `{"project":"<project>","creator":"<3>","reply":"first"}`},
		{name: "get_outreach, of one creator", tool: "get_outreach", args: `{"project":"<project>","creators":["<3>"]}`},
		{tool: "reveal_contact", args: `{"project":"<project>","creator":"<3>"}`, writes: true, pressed: true},
		{tool: "show_contact", args: `{"project":"<project>","creator":"<3>"}`},
		{tool: "show_mail_trouble", args: `{"project":"<project>","creator":"<2>"}`, arrange: mailTroubles},
		{tool: "settle_mail", args: `{"project":"<project>","creator":"<2>"}`, writes: true, pressed: true},
		{tool: "show_ended_outreach", args: `{"project":"<project>","hour":<hour>}`},
		{tool: "show_outreach_reminder", args: inProject},
		{tool: "show_mailbox", arrange: mailboxDown},
		{name: "timer: read ten replies", arrange: tenReplies, work: mailRound},
	}
}

func deals() []feature {
	return []feature{
		{tool: "record_deal", args: `{"project":"<project>","creators":["<1>"],"figures":"播放 12万 点赞 3400"}`, writes: true},
		{tool: "closing_report", args: inProject},
		{tool: "send_report", args: inProject, writes: true, pressed: true},
		{tool: "list_deals", args: inProject, pressed: true},
	}
}

func schedules() []feature {
	return []feature{
		{tool: "save_schedule", args: `{"kind":"reminder","at":"<tomorrow> 10:00","text":"催报价","project":"<project>"}`, writes: true},
		{tool: "list_schedules"},
		{tool: "watch_competitors", args: inProject, writes: true},
		{tool: "show_schedule_run", args: `{"schedule":"<token>"}`, arrange: digest},
		{name: "timer: a digest", arrange: digest, work: runDigest},
		{tool: "list_failed_work", arrange: failedWork},
		{tool: "retry_work", args: `{"ids":["<token>"]}`, writes: true, pressed: true},
	}
}

func people() []feature {
	return []feature{
		{tool: "list_members"},
		{tool: "save_member", args: `{"member":"<word>","new":true,"role":"viewer"}`, writes: true},
		{tool: "save_group", args: `{"customer":"<customer>"}`, writes: true, inGroup: true, only: platforms()},
		{tool: "answer_privately", inGroup: true, only: platforms()},
		{tool: "open_browser", only: platforms()},
		{tool: "load_skill", args: `{"name":"quotes"}`, only: chats()},
		{tool: "ask_user", args: `{"question":"要不要加急？","needs":"other"}`, only: chats()},
		{name: "page: chat", page: "/"},
		{name: "page: charts", page: "/charts"},
		{name: "page: audit", page: "/audit"},
	}
}

// flagship returns the features whose one project has ten times the data too.
func flagship() []feature {
	all := []feature{
		{tool: "get_project_status", args: inFlagship},
		{tool: "list_candidates", args: inFlagship},
		{tool: "export_sheet", args: inFlagship},
		{tool: "get_outreach", args: inFlagship},
		{tool: "closing_report", args: inFlagship},
		{tool: "add_candidates", args: `{"project":"<flagship>","creators":["<new3>"]}`, writes: true},
		{tool: "record_creator_review", args: `{"project":"<flagship>","creators":["<new3>"],"decision":"approved"}`, writes: true},
		{tool: "confirm_shortlist", args: `{"project":"<flagship>","creators":["<new3>"]}`, writes: true},
	}
	for i, f := range all {
		all[i].name = f.tool + ", big project"
	}
	return all
}

func upkeep() []feature {
	return []feature{
		{name: "trace", page: "/traces", command: []string{"trace"}},
		{name: "trace, one task", command: []string{"trace", "last"}},
		{name: "trace, by text", command: []string{"trace", "--text", "<project>"}},
		{tool: "show_held_work", arrange: hold},
		{tool: "release_held_work", args: `{"nothing_ran":true}`, writes: true, pressed: true},
		{name: "timer: retention", work: applyRetention},
		{tool: "erase_creator", args: `{"creator":"<new4>"}`, command: []string{"erase", "<new4>", "--yes"}, writes: true, once: true, only: []way{cli, inside}},
		{tool: "list_erasure_doubts", arrange: leaveDoubt, only: []way{cli, inside}},
		{tool: "settle_erasure_doubts", args: `{"keep":[1000]}`, arrange: leaveDoubt, writes: true, only: []way{cli, inside}},
		{name: "backup", command: []string{"backup", "--force", backupFile}, work: writeBackup, once: true},
		{name: "restore", command: []string{"--config", restoredConfig, "restore", backupFile}, work: restoreBackup, arrange: emptyStore, once: true},
	}
}
