import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import type { Call } from "../../domain/classifier/remote/Inquiry.js"
import { isPinnedModel, noUsage } from "../../domain/classifier/remote/Reply.js"
import { estimateTokens, toJson } from "../../domain/classifier/remote/wire.js"
import type { Study } from "../../domain/study/file/Study.js"
import type { ArmForecast, SideForecast } from "../../domain/study/run/forecast.js"
import { Outcomes } from "../../domain/study/run/Outcomes.js"
import { chainsOf } from "../../domain/study/run/Plan.js"
import { armName } from "../../domain/study/Variant.js"
import { askRow } from "./askRow.js"
import type { Backend, BackendReply, Task } from "./Backend.js"
import type { ReadySide, Run } from "./prepareRun.js"

/** Stands for an answer that is yet to come, so that the later turns of its chain can be counted. */
const unknownLabel = "(not yet known)"

/** What Jev adds to every request, and what a chat model writes for each question. */
const overhead = { jevInputTokens: 260, outputTokensAQuestion: 15 }

const isExact = ({ state }: Task): boolean => !JSON.stringify(state.previous_decision ?? null).includes(unknownLabel)

/** A request with a previous turn shows more of what its variant does. */
const exampleRank = (task: Task): number => (isExact(task) ? 1 + Number(Boolean(task.state.previous_turn)) : 0)

const forecastSide = (study: Study, side: ReadySide, seen: Set<string>): Effect.Effect<SideForecast> =>
  Effect.gen(function* () {
    const { backend } = side
    const unknown: BackendReply = {
      model: null,
      answers: { [study.gated.name]: { label: unknownLabel, confidence: null } },
      usage: noUsage,
      ms: null,
    }

    /** The backend as it would be with every answer at hand, which counts in `arm` those that are not. */
    const counting = (arm: ArmForecast, preview: (task: Task) => Call): Backend => {
      let bestRank = 0
      const countCall = (task: Task, call: Call): void => {
        const body = toJson(call.body)
        const key = JSON.stringify([call.url, task.sample, Hash.string(body), isExact(task) || arm.name])
        if (seen.has(key)) return
        seen.add(key)
        arm.calls++
        arm.inputTokens += estimateTokens(body) + (side.spec.backend === "jev" ? overhead.jevInputTokens : 0)
        arm.outputTokens += overhead.outputTokensAQuestion * Object.keys(task.questions).length
      }
      const answer = (task: Task): Effect.Effect<BackendReply> => {
        const call = preview(task)
        if (exampleRank(task) > bestRank) [arm.example, bestRank] = [call, exampleRank(task)]
        return backend.answer(task).pipe(
          Effect.filterOrFail((reply) => isPinnedModel({ pinnedModel: backend.pinned_model }, reply)),
          Effect.tap(() => arm.cached++),
          Effect.catchAll(() => Effect.sync(() => countCall(task, call)).pipe(Effect.as(unknown))),
        )
      }
      return { ...backend, answer }
    }

    const arms: Array<ArmForecast> = []
    const outcomes = new Outcomes()
    for (const variant of side.variants) {
      const arm = { name: armName({ role: side.role, variant }), calls: 0, cached: 0, inputTokens: 0, outputTokens: 0 }
      arms.push(arm)
      if (backend.preview === undefined) continue
      const counter = counting(arm, backend.preview)
      for (const round of side.rounds.filter((round) => round.variant === variant)) {
        for (const row of round.rows)
          outcomes.set(round, row, (yield* askRow(study, counter, outcomes, round, row)).outcome)
      }
    }
    return { side, price: backend.price, arms, longestChain: chainsOf(side)[0]?.rows.length ?? 0 }
  })

/** Walks through a run with backends that only replay, and counts the calls that the cache doesn't hold. */
export const forecastStudy = ({ study, sides }: Run): Effect.Effect<ReadonlyArray<SideForecast>> =>
  Effect.suspend(() => {
    const seen = new Set<string>()
    return Effect.forEach(sides, (side) => forecastSide(study, side, seen))
  })
