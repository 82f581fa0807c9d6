package ground

import (
	"slices"
	"strings"
)

const records = `customer|client|project|campaign|tenant|member|proposal|candidate|shortlist|brief|record|internal`

var (
	internalID = compile(`(?i)\b(?:` + records + `)(?:['’]s)?[ _-]?(?:ids?|uuid|identifier)\b|\bcreator_ids?\b` +
		`|\b(?:ids?|identifier) (?:of|for) (?:the |this |that |your )?(?:\w+ ){0,3}(?:` + records + `)\b` +
		`|(?:客户|项目|租户|提案|名单|需求|内部|系统)的?\s*(?:(?:id|uuid)\b|编号|编码|标识)`)
	asking = anyOf(`请|麻烦|提供|告诉|告知|给我|发我|发一下|给一下|输入|需要|缺少|是多少|是什么`,
		`please|provide|give|send|share|tell|enter|paste|specify|supply|need|requires?|what|which|let me know`)
	waiving = anyOf(`不需要|不用|无需|不必|不要`, `no need|(?:do|does|wo)(?:n['’]t| not) (?:need|have to|require)|not (?:needed|required)|never|without`)
)

// AsksForID reports whether s asks a person for an id that only the system
// knows, such as a project's. A creator's public handle or account id is not one.
func AsksForID(s string) bool {
	return slices.ContainsFunc(sentences(s), func(one sentence) bool {
		found := internalID.all(one.text)
		if found == nil {
			return false
		}
		at := found[0]
		from, to := one.clause(at[0], at[1])
		alone := at[1]-at[0] == len(strings.Trim(s, " `:："))
		return !waiving.matches(one.text[from:to]) && (alone || one.isQuestion() || asking.matches(one.text))
	})
}
