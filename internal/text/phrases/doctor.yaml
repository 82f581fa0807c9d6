doctor.hello: { zh: "这是 daren doctor 的检查，每种卡片各发一张，请看看显示是否正常。", en: "This is daren doctor. One card of each kind follows: see that they look right." }
doctor.note: { zh: "测试卡片，不会改动任何数据", en: "A test card, which changes nothing" }
doctor.information: { zh: "信息", en: "Information" }
doctor.as_typed: { zh: "这些应原样显示，不会提醒任何人：%s", en: "These should show as typed, and mention nobody: %s" }
doctor.preview: { zh: "预览", en: "Preview" }
doctor.change: { zh: "市场　英国 → 英国、德国", en: "Markets: UK → UK, Germany" }
doctor.save: { zh: "保存", en: "Save" }
doctor.cancel: { zh: "取消", en: "Cancel" }
doctor.receipt: { zh: "回执", en: "Receipt" }
doctor.warning: { zh: "警告", en: "Warning" }
doctor.nothing_wrong: { zh: "只是示例，没有出错", en: "Only a sample: nothing is wrong" }
doctor.choice: { zh: "选择", en: "Choice" }
doctor.which: { zh: "是哪个项目？", en: "Which project?" }
doctor.option: { zh: "示例项目 %s", en: "Sample project %s" }
doctor.working: { zh: "正在处理…", en: "Working…" }
doctor.updated: { zh: "进度卡片已就地更新", en: "The progress card was updated in place" }
doctor.ticks: { zh: "勾选", en: "Ticks" }
doctor.tick_these: { zh: "请勾选第 1、3 行，再点下面的按钮", en: "Tick rows 1 and 3, then press the button" }
doctor.row: { zh: "示例达人 %d", en: "Sample creator %d" }
doctor.row_facts: { zh: "英国 · 32.4万粉", en: "UK · 324K followers" }
doctor.row_detail: { zh: "均播 8.4万 · 手机评测", en: "84K average views · phone reviews" }
doctor.send: { zh: "提交勾选", en: "Send the ticks" }
doctor.passed: { zh: "点击和勾选都收到了", en: "The click and the ticks arrived" }
doctor.failed: { zh: "检查未通过，原因见终端", en: "The check did not pass: the terminal says why" }
