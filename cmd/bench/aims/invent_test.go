package aims

import (
	"flag"
	"math/rand/v2"
	"strings"
)

var seed = flag.Uint64("seed", 1, "changes every invented name, sheet and query")

// An inventor makes up an agency's data.
type inventor struct{ *rand.Rand }

func newInventor(stream uint64) inventor { return inventor{rand.New(rand.NewPCG(*seed, stream))} }

func pick[T any](in inventor, from []T) T { return from[in.IntN(len(from))] }

// common picks the first of a list far more often than the last, as people do words.
func (in inventor) common(from []string) string { return from[in.IntN(1+in.IntN(len(from)))] }

func (in inventor) characters(n int) string {
	all := []rune("安柏晨达恩飞光海吉凯蓝茂宁欧鹏清瑞森泰维溪岩泽白川朵芳谷禾锦可露米诺普秋然松桐湾星悦竹奥博辰东丰冠弘嘉康联铭南派启荣盛腾旺信源卓")
	word := make([]rune, n)
	for i := range word {
		word[i] = pick(in, all)
	}
	return string(word)
}

// word returns a capitalised word that can be pronounced, and means nothing.
func (in inventor) word(syllables int) string {
	const consonants, vowels = "bcdfghklmnprstvz", "aeiou"
	var word []byte
	for range syllables {
		word = append(word, consonants[in.IntN(len(consonants))], vowels[in.IntN(len(vowels))])
	}
	return strings.ToUpper(string(word[:1])) + string(word[1:])
}
