// Package jobs counts the model calls and tokens of ten everyday jobs, done by Daren and by the peer from the same
// messages. The routes are scripted, unless OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL name a real model.
package jobs
