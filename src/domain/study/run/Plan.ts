import type { NonEmptyReadonlyArray } from "effect/Array"
import type { DataRow, Dataset } from "../dataset/Dataset.js"
import type { BackendSpec, Limits } from "../file/BackendSpec.js"
import type { Study } from "../file/Study.js"
import type { Row } from "../record/Row.js"
import type { Role, Variant } from "../Variant.js"
import { isSelfFed } from "./variants.js"

/** One arm's way through one file's rows, once. */
export interface Round {
  readonly role: Role
  readonly variant: Variant
  /** From 0. */
  readonly repeat: number
  readonly source: Row["source"]
  readonly rows: ReadonlyArray<DataRow>
}

/** The candidate or the incumbent, and all that it is asked. */
export interface Side {
  readonly role: Role
  readonly spec: BackendSpec
  readonly variants: ReadonlyArray<Variant>
  readonly repeats: number
  readonly limits: Limits & { readonly concurrency: number; readonly retries: number }
  readonly rounds: ReadonlyArray<Round>
  /** The rows of its `train` file, where it has one. */
  readonly train: Dataset | undefined
}

export interface Plan {
  readonly study: Study
  readonly data: Dataset
  readonly anchor: Dataset | undefined
  /** The candidate comes first. */
  readonly sides: NonEmptyReadonlyArray<Side>
}

const defaultVariants = ({ gated }: Study, { rows }: Dataset): ReadonlyArray<Variant> => {
  if (!rows.some((row) => row.previousTurn)) return ["V0"]
  return gated.question.type === "choice" ? ["V0", "V1", "V2-chained", "V2-gold"] : ["V0", "V1"]
}

export const makePlan = (
  study: Study,
  data: Dataset,
  anchor: Dataset | undefined,
  train: Partial<Record<Role, Dataset | undefined>> = {},
): Plan => {
  const side = (role: Role, spec: BackendSpec, defaults: Pick<Side, "variants" | "repeats">): Side => {
    const variants = spec.variants ?? defaults.variants
    // A log has one answer to a row: reading it twice would pass for perfect consistency.
    const repeats = spec.backend === "column" ? 1 : (spec.repeats ?? defaults.repeats)
    const limits = { ...study.limits, ...("limits" in spec && spec.limits) }
    const onData = Array.from({ length: repeats }, (_, repeat) =>
      variants.map((variant): Round => ({ role, variant, repeat, source: "data", rows: data.rows })),
    )
    const onAnchor: ReadonlyArray<Round> =
      anchor && role === "candidate" ? [{ role, variant: "V0", repeat: 0, source: "anchor", rows: anchor.rows }] : []
    return {
      role,
      spec,
      variants,
      repeats,
      limits: { ...limits, concurrency: limits.concurrency ?? 16, retries: limits.retries ?? 3 },
      rounds: [...onData.flat(), ...onAnchor],
      train: train[role],
    }
  }
  const variants = study.variants ?? defaultVariants(study, data)
  const candidate = side("candidate", study.candidate, { variants, repeats: study.repeats })
  const incumbent = study.incumbent && side("incumbent", study.incumbent, { variants: ["V0"], repeats: 1 })
  return { study, data, anchor, sides: incumbent ? [candidate, incumbent] : [candidate] }
}

/** Rows that must be asked one after another. Chains can run side by side. */
export interface Chain {
  readonly round: Round
  readonly rows: ReadonlyArray<DataRow>
}

const linkedRuns = (rows: ReadonlyArray<DataRow>): ReadonlyArray<ReadonlyArray<DataRow>> => {
  const runOf = new Map<DataRow | undefined, Array<DataRow>>()
  for (const row of rows) {
    const run = runOf.get(row.previous) ?? []
    run.push(row)
    runOf.set(row, run)
  }
  return [...new Set(runOf.values())]
}

/** The longest first, so that the run doesn't end with one chain going and every other slot idle. */
export const chainsOf = ({ rounds }: Side): ReadonlyArray<Chain> =>
  rounds
    .flatMap((round) =>
      (isSelfFed(round.variant) ? linkedRuns(round.rows) : round.rows.map((row) => [row])).map((rows) => ({
        round,
        rows,
      })),
    )
    .sort((a, b) => b.rows.length - a.rows.length)
