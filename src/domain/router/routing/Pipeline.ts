import type { Localised } from "../../base/text/Language.js"

export const stages = ["PLAN", "ARCH", "DESIGN", "DEV", "REVIEW", "TEST", "QA", "E2E", "DOCS", "VERIFY"] as const
export type Stage = (typeof stages)[number]

export const pipelineIds = [
  "chat",
  "fix",
  "quick-dev",
  "standard",
  "full",
  "test-first",
  "ui-only",
  "review-only",
  "docs-only",
  "security",
] as const
export type PipelineId = (typeof pipelineIds)[number]

export interface Pipeline {
  readonly stages: ReadonlyArray<Stage>
  /** What a prompt asks for when this pipeline applies. */
  readonly when: Localised
  /** Whether a wrong start costs the user so little that the embedded model may decide it alone. */
  readonly light: boolean
}

/** The one table behind the routing text, the remote layer's criteria and the manual. */
export const pipelines: Readonly<Record<PipelineId, Pipeline>> = {
  chat: {
    stages: [],
    when: {
      en: "no file change: a question, research, a plan to read, running git or a command",
      zh: "不改檔案：問答、研究、解釋、查詢、只供閱讀的計畫、執行 git 或指令",
    },
    light: true,
  },
  fix: {
    stages: ["DEV"],
    when: {
      en: "one small, obvious edit: a typo, value, rename or config line",
      zh: "一處明確的小修改：錯字、數值、改名、一行設定",
    },
    light: true,
  },
  "quick-dev": {
    stages: ["DEV", "REVIEW", "TEST"],
    when: { en: "a bug to repair, a small addition, or tests to add", zh: "修 bug、小幅擴充既有功能、補測試" },
    light: true,
  },
  standard: {
    stages: ["PLAN", "ARCH", "DEV", "REVIEW", "TEST", "DOCS"],
    when: { en: "a new feature with no UI, or a refactor across files", zh: "沒有 UI 的新功能，或跨檔案的重構、遷移" },
    light: false,
  },
  full: {
    stages: ["PLAN", "ARCH", "DESIGN", "DEV", "REVIEW", "TEST", "QA", "E2E", "DOCS"],
    when: { en: "a new feature with both UI and logic", zh: "同時需要 UI 與邏輯的新功能" },
    light: false,
  },
  "test-first": {
    stages: ["TEST", "DEV", "VERIFY"],
    when: { en: "tests before the code, said so (TDD)", zh: "明說要先寫測試（TDD）" },
    light: false,
  },
  "ui-only": {
    stages: ["DESIGN", "DEV", "QA"],
    when: { en: "looks only: style, layout, animation", zh: "只改外觀：樣式、版面、動畫" },
    light: true,
  },
  "review-only": {
    stages: ["REVIEW"],
    when: { en: "a review or audit, with no change", zh: "只審查或稽核，不修改" },
    light: true,
  },
  "docs-only": {
    stages: ["DOCS"],
    when: { en: "documents or comments only", zh: "只改文件或註解" },
    light: true,
  },
  security: {
    stages: ["DEV", "REVIEW", "TEST"],
    when: { en: "a vulnerability to repair, or hardening", zh: "修補漏洞或安全加固" },
    light: false,
  },
}

/** The pipeline that a name stands for, in any letter case and with any dash. `none` is an alias of `chat`. */
export const pipelineNamed = (name: string): PipelineId | undefined => {
  const id = name.toLowerCase().replace(/[\s_\u2010-\u2014]+/g, "-")
  return id === "none" ? "chat" : pipelineIds.find((known) => known === id)
}
