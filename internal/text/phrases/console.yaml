console.help:
  zh: "直接输入即可对话；输入按钮前的字母就是点它。/file 路径 发文件，/home 回首页，/quit 退出。"
  en: "Type to talk, or type a button's letter to press it. /file PATH sends a file, /home goes home, /quit ends."
console.how_to_tick: { zh: "勾选：字母后面跟序号，如 %s，也可写 1 3 5-8", en: "To tick, put row numbers after the letter, as in %s, or 1 3 5-8" }
console.no_row: { zh: "这张卡上没有可勾选的 %s。", en: "That card has no row %s to tick." }
console.elsewhere: { zh: "（发给 %s）", en: "(to %s)" }
console.demo:
  zh: "Daren 演示：示例数据，达人和数字均为虚构，退出后不保留。你是 %s。"
  en: "Daren demo: sample data, with invented creators and figures, that is dropped when you leave. You are %s."
console.confirm_import: { zh: "还没有导入。确认无误后加上 --yes 再运行。", en: "Nothing was imported. Run it again with --yes to confirm." }
console.saved: { zh: "文件已存到 %s", en: "Saved as %s" }
