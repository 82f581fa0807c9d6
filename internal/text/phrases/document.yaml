document.unknown_kind:
  zh: "读不了这种文件。可以发 PDF、Word（.docx）、PowerPoint（.pptx）或直接粘贴文字；达人表格请用导入。"
  en: "I can't read this kind of file. Send PDF, Word (.docx) or PowerPoint (.pptx), or paste the words. A creator sheet can be imported."
document.old_or_locked:
  zh: "这是旧版 .doc/.ppt 或带密码的文件。请另存为不带密码的 .docx、.pptx 或 PDF。"
  en: "This is an old .doc or .ppt file, or one with a password. Save it as .docx, .pptx or PDF, without a password."
document.locked:
  zh: "这份 PDF 有密码。请去掉密码再发。"
  en: "This PDF has a password. Send it without one."
document.damaged:
  zh: "文件已损坏，或内容大到读不了。请重新导出再发，或直接粘贴文字。"
  en: "The file is damaged, or too complex to read. Export it again, or paste the words."
document.too_large:
  zh: "文件解压后超过 %d MB 的上限。请只发需求那几页。"
  en: "Unpacked, the file is over the limit of %d MB. Send only the pages with the brief."
document.too_many_pages:
  zh: "文件超过 %d 页的上限。请只发需求那几页。"
  en: "The file is over the limit of %d pages. Send only those with the brief."
document.too_slow:
  zh: "这个文件在时限内没读完。请只发需求那几页，或直接粘贴文字。"
  en: "The file could not be read in the time allowed. Send only the pages with the brief, or paste the words."
document.no_text:
  zh: "文件里没有可读的文字，可能是扫描件或全是图片。请粘贴文字，或发有文字的版本。"
  en: "The file has no text that I can read; it may be a scan, or only pictures. Paste the words, or send a version with text."
document.no_image_model:
  zh: "我读不了图片：还没有配置看图的模型。请粘贴文字，或发 PDF、Word、PowerPoint。"
  en: "I can't read pictures, because no model for them is set up. Paste the words, or send PDF, Word or PowerPoint."
document.nothing_sent:
  zh: "还没有收到文件。请发文件，或直接粘贴文字。"
  en: "I have not been sent a file. Send one, or paste the words."
document.no_such_file:
  zh: "没有叫「%s」的文件。最近收到的有：%s。"
  en: "There is no file called “%s”. The latest are: %s."
document.no_such_part:
  zh: "这个文件只有 %d 部分。"
  en: "The file has only %d parts."
  one: "The file has only %d part."
document.cut:
  zh: "文件太长，只读了前 %d 字。"
  en: "The file is long, and only its first %d characters were read."
document.blank_pages:
  zh: "第 %s 页没有可读的文字，可能是图片。"
  en: "These pages have no text that I can read, and may be pictures: %s."
