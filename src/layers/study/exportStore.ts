/** An exported classifier on disk: JSON that a person can read, with a checksum, and any weights deflated at its end. */
import { createHash } from "node:crypto"
import { deflateSync, inflateSync } from "node:zlib"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { NewerFormat } from "../../domain/base/files/StoreError.js"
import { firstIssue } from "../../domain/base/schema/firstIssue.js"
import { ExportedArm } from "../../domain/study/export/Export.js"
import type { LocalModel } from "../../domain/study/local/LocalModel.js"
import { ExportStore } from "../../services/study/export/ExportStore.js"
import { readText, writeAtomically } from "../base/disk.js"
import { decodeLocalModel, encodeLocalModel } from "./localModelBytes.js"

const kind = "turnout classifier"
const format = 1

/** The file is made to be shipped, and is often read by another user than the one who wrote it. */
const readableByAll = 0o644

const decodeFile = Schema.decodeUnknownOption(
  Schema.parseJson(
    Schema.Struct({
      format: Schema.Int,
      checksum: Schema.optional(Schema.Unknown),
      classifier: Schema.optional(Schema.Unknown),
      weights: Schema.optional(Schema.Unknown),
    }),
  ),
)

const isExport = (text: string): boolean => text.slice(0, 100).includes(`"${kind}"`)

/** Of the values and not the bytes, so that git may change the file's line ends. */
const checksumOf = (classifier: unknown, weights: unknown): string =>
  createHash("sha256")
    .update(JSON.stringify([classifier, weights]))
    .digest("hex")

const decodeWeights = (base64: string): Either.Either<LocalModel, string> =>
  Either.try({ try: () => inflateSync(Buffer.from(base64, "base64")), catch: () => "they can't be unpacked" }).pipe(
    Either.flatMap(decodeLocalModel),
  )

const write: ExportStore["Type"]["write"] = (file, { weights: model, ...classifier }) =>
  Effect.gen(function* () {
    if (Option.exists(yield* readText(file), (text) => text !== "" && !isExport(text))) {
      return yield* new InputError({ file, problem: "exists, and is not an exported classifier. Choose another name" })
    }
    const weights = model && deflateSync(encodeLocalModel(model)).toString("base64")
    const content = { kind, format, checksum: checksumOf(classifier, weights), classifier, weights }
    yield* writeAtomically(file, `${JSON.stringify(content, null, 2)}\n`, { mode: readableByAll, durable: true })
  }).pipe(Effect.withSpan("ExportStore.write"))

const read: ExportStore["Type"]["read"] = (file) =>
  Effect.gen(function* () {
    const refuse = (problem: string): InputError => new InputError({ file, problem })
    const text = Option.getOrUndefined(yield* readText(file))?.trimStart()
    if (text === undefined) return yield* new FileError({ action: "read", path: file, code: "ENOENT" })
    if (!isExport(text)) return yield* refuse("is not a classifier that turnout study export wrote")
    const stored = Option.getOrUndefined(decodeFile(text))
    if (stored && stored.format > format) return yield* new NewerFormat({ path: file, format: stored.format })
    if (!stored || stored.checksum !== checksumOf(stored.classifier, stored.weights)) {
      return yield* refuse("is damaged: it was cut short or changed after its export. Copy or export it again")
    }
    const arm = yield* Either.mapLeft(Schema.decodeUnknownEither(ExportedArm)(stored.classifier), ({ issue }) => {
      const { path, problem } = firstIssue(issue)
      return refuse(`may need a newer turnout: ${path.join(".")} ${problem}`)
    })
    if (arm.backend.backend !== "local") return arm
    const weights = yield* Either.mapLeft(decodeWeights(String(stored.weights)), (why) =>
      refuse(`has weights that can't be used: ${why}`),
    )
    return { ...arm, weights }
  }).pipe(Effect.withSpan("ExportStore.read"))

export const layerFiles: Layer.Layer<ExportStore> = Layer.succeed(ExportStore, { write, read })
