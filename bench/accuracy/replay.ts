/**
 * Plays real conversations through the built hook, one process an event. Each repository is a user with a home of
 * their own. The agent is an ideal one: it finishes a pipeline that is acceptable, and overrules one that is not.
 */
import * as Schema from "effect/Schema"
import { LabelledPrompt, readJsonLines } from "../../scripts/model/corpus.js"
import { type Strategy, strategies } from "../../src/domain/router/routing/Decision.js"
import { type PipelineId, pipelineNamed, pipelines } from "../../src/domain/router/routing/Pipeline.js"
import { hookPath, promptEvent, runNode, stopEvent, temporaryHome } from "../support/commands.js"
import { table } from "./table.js"

const RealPrompt = Schema.Struct({
  ...LabelledPrompt.fields,
  conversation: Schema.Union(Schema.String, Schema.Number),
  turn: Schema.Number,
})
type RealPrompt = typeof RealPrompt.Type

interface Played {
  readonly characters: number
  readonly started: boolean
  readonly wronglyStarted: boolean
  /** The hook said nothing, where the prompt needed a pipeline. */
  readonly missed: boolean
}

/** One reply a stage, since a check passes only after its brief. */
const repliesTo = (started: PipelineId, isAcceptable: boolean): ReadonlyArray<string> =>
  isAcceptable ? pipelines[started].stages.map((stage) => `[turnout: ${stage} pass]`) : ["[turnout: route chat]"]

const play = (row: RealPrompt, HOME: string, TURNOUT_STRATEGY: Strategy): Played => {
  const send = (input: string): string =>
    runNode({ args: [hookPath, "claude"], env: { HOME, TURNOUT_STRATEGY }, input }).stdout
  const session = String(row.conversation).replace(/\W/g, "-")
  const acceptable = [row.route, ...(row.also_ok ?? [])]

  if (row.previous_turn) send(stopEvent(session, row.previous_turn.assistant_message))
  const answer = JSON.parse(send(promptEvent(session, row.prompt)) || "{}")
  const context: string = answer.hookSpecificOutput?.additionalContext ?? ""
  const started = pipelineNamed(/^turnout: ([a-z-]+) (?:started|開始)/.exec(answer.systemMessage ?? "")?.[1] ?? "")
  if (started) for (const reply of repliesTo(started, acceptable.includes(started))) send(stopEvent(session, reply))
  return {
    characters: context.length,
    started: started !== undefined,
    wronglyStarted: started !== undefined && !acceptable.includes(started),
    missed: context === "" && !acceptable.includes("chat"),
  }
}

export const replayTable = (file: string, sources: ReadonlyArray<string> | undefined): string => {
  const rows = readJsonLines(RealPrompt, file)
    .filter(({ source = "" }) => sources?.includes(source) ?? true)
    .toSorted((a, b) => String(a.conversation).localeCompare(String(b.conversation)) || a.turn - b.turn)

  const figuresOf = (strategy: Strategy): ReadonlyArray<string> => {
    const played = [...new Set(rows.map(({ source }) => source))].flatMap((user) => {
      const home = temporaryHome()
      return rows.filter(({ source }) => source === user).map((row) => play(row, home, strategy))
    })
    const per100 = (key: keyof Played): number =>
      (100 * played.reduce((sum, one) => sum + Number(one[key]), 0)) / played.length
    return [
      strategy,
      per100("characters").toFixed(0),
      ...(["started", "wronglyStarted", "missed"] as const).map((key) => per100(key).toFixed(1)),
    ]
  }

  return table(`${rows.length} prompts replayed through the hook, per 100 prompts.`, [
    ["strategy", "characters added at the prompt", "pipelines started", "wrongly started", "wrongly left unrouted"],
    ...strategies.map(figuresOf),
  ])
}
