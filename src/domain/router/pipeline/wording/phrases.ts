import type { Localised } from "../../../base/text/Language.js"

/** The sentences around a brief. They state the user's set-up as fact: bare orders can trip a model's defences. */
export interface Phrases {
  readonly standing: (pipeline: string, progress: string) => string
  readonly round: (round: string, check: string) => string
  readonly passWhen: string
  readonly show: string
  readonly teamAdds: string
  readonly teamPass: string
  readonly teamShow: string
  readonly delegate: (subagent: string) => string
  readonly report: (stage: string) => string
  readonly maySkip: (stage: string) => string
  readonly noSkip: string
  readonly whilePlanning: string
  readonly commitWaits: string
  readonly commitNow: string
  readonly mayOverrule: (ids: string) => string
  readonly allAtOnce: string
  readonly reminder: (stage: string) => string
  readonly recap: string
}

export const phrases: Localised<Phrases> = {
  en: {
    standing: (pipeline, progress) =>
      `The user's turnout set-up runs this task as the ${pipeline} pipeline: ${progress}`,
    round: (round, check) =>
      `This is round ${round}: ${check} failed, so mend what it found. The checks then run again.`,
    passWhen: "It passes when ",
    show: "Show ",
    teamAdds: "The team adds: ",
    teamPass: "all of that is done and holds.",
    teamShow: "what you did and ran, with the results.",
    delegate: (subagent) =>
      `For fresh eyes, give this stage to the ${subagent} subagent, with the request, the changed files and this brief, and report its verdict once it is back.`,
    report: (stage) =>
      `Do this stage only. End your reply with [turnout: ${stage} pass] or [turnout: ${stage} fail] on a line of its own, or with [turnout: wait] if you need the user.`,
    maySkip: (stage) => `If the stage has nothing to do, end with [turnout: ${stage} skip <reason>].`,
    noSkip: "The user chose this pipeline, so no stage is skipped.",
    whilePlanning: "In plan mode, only plan, and end with [turnout: wait] until the plan is approved.",
    commitWaits: "A commit, push or pull request waits for the last check.",
    commitNow: "This is the last stage: once it passes, make any commit, push or pull request that the user asked for.",
    mayOverrule: (ids) =>
      `The pipeline was picked automatically. If it is wrong, do what fits and end with [turnout: route <id>]: ${ids}.`,
    allAtOnce:
      "The host may not let another brief through, so go on with the stages below, and end with one report line for each, in order.",
    reminder: (stage) =>
      `Your reply did not end with a report for ${stage}. Finish the stage if it isn't done. This is the only reminder.`,
    recap: "This is where it stood. Carry on from here unless the user asks for something else.",
  },
  zh: {
    standing: (pipeline, progress) => `使用者設定的 turnout 正以 ${pipeline} pipeline 進行這項工作：${progress}`,
    round: (round, check) => `這是第 ${round} 輪：${check} 未通過，請修正它發現的問題，之後會重新檢查。`,
    passWhen: "通過條件：",
    show: "請附上：",
    teamAdds: "團隊另有要求：",
    teamPass: "上述事項都已完成且成立。",
    teamShow: "做了什麼、執行了什麼，以及結果。",
    delegate: (subagent) =>
      `為了換一雙眼睛，請把需求、改動的檔案與這段說明交給 ${subagent} subagent，等它完成後再回報它的結論。`,
    report: (stage) =>
      `只做這個階段。回覆的最後一行單獨寫 [turnout: ${stage} pass] 或 [turnout: ${stage} fail]；需要使用者回應時寫 [turnout: wait]。`,
    maySkip: (stage) => `這個階段無事可做時，寫 [turnout: ${stage} skip <原因>]。`,
    noSkip: "這條 pipeline 由使用者指定，不可跳過任何階段。",
    whilePlanning: "若在 plan mode 中，只做計畫；計畫獲准前以 [turnout: wait] 結尾。",
    commitWaits: "commit、push 與 pull request 等最後一項檢查通過再做。",
    commitNow: "這是最後一個階段：通過後，再進行使用者要求的 commit、push 或 pull request。",
    mayOverrule: (ids) =>
      `這條 pipeline 是自動選的。若不合適，請照合適的方式處理，並以 [turnout: route <id>] 結尾：${ids}。`,
    allAtOnce: "之後的說明可能無法送達，請接著完成下列階段，並在最後依序為每個階段各寫一行回報。",
    reminder: (stage) => `你的回覆結尾沒有 ${stage} 的回報。若尚未完成，請先完成。只提醒這一次。`,
    recap: "以上是先前的進度。除非使用者另有要求，請從這裡繼續。",
  },
}
