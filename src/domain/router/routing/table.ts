/** What the agent is told when the choice of pipeline is its own. None of it ever echoes the prompt. */

import type { Language, Localised } from "../../base/text/Language.js"
import { type Processes, stagesOf } from "../pipeline/Process.js"
import { type PipelineId, pipelineIds, pipelines } from "./Pipeline.js"

const en = {
  role: "You are the Pipeline router. The user set up turnout so that you pick one pipeline for this prompt.",
  header: "| pipeline | stages | when |",
  principles: (askTool: string | undefined): ReadonlyArray<string> => [
    "Lean towards a pipeline when files will change.",
    "Questions, research, explanations and trivial asks are chat: answer directly, with no pipeline or report.",
    "Split a compound task and take its parts in order.",
    `When unsure, ask the user${askTool ? ` with ${askTool}` : ""}.`,
  ],
  order:
    "Otherwise start the first stage now, and do only that one. End your reply with the route line and that stage's report, such as:\n[turnout: route quick-dev]\n[turnout: DEV pass]\nThe next stage's brief follows. A commit, push or PR waits for the last check. An exact form of answer that the user asked for wins over these lines.",
  pointer:
    "turnout: pick a pipeline from the table above. Unless it is chat, do its first stage and end with [turnout: route <id>] and that stage's report, unless the user asked for an exact form of answer.",
  hint: (pipeline: PipelineId): string => `Local guess: ${pipeline}.`,
  planMode: "In plan mode, report nothing until the plan is approved; it then counts as PLAN and ARCH.",
}

const wording: Localised<typeof en> = {
  en,
  zh: {
    role: "你是 Pipeline 路由器。使用者設定了 turnout，請你為這則訊息選一條 pipeline。",
    header: "| pipeline | 階段 | 適用時機 |",
    principles: (askTool) => [
      "會改動檔案時，偏向使用 pipeline。",
      "問答、研究、解釋、查詢與 trivial 的小事屬於 chat：直接回答，不呼叫 pipeline，也不用回報。",
      "複合任務先分解，再依序處理。",
      `不確定時，${askTool ? `用 ${askTool} ` : ""}詢問使用者。`,
    ],
    order:
      "其餘情況請立刻開始第一個階段，且只做這個階段。回覆的最後寫上路由行與該階段的回報，例如：\n[turnout: route quick-dev]\n[turnout: DEV pass]\n接著會收到下一階段的說明。commit、push 與 PR 等最後一項檢查通過再做。若使用者指定了回答的確切格式，以該格式為準，不寫這些行。",
    pointer:
      "turnout：請依前面的表格選 pipeline。若不是 chat，做第一個階段，最後寫上 [turnout: route <id>] 與該階段的回報；使用者指定了回答的確切格式時則不寫。",
    hint: (pipeline) => `本機推測：${pipeline}。`,
    planMode: "在 plan mode 中，計畫獲准前不要回報；獲准的計畫即算完成 PLAN 與 ARCH。",
  },
}

export interface TableOptions {
  readonly language: Language
  readonly processes: Processes
  /** The host's tool for asking the user, where it has one. */
  readonly askTool: string | undefined
  readonly hint: PipelineId | undefined
  readonly planMode: boolean
}

const remarks = ({ language, hint, planMode }: TableOptions): ReadonlyArray<string> => [
  ...(hint === undefined ? [] : [wording[language].hint(hint)]),
  ...(planMode ? [wording[language].planMode] : []),
]

/** Keeps the table under 2,000 characters, whatever a team's process. */
const longestStageList = 48

export const routingTable = (options: TableOptions): string => {
  const { language, processes, askTool } = options
  const { role, header, principles, order } = wording[language]
  const row = (id: PipelineId): string => {
    const all = stagesOf(processes, id).join(" ")
    const stages = all.length > longestStageList ? all.slice(0, longestStageList).replace(/\S*$/, "…") : all
    return `| ${id} | ${stages || "-"} | ${pipelines[id].when[language]} |`
  }
  const bullets = principles(askTool).map((principle) => `- ${principle}`)
  return [role, header, "|---|---|---|", ...pipelineIds.map(row), ...bullets, order, ...remarks(options)].join("\n")
}

/** One line in place of a table that the agent has already. */
export const tablePointer = (options: TableOptions): string =>
  [wording[options.language].pointer, ...remarks(options)].join(" ")

/** Whether a transcript's text holds the table or its pointer. Matches the openings only: some hosts escape `<`. */
export const holdsTable = (text: string): boolean =>
  Object.values(wording).some(({ role, pointer }) => text.includes(role) || text.includes(pointer.slice(0, 30)))
