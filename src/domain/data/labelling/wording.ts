import type { Localised } from "../../text/Language.js"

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
    user: "上一輪使用者",
    assistant: "上一輪助理",
    message: "本輪訊息",
    firstTurn: "（案件的第一輪）",
    reference: "線上的判定，僅供參考",
    more: "還有",
    search: "搜尋",
    noMatch: "沒有符合的標籤",
    sketch: "用自己的話概述這一輪，不寫姓名、年份、地名",
    finished: "這是最後一輪了。",
    keys: "u 復原 · s 跳過 · q 結束 · ↑↓ 捲動",
    searchKeys: "輸入以搜尋 · ↑↓ 選擇 · Enter 確定 · Ctrl+Z 復原 · Tab 跳過 · Esc 結束",
    sketchKeys: "Enter 儲存 · Ctrl+Z 復原 · Tab 跳過 · Esc 結束 · ↑↓ 捲動",
    lastKeys: "u 復原 · Enter 或 q 結束",
  },
}
