import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Classification } from "../pipeline/Session.js"
import { isLeftToAgent, type Source, type Strategy } from "../routing/Decision.js"
import { localLayer, windowSize } from "../routing/threshold.js"
import type { StatsEvent } from "./StatsEvent.js"

const Counts = Schema.Record({ key: Schema.String, value: Schema.Number })
type Counts = typeof Counts.Type

const recentWindow = Schema.optional(Schema.Array(Schema.Unknown))

/** All that we read of the rules' file. Other tools write it too, so its rows may be anything, and stay as they are. */
export const Window = Schema.Struct({ recentWindow })

export const Stats = Schema.Struct({
  recentWindow,
  /** By `source`. */
  decisions: Schema.optional(Counts),
  corrections: Schema.optional(Counts),
  /** By pipeline, then by counter. */
  pipelines: Schema.optional(Schema.Record({ key: Schema.String, value: Counts })),
})
export type Stats = typeof Stats.Type

/** `rules` is the window of that strategy. `own` holds the window of `cascade`, and the totals of every strategy. */
export type StatsFile = "rules" | "own"

export const statsFileOf = (strategy: Strategy): StatsFile | undefined =>
  (({ rules: "rules", cascade: "own", "main-agent": undefined }) as const)[strategy]

const layerOf = (source: Source): number => {
  if (source === "explicit") return 1
  return source === "llm" ? 3 : localLayer
}

/** `toISOString` would first have V8 look up the time zone, which takes the hook half a millisecond. */
const isoTime = (millis: number): string => {
  const date = new Date(millis)
  const pad = (value: number, digits = 2): string => String(value).padStart(digits, "0")
  const day = `${date.getUTCFullYear()}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`
  return `${day}T${pad(date.getUTCHours())}:${pad(date.getUTCMinutes())}:${pad(date.getUTCSeconds())}.${pad(date.getUTCMilliseconds(), 3)}Z`
}

const rowOf = (
  { pipeline, confidence, source, matchedRule, at }: Classification,
  session: string | undefined,
): Readonly<Record<string, unknown>> => ({
  layer: layerOf(source),
  source,
  corrected: false,
  timestamp: isoTime(at),
  pipeline,
  confidence,
  matchedRule,
  session,
})

/** A decision that was acted on has a row in the window of its strategy. */
const hasRowIn = (file: StatsFile, classification: Classification): boolean =>
  statsFileOf(classification.strategy) === file && !isLeftToAgent(classification)

const withRow = (stats: Stats, file: StatsFile, event: StatsEvent, session: string | undefined): Stats => {
  if (!("classification" in event)) return stats
  const { classification } = event
  if (!hasRowIn(file, classification)) return stats
  const row = rowOf(classification, session)
  const rows = stats.recentWindow ?? []
  if (event._tag === "Decided") return { ...stats, recentWindow: [...rows, row].slice(-windowSize) }
  const isSame = (other: unknown): boolean =>
    Predicate.isRecord(other) && other.session === session && other.timestamp === row.timestamp
  const at = rows.findLastIndex(isSame)
  return at < 0 ? stats : { ...stats, recentWindow: rows.with(at, Object.assign({}, rows[at], { corrected: true })) }
}

const plusOne = (counts: Counts | undefined, key: string): Counts => ({ ...counts, [key]: (counts?.[key] ?? 0) + 1 })

const withTotal = (stats: Stats, event: StatsEvent): Stats => {
  switch (event._tag) {
    case "Decided":
      return { ...stats, decisions: plusOne(stats.decisions, event.classification.source) }
    case "Corrected":
      return { ...stats, corrections: plusOne(stats.corrections, event.classification.source) }
    case "Run": {
      const counts = plusOne(stats.pipelines?.[event.pipeline], event.counter)
      return { ...stats, pipelines: { ...stats.pipelines, [event.pipeline]: counts } }
    }
  }
}

/** Whether any of the events belongs in a stats file. */
export const touches = (file: StatsFile, events: ReadonlyArray<StatsEvent>): boolean =>
  events.some((event) => file === "own" || ("classification" in event && hasRowIn(file, event.classification)))

/** A stats file with one session's events entered. */
export const enter = (stats: Stats, file: StatsFile, events: ReadonlyArray<StatsEvent>, session?: string): Stats =>
  events.reduce((sum, event) => withRow(file === "own" ? withTotal(sum, event) : sum, file, event, session), stats)
