turn.stopped: { zh: "已停止，什么都没有改。", en: "Stopped. Nothing was changed." }
turn.out_of_time: { zh: "这件事花的时间超过了上限，先停在这里。", en: "This ran past the time limit, so I stopped." }
turn.out_of_steps: { zh: "走了 %d 步还没做完，先停在这里。", en: "This is not finished after %d steps, so I stopped." }
turn.going_in_circles: { zh: "我在重复同一个操作，先停在这里。", en: "I was repeating myself, so I stopped." }
turn.kept_failing: { zh: "换了几种办法都没成功，先停在这里。", en: "Several tries went wrong, so I stopped." }
turn.done: { zh: "已查过：%s", en: "Looked up so far: %s" }
turn.left: { zh: "还没办完：「%s」。没有改动任何数据。", en: "Still to do: “%s”. Nothing was changed." }
turn.tool_failed: { zh: "有一步没成功：%s", en: "One step failed: %s" }
turn.unverified:
  zh: "有些达人、链接或数字我核实不了，已从回复里去掉。"
  en: "I could not verify some creators, links or figures, and left them out."
turn.not_saved:
  zh: "这项改动还没有保存或发出；以带 ✓ 的回执为准。"
  en: "That has not been saved or sent. Only a receipt with a ✓ means that it has."
turn.name_it: { zh: "是哪个客户或项目？说名字就行。", en: "Which customer or project is this for? The name is enough." }
turn.no_ids:
  zh: "不要问用户编号：工具接受名字，默认用当前项目。"
  en: "Never ask for an id: tools take names, and default to the focus."
turn.no_skill: { zh: "没有这个技能。现有：\n%s", en: "There is no such skill. There are:\n%s" }
turn.broken_call:
  zh: "调用参数不完整，这一步的调用都没有执行。"
  en: "A call's arguments were cut off or malformed, so no call of that step was run."
turn.too_many_calls: { zh: "一步最多 %d 个调用，都没有执行。", en: "A step can have at most %d calls, so none was run." }

button.retry: { zh: "再试一次", en: "Try again" }
