import * as Record from "effect/Record"
import { sum } from "../../base/statistics/summaries.js"
import { type Source, sources } from "../routing/Decision.js"
import { pipelineIds } from "../routing/Pipeline.js"
import type { Stats } from "./Stats.js"
import { endings, evidenceCounters, type RunCounter, runCounters } from "./StatsEvent.js"

/** By counter. */
type PipelineCounts = Readonly<Record<string, number>>

/** What `turnout stats --json` prints. */
export interface Summary {
  readonly decisions: number
  readonly corrections: number
  readonly pipelines: PipelineCounts
  readonly by_source: { readonly [S in Source]?: { readonly decisions: number; readonly corrections: number } }
  readonly by_pipeline: Readonly<Record<string, PipelineCounts>>
  readonly thresholds: { readonly cascade: number; readonly rules: number }
}

export const summarise = (stats: Stats, thresholds: Summary["thresholds"]): Summary => {
  const { decisions = {}, corrections = {}, pipelines = {} } = stats
  const countsOf = (ids: ReadonlyArray<string>): PipelineCounts =>
    Record.fromIterableWith(runCounters, (counter) => [counter, sum(ids.map((id) => pipelines[id]?.[counter] ?? 0))])
  return {
    decisions: sum(Object.values(decisions)),
    corrections: sum(Object.values(corrections)),
    pipelines: countsOf(pipelineIds),
    by_source: Object.fromEntries(
      sources
        .filter((source) => source in decisions)
        .map((source) => [source, { decisions: decisions[source] ?? 0, corrections: corrections[source] ?? 0 }]),
    ),
    by_pipeline: Object.fromEntries(pipelineIds.filter((id) => id in pipelines).map((id) => [id, countsOf([id])])),
    thresholds,
  }
}

const row = (name: string, cells: ReadonlyArray<string | number>, width = 15): string =>
  name.padEnd(12) + cells.map((cell) => String(cell).padStart(width)).join("")

const pipelineTable = (summary: Summary, columns: ReadonlyArray<RunCounter>, width?: number): ReadonlyArray<string> => {
  const titles = columns.map((column) => column.replace("_", " "))
  const cells = (counts: PipelineCounts): ReadonlyArray<number> => columns.map((column) => counts[column] ?? 0)
  const all = Object.entries({ ...summary.by_pipeline, all: summary.pipelines })
  return [row("pipeline", titles, width), ...all.map(([id, counts]) => row(id, cells(counts), width))]
}

export const summaryText = (summary: Summary): string =>
  [
    row("decided by", ["decisions", "corrections"]),
    ...Object.entries(summary.by_source).map(([source, counts]) => row(source, [counts.decisions, counts.corrections])),
    row("all", [summary.decisions, summary.corrections]),
    "",
    ...pipelineTable(summary, ["started", ...endings], 11),
    "",
    ...pipelineTable(summary, evidenceCounters),
    "",
    `thresholds now: cascade ${summary.thresholds.cascade.toFixed(2)}, rules ${summary.thresholds.rules.toFixed(2)}`,
  ].join("\n")
