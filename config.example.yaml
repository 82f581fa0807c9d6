# Every key of daren.yaml. Only one admin is required; numbers show their defaults.
# docs/configuration.md has the rules.
#
# ${NAME} in a value is read from the environment, or else from daren.env beside
# this file. Keep secrets there.

store: daren.db # relative to this file; or postgres://… for replicas, as docs/replicas.md shows
skills_dir: "" # a folder of NAME/SKILL.md, which add to the built-in skills or replace them
log_level: info # debug, info, warn or error
log_format: text # or json
metrics_token: "" # the bearer token for /metrics, which a public listener does not serve without one

retention: # 0 keeps for ever. Business records and the audit log are always kept
  traces_days: 90
  transcripts_days: 90
  cards_days: 180
  files_days: 30
  event_ids_days: 90
  failed_work_days: 30

agency:
  id: main # records are filed under it, so never change it
  name: Example Agency
  language: zh # zh or en
  time_zone: Asia/Shanghai

# This file governs the people that it lists. Admins add others in chat.
members:
  - id: admin # what --as takes
    name: Admin
    role: admin # admin, manager or viewer
    language: en # default: the agency's
    time_zone: Europe/London # default: the agency's
    feishu: ou_xxxxxxxxxxxxxxxx # their open id in this app
    slack: U0000000000 # their member id

policy:
  daily_credits: 500 # provider credits that the agency may spend in a day
  owner_above_credits: 100 # a dearer card needs the project's owner or an admin
  owner_above_creators: 50 # and so does one that touches more creators

# Without this block, OPENAI_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY name the model.
# Usually provider, name and api_key are enough. See docs/models.md.
model:
  provider: deepseek
  name: deepseek-flash
  api_key: ${DEEPSEEK_API_KEY}
  base_url: https://api.deepseek.com # default: the provider's
  api: chat # chat or responses
  headers: {} # extra request headers
  # These four are not sent unless they are set.
  thinking: true
  effort: low
  temperature: 1.0
  max_output_tokens: 8192
  stream: false
  timeout: 3m # of one attempt
  retries: 2
  prices: # per million tokens, for cost estimates
    input: 0
    cached: 0
    output: 0

# The other models are optional, and take the same keys.
fallback_model: # answers when model fails
  provider: qwen
  name: qwen-plus
  api_key: ${DASHSCOPE_API_KEY}
small_model: # summarises and classifies
  provider: ollama
  name: qwen3:4b
image_model: # reads screenshots
  provider: qwen
  name: qwen-vl-plus
  api_key: ${DASHSCOPE_API_KEY}

# Leave out a platform that you do not use. See docs/feishu.md and docs/slack.md.
feishu:
  app_id: cli_xxxxxxxxxxxxxxxx
  app_secret: ${FEISHU_APP_SECRET}
  base_url: https://open.feishu.cn # Lark: https://open.larksuite.com
slack:
  bot_token: ${SLACK_BOT_TOKEN} # xoxb-…
  app_token: ${SLACK_APP_TOKEN} # xapp-…
  base_url: https://slack.com

# Paid sources of creators.
providers:
  sample: false # invented creators, for pretend credits
  noxinfluencer:
    api_key: ${NOXINFLUENCER_API_KEY} # a Skill API key
    base_url: https://skill.noxinfluencer.com/api/v1
    requests_per_minute: 30 # the key's rate limit
  youtube:
    api_key: ${YOUTUBE_API_KEY}
    base_url: https://youtube.googleapis.com/youtube/v3
    daily_searches: 100 # the Google project's quota

# MCP clients that sign in with OAuth, and the agency's own MCP servers. See docs/mcp.md.
mcp:
  oauth: # only for clients that cannot take a token from daren token new
    issuer: https://login.example.com
    audience: https://daren.example.com/mcp # default: the endpoint's URL
    scopes: [] # that a token must have
    emails: { admin@example.com: admin } # verified address: member id
    subjects: {} # the issuer's subject: member id
  servers:
    - name: crm # its tools are called crm__…
      url: https://crm.example.com/mcp
      headers:
        Authorization: Bearer ${CRM_TOKEN}
      tools: [find_order, create_order] # default: all, up to 20
      read_only: [find_order] # the others need a card
    - name: finance
      command: [/usr/local/bin/finance-mcp, --stdio]
      env:
        FINANCE_KEY: ${FINANCE_KEY}

# The listener of daren serve. Without this block it is on loopback: port 8420, or any free one.
http:
  listen: 127.0.0.1:8420
  public_url: https://daren.example.com # behind a proxy; needed when listen is not on loopback

# The mailbox for writing to creators. See docs/outreach.md.
mail:
  from: partners@example.com
  name: Example Agency # with the postal address, it ends every mail
  postal_address: 1 Example Road, London
  notice: "" # a further sentence there, such as where you find addresses
  smtp:
    host: smtp.example.com
    port: 465
    security: tls # tls or starttls; none only on loopback
    user: partners@example.com # default: from
    password: ${MAIL_PASSWORD}
  imap:
    host: imap.example.com
    port: 993
    security: tls
    user: partners@example.com
    password: ${MAIL_PASSWORD}
  daily_cap: 40 # first mails and follow-ups
  batch: 5 # the most that one round sends
  every: 2m # between rounds, each of which reads the inbox first

# These hold for every agency. Past one, the refusal names it.
limits:
  message_bytes: 32768
  turns_per_minute: 30 # for each person
  upload_bytes: 20971520
  unpacked_bytes: 209715200 # of an xlsx
  sheet_rows: 500000
  model_steps: 12 # in a turn
  replans: 3 # steps that may follow a failed one
  turn_time: 10m
  history_tokens: 16000 # above it, old turns fold into a summary
  read_time: 30s # of a tool that reads
  paid_call_time: 2m # of a paid or external call

# Further agencies share the store, the models and the limits, and see nothing of each other.
# Each takes agency, members, policy, feishu, slack, providers, mcp and mail.
more_agencies:
  - agency: { id: second, name: Second Agency }
    members:
      - { id: admin, role: admin }
