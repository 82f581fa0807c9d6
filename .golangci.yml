version: "2"

run:
  timeout: 10m
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    gocognit:
      min-complexity: 25
    misspell:
      locale: UK
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        # Imports point one way:
        # cmd -> bot -> agent -> tools/gate -> tools -> store/records -> store -> internal.
        bot:
          files: ["${base-path}/bot/**", "!$test"]
          deny: [{ pkg: daren/cmd }]
        agent:
          files: ["${base-path}/agent/**", "${base-path}/skills/**", "!$test"]
          deny: [{ pkg: daren/cmd }, { pkg: daren/bot }]
        tools:
          files: ["${base-path}/tools/**", "!**/tools/tooltest/**", "!$test"]
          deny:
            - { pkg: daren/cmd }
            - { pkg: daren/bot }
            - { pkg: daren/agent }
            - { pkg: daren/tools/, desc: an area imports neither the gate nor another area }
        store:
          files: ["${base-path}/store/**", "!$test"]
          deny: [{ pkg: daren/cmd }, { pkg: daren/bot }, { pkg: daren/agent }, { pkg: daren/tools }]
        store-core:
          files: ["${base-path}/store/*.go", "**/store/bolt/**", "**/store/queue/**", "!$test"]
          deny: [{ pkg: daren/store/records, desc: the store knows no business nouns }]
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          deny: [{ pkg: daren/cmd }, { pkg: daren/bot }, { pkg: daren/agent }, { pkg: daren/tools }, { pkg: daren/store }]
        # Each SDK is imported by one package.
        feishu-sdk:
          files: ["!**/bot/feishu/**", "!**/internal/fake/**"]
          deny: [{ pkg: github.com/larksuite }]
        slack-sdk:
          files: ["!**/bot/slack/**"]
          deny: [{ pkg: github.com/slack-go }]
        openai-sdk:
          files: ["!**/agent/model/**"]
          deny: [{ pkg: github.com/sashabaranov }]
        mcp-sdk:
          files: ["!**/bot/mcp/**", "!**/tools/remote/**", "!$test"]
          deny: [{ pkg: github.com/modelcontextprotocol }]
        mail-libraries:
          files: ["!**/internal/mail/**", "!**/internal/fake/**", "!$test"]
          deny: [{ pkg: github.com/wneessen/go-mail }, { pkg: github.com/emersion }, { pkg: github.com/jhillyerd/enmime }]
        pgx:
          files: ["!**/store/postgres/**", "!$test"]
          deny: [{ pkg: github.com/jackc }]
        bbolt:
          files: ["!**/store/bolt/**"]
          deny: [{ pkg: go.etcd.io/bbolt }]
        fakes:
          files: ["!$test", "!**/internal/fake/**"]
          deny: [{ pkg: daren/internal/fake, desc: fakes are for tests }]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [daren]
