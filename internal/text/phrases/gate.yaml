tool.bad_arguments:
  zh: "%s 的参数不对：%s。可用参数：%s"
  en: "Wrong arguments for %s: %s. It takes: %s"

gate.no_tool: { zh: "这里没有叫 %s 的工具。", en: "There is no tool called %s here." }
gate.role_too_low:
  zh: "这需要%s权限，你现在是%s。可以请管理员调整。"
  en: "This takes the %s role, and yours is %s. An admin can change that."
gate.held_back:
  zh: "这一项没问题，但同一步的另一项不行，所以没有出卡。改好后一起重新提交。"
  en: "Fine, but another call of this step is not, so no card was shown. Mend that, and send them together again."
gate.timed_out: { zh: "等了太久没有结果，请稍后再试。", en: "That took too long. Please try again in a moment." }
gate.no_change: { zh: "已经是这样了，不需要改。", en: "That is already so. Nothing needs to change." }
gate.already_decided: { zh: "这张卡已经处理过了，没有重复执行。", en: "That card was already dealt with. Nothing ran twice." }
gate.no_proposal: { zh: "找不到这张卡，什么都没有做。", en: "I don't know that card, so nothing was done." }
gate.requester_left: { zh: "发起人已不在团队里。", en: "The person who asked for it is no longer a member." }
gate.takes_owner:
  zh: "花费或人数较大，要由项目负责人或管理员来确认。"
  en: "This is large enough to need the project's owner or an admin."
gate.not_yours:
  zh: "这张卡要由 %s、项目成员或管理员来点。"
  en: "Only %s, the project's team or an admin can decide that card."
gate.raced:
  zh: "数据正好在变动，这一步没有做。请再试一次。"
  en: "The data was changing just then, so this was not done. Please try again."

card.field: { zh: "%s　%s", en: "%s: %s" }
card.change: { zh: "%s　%s → %s", en: "%s: %s → %s" }
card.assumed: { zh: "%s（假设）", en: "%s (assumed)" }
card.nothing: { zh: "无", en: "none" }
card.save: { zh: "保存", en: "Save" }
card.confirm: { zh: "确认", en: "Confirm" }
card.confirm_all: { zh: "全部确认", en: "Confirm all" }
card.several: { zh: "%d 项改动", en: "%d changes" }
card.confirm_all_paid: { zh: "全部确认，最多 %d 点", en: "Confirm all, up to %d credits", one: "Confirm all, up to %d credit" }
card.cancel: { zh: "取消", en: "Cancel" }
card.large: { zh: "需项目负责人或管理员确认", en: "Needs the project's owner or an admin" }
card.approved_by: { zh: "%s 确认 · %s", en: "Confirmed by %s · %s" }
card.cancelled: { zh: "已取消", en: "Cancelled" }
card.replaced: { zh: "已由新卡代替", en: "Replaced by a newer card" }
card.already_so: { zh: "已经是这样，无需再改", en: "Already so, nothing to do" }
card.not_done: { zh: "没有执行", en: "Not done" }
card.stale:
  zh: "⚠ 数据有变动，还没有执行，请再看一遍"
  en: "⚠ The data changed, so nothing was done. Please check again."
card.expired:
  zh: "⚠ 原卡已过 24 小时，还没有执行，请再看一遍"
  en: "⚠ That card was over 24 hours old, so nothing was done. Please check again."

choice.more: { zh: "另有 %d 个，说名字即可", en: "%d more: just say the name" }

resolve.no_focus: { zh: "还不知道是哪个项目，请说项目名。", en: "No project is in focus. Name one." }
resolve.no_project: { zh: "没有找到这个项目。", en: "No project has that name." }
resolve.no_customer: { zh: "没有找到这个客户。", en: "No customer has that name." }
resolve.no_member: { zh: "团队里没有「%s」。", en: "No member is called “%s”." }
resolve.no_creator:
  zh: "达人库里没有「%s」。可以先搜索，或导入主页链接。"
  en: "“%s” is not in the creator library. Search for them, or import their profile link."
resolve.no_row: { zh: "最近的名单和候选里都没有第 %s 行。", en: "Neither the last list nor the candidates have a row %s." }
resolve.too_many_creators: { zh: "一次给了 %d 位，上限是 %d 位。", en: "That is %d creators, and the limit is %d at a time." }
resolve.which_project: { zh: "是哪个项目？", en: "Which project?" }
resolve.which_customer: { zh: "是哪个客户？", en: "Which customer?" }
resolve.which_member: { zh: "是哪位同事？", en: "Which colleague?" }
resolve.which_creator: { zh: "是哪位「%s」？", en: "Which “%s”?" }

button.search: { zh: "搜达人库", en: "Search the library" }
button.candidates: { zh: "看候选", en: "Candidates" }
button.brief: { zh: "看需求", en: "Brief" }
button.status: { zh: "看项目进展", en: "Project status" }

gate.corrects_or_adds: { zh: "「%s」还没保存，改成「%s」吗？", en: "“%s” is not saved yet. Should it be “%s” instead?" }
gate.corrects: { zh: "对，改名", en: "Yes, rename it" }
gate.adds: { zh: "两个都要", en: "No, I want both" }
