import { head } from "../../../base/text/clip.js"
import type { Language, Localised } from "../../../base/text/Language.js"
import { printable } from "../../../base/text/printable.js"
import { pipelineIds } from "../../routing/Pipeline.js"
import type { Need } from "../needs.js"
import { allStages } from "../Run.js"
import type { Notice } from "../Transition.js"
import { filesText, proofText, recordText, uncheckedText } from "./recordText.js"

const longestReason = 120

const causeOf = (need: Need): Localised => {
  if (need.because === "path") return { en: printable(need.path), zh: printable(need.path) }
  return need.because === "files" ? filesText(need.count) : { en: `${need.count} lines`, zh: `${need.count} 行` }
}

const wordsOf = (notice: Notice): Localised => {
  switch (notice._tag) {
    case "Started": {
      const { pipeline } = notice.run
      const stages = allStages(notice.run).join(" → ")
      return { en: `${pipeline} started (${stages})`, zh: `${pipeline} 開始（${stages}）` }
    }
    case "Ended":
      return { en: recordText(notice.record, "en"), zh: recordText(notice.record, "zh") }
    case "Raised": {
      const { pipeline, stage } = notice.run
      const cause = causeOf(notice.need)
      return {
        en: `${cause.en} changed, so ${pipeline} goes on at ${stage}`,
        zh: `改動了 ${cause.zh}，${pipeline} 從 ${stage} 繼續`,
      }
    }
    case "Unchecked":
      return uncheckedText(notice.stage, notice.proof)
    case "Refused": {
      const reason = proofText(notice.proof)
      return { en: `${notice.stage} failed (${reason.en})`, zh: `${notice.stage} 未通過（${reason.zh}）` }
    }
    case "Outweighed":
      return {
        en: `${notice.stage} failed, on its subagent's verdict`,
        zh: `依 subagent 的結論，${notice.stage} 未通過`,
      }
    case "AwaitsApproval": {
      const stage = notice.run.done.at(-1)?.stage
      return {
        en: `${stage} waits for your go-ahead or correction; [pipeline:chat] leaves`,
        zh: `${stage} 等你同意或修正；輸入 [pipeline:chat] 可離開`,
      }
    }
    case "BadSettings":
      return {
        en: "a setting has a mistake, and is not in force; turnout doctor says where",
        zh: "有設定寫錯，因此沒有生效；位置請看 turnout doctor",
      }
    case "RemoteDown":
      return {
        en: "the remote layer failed three times in a row, so the agent decides instead; turnout doctor says why",
        zh: "遠端分類連續失敗三次，改由 agent 決定；原因請看 turnout doctor",
      }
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
        en: `${stage} waits for a background subagent; [pipeline:${pipeline}] goes on now, [pipeline:chat] leaves`,
        zh: `${stage} 會等背景的 subagent 結束；輸入 [pipeline:${pipeline}] 可立刻繼續，[pipeline:chat] 可離開`,
      }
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

/** All of a transition's notices as one line for the user, or undefined where there are none. */
export const noticeText = (notices: ReadonlyArray<Notice>, language: Language): string | undefined => {
  // The closing line says all that these two would.
  const hasEnded = notices.at(-1)?._tag === "Ended"
  const shown = notices.filter(({ _tag }) => !(hasEnded && (_tag === "Started" || _tag === "Unchecked")))
  return shown.length === 0 ? undefined : `turnout: ${shown.map((notice) => wordsOf(notice)[language]).join(" · ")}`
}
