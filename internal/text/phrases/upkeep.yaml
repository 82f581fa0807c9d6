hold.title: { zh: "数据已从备份恢复，后台任务已暂停", en: "Restored from a backup: background work is held" }
hold.restored: { zh: "备份于 %s，恢复于 %s。这段时间里发生的事没有记录。", en: "The backup is of %s, and was restored at %s. Nothing in between is on record." }
hold.meaning:
  zh: "可以照常对话。放行之前，不发邮件、不花点数，备份里待发的消息和定时任务也不执行。"
  en: "People can chat as usual. Until it is released, no mail leaves, nothing is spent, and the backup's messages and schedules wait."
hold.none: { zh: "没有暂停中的任务。", en: "No work is held." }
hold.release: { zh: "放行暂停的任务", en: "Release held work" }
hold.released: { zh: "已放行", en: "Held work released" }
hold.resumed: { zh: "继续执行的任务：%d", en: "Work that goes on: %d" }
hold.in_doubt:
  zh: "可能已执行过、不再重复的付费调用：%d；可能已发出、交给负责人确认的邮件：%d"
  en: "Paid calls that may have run, and are not repeated: %d. Mails that may have left, for their senders to settle: %d."
hold.may_repeat: { zh: "备份之后已发过的消息或提醒，可能会再发一次。", en: "A message or reminder that went out after the backup may go out once more." }
hold.nothing_ran:
  zh: "你确认旧的数据库在备份之后没有再运行，所以待发的邮件和付费调用照常执行。"
  en: "You vouch that the old store did nothing after the backup, so waiting mails and paid calls run as usual."
hold.refused:
  zh: "数据刚从备份恢复，管理员放行之前不能对外发送或花点数。"
  en: "Daren was restored from a backup. Nothing is sent out or spent until an admin releases its work."
card.restored:
  zh: "⚠ 原卡早于一次数据恢复，之前可能已经点过。这次还没有执行，请再看一遍"
  en: "⚠ That card is from before a restore, and may have been used already. Nothing was done now. Please check again."
erase.mark: { zh: "（已删除）", en: "(erased)" }
erase.button: { zh: "删除个人数据…", en: "Erase personal data…" }
erase.title: { zh: "删除达人的个人数据", en: "Erase a creator's personal data" }
erase.goes:
  zh: "将删除：资料、联系方式、购买的数据、往来邮件，卡片和上传表格里属于这位达人的行，以及提到这位达人的消息和导出文件。"
  en: "This deletes their profile, contacts, bought data and mail, their rows on cards and in uploaded sheets, and the messages and exports that name them."
erase.also:
  zh: "备注、需求和记忆里的「%s」将改为「%s」。拿不准的地方（常见的名字、图片、待发的邮件）保持原样，随后列给你。"
  en: "In notes, briefs and memories “%s” becomes “%s”. What Daren cannot be sure of, such as a common name, a picture or approved mail, is left and listed for you."
erase.stays:
  zh: "保留：报价、合作金额和审核结果（不带姓名），以及一条不含明文的免联系记录。"
  en: "Prices, deals and decisions stay, with no name, and so does a do-not-contact entry that holds only hashes."
erase.final: { zh: "此操作不能撤销。", en: "It cannot be undone." }
erase.confirm: { zh: "永久删除", en: "Erase for good" }
erase.done: { zh: "达人已删除", en: "Creator erased" }
erase.rest:
  zh: "其他记录里的副本随即清除，拿不准的地方会另行列出。备份、已发出的消息和邮箱不在其中。"
  en: "Copies in other records are removed straight after, and any doubtful places are listed. Backups, messages already sent and the mailbox are not reached."
erase.already: { zh: "这位达人已经删除过了。", en: "That creator has been erased already." }
erase.being_bought: { zh: "有一项付费任务正在查这位达人，请等它结束或先停止它。", en: "A paid job is reading about this creator. Wait for it to end, or stop it." }
doubt.title: { zh: "删除达人数据：这些地方请你确认", en: "Erasure: places to check" }
doubt.meaning:
  zh: "这些地方可能与被删除的达人有关，也可能是别人，所以没有改动。"
  en: "These may be about an erased creator, or about someone else, so they were left."
doubt.how:
  zh: "逐条处理：daren erase --places 1,2 --keep 3 --yes"
  en: "To choose by number: daren erase --places 1,2 --keep 3 --yes"
doubt.more: { zh: "处理完这些之后还有 %d 处。", en: "After these there are %d more." }
doubt.none: { zh: "没有需要确认的地方。", en: "There is no place left to check." }
doubt.erase_all: { zh: "这些都删除…", en: "Erase in all of these…" }
doubt.keep_all: { zh: "这些都保留…", en: "Keep all of these…" }
doubt.file: { zh: "上传的文件", en: "An uploaded file" }
doubt.audit: { zh: "审计记录", en: "The audit log" }
doubt.brief: { zh: "需求", en: "A brief" }
doubt.conversation: { zh: "对话", en: "A conversation" }
doubt.memory: { zh: "记忆", en: "A memory" }
doubt.command: { zh: "命令的记录", en: "The record of a command" }
doubt.schedule: { zh: "定时任务", en: "A schedule" }
doubt.search: { zh: "已购买的搜索", en: "A search that was bought" }
doubt.mail: { zh: "与别人的邮件（已发或待发）", en: "Mail with someone else, sent or waiting" }
doubt.notes: { zh: "备注", en: "Notes" }
doubt.whole_file: { zh: "无法完整检索，或可能还有这位达人的其他信息", en: "It cannot be searched in full, or may say more about them" }
doubt.in_file: { zh: "里面有这个名字", en: "It has the name" }
doubt.choose: { zh: "请给出要删除或要保留的编号。", en: "Give the numbers of the places to erase, or to keep." }
doubt.unknown: { zh: "列表里没有第 %d 处，或者它出现了两次。", en: "Place %d is not on the list, or was given twice." }
doubt.settle: { zh: "处理拿不准的地方", en: "Settle doubtful places" }
doubt.counts: { zh: "删除 %d 处，保留 %d 处", en: "Erase: %d. Keep: %d." }
doubt.erased: { zh: "删除有关内容", en: "erase them here" }
doubt.deleted: { zh: "删除整个文件", en: "delete the file" }
doubt.kept: { zh: "保留", en: "keep" }
doubt.confirm: { zh: "确认处理", en: "Settle" }
doubt.settled: { zh: "已处理", en: "Settled" }
doubt.show: { zh: "查看剩下的 %d 处", en: "Show the %d left" }
console.confirm_yes: { zh: "还没有执行。确认请加 --yes 再运行一次。", en: "Nothing has changed. To go ahead, run this again with --yes." }
