package campaign

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
)

// A TierMix is how many creators of each tier are wanted. No count is zero.
type TierMix map[creator.Tier]int

// Tiers returns the tiers that are wanted, largest first.
func (m TierMix) Tiers() []creator.Tier {
	tiers := slices.Sorted(maps.Keys(m))
	slices.Reverse(tiers)
	return tiers
}

// Total returns how many creators the mix asks for.
func (m TierMix) Total() (total int) {
	for _, n := range m {
		total += n
	}
	return total
}

// Say implements [text.Sayer]. [ParseTierMix] reads what it returns.
func (m TierMix) Say(l text.Lang) string {
	var parts []string
	for _, tier := range m.Tiers() {
		parts = append(parts, tier.Say(l)+" "+strconv.Itoa(m[tier]))
	}
	return l.List(parts)
}

var (
	tierWord = regexp.MustCompile(`\d+|[头頭肩腰尾]部|素人|mid(?:-tier)?|[a-z]+|\p{Han}|[-.%~]`)
	// tierFiller may stand between tiers and counts.
	tierFiller = regexp.MustCompile(`^(?:[个位名达人博主和加]|x|and|creators?|influencers?|kols?)$`)
)

// ParseTierMix reads "头部1 腰部5 尾部10", "1个头部+5个腰部" or "1 mega, 5 mid".
func ParseTierMix(s string) (TierMix, error) {
	unreadable := fault.New(fault.Invalid, "brief.bad_tiers", text.Clip(s, longestQuote))
	var tiers []creator.Tier
	var counts []int
	for _, word := range tierWord.FindAllString(strings.ToLower(norm.NFKC.String(s)), -1) {
		if n, err := strconv.ParseInt(word, 10, 16); err == nil {
			counts = append(counts, int(n))
		} else if tier := tierCalled(word); tier != 0 && !slices.Contains(tiers, tier) {
			tiers = append(tiers, tier)
		} else if !tierFiller.MatchString(word) {
			return nil, unreadable
		}
	}
	if len(tiers) == 0 || len(tiers) != len(counts) {
		return nil, unreadable
	}
	mix := TierMix{}
	for i, tier := range tiers {
		if counts[i] > 0 {
			mix[tier] = counts[i]
		}
	}
	return mix, nil
}

func tierCalled(word string) creator.Tier {
	word = text.Fold(strings.Replace(word, "頭", "头", 1))
	for tier := creator.Amateur; tier <= creator.Mega; tier++ {
		english, _, _ := strings.Cut(tier.Say(text.EN), "-")
		if slices.Contains([]string{text.Fold(tier.Say(text.ZH)), text.Fold(tier.Say(text.EN)), english}, word) {
			return tier
		}
	}
	return 0
}
