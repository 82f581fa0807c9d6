package ground

import "strings"

var (
	admitsFailure = anyOf(`失败|[没未]能|无法|不能[^只光]|出错|错误|报错|异常|故障|超时|不可用|出了?[点些]?问题|[没未]有?(?:成功|响应|拿到|返回|权限|保存|发出|加上|跑通)|`+
		`不成功|[连读打查搜用存发加改做导][不][上了开出到进]|没[查搜做改存发加]成|不足|不够|用完|限流|被拒|无权|中断|挂了`,
		`fail\w*|errors?|unable|cannot|can['’]t|could(?:n['’]t| not)|did(?:n['’]t| not)|was(?:n['’]t| not)|were(?:n['’]t| not)|`+
			`(?:is|are)(?:n['’]t| not) (?:\w+ing|available|allowed)|timed? ?out|unavailable|unreachable|down|problems?|issues?|snag|glitch|trouble|went wrong|refused|denied|permission|`+
			`rate.limit\w*|out of credits?|not enough|no response`)
	// "None found" is a fair account of a failed look-up, and a false one of a failed search.
	admitsAbsence = anyOf(`没有|[没未]找到|找不到|不存在|不在`, `no|not|\w+n['’]t`)
	courtesy      = anyOf(`没有?问题`, `no (?:problem|issues?|worries)`)
	foundNothing  = anyOf(`[搜查找]不到`, `(?:could|did)(?:n['’]t| not) (?:find|match)`)
)

// unmentioned returns the failed tools if the reply admits to no failure at all.
func unmentioned(reply string, failed []string) []string {
	var silent []string
	reply = courtesy.remove(reply)
	for _, tool := range failed {
		admitted := admitsFailure.matches(foundNothing.remove(reply))
		if !strings.HasPrefix(tool, "search") {
			admitted = admitted || admitsAbsence.matches(reply) || foundNothing.matches(reply)
		}
		if !admitted {
			silent = append(silent, tool)
		}
	}
	return silent
}
