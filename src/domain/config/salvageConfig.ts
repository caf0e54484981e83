import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { InputError } from "../files/InputError.js"
import type { JsonPath } from "../files/jsonc.js"
import { pipelineIds, stages } from "../routing/Pipeline.js"
import { head } from "../text/clip.js"
import { didYouMean } from "../text/nearest.js"
import { RepositoryConfig, UserConfig } from "./ConfigFile.js"
import type { Decoded, PlaceOf } from "./decodeConfig.js"

const unknownKey = (path: JsonPath): string => {
  const key = String(path.at(-1))
  const expected = (what: string, names: ReadonlyArray<string>): string =>
    `unknown ${what} "${head(key, 60)}"${didYouMean(key, names)}; expected one of ${names.join(", ")}`
  if (path.at(-2) === "briefs") return expected("stage", stages)
  if (path.at(-2) === "pipelines")
    return key === "chat" ? "chat has no stages to change" : expected("pipeline", pipelineIds.slice(1))
  if (path.length > 1) return expected("key", ["stages", "briefs"])
  return Object.hasOwn(UserConfig.fields, key)
    ? "only the user's own config can set this, not a repository's"
    : expected("key", Object.keys(UserConfig.fields))
}

/** Leaves out the setting that a path lies in: one pipeline, one brief, or one top-level key. */
const without = (value: unknown, path: JsonPath): unknown => {
  if (!Predicate.isRecord(value)) return value
  const [key = "", inner] = path
  const { [key]: setting, ...rest } = value
  return inner === undefined ? rest : { ...rest, [key]: without(setting, [inner]) }
}

/** One bad setting costs that setting alone, so a slip in a pipeline doesn't also undo the strategy. */
const salvage = <A, I>(schema: Schema.Schema<A, I>, value: unknown, placeOf: PlaceOf): Decoded<A> => {
  const decode = Schema.decodeUnknownEither(schema, { errors: "all", onExcessProperty: "error" })
  const result = decode(value)
  if (Either.isRight(result)) return { config: result.right, problems: [] }
  if (!Predicate.isRecord(value)) {
    return { config: undefined, problems: [new InputError({ ...placeOf([]), problem: "expected a JSON object" })] }
  }

  const issues = ParseResult.ArrayFormatter.formatErrorSync(result.left)
    // Every setting is optional, and that a bad one isn't `undefined` either is no news.
    .filter(({ message }) => !message.startsWith("Expected undefined"))
    .map(({ _tag, message, path: keys }) => {
      const path = keys.map((key) => (Predicate.isNumber(key) ? key : String(key)))
      return { path, problem: _tag === "Unexpected" ? unknownKey(path) : head(message, 300).replace(/^E/, "e") }
    })
  return {
    config: Either.getOrUndefined(decode(issues.reduce((rest: unknown, { path }) => without(rest, path), value))),
    problems: issues.map(({ path, problem }) => new InputError({ ...placeOf(path), problem })),
  }
}

export const salvageUserConfig = (value: unknown, placeOf: PlaceOf): Decoded<UserConfig> =>
  salvage(UserConfig, value, placeOf)

export const salvageRepositoryConfig = (value: unknown, placeOf: PlaceOf): Decoded<RepositoryConfig> =>
  salvage(RepositoryConfig, value, placeOf)
