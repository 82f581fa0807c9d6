package model

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	fake "daren/internal/fake/model"
)

func TestLookSendsThePicture(t *testing.T) {
	t.Parallel()
	const png = "\x89PNG\r\n\x1a\n\x00\xff"
	for name, k := range map[string]*talk{
		"chat": start(t, fake.Qwen), "responses": start(t, fake.OpenAI, responses),
	} {
		k.Queue(fake.Say("预算 4 万美元"))
		reply, err := k.client.Look(t.Context(), "What does it say?", "image/png", []byte(png))
		if err != nil || reply.Text != "预算 4 万美元" {
			t.Fatalf("%s: got %q, %v", name, reply.Text, err)
		}
		want := []fake.Message{{Role: "user", Text: "What does it say?", Picture: []byte(png)}}
		if diff := cmp.Diff(want, k.lastRequest().Messages); diff != "" {
			t.Errorf("%s: (-want +got)\n%s", name, diff)
		}
	}
}
