package main

// What --help says of each command, below its one line. A test parses every example.

const overview = `Daren takes creator-marketing projects from brief to report, in Feishu, Slack, the browser and the terminal.

To look around, and then to set up an agency in an empty folder:

	daren demo
	daren init`

func (demoCommand) Help() string {
	return `It needs no config, and keeps nothing. Buttons work without a model; to talk, set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.

	daren demo
	daren demo --lang zh --as admin`
}

func (initCommand) Help() string {
	return `It asks for the agency's name and platform, and then creates a Feishu app by QR code or prints a Slack manifest. Secrets go to daren.env. It overwrites nothing, and carries on where it stopped if you run it again.

	daren init
	daren init --sample --lang zh`
}

func (serveCommand) Help() string {
	return `It runs until Ctrl-C, and logs to standard error. Other commands work meanwhile. Restart it after a change to the config.

	daren serve
	daren serve --config /srv/daren/daren.yaml`
}

func (chatCommand) Help() string {
	return `Type to talk, or type a button's letter to press it, followed by any rows to tick: a 1 3 5-8. /file PATH sends a file, and /quit ends.

	daren chat
	daren chat --as manager`
}

func (toolCommand) Help() string {
	return `It prints one JSON object, with status first. A document is saved in the current folder. docs/tools.md describes each tool.

	daren tool list
	daren tool search_creators '{"project":"Mate 90","limit":5}'
	daren tool save_current_requirements @brief.json --yes`
}

func (importCommand) Help() string {
	return `Look at the preview first: it shows how each column was read. Importing a sheet twice adds nobody twice.

	daren import roster.xlsx
	daren import roster.xlsx --yes
	daren import list.csv --platform youtube --column E=followers --yes`
}

func (mcpCommand) Help() string {
	return `An MCP client starts this, from a folder of its own choosing, so give the config's whole path. docs/mcp.md has each client's settings.

	daren mcp --config /srv/daren/daren.yaml --as manager`
}

func (tokenCommand) Help() string {
	return `A token lets an MCP client reach daren serve over HTTP, as one member.

	daren token new "Codex on my laptop" --as manager
	daren token list`
}

func (tokenNewCommand) Help() string {
	return `The client sends it as a bearer token to /mcp on daren serve.

	daren token new "Codex on my laptop" --as manager`
}

func (tokenListCommand) Help() string {
	return `It shows each token's id, which is not its secret.

	daren token list`
}

func (tokenRevokeCommand) Help() string {
	return `The member's other tokens go on working.

	daren token revoke ID`
}

func (loginCommand) Help() string {
	return `It needs daren serve to be running.

	daren login --as manager`
}

func (logoutCommand) Help() string {
	return `Their unused sign-in links end too.

	daren logout --as manager`
}

func (doctorCommand) Help() string {
	return `Each fault comes with its fix. It does none of the queued work; checking a model costs one or two short requests.

	daren doctor
	daren doctor --live`
}

func (traceCommand) Help() string {
	return `A task is one message and all that Daren did about it. Only admins may read them.

	daren trace --state failed --since 24h
	daren trace last`
}

func (evalCommand) Help() string {
	return `Scenarios run in temporary stores, so your records are not touched. "daren eval run --help" lists a run's flags.

	daren eval -k 4 --save run.json
	daren eval --scripted`
}

func (evalRunCommand) Help() string {
	return `The model is the config's, or else the one that OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL name. It exits non-zero if a trial fails.

	daren eval run -k 4 --save run.json
	daren eval run ours/ --match brief -v`
}

func (evalListCommand) Help() string {
	return `Each has its name, and what it is about.

	daren eval list --match brief/`
}

func (evalDiffCommand) Help() string {
	return `Save a run before a change of model or skill, and one after.

	daren eval diff before.json after.json`
}

func (evalDraftCommand) Help() string {
	return `It is a draft: write in what should have happened, and keep it with your own scenarios.

	daren eval from-trace last > new.yaml`
}

func (backupCommand) Help() string {
	return `The file is read back before it gets its name. It is not encrypted, and holds neither the config nor daren.env.

	daren backup monday.backup`
}

func (restoreCommand) Help() string {
	return `Stop daren serve first. Afterwards, mail, schedules and paid work are held until daren release.

	daren restore monday.backup --check
	daren restore monday.backup --force`
}

func (releaseCommand) Help() string {
	return `Mail and paid calls may have gone out after the backup was taken, so read the preview first.

	daren release
	daren release --yes`
}

func (eraseCommand) Help() string {
	return `It cannot be undone, and does not reach backups. What it cannot be sure of is left, and listed by number.

	daren erase youtube.com/@handle
	daren erase youtube.com/@handle --yes
	daren erase
	daren erase --places 1,2 --keep 3 --yes`
}

func (versionCommand) Help() string {
	return `The commit and its date are recorded when Daren is built in a Git clone, but not by go run.

	daren version`
}
