import.field.ignore: { zh: "不导入", en: "not imported" }
import.field.name: { zh: "昵称", en: "name" }
import.field.handle: { zh: "账号", en: "handle" }
import.field.platform_id: { zh: "平台 ID", en: "platform id" }
import.field.link: { zh: "主页链接", en: "profile link" }
import.field.platform: { zh: "平台", en: "platform" }
import.field.country: { zh: "国家", en: "country" }
import.field.audience_country: { zh: "受众国家", en: "audience country" }
import.field.language: { zh: "语言", en: "language" }
import.field.category: { zh: "类别", en: "category" }
import.field.bio: { zh: "简介", en: "bio" }
import.field.followers: { zh: "粉丝", en: "followers" }
import.field.avg_views: { zh: "均播", en: "average views" }
import.field.avg_likes: { zh: "均赞", en: "average likes" }
import.field.avg_comments: { zh: "均评", en: "average comments" }
import.field.engagement: { zh: "互动率", en: "engagement" }
import.field.price: { zh: "刊例价", en: "rate-card price" }
import.field.currency: { zh: "币种", en: "currency" }
import.field.email: { zh: "邮箱（隐藏）", en: "email (masked)" }
import.field.phone: { zh: "电话（隐藏）", en: "phone (masked)" }
import.field.contact: { zh: "联系方式（隐藏）", en: "contact (masked)" }
import.field.notes: { zh: "备注", en: "notes" }
import.field.date: { zh: "数据日期", en: "date of figures" }

import.row: { zh: "第 %d 行", en: "row %d" }
import.sheet_row: { zh: "「%s」第 %d 行", en: "“%s” row %d" }
import.column: { zh: "%s 列", en: "column %s" }

import.only_header:
  zh: "表里只有表头，没有数据行。"
  en: "The sheet has a header and no rows."
import.no_such_column:
  zh: "表里没有「%s」这一列。请用表头、列字母或从 1 起的列号。"
  en: "The sheet has no column “%s”. Use its header, its letter, or its number from 1."
import.no_such_field:
  zh: "没有「%s」这个字段。请写成「列=字段」，如 E=followers。可用：%s。"
  en: "There is no field “%s”. Write a column and its field as E=followers. The fields are: %s."
import.no_worksheets:
  zh: "只有 xlsx 文件才有工作表，请不要指定 sheet。"
  en: "Only an xlsx file has worksheets, so name no sheet."
import.strange_platforms:
  zh: "不认识的平台，将按原名保存：%s。请确认没有写错"
  en: "Not a known platform, and kept under that name: %s. Check the spelling"
import.no_such_sheet:
  zh: "没有叫「%s」的工作表。现有：%s。"
  en: "No worksheet is called “%s”. There are: %s."

import.ask_no_header:
  zh: "这张表没有表头，看不出每一列是什么。哪一列是昵称或账号，哪一列是粉丝数？"
  en: "This sheet has no header, so its columns are ambiguous. Which is the name or handle, and which the followers?"
import.ask_no_name:
  zh: "从表头看不出哪一列是达人的昵称、账号或主页链接。是哪一列？"
  en: "No header says which column is the creator's name, handle or profile link. Which is it?"
import.ask_platform:
  zh: "表里、文件名里都没写平台。这些达人是哪个平台的？"
  en: "Neither the sheet nor its name gives a platform. Which platform are these creators on?"
import.ask_one_platform:
  zh: "这张表有多个平台的列，还有些列没写是哪个平台的。它们属于哪个平台？"
  en: "This sheet has columns for several platforms, and some that name none. Which platform are those about?"
import.ask_rivals:
  zh: "%s 列和 %s 列都像是%s，但内容不同。用哪一列？"
  en: "Columns %s and %s could both be the %s, and they differ. Which one should be used?"
import.use_column: { zh: "用 %s 列", en: "Use column %s" }
import.ask_unit:
  zh: "「%s」里有小数，却没写单位。单位是什么？"
  en: "“%s” holds fractions and names no unit. What is the unit?"
import.unit_wan: { zh: "万", en: "Ten thousands" }
import.unit_thousand: { zh: "千", en: "Thousands" }
import.unit_million: { zh: "百万", en: "Millions" }
import.ask_decimal:
  zh: "「%s」里的 %s 有两种读法。这个点是小数点，还是千位分隔？"
  en: "In “%s”, %s reads two ways. Is the point a decimal point, or does it group thousands?"
import.decimal_point: { zh: "小数点", en: "Decimal point" }
import.decimal_comma: { zh: "千位分隔", en: "Groups thousands" }

import.sheet_skipped:
  zh: "工作表「%s」（%d 行）不像达人名单，未导入"
  en: "Worksheet “%s” (%d rows) does not look like a list of creators, and is left out"
import.sheet_hidden:
  zh: "隐藏的工作表「%s」（%d 行）未导入"
  en: "Hidden worksheet “%s” (%d rows) is left out"
import.first_of_rivals:
  zh: "%s取自「%s」，未用「%s」"
  en: "The %s comes from “%s”, not “%s”"
import.rates_as_fractions:
  zh: "「%s」按小数读：0.035 即 3.5%%"
  en: "“%s” is read as fractions: 0.035 is 3.5%%"
