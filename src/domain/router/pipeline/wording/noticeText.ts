import { head } from "../../../base/text/clip.js"
import type { Language, Localised } from "../../../base/text/Language.js"
import { printable } from "../../../base/text/printable.js"
import { pipelineIds } from "../../routing/Pipeline.js"
import { allStages, type Run } from "../Run.js"
import type { Outcome } from "../Session.js"
import type { Notice } from "../Transition.js"

const longestReason = 120

const endingOf = ({ pipeline, stage, round }: Run, outcome: Outcome): Localised => {
  if (outcome === "passed") return { en: `${pipeline} complete`, zh: `${pipeline} 完成` }
  if (outcome === "findings") return { en: `${pipeline} ended with findings`, zh: `${pipeline} 結束，有待處理的問題` }
  return round > 1
    ? {
        en: `${pipeline} failed at ${stage} after ${round} rounds`,
        zh: `${pipeline} 失敗：${round} 輪後 ${stage} 仍未通過`,
      }
    : { en: `${pipeline} failed at ${stage}`, zh: `${pipeline} 失敗：${stage} 未通過` }
}

const wordsOf = (notice: Notice): Localised => {
  switch (notice._tag) {
    case "Started": {
      const { pipeline } = notice.run
      const stages = allStages(notice.run).join(" → ")
      return { en: `${pipeline} started (${stages})`, zh: `${pipeline} 開始（${stages}）` }
    }
    case "Ended":
      return endingOf(notice.run, notice.outcome)
    case "Skipped": {
      const reason = printable(head(notice.reason, longestReason))
      return {
        en: `${notice.stage} skipped: ${reason || "no reason given"}`,
        zh: `跳過 ${notice.stage}：${reason || "未說明原因"}`,
      }
    }
    case "Parked":
      return {
        en: `${notice.run.pipeline} is waiting at ${notice.run.stage}; [pipeline:chat] leaves it`,
        zh: `${notice.run.pipeline} 停在 ${notice.run.stage}；輸入 [pipeline:chat] 可離開`,
      }
    case "Held": {
      const { pipeline, stage } = notice.run
      return {
        en: `${stage} waits for the background tasks; [pipeline:${pipeline}] goes on now, [pipeline:chat] leaves`,
        zh: `${stage} 會等背景工作結束；輸入 [pipeline:${pipeline}] 可立刻繼續，[pipeline:chat] 可離開`,
      }
    }
    case "Lapsed":
      return {
        en: `${notice.run.pipeline} lapsed at ${notice.run.stage}`,
        zh: `${notice.run.pipeline} 在 ${notice.run.stage} 沒有回報，已結束`,
      }
    case "Left":
      return { en: `left ${notice.run.pipeline}`, zh: `已離開 ${notice.run.pipeline}` }
    case "Cancelled":
      return {
        en: "cancelled. Routing rests until your next tag; [pipeline:chat] resumes it",
        zh: "已取消。路由會暫停到下一個標籤；輸入 [pipeline:chat] 可恢復",
      }
    case "UnknownTag": {
      const ids = [...pipelineIds, "cancel"].join(", ")
      return { en: `that tag names no pipeline. Valid: ${ids}`, zh: `標籤中的 pipeline 不存在。可用：${ids}` }
    }
  }
}

/** All of a step's notices as one line for the user, or undefined where there are none. */
export const noticeText = (notices: ReadonlyArray<Notice>, language: Language): string | undefined => {
  const endedAtOnce = notices.at(-1)?._tag === "Ended"
  const shown = notices.filter(({ _tag }) => !(endedAtOnce && _tag === "Started"))
  return shown.length === 0 ? undefined : `turnout: ${shown.map((notice) => wordsOf(notice)[language]).join(" · ")}`
}
