/** Digests that tell whether a study is still the one that a report was made from. */
import * as Array from "effect/Array"
import * as Effect from "effect/Effect"
import * as Encoding from "effect/Encoding"
import * as Struct from "effect/Struct"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { DataRow } from "../../domain/study/dataset/Dataset.js"
import type { Provenance } from "../../domain/study/record/Setup.js"
import type { Plan, Side } from "../../domain/study/run/Plan.js"
import { promptOf } from "./backends/remote.js"
import type { StudyFiles } from "./StudyFiles.js"

export type Digests = Pick<Provenance, "data_digest" | "study_digest">

type Reading<A> = Effect.Effect<A, ReadError, StudyFiles>

/** The first 64 bits of the SHA-256 of a value's JSON. */
const digestOf = (value: unknown): Effect.Effect<string> =>
  Effect.promise(() => crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value)))).pipe(
    Effect.map((hash) => Encoding.encodeHex(new Uint8Array(hash, 0, 8))),
  )

/** A batch at a time, since a million rows don't fit in one string. */
const digestOfRows = (rows: ReadonlyArray<DataRow>, part: (row: DataRow) => unknown): Effect.Effect<string> =>
  Effect.forEach(Array.chunksOf(rows, 1000), (batch) => digestOf(batch.map(part))).pipe(Effect.flatMap(digestOf))

const content = ({ turnId, caseId, state, previousTurn, previous, gold, goldSource }: DataRow): unknown => [
  [turnId, caseId, previous?.turnId],
  [state, previousTurn, gold, goldSource],
]

/** Keys that change no answer, and the paths of files whose content is counted in their place. */
const ignoredKeys = new Set(["limits", "price", "api_key_env", "variants", "repeats", "prompt", "train", "cwd"])

const sideFacts = ({ spec, variants, repeats, train }: Side): Reading<unknown> =>
  Effect.gen(function* () {
    const settings = Object.entries(spec).filter(([key]) => !ignoredKeys.has(key))
    return [settings, variants, repeats, yield* promptOf(spec), train && (yield* digestOfRows(train.rows, content))]
  })

/** They follow what is asked and how it is judged. Comments, titles, limits, and where the files lie play no part. */
export const digestsOf = ({ study, data, anchor, sides }: Plan): Reading<Digests> =>
  Effect.gen(function* () {
    return {
      data_digest: yield* digestOfRows(data.rows, content),
      study_digest: yield* digestOf([
        Struct.pick(study, "state", "questions", "invariants", "continuation"),
        Struct.pick(study, "confidence", "gates", "strata", "countRefusalsWrong"),
        yield* Effect.forEach(sides, sideFacts),
        yield* digestOfRows(data.rows, ({ logged, stratum }) => [logged, stratum]),
        anchor && [study.anchor?.accuracy, yield* digestOfRows(anchor.rows, content)],
      ]),
    }
  })
