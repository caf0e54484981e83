import type { Localised } from "../../../base/text/Language.js"
import type { StageName } from "../Stage.js"
import type { Objection } from "../Transition.js"

/** The sentences around a brief. They state the user's set-up as fact: bare orders can trip a model's defences. */
const en = {
  standing: (pipeline: string, progress: string): string =>
    `The user's turnout set-up runs this task as the ${pipeline} pipeline: ${progress}`,
  raised: "Your edits so far count as DEV, and a change like this is checked before the turn ends.",
  round: (round: string, check: StageName, lackedReceipt?: boolean): string =>
    `This is round ${round}: ${check} ${lackedReceipt ? "had no valid receipt, so change only what keeps the check from passing, if anything" : "failed, so mend what it found"}. The checks then run again.`,
  passWhen: "It passes when ",
  show: "Show ",
  teamAdds: "The team adds: ",
  teamPass: "all of that is done and holds.",
  teamShow: "what you did and ran, with the results.",
  delegate: (subagent: string): string =>
    `Give the ${subagent} subagent this brief, the request and the changed files.`,
  receipt: (checkCommand: string): string => `Run \`${checkCommand}\` last, and copy its last line above your report.`,
  forApproval: (stage: StageName): string =>
    `The user approves ${stage} before anything else is done, so show them its result and stop.`,

  report: (stage: StageName): string => `End with the line [turnout: ${stage} pass] or [turnout: ${stage} fail].`,
  howToReport: "Do one stage a reply. If you need the user, end with [turnout: wait] instead.",
  maySkip: (stage: StageName): string => `If the stage has nothing to do, end with [turnout: ${stage} skip <reason>].`,
  noSkip: "It can't be skipped.",
  whilePlanning: "In plan mode, only plan, and end with [turnout: wait] until the plan is approved.",
  mayOverrule: (ids: string): string =>
    `The pipeline was picked automatically. If it is wrong, do what fits and end with [turnout: route <id>]: ${ids}.`,
  mayBeNeedless: "If no code changes, just do what was asked and answer, with no report.",
  commitWaits: "A commit, push or PR waits for the last stage.",
  commitNow: "Once it passes, make any commit, push or PR that was asked for.",

  noReport: "No report is needed: just answer the user.",
  formWins: "If the user asked for an exact form of answer, reply in that form alone, with no turnout line.",
  answerNow: "The user may see only this reply, so answer their request in it: what changed, and what was checked.",
  answerIfLast:
    "If the turn ends with this reply, answer the user's request in it: what changed, and what was checked.",
  formComesNext:
    "If the user asked for an exact form of answer, send only the turnout lines now, and you will be asked for it next.",
  finalAnswer:
    "The pipeline is over. Now answer the user's request: what changed, and what was checked. If they asked for an exact form of answer, reply in that form alone. Add no turnout line.",

  allAtOnce:
    "The host may not let another brief through, so go on with the stages below, and end with one report line for each, in order.",
  reminder: (stage: StageName): string =>
    `Your reply did not end with a report for ${stage}. Finish the stage if it isn't done. This is the only reminder.`,
  skipRefused: (stage: StageName): string =>
    `The skip of ${stage} was refused, since the user or their team asks for that stage. Do it now. This is the only reminder.`,
  recap: "This is where it stood. Carry on from here unless the user asks for something else.",
  approval: (stage: StageName): string =>
    `${stage} waits for the user's approval. Is their message a go-ahead or a correction? If it is a correction, revise ${stage}, show it, and end with [turnout: ${stage} pass]. If it is neither, only answer it. If it is a go-ahead, go on:`,
  objection: (stage: StageName, { _tag, command }: Objection): string =>
    `${stage} was reported as passed, but ${
      {
        Missing: `the reply has no receipt of ${command}.`,
        Stale: `the receipt is stale: the code has changed since ${command} ran, or it was copied wrongly.`,
        Failed: `the receipt says that ${command} failed. Mend the cause, or report the stage as failed.`,
        Passed: `the receipt says that ${command} passed, and the new tests must fail until the code is written.`,
      }[_tag]
    }`,
  orUnchecked: "If that can't be had, say why: another pass is then shown to the user as unchecked.",
  orFails: "The team requires this check, so another pass without it fails the stage.",
}

