package ground

import (
	"slices"
	"strings"
)

var (
	notYet = anyOf(`[没未不无]|尚|待|请|需要?[你您先点]|会|才|即可|就能|可以|是否|准备|等|该|[就只]差|就要|能`,
		`not|no|nothing|none|nobody|never|\w+n['’]t|will|would|can|could|should|whether|until|unless|before`)
	condition = anyOf(`如果|要是|一旦|[点按]\S{0,8}后|确认后|点击|点一下`, `if|once|when|after you|as soon as`)
	// A search, a draft or a card can be changed, sent or added to with no receipt.
	unsaved = anyOf(`卡[片里上]|[张认]卡|预览|草稿|拟|搜索|筛选|过滤|关键词|排序|本次|这次搜|视频|频道|简介|数据`,
		`cards?|preview|drafts?|search|filters?|query|keywords?|sorting|below|above|videos?|bio|figures|data`)
	otherActor = compile(`^\s*(?:客户|对方|[他她你您]们?)(?:那边|也|都|刚|之前)*$`)
	describing = compile(`^(?:过|候选|名单)?的|^(?i: (?:creators|candidates|brief|shortlist|rounds?)\b.* (?:is|are|has|have)\b| by\b|:\s*\d)|^(?:过?[，：]?库里|一下|率|动)`)
	ownDoing   = compile(`(?i)我[^们]|[为帮替][你您]|[把将]|\bi\b`)
	earlier    = anyOf(`之前|此前|先前|刚才|上次|昨天|早就|目前|当前|现在是`, `earlier|already|previously|yesterday|last|was|were|currently|so far`)
	allDone    = compile(`(?i)^\s*(?:好的?[，,]\s*)?(?:搞定了?|已完成|已搞定|办好了|done|all done|all set)[。.!！\s]*$`)
)

// A claim is a clause that says that a deed has been done.
type claim struct {
	deed
	clause   string
	sentence string
	named    []*row
}

// emptyClaims returns the clauses of s that claim a deed which nothing proves.
func (c *checker) emptyClaims(s sentence) []string {
	if allDone.matches(s.text) && c.Fresh == 0 && c.Pending {
		return []string{s.quote(0, 0)}
	}
	var empty []string
	for _, d := range deeds {
		if !d.verb.matches(s.text) {
			continue
		}
		for _, at := range d.claim.all(s.text) {
			end := at[0] + len(strings.TrimRight(s.text[at[0]:at[1]], "，。！ \n"))
			from, to := s.clause(at[0], end)
			if !s.asserts(at[0], end) {
				continue
			}
			cl := claim{d, s.text[from:to], s.text, c.index().namedIn(s.text[from:to])}
			if len(cl.named) == 0 && len(cl.numbers()) == 0 && !briefField.matches(cl.clause) && !theBrief.matches(cl.clause) {
				cl.named = c.index().namedIn(s.text[:from]) // "A 太贵，已淘汰"
			}
			if !c.hasReceipt(cl) && !c.showsStatus(cl) {
				empty = append(empty, s.quote(at[0], end))
			}
		}
	}
	return empty
}

// asserts reports whether the words from start to end state a change as a fact.
func (s sentence) asserts(start, end int) bool {
	from, to := s.clause(start, end)
	asked := s.isQuestion() && strings.TrimSpace(s.text[to:]) == ""
	return !asked && !notYet.matches(s.text[from:end]) && !condition.matches(s.text[:to]) &&
		!unsaved.matches(s.text[from:to]) && !otherActor.matches(s.text[from:start]) && !describing.matches(s.text[end:])
}

func (c *checker) hasReceipt(cl claim) bool {
	for i, receipt := range c.Receipts {
		if fresh := i >= len(c.Receipts)-c.Fresh; cl.fits(receipt, c.index()) && (fresh || cl.recalls(receipt, c.Pending)) {
			return true
		}
	}
	return false
}

// fits reports whether a receipt is for the same deed, and for no other thing or creator.
func (cl claim) fits(receipt string, x *index) bool {
	title, _, _ := strings.Cut(receipt, "\n")
	isAbout := func(s string) bool {
		return slices.ContainsFunc(things, func(thing *pattern) bool { return thing.matches(s) })
	}
	otherThing := (isAbout(cl.clause) || briefField.matches(cl.clause)) && isAbout(title) && !cl.sharesThing(receipt) &&
		(!briefField.matches(cl.clause) || !theBrief.matches(receipt))
	otherCreator := slices.ContainsFunc(cl.named, func(r *row) bool { return !r.isIn(receipt) }) &&
		x.anyRow(func(r *row) bool { return r.isIn(receipt) })
	return cl.receipt.matches(receipt) && !otherThing && !otherCreator
}

func (cl claim) sharesThing(receipt string) bool {
	return slices.ContainsFunc(things, func(thing *pattern) bool { return thing.matches(cl.clause) && thing.matches(receipt) })
}

// recalls reports whether a claim plainly looks back to an old receipt. A bare
// "saved" does not: it answers the latest request.
func (cl claim) recalls(receipt string, pending bool) bool {
	claimed, proved := cl.numbers(), numbers(receipt)
	for _, n := range claimed {
		if n.isFigure() && !slices.ContainsFunc(proved, n.restates) {
			return false
		}
	}
	sameNumber := slices.ContainsFunc(claimed, func(n number) bool { return slices.ContainsFunc(proved, n.restates) })
	sameCreator := slices.ContainsFunc(cl.named, func(r *row) bool { return r.isIn(receipt) })
	switch {
	case earlier.matches(cl.sentence), sameNumber:
		return true
	case pending:
		return false
	}
	return sameCreator || cl.sharesThing(receipt) && len(claimed) == 0 && !ownDoing.matches(cl.clause)
}

// numbers returns the figures, counts and ordinals in a claim, and not the 90 of Mate 90.
func (cl claim) numbers() []number {
	return slices.DeleteFunc(numbers(cl.clause), func(n number) bool {
		return !n.isFigure() && !ordinalBefore.matches(n.before) && !countedAfter.matches(n.after)
	})
}
