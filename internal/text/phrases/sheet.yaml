sheet.too_large:
  zh: "文件超过 %v MB 的上限，请拆成几份再发。"
  en: "The file is over the limit of %v MB. Split it and send the parts."
sheet.unpacks_too_large:
  zh: "文件解压后超过 %v MB 的上限，请拆成几份再发。"
  en: "Unpacked, the file is over the limit of %v MB. Split it and send the parts."
sheet.too_many_rows:
  zh: "表格超过 %d 行的上限，请拆成几份再发。"
  en: "The sheet is over the limit of %d rows. Split it and send the parts."
sheet.too_many_cells:
  zh: "表格的单元格太多，请删掉用不到的列再发。"
  en: "The sheet has too many cells. Delete the columns that are not needed and send it again."
sheet.empty:
  zh: "表格是空的，没有可导入的内容。"
  en: "The sheet is empty, so there is nothing to import."
sheet.old_or_locked:
  zh: "这是旧版 .xls 或带密码的文件。请另存为不带密码的 .xlsx 或 CSV。"
  en: "This is an old .xls file, or one with a password. Save it as .xlsx or CSV, without a password."
sheet.not_a_table:
  zh: "这个文件不是表格。支持 xlsx、CSV 和 TSV；如果是无 BOM 的 UTF-16，请指定 encoding。"
  en: "This file is not a table. Send xlsx, CSV or TSV; for UTF-16 without a byte-order mark, name the encoding."
sheet.damaged:
  zh: "文件已损坏，或不是 xlsx。请另存为 .xlsx 或 CSV 再发。"
  en: "The file is damaged, or is not xlsx. Save it again as .xlsx or CSV."
sheet.bad_encoding:
  zh: "无法按「%s」编码读取。请指定 encoding（如 utf-8、gbk、utf-16le），或另存为 xlsx。"
  en: "The file cannot be read as “%s”. Name an encoding, such as utf-8, gbk or utf-16le, or save it as xlsx."
