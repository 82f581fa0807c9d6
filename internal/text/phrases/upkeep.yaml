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
  zh: "将删除：资料、联系方式、购买的数据、往来邮件，以及提到这位达人的对话记录和卡片。"
  en: "This deletes their profile, contacts, bought data and mail, and every transcript, trace and card that names them."
erase.also:
  zh: "Daren 保存的所有上传和导出文件也会删除。备注、需求和记忆里的「%s」将改为「%s」；名字很短或与别人相同时，只改这位达人自己的记录，别处请自行检查。"
  en: "It also deletes every upload and export that Daren keeps. In notes, briefs and memories “%s” becomes “%s”. A short name, or one that others share, changes only in this creator's own records: check the rest yourself."
erase.stays:
  zh: "保留：报价、合作金额和审核结果（不带姓名），以及一条不含明文的免联系记录。"
  en: "Prices, deals and decisions stay, with no name, and so does a do-not-contact entry that holds only hashes."
erase.final: { zh: "此操作不能撤销。", en: "It cannot be undone." }
erase.confirm: { zh: "永久删除", en: "Erase for good" }
erase.done: { zh: "达人已删除", en: "Creator erased" }
erase.rest:
  zh: "其他记录里的副本随即清除。备份、已发出的消息和邮箱不在其中。"
  en: "Copies in other records are removed straight after. Backups, messages already sent and the mailbox are not reached."
erase.already: { zh: "这位达人已经删除过了。", en: "That creator has been erased already." }
erase.being_bought: { zh: "有一项付费任务正在查这位达人，请等它结束或先停止它。", en: "A paid job is reading about this creator. Wait for it to end, or stop it." }
console.confirm_yes: { zh: "还没有执行。确认请加 --yes 再运行一次。", en: "Nothing has changed. To go ahead, run this again with --yes." }