export const phrases: Localised<typeof en> = {
  en,
  zh: {
    standing: (pipeline, progress) => `使用者設定的 turnout 正以 ${pipeline} pipeline 進行這項工作：${progress}`,
    raised: "你到目前為止的修改算作 DEV；這樣的變更要先檢查，這一輪才結束。",
    round: (round, check, lackedReceipt) =>
      `這是第 ${round} 輪：${check} ${lackedReceipt ? "缺少有效的收據，沒有妨礙檢查的問題就不必修改" : "未通過，請修正它發現的問題"}，之後會重新檢查。`,
    passWhen: "通過條件：",
    show: "請附上：",
    teamAdds: "團隊另有要求：",
    teamPass: "上述事項都已完成且成立。",
    teamShow: "做了什麼、執行了什麼，以及結果。",
    delegate: (subagent) => `請把這段說明、需求與改動的檔案交給 ${subagent} subagent。`,
    receipt: (checkCommand) => `最後執行 \`${checkCommand}\`，把它輸出的最後一行抄在回報的上一行。`,
    forApproval: (stage) => `${stage} 要先經使用者同意才能繼續，請呈現結果後停下。`,

    report: (stage) => `最後一行單獨寫 [turnout: ${stage} pass] 或 [turnout: ${stage} fail]。`,
    howToReport: "每則回覆只做一個階段。需要使用者回應時，則以 [turnout: wait] 結尾。",
    maySkip: (stage) => `這個階段無事可做時，寫 [turnout: ${stage} skip <原因>]。`,
    noSkip: "這個階段不可跳過。",
    whilePlanning: "若在 plan mode 中，只做計畫；計畫獲准前以 [turnout: wait] 結尾。",
    mayOverrule: (ids) =>
      `這條 pipeline 是自動選的。若不合適，請照合適的方式處理，並以 [turnout: route <id>] 結尾：${ids}。`,
    mayBeNeedless: "若不必改程式，照需求做完並回答即可，不用回報。",
    commitWaits: "commit、push 與 PR 等最後一個階段再做。",
    commitNow: "通過後，再進行使用者要求的 commit、push 或 PR。",

    noReport: "不需要回報，直接回答使用者即可。",
    formWins: "若使用者指定了回答的確切格式，就只用該格式回覆，不加任何 turnout 行。",
    answerNow: "使用者可能只看到這則回覆，請在其中回答他的需求：改了什麼、檢查了什麼。",
    answerIfLast: "若這一輪在這則回覆結束，請在其中回答使用者的需求：改了什麼、檢查了什麼。",
    formComesNext: "若使用者指定了回答的確切格式，現在只送出 turnout 行，接著會請你作答。",
    finalAnswer:
      "pipeline 已結束。現在請回答使用者的需求：改了什麼、檢查了什麼。若使用者指定了回答的確切格式，就只用該格式回覆。不要加任何 turnout 行。",

    allAtOnce: "之後的說明可能無法送達，請接著完成下列階段，並在最後依序為每個階段各寫一行回報。",
    reminder: (stage) => `你的回覆結尾沒有 ${stage} 的回報。若尚未完成，請先完成。只提醒這一次。`,
    skipRefused: (stage) => `使用者或團隊要求 ${stage}，因此不接受跳過。請現在完成它。只提醒這一次。`,
    recap: "以上是先前的進度。除非使用者另有要求，請從這裡繼續。",
    approval: (stage) =>
      `${stage} 正等待使用者同意。這則訊息是同意，還是要求修正？若是修正，請修改 ${stage}、呈現結果，並以 [turnout: ${stage} pass] 結尾。若兩者都不是，只回答它。若是同意，請繼續：`,
    objection: (stage, { _tag, command }) =>
      `你回報 ${stage} 通過，但${
        {
          Missing: `回覆裡沒有 ${command} 的收據。`,
          Stale: `收據已失效：${command} 執行後程式又改過，或是抄錯了。`,
          Failed: `收據顯示 ${command} 失敗。請修正原因，或回報這個階段失敗。`,
          Passed: `收據顯示 ${command} 通過，而新測試在寫實作之前應該失敗。`,
        }[_tag]
      }`,
    orUnchecked: "若做不到，請說明原因：再次回報通過，使用者會看到這個階段未經驗證。",
    orFails: "團隊要求這項檢查，沒有它而再次回報通過，這個階段就算失敗。",
  },
}
