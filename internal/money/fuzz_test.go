package money_test

import (
	"encoding/json"
	"testing"

	"daren/internal/fault"
	"daren/internal/money"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"$1,200.50", "3.5万", "1.200 €", "一万五千元", "Rp 1.500.000", "2k USD", "-0.001"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		amount, err := money.Parse(typed, "CNY")
		if err != nil {
			if fault.CodeOf(err) == fault.Internal {
				t.Fatalf("%v is no refusal for a person", err)
			}
			return
		}
		var back money.Amount
		stored, err := json.Marshal(amount)
		if err != nil || json.Unmarshal(stored, &back) != nil || !back.Equal(amount) {
			t.Fatalf("%v is stored as %s, and comes back as %v: %v", amount, stored, back, err)
		}
	})
}