import.prices_in_yuan:
  zh: "国内平台未写币种的价格按人民币（假设）"
  en: "Prices with no currency on Chinese platforms are taken as yuan (assumed)"

import.refused_wide:
  zh: "有 %d 格，表头只有 %d 列，可能多了分隔符"
  en: "%d cells under %d headers, perhaps from a stray separator"
import.refused_summary: { zh: "是合计或说明：%s", en: "a total or a note: %s" }
import.refused_link: { zh: "不是达人主页的链接", en: "not a link to a creator's profile" }
import.refused_nameless: { zh: "没有昵称、账号或主页链接", en: "no name, handle or profile link" }
import.refused_no_account: { zh: "在要导入的平台上没有账号", en: "no account on a platform that is being imported" }
import.refused_platform: { zh: "没写平台", en: "no platform" }

import.unread: { zh: "%s读不懂：%s", en: "unreadable %s: %s" }
import.link_elsewhere: { zh: "链接是 %s 的，这一行却是 %s", en: "the link is to %s but the row says %s" }
import.id_rounded:
  zh: "ID %s 已被表格软件截断，请把这一列存为文本"
  en: "a spreadsheet has rounded the id %s; save that column as text"
import.no_currency: { zh: "价格没写币种，请告诉我币种", en: "the price names no currency; say which it is" }
import.reading: { zh: "%s 昵称、%s 粉丝", en: "%s name, %s followers" }
import.reading_with_category: { zh: "%s、%s 类别", en: "%s, %s category" }

import.bad_decimal: { zh: "decimal 只能是 point 或 comma。", en: "decimal must be point or comma." }
import.nothing_sent:
  zh: "没有可导入的内容。请发一个 xlsx 或 CSV，或直接粘贴表格、主页链接。"
  en: "There is nothing to import. Send an xlsx or CSV file, or paste a table or profile links."
import.no_such_file:
  zh: "这个对话里没有叫「%s」的文件，请再发一次。"
  en: "No file called “%s” was sent in this conversation. Please send it."
import.one_a_card:
  zh: "一张卡只能导入一个文件。请先确认一个，再导入下一个。"
  en: "One card imports one file. Confirm one, then import the next."
import.library_changed:
  zh: "达人库刚有变动，请再试一次。"
  en: "The library has just changed. Please try again."
import.some_refused: { zh: "%d 行未导入（共 %d 行）", en: "%d of %d rows refused" }
import.all_refused: { zh: "%d 行都无法导入：%s", en: "None of the %d rows can be imported: %s", one: "%d row was read, and cannot be imported: %s" }
import.nothing_new: { zh: "库里都已经有了，没有改动", en: "The library has all of this already. Nothing changed" }

import.title: { zh: "导入达人", en: "Import creators" }
import.done: { zh: "已导入", en: "Imported" }
import.confirm: { zh: "导入 %d 位", en: "Import %d creators", one: "Import %d creator" }
import.pasted: { zh: "粘贴的内容", en: "pasted text" }
import.rows: { zh: "共 %d 行", en: "%d rows", one: "%d row" }
import.count_new: { zh: "新增 %d", en: "%d new" }
import.count_updated: { zh: "更新 %d", en: "%d updated" }
import.count_repeated: { zh: "重复 %d", en: "%d repeated" }
import.count_refused: { zh: "未导入 %d", en: "%d refused" }
import.unchanged: { zh: "无变化 %d", en: "%d unchanged" }
import.engagement: { zh: "互动率 %s", en: "%s engagement" }
import.maps: { zh: "%s→%s", en: "%s → %s" }
import.mapping: { zh: "列对应", en: "Columns" }
import.unused: { zh: "不导入的列", en: "Columns left out" }
import.and_more: { zh: "%s，另有 %d 个", en: "%s and %d more" }
import.where_why: { zh: "%s：%s", en: "%s: %s" }
import.other_rows: { zh: "另有 %d 行", en: "%d more rows", one: "%d more row" }
import.refused: { zh: "未导入　%s", en: "Refused, %s" }
import.repeated: { zh: "重复　%s", en: "Repeated, %s" }
import.left_unknown: { zh: "记为未知　%s", en: "Left unknown, %s" }
import.repeats: { zh: "同%s", en: "same as %s" }
import.repeats_differently: { zh: "与%s同一账号但数据不同，以那一行为准", en: "same account as %s with other figures; that row is used" }
import.kept_apart:
  zh: "同名未合并 %d 位：%s"
  en: "%d namesakes kept apart: %s"
  one: "%d namesake kept apart: %s"
import.joined:
  zh: "%d 条旧记录与别的记录是同一账号，合为一条"
  en: "%d older records prove to be the same account as another, and are joined"
  one: "%d older record proves to be the same account as another, and is joined"
import.encoding: { zh: "按 %s 读取；有乱码请告诉我编码", en: "Read as %s; if names look garbled, name the encoding" }
import.answer_with_flags:
  zh: "请用参数回答，如 --column A=name --column 'E=followers(万)'、--platform、--decimal 或 --encoding。"
  en: "Answer with flags, such as --column A=name --column 'E=followers(k)', --platform, --decimal or --encoding."
import.read_as_gbk: { zh: "有乱码，按 GBK 重读", en: "Garbled: read as GBK" }
