/** What a run did, in one line: the closing line, and the last run in `turnout status`. */
import type { Language, Localised } from "../../../base/text/Language.js"
import { printable } from "../../../base/text/printable.js"
import { mostFiles } from "../Change.js"
import type { Proof } from "../Run.js"
import type { RunRecord } from "../Session.js"
import { isCheck, type StageName } from "../Stage.js"

const reasons: Readonly<Record<Extract<Proof, { unchecked: string }>["unchecked"], Localised>> = {
  missing: { en: "no receipt", zh: "沒有收據" },
  stale: { en: "the code changed after the check", zh: "檢查後程式又改過" },
  failed: { en: "the check failed", zh: "檢查失敗" },
  passed: { en: "the new tests did not fail", zh: "新測試沒有失敗" },
  "no-command": { en: "no test command found", zh: "找不到測試指令" },
  "no-repository": { en: "not a git repository", zh: "不是 git 儲存庫" },
  "git-missing": { en: "git was not found", zh: "找不到 git" },
  "git-slow": { en: "git took too long", zh: "git 太久沒有回應" },
  "git-failed": { en: "git failed", zh: "git 執行失敗" },
}

export const proofText = (proof: Proof): Localised => {
  if ("unchecked" in proof) return reasons[proof.unchecked]
  const command = printable(proof.command)
  return {
    en: `${command} ${proof.passed ? "passed" : "failed first"}${proof.partial ? " (partial)" : ""}`,
    zh: `${command} ${proof.passed ? "通過" : "如預期先失敗"}${proof.partial ? "（部分）" : ""}`,
  }
}

export const uncheckedText = (stage: StageName, proof: Proof): Localised => ({
  en: `${stage} unchecked (${proofText(proof).en})`,
  zh: `${stage} 未經驗證（${proofText(proof).zh}）`,
})

export const filesText = (files: number): Localised => {
  const count = files < mostFiles ? files : `${mostFiles}+`
  return { en: `${count} ${files === 1 ? "file" : "files"}`, zh: `${count} 個檔案` }
}

const outcomeText = ({ run: { pipeline, stage, round }, outcome }: RunRecord): Localised => {
  switch (outcome) {
    case "passed":
      return { en: `${pipeline} complete`, zh: `${pipeline} 完成` }
    case "findings":
      return { en: `${pipeline} ended with findings`, zh: `${pipeline} 結束，有待處理的問題` }
    case "lapsed":
      return { en: `${pipeline} lapsed at ${stage}`, zh: `${pipeline} 在 ${stage} 沒有回報，已結束` }
    case "cancelled":
      return { en: `${pipeline} left at ${stage}`, zh: `${pipeline} 在 ${stage} 離開` }
    case "failed":
      return round > 1
        ? {
            en: `${pipeline} failed at ${stage} after ${round} rounds`,
            zh: `${pipeline} 失敗（${round} 輪後 ${stage} 仍未通過）`,
          }
        : { en: `${pipeline} failed at ${stage}`, zh: `${pipeline} 失敗（${stage} 未通過）` }
  }
}

const checkTexts = ({ run, outcome, lastSkipped }: RunRecord): ReadonlyArray<Localised> => {
  const cleared = outcome === "passed" ? [...run.done, { stage: run.stage, skipped: lastSkipped }] : run.done
  // A lone REVIEW has said all that there is to say by ending.
  const checks = run.done.length === 0 && run.proofs === undefined ? [] : cleared.filter(({ stage }) => isCheck(stage))
  return checks.map(({ stage, skipped }, index) => {
    const proof = run.proofs?.[stage]
    if (skipped) return { en: `${stage} skipped`, zh: `${stage} 跳過` }
    if (proof !== undefined) return "unchecked" in proof ? uncheckedText(stage, proof) : proofText(proof)
    return index === 0 && run.round > 1
      ? { en: `${stage} passed in round ${run.round}`, zh: `${stage} 第 ${run.round} 輪通過` }
      : { en: `${stage} passed`, zh: `${stage} 通過` }
  })
}

/** `quick-dev complete: 3 files, REVIEW passed in round 2, npm test passed`. */
export const recordText = (record: RunRecord, language: Language): string => {
  const [colon, comma] = language === "zh" ? ["：", "，"] : [": ", ", "]
  const details = [...(record.files > 0 ? [filesText(record.files)] : []), ...checkTexts(record)]
  const outcome = outcomeText(record)[language]
  return details.length === 0 ? outcome : outcome + colon + details.map((detail) => detail[language]).join(comma)
}
