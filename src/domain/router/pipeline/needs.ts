/** Which checks a change needs, whether a run gives them, and what the agent may therefore not leave out. */
import type { PipelineId } from "../routing/Pipeline.js"
import type { Settings } from "../routing/Settings.js"
import { type Change, noChange } from "./Change.js"
import { needsApproval, type Processes, smallChange, stagesOf, teamBrief, teamStages } from "./Process.js"
import { checksOf, type Run, sourceOf } from "./Run.js"
import type { Session } from "./Session.js"
import { fromFirstCheck, isBuiltIn, isCheck, type StageName, takesReceipt } from "./Stage.js"
import { isVariant } from "./wording/briefs.js"

/** A pipeline whose checks a change needs, and why. */
export type Need = { readonly pipeline: PipelineId } & (
  | { readonly because: "path"; readonly path: string }
  | { readonly because: "files" | "lines"; readonly count: number }
)

export const stagesNeeded = (processes: Processes, { pipeline }: Need): ReadonlyArray<StageName> =>
  fromFirstCheck(stagesOf(processes, pipeline))

const needOfSize = ({ code, lines }: Change, processes: Processes): ReadonlyArray<Need> => {
  const small = smallChange(processes)
  if (code.length > small.files) return [{ pipeline: "quick-dev", because: "files", count: code.length }]
  return lines > small.lines ? [{ pipeline: "quick-dev", because: "lines", count: lines }] : []
}

/** The needs of the team's `paths` come first. */
export const needsOf = (change: Change | undefined = noChange, processes: Processes): ReadonlyArray<Need> =>
  [...change.matches.map((match): Need => ({ ...match, because: "path" })), ...needOfSize(change, processes)].filter(
    (need) => stagesNeeded(processes, need).length > 0,
  )

export const isUsersChoice = ({ state, classification }: Session): boolean =>
  classification?.source === "explicit" || (state.status === "ACTIVE" && state.run.origin === "user")

/** What the edits that no check has taken on still need. Over the user's tag, only the team's `paths` count. */
export const openNeeds = (session: Session, processes: Processes): ReadonlyArray<Need> =>
  needsOf(session.change, processes).filter(({ because }) => because === "path" || !isUsersChoice(session))

/** Whether a run's checks include a needed stage. A path's pipeline may ask for its own kind of REVIEW or TEST. */
export const hasStage = (run: Run, need: Need, stage: StageName, processes: Processes): boolean => {
  const own = checksOf(run).find((name) => name === stage || (takesReceipt(name) && takesReceipt(stage)))
  if (own === undefined) return false
  const source = sourceOf(run, own)
  const brief = teamBrief(processes, need.pipeline, stage)
  const isSpecial =
    isVariant(need.pipeline, stage) || (brief !== undefined && brief !== teamBrief(processes, source, own))
  return need.because !== "path" || source === need.pipeline || !isSpecial
}

export const meets = (run: Run, need: Need, processes: Processes): boolean =>
  (need.because === "path" && (run.change ?? noChange).matches.some(({ pipeline }) => pipeline === need.pipeline)) ||
  stagesNeeded(processes, need)
    .filter((stage) => isCheck(stage) || !isBuiltIn(stage))
    .every((stage) => hasStage(run, need, stage, processes))

/** Whether the user's tag, or the team's `stages`, `approve`, `check` or `paths`, ask for one of a run's stages. */
export const isRequired = (run: Run, stage: StageName, { processes, check }: Settings): boolean =>
  run.origin === "user" ||
  teamStages(processes, sourceOf(run, stage)) !== undefined ||
  needsApproval(processes, sourceOf(run, stage), stage) ||
  (check !== undefined && takesReceipt(stage)) ||
  needsOf(run.change, processes).some(
    (need) => need.because === "path" && stagesNeeded(processes, need).includes(stage),
  )
