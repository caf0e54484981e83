/** Puts an instruction into the agent's words. How to report is said once, and a later brief is its stage's job. */
import type { Language } from "../../../base/text/Language.js"
import type { Abilities } from "../../hosts/Abilities.js"
import { pipelineIds } from "../../routing/Pipeline.js"
import type { Settings } from "../../routing/Settings.js"
import { marked } from "../../routing/systemText.js"
import { routingTable, tablePointer } from "../../routing/table.js"
import { isRequired } from "../needs.js"
import { subagentOf } from "../onWork.js"
import { needsApproval, teamBrief } from "../Process.js"
import { isPastDev, mostRounds, needsNoReport, type Run, sourceOf } from "../Run.js"
import { isCheck, type StageName, takesReceipt } from "../Stage.js"
import { progressOf } from "../statusLine.js"
import type { Instruction, RunInstruction } from "../Transition.js"
import { type Brief, builtInBrief, isVariant } from "./briefs.js"
import { phrases } from "./phrases.js"

export interface Audience {
  readonly host: Abilities
  readonly language: Language
  readonly settings: Settings
  /** How the agent spells `turnout check`. Undefined where that would find nothing to run. */
  readonly checkCommand: string | undefined
  /** Whether the text holds a stop, and so comes after a reply that was meant as the user's answer. */
  readonly isAtStop: boolean
}

type Lines = ReadonlyArray<string | false | undefined>

const briefOf = (run: Run, stage: StageName, { language, settings }: Audience): Brief => {
  const say = phrases[language]
  const pipeline = sourceOf(run, stage)
  const builtIn = builtInBrief(pipeline, stage)?.[language]
  const own = teamBrief(settings.processes, pipeline, stage)
  if (builtIn && own === undefined) return builtIn
  return builtIn && isVariant(pipeline, stage)
    ? { ...builtIn, task: `${builtIn.task} ${say.teamAdds}${own}` }
    : { task: own ?? stage, pass: say.teamPass, show: say.teamShow }
}

const receiptLine = (stage: StageName, { language, checkCommand }: Audience): string | undefined =>
  takesReceipt(stage) && checkCommand !== undefined ? phrases[language].receipt(checkCommand) : undefined

const stageLines = (run: Run, stage: StageName, audience: Audience): Lines => {
  const say = phrases[audience.language]
  const { task, pass, show } = briefOf(run, stage, audience)
  const subagent = audience.host.hasSubagents && subagentOf[stage]
  return [
    `${stage}: ${task}`,
    say.passWhen + pass,
    subagent && say.delegate(subagent),
    receiptLine(stage, audience) ?? say.show + show,
    needsApproval(audience.settings.processes, sourceOf(run, stage), stage) && say.forApproval(stage),
  ]
}

const isFirstGuess = (run: Run): boolean => run.origin === "router" && run.done.length === 0 && run.round === 1

const reportLines = (run: Run, { host, language, settings }: Audience): Lines => {
  const say = phrases[language]
  const overrule = isFirstGuess(run) && say.mayOverrule(pipelineIds.join(", "))
  if (needsNoReport(run) && run.origin === "router") return [say.noReport, overrule]
  if (run.taught) return [say.report(run.stage)]
  return [
    say.report(run.stage),
    say.howToReport,
    isRequired(run, run.stage, settings) ? say.noSkip : say.maySkip(run.stage),
    host.planModeIn === "nowhere" && run.done.length === 0 && say.whilePlanning,
    run.ahead.length > 0 && say.commitWaits,
    overrule,
    overrule && say.mayBeNeedless,
  ]
}

/** Whatever text may be the last of a turn asks for the user's answer. A check that DEV can still mend is never that. */
const answerLines = (run: Run, isLast: boolean, { language, settings, isAtStop }: Audience): Lines => {
  const say = phrases[language]
  const awaitsApproval = needsApproval(settings.processes, sourceOf(run), run.stage)
  if (needsNoReport(run)) return [isAtStop && say.answerNow, say.formWins]
  if (isLast) return [!awaitsApproval && say.commitNow, say.answerNow, say.formWins]
  const goesOn = isCheck(run.stage) && isPastDev(run) && run.round < mostRounds && !awaitsApproval
  return [isAtStop && !goesOn && say.answerIfLast]
}

const briefLines = (run: Run, audience: Audience, later: Lines = []): Lines => {
  const say = phrases[audience.language]
  return [
    !run.taught && !run.reported && run.change !== undefined && say.raised,
    run.stage === "DEV" && run.sentBackBy && say.round(`${run.round}/${mostRounds}`, run.sentBackBy, run.lackedReceipt),
    ...stageLines(run, run.stage, audience),
    ...reportLines(run, audience),
    ...later,
    ...answerLines(run, run.ahead.length === 0 || later.length > 0, audience),
  ]
}

/** After a reminder or a challenge the report comes first, and an exact form of answer is asked for after it. */
const pressingLines = (run: Run, { language }: Audience): Lines => {
  const say = phrases[language]
  return run.ahead.length === 0 ? [say.answerNow, say.formComesNext] : [say.answerIfLast]
}

const linesOf = (instruction: RunInstruction, audience: Audience): Lines => {
  const say = phrases[audience.language]
  const { run } = instruction
  switch (instruction._tag) {
    case "Brief":
      return briefLines(run, audience)
    case "BriefAll":
      return briefLines(run, audience, [
        say.allAtOnce,
        ...run.ahead.flatMap((stage) => stageLines(run, stage, audience)),
      ])
    case "Recap":
      return [say.recap, ...briefLines(run, audience)]
    case "Approval":
      return [say.approval(run.done.at(-1)?.stage ?? run.stage), ...briefLines(run, audience)]
    case "Reminder":
      return [
        instruction.afterSkip ? say.skipRefused(run.stage) : say.reminder(run.stage),
        receiptLine(run.stage, audience),
        say.report(run.stage),
        say.howToReport,
        isRequired(run, run.stage, audience.settings) ? say.noSkip : say.maySkip(run.stage),
        ...pressingLines(run, audience),
      ]
    case "Challenge":
      return [
        say.objection(run.stage, instruction.objection),
        receiptLine(run.stage, audience),
        audience.settings.check === undefined ? say.orUnchecked : say.orFails,
        say.report(run.stage),
        ...pressingLines(run, audience),
      ]
  }
}

/** Whether the text depends on there being a test command, which takes some reading of the project to find. */
export const asksForReceipt = (instruction: Instruction): boolean =>
  "run" in instruction &&
  [instruction.run.stage, ...(instruction._tag === "BriefAll" ? instruction.run.ahead : [])].some(takesReceipt)

export const instructionText = (instruction: Instruction, audience: Audience): string => {
  const { host, language, settings } = audience
  const say = phrases[language]
  if (instruction._tag === "FinalAnswer") return marked(say.finalAnswer)
  if (!("run" in instruction)) {
    const options = { ...instruction, language, processes: settings.processes, askTool: host.askTool }
    return instruction._tag === "Table" ? routingTable(options) : tablePointer(options)
  }
  const { run } = instruction
  const heading = run.taught ? `${run.pipeline}: ${progressOf(run)}` : say.standing(run.pipeline, progressOf(run))
  return marked([heading, ...linesOf(instruction, audience)].filter(Boolean).join("\n"))
}
