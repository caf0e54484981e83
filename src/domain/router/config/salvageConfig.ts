import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { InputError, type Place, type ReadError } from "../../base/files/InputError.js"
import type { JsonPath } from "../../base/files/jsonc.js"
import { firstIssue } from "../../base/schema/firstIssue.js"
import type { Process } from "../pipeline/Process.js"
import { pipelineIds } from "../routing/Pipeline.js"
import { RepositoryConfig, UserConfig, unknownName } from "./ConfigFile.js"
import { stageIssue } from "./stageIssue.js"

/** As much of a config as is sound, and what is wrong with the rest. */
export interface Decoded<A> {
  readonly config: A | undefined
  readonly problems: ReadonlyArray<ReadError>
}

export type PlaceOf = (path: JsonPath) => Place

/** A file with more is no config with a slip in it, and the hook has no time to go through it. */
const mostProblems = 20

/** What is wrong with a key that is unknown here, where there is more to say than that. */
const unknownKey = (path: JsonPath): string | undefined => {
  const key = String(path.at(-1))
  if (path.at(-2) === "pipelines")
    return key === "chat" ? "chat has no stages to change" : unknownName("pipeline", key, pipelineIds.slice(1))
  if (path.length > 1) return undefined
  if (Object.hasOwn(UserConfig.fields, key)) return "only the user's own config can set this, not a repository's"
  return Object.hasOwn(RepositoryConfig.fields, key) ? "only a repository's .turnout.json can set this" : undefined
}

/** Leaves out the setting that a path lies in: one pipeline, one brief, one glob, or one top-level key. */
const without = (value: unknown, path: JsonPath): unknown => {
  if (!Predicate.isRecord(value)) return value
  const [key = "", inner] = path
  const { [key]: setting, ...rest } = value
  return inner === undefined || !Predicate.isRecord(setting) ? rest : { ...rest, [key]: without(setting, [inner]) }
}

/** One bad setting costs that setting alone, so a slip in a pipeline doesn't also undo the strategy. */
const salvage = <A extends Process, I>(
  schema: Schema.Schema<A, I>,
  value: unknown,
  placeOf: PlaceOf,
  found = 0,
): Decoded<A> => {
  const result = Schema.decodeUnknownEither(schema, { onExcessProperty: "error" })(value)
  const issue = Either.isRight(result) ? stageIssue(result.right) : firstIssue(result.left.issue)
  if (issue === undefined) return { config: Either.getOrUndefined(result), problems: [] }
  if (!Predicate.isRecord(value) || found === mostProblems) {
    const problem = found === 0 ? "expected a JSON object" : "has more problems than these, so none of it is used"
    return { config: undefined, problems: [new InputError({ ...placeOf([]), problem })] }
  }

  const path = issue.path.map((key) => (Predicate.isNumber(key) ? key : String(key)))
  const problem = (issue.isUnknownKey && unknownKey(path)) || issue.problem
  const { config, problems } = salvage(schema, without(value, path), placeOf, found + 1)
  return { config, problems: [new InputError({ ...placeOf(path), problem }), ...problems] }
}

export const salvageUserConfig = (value: unknown, placeOf: PlaceOf): Decoded<UserConfig> =>
  salvage(UserConfig, value, placeOf)

export const salvageRepositoryConfig = (value: unknown, placeOf: PlaceOf): Decoded<RepositoryConfig> =>
  salvage(RepositoryConfig, value, placeOf)
