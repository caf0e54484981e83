import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import * as Yaml from "yaml"
import { InputError } from "../../base/files/InputError.js"
import { firstIssue, type Issue } from "../../base/schema/firstIssue.js"
import { type Origin, resolveStudy } from "./resolveStudy.js"
import type { Study } from "./Study.js"
import { StudyFile } from "./StudyFile.js"

const decodeFormat = Schema.decodeUnknownEither(StudyFile.pick("format"))
const decodeFile = Schema.decodeUnknownEither(StudyFile, { onExcessProperty: "error" })

/** Where the last key of `path` stands, or else the nearest key above it. */
const offsetOf = (node: unknown, [key, ...rest]: Issue["path"]): number | undefined => {
  if (Yaml.isMap(node)) {
    const pair = node.items.find((item) => Yaml.isScalar(item.key) && item.key.value === key)
    return offsetOf(pair?.value, rest) ?? (Yaml.isScalar(pair?.key) ? pair.key.range?.[0] : undefined)
  }
  const item: unknown = Yaml.isSeq(node) && typeof key === "number" ? node.items[key] : undefined
  return Yaml.isNode(item) ? (offsetOf(item, rest) ?? item.range?.[0]) : undefined
}

const fieldOf = (path: Issue["path"]): string | undefined =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .slice(1) || undefined

/** Through JSON, since aliases can make a document that holds itself, or one that doubles at each step. */
const plainValue = (document: Yaml.Document): Either.Either<unknown, Issue> =>
  Either.try({
    try: () => JSON.parse(JSON.stringify(document.toJS())),
    catch: () => ({ path: [], problem: "has a YAML alias (*name) that is unknown, circular or used too often" }),
  })

/** A study file's text as a study. The first thing that is wrong comes back with its line and field. */
export const parseStudy = (text: string, origin: Origin): Either.Either<Study, InputError> => {
  const lineCounter = new Yaml.LineCounter()
  // With string keys, labels such as `1.0`, `01` and `true` stay as they are written.
  const document = Yaml.parseDocument(text, { lineCounter, stringKeys: true, merge: true, prettyErrors: false })
  const errorAt = (offset: number | undefined, problem: string, field?: string): InputError =>
    new InputError({
      file: origin.file,
      line: offset === undefined ? undefined : lineCounter.linePos(offset).line,
      field,
      problem,
    })

  const [syntax] = document.errors
  if (syntax !== undefined) return Either.left(errorAt(syntax.pos[0], `not valid YAML: ${syntax.message}`))
  if (document.contents === null) {
    return Either.left(errorAt(undefined, "is empty; expected data, questions and candidate"))
  }
  return plainValue(document).pipe(
    Either.flatMap((value) =>
      // A newer file is told by its format, before any key of its own is called unknown.
      Either.flatMap(decodeFormat(value), () => decodeFile(value)).pipe(
        Either.mapLeft(({ issue }) => firstIssue(issue)),
      ),
    ),
    Either.flatMap((file) => resolveStudy(file, origin)),
    Either.mapLeft(({ path, problem }) => errorAt(offsetOf(document.contents, path), problem, fieldOf(path))),
  )
}
