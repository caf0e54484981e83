import type { Language } from "../../../base/text/Language.js"
import type { Abilities } from "../../hosts/Abilities.js"
import { subagents } from "../../install/subagent.js"
import { type PipelineId, pipelineIds } from "../../routing/Pipeline.js"
import { marked } from "../../routing/systemText.js"
import { routingTable, tablePointer } from "../../routing/table.js"
import { type Processes, teamBrief } from "../Process.js"
import { mostRounds, type Run } from "../Run.js"
import { progressOf } from "../statusLine.js"
import type { Instruction } from "../Transition.js"
import { type Brief, builtInBrief, isVariant } from "./briefs.js"
import { phrases } from "./phrases.js"

export interface Audience {
  readonly host: Abilities
  readonly language: Language
  readonly processes: Processes
}

type Lines = ReadonlyArray<string | false | undefined>

const subagentOf: { readonly [stage: string]: string } = subagents

const briefOf = (pipeline: PipelineId, stage: string, { language, processes }: Audience): Brief => {
  const say = phrases[language]
  const builtIn = builtInBrief(pipeline, stage)[language]
  const own = teamBrief(processes, pipeline, stage)
  if (own === undefined) return builtIn
  return isVariant(pipeline, stage)
    ? { ...builtIn, task: `${builtIn.task} ${say.teamAdds}${own}` }
    : { task: own, pass: say.teamPass, show: say.teamShow }
}

const stageLines = (run: Run, stage: string, audience: Audience): Lines => {
  const say = phrases[audience.language]
  const { task, pass, show } = briefOf(run.pipeline, stage, audience)
  const subagent = audience.host.hasSubagents && subagentOf[stage]
  return [`${stage}: ${task}`, say.passWhen + pass, say.show + show, subagent && say.delegate(subagent)]
}

const reportLines = (run: Run, { host, language }: Audience): Lines => {
  const say = phrases[language]
  const isOnlyStage = run.done.length === 0 && run.ahead.length === 0
  const isFirstWord = run.origin === "router" && run.done.length === 0 && run.round === 1
  return [
    say.report(run.stage),
    run.origin === "user" ? say.noSkip : say.maySkip(run.stage),
    host.planModeIn === "nowhere" && run.done.length === 0 && say.whilePlanning,
    !isOnlyStage && (run.ahead.length === 0 ? say.commitNow : say.commitWaits),
    isFirstWord && say.mayOverrule(pipelineIds.join(", ")),
  ]
}

const briefLines = (run: Run, audience: Audience): Lines => [
  run.stage === "DEV" &&
    run.sentBackBy &&
    phrases[audience.language].round(`${run.round}/${mostRounds}`, run.sentBackBy),
  ...stageLines(run, run.stage, audience),
  ...reportLines(run, audience),
]

/** An instruction in the agent's words. Each stands alone, in case a compaction took the ones before it. */
export const instructionText = (instruction: Instruction, audience: Audience): string => {
  const { host, language, processes } = audience
  const say = phrases[language]
  const about = (run: Run, lines: Lines): string =>
    marked([say.standing(run.pipeline, progressOf(run)), ...lines].filter(Boolean).join("\n"))

  switch (instruction._tag) {
    case "Table":
      return routingTable({ ...instruction, language, processes, askTool: host.askTool })
    case "Pointer":
      return tablePointer({ ...instruction, language, processes, askTool: host.askTool })
    case "Brief":
      return about(instruction.run, briefLines(instruction.run, audience))
    case "BriefAll": {
      const { run } = instruction
      const rest = run.ahead.flatMap((stage) => stageLines(run, stage, audience))
      return about(run, [...briefLines(run, audience), say.allAtOnce, ...rest])
    }
    case "Reminder":
      return about(instruction.run, [say.reminder(instruction.run.stage), ...reportLines(instruction.run, audience)])
    case "Recap":
      return about(instruction.run, [say.recap, ...briefLines(instruction.run, audience)])
  }
}
