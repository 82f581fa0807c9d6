package provider_test

import (
	"encoding/json"
	"strings"
	"testing"

	"daren/internal/provider"
	"daren/internal/text"
)

func TestCreditsAreExact(t *testing.T) {
	var price provider.Credits
	if err := json.Unmarshal([]byte(`0.1`), &price); err != nil {
		t.Fatal(err)
	}
	three, _ := json.Marshal(price.Times(3))
	if string(three) != "0.3" || price.Times(30).Ceil() != 3 || price.Times(31).Ceil() != 4 || price.Times(10).Say(text.EN) != "1 credit" {
		t.Errorf("three times 0.1 is %s, and ten times is %s", three, price.Times(10).Say(text.EN))
	}
	for _, bad := range []string{`"free"`, `1e30`, `{}`} {
		if json.Unmarshal([]byte(bad), &price) == nil {
			t.Errorf("%s was read as %s credits", bad, price)
		}
	}
}

func TestAnEndpointsMistakesAreNamedWithoutItsSecrets(t *testing.T) {
	for endpoint, want := range map[provider.Endpoint]string{
		{}:                     "api_key",
		{APIKey: "secret key"}: "api_key",
		{APIKey: "secret", BaseURL: "example.com/v1"}:                  "base_url",
		{APIKey: "secret", BaseURL: "https://example.com/?key=secret"}: "base_url",
		{APIKey: "secret", BaseURL: "https://me:secret@example.com"}:   "base_url",
	} {
		if err := endpoint.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v gave %v", endpoint, err)
		}
	}
}
