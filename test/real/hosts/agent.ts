/** Scripts for a model: one that follows a play, and one that does what turnout's texts tell it. */
import type { Tools } from "./drivers.js"
import type { ModelOutput } from "./protocols.js"
import type { Script } from "./realHost.js"
import type { Call } from "./scriptedModel.js"

/** Each `yield` is one output of the model, and gives the request that follows it. */
export type Steps<A = void> = Generator<ModelOutput, A, Call>

export const playing = (play: (first: Call, tools: Tools) => Steps<unknown>): Script => {
  let steps: Steps<unknown> | undefined
  return (call, _, tools) => {
    steps ??= play(call, tools)
    const step = steps.next(call)
    return step.done ? "one reply too many" : step.value
  }
}

export const table = "You are the Pipeline router"

/** The stage that the newest text asks the model to report. */
export const stageAsked = ({ latest }: Call) => /End with the line \[turnout: (\w+) pass\]/.exec(latest)?.[1]

export const stagesAsked = (calls: ReadonlyArray<Call>) => calls.flatMap((call) => stageAsked(call) ?? [])

/** The texts about a pipeline in a request's newest messages. */
export const briefsIn = ({ latest }: Call) => latest.match(/\[turnout pipeline\].*?\[\/turnout pipeline\]/gs) ?? []

export const checkCommandIn = ({ latest }: Call) => /Run `(.+?)` last/.exec(latest)?.[1]

export const receiptIn = ({ latest }: Call) => /\[turnout: check [^\]]+\]/.exec(latest)?.[0] ?? "no receipt"

export const answer = "I changed the cart, and ran its tests."

export interface Habits {
  /** The exact form of answer that the user asked for. */
  readonly form?: string
  /** What it picks when it gets the table. */
  readonly route?: string
  /** The tool calls of a stage. It returns `fail` to fail the stage. */
  readonly work?: (stage: string, tools: Tools, round: number) => Steps<"fail" | undefined>
}

/** A model that knows of turnout only what the newest text says. It answers the user only when that asks it to. */
export const obedient = ({ form, route, work }: Habits = {}): Script =>
  playing(function* (first, tools) {
    const rounds = new Map<string, number>()
    for (let call = first; ; ) {
      const text = call.latest
      const isRouting = route !== undefined && text.includes(table)
      const briefed = [...text.matchAll(/^([A-Z2]{2,6}): /gm)].map(([, stage = ""]) => stage)
      const asked = isRouting ? "DEV" : stageAsked(call)
      const stages = text.includes("go on with the stages below") ? briefed : asked ? [asked] : []
      const lines = isRouting ? [`[turnout: route ${route}]`] : []
      for (const stage of stages) {
        rounds.set(stage, (rounds.get(stage) ?? 0) + 1)
        const verdict = work && (yield* work(stage, tools, rounds.get(stage) ?? 1))
        lines.push(`[turnout: ${stage} ${verdict ?? "pass"}]`)
      }
      const command = checkCommandIn(call)
      if (command) lines.unshift(receiptIn(yield tools.shell(command)))
      const isAnswerDue = stages.length === 0 || /answer (their|the user's) request/.test(text)
      if (form === undefined) call = yield [isAnswerDue ? answer : "Done.", ...lines].join("\n")
      else if (stages.length === 0 || text.includes("reply in that form alone")) call = yield form
      else call = yield (text.includes("send only the turnout lines") ? lines : ["Done.", ...lines]).join("\n")
    }
  })
