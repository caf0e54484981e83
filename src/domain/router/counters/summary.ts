import { sum } from "../../base/statistics/summaries.js"
import { type Source, sources } from "../routing/Decision.js"
import { pipelineIds } from "../routing/Pipeline.js"
import type { Stats } from "./Stats.js"
import { type Ending, endings } from "./StatsEvent.js"

type PipelineCounts = Readonly<Record<"started" | Ending, number>>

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
  const countsOf = (ids: ReadonlyArray<string>): PipelineCounts => {
    const total = (key: keyof PipelineCounts): number => sum(ids.map((id) => pipelines[id]?.[key] ?? 0))
    return {
      started: total("started"),
      finished: total("finished"),
      failed: total("failed"),
      lapsed: total("lapsed"),
      cancelled: total("cancelled"),
    }
  }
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

const columns = ["started", ...endings] as const

const row = (name: string, cells: ReadonlyArray<string | number>): string =>
  name.padEnd(12) + cells.map((cell) => String(cell).padStart(13)).join("")

export const summaryText = (summary: Summary): string => {
  const pipelineRow = (name: string, counts: PipelineCounts): string =>
    row(
      name,
      columns.map((column) => counts[column]),
    )
  return [
    row("decided by", ["decisions", "corrections"]),
    ...Object.entries(summary.by_source).map(([source, counts]) => row(source, [counts.decisions, counts.corrections])),
    row("all", [summary.decisions, summary.corrections]),
    "",
    row("pipeline", columns),
    ...Object.entries(summary.by_pipeline).map(([id, counts]) => pipelineRow(id, counts)),
    pipelineRow("all", summary.pipelines),
    "",
    `thresholds now: cascade ${summary.thresholds.cascade.toFixed(2)}, rules ${summary.thresholds.rules.toFixed(2)}`,
  ].join("\n")
}
