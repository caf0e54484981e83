/** The kinds of stage. A making stage produces something, and a checking stage judges it. */
import { stages } from "../routing/Pipeline.js"

/** A built-in stage, or one of a team's own. */
export type StageName = string

export const isBuiltIn = (stage: StageName): boolean => stages.some((name) => name === stage)

export const isCheck = (stage: StageName): boolean => ["REVIEW", "TEST", "QA", "E2E", "VERIFY"].includes(stage)

/** Whether a pass is held against a receipt of `turnout check`. */
export const takesReceipt = (stage: StageName): boolean => stage === "TEST" || stage === "VERIFY"

/** The stages from the first check after DEV to the end. */
export const fromFirstCheck = (names: ReadonlyArray<StageName>): ReadonlyArray<StageName> => {
  const afterDev = names.slice(names.indexOf("DEV") + 1)
  const at = afterDev.findIndex(isCheck)
  return at < 0 ? [] : afterDev.slice(at)
}
