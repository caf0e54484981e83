import type { Localised } from "../../base/text/Language.js"

const en = {
  user: "user before",
  assistant: "assistant",
  message: "MESSAGE",
  firstTurn: "(the first turn of its case)",
  reference: "production said, for reference only",
  more: "more",
  search: "search",
  noMatch: "no label fits",
  sketch: "Outline this turn in your own words, with no name, year or place",
  finished: "That was the last turn.",
  keys: "u undo · s skip · q stop · ↑↓ scroll",
  searchKeys: "type to search · ↑↓ choose · Enter pick · Ctrl+Z undo · Tab skip · Esc stop",
  sketchKeys: "Enter save · Ctrl+Z undo · Tab skip · Esc stop · ↑↓ scroll",
  lastKeys: "u undo · Enter or q stop",
}

export const wording: Localised<typeof en> = {
  en,
  zh: {
    user: "上一轮用户",
    assistant: "上一轮助理",
    message: "本轮消息",
    firstTurn: "（案件的第一轮）",
    reference: "线上的判定，仅供参考",
    more: "还有",
    search: "搜索",
    noMatch: "没有符合的标签",
    sketch: "用自己的话概述这一轮，不写姓名、年份、地名",
    finished: "这是最后一轮了。",
    keys: "u 撤销 · s 跳过 · q 结束 · ↑↓ 滚动",
    searchKeys: "输入以搜索 · ↑↓ 选择 · Enter 确定 · Ctrl+Z 撤销 · Tab 跳过 · Esc 结束",
    sketchKeys: "Enter 保存 · Ctrl+Z 撤销 · Tab 跳过 · Esc 结束 · ↑↓ 滚动",
    lastKeys: "u 撤销 · Enter 或 q 结束",
  },
}
