import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { orElse } from "../../../domain/base/orElse.js"
import type { Edit } from "../../../domain/router/hosts/Activity.js"
import type { ProjectEdit } from "../../../domain/router/pipeline/Change.js"
import { pathRules } from "../../../domain/router/pipeline/Process.js"
import type { Settings } from "../../../domain/router/routing/Settings.js"

const below = (root: string, file: string): string | undefined => {
  const parts = path.relative(root, file).split(path.sep)
  return parts[0] === ".." || parts[0] === ".git" || path.isAbsolute(parts.join(path.sep)) ? undefined : parts.join("/")
}

const realPath = (file: string): string => orElse(() => fs.realpathSync(file), file)

/** A file's path from the root, or undefined where it lies outside. A host may spell either through a symlink. */
const fromRoot = (root: string, file: string): string | undefined =>
  below(root, file) ?? below(realPath(root), realPath(file))

/**
 * An event's edits inside the project, given the folder of the turn's prompt: the agent may have moved into another
 * since. The glob library is loaded only where the team has `paths`.
 */
export const projectEdits = (
  { cwd = ".", files }: Edit,
  settings: Settings,
): Effect.Effect<(promptFolder: string | undefined) => ReadonlyArray<ProjectEdit>> =>
  Effect.gen(function* () {
    const rules = pathRules(settings.processes)
    const matcher = rules.length > 0 ? yield* Effect.promise(() => import("./pathMatcher.js")) : undefined
    const placeOf = (file: string, promptFolder: string | undefined): string | undefined =>
      settings.root === undefined
        ? (fromRoot(promptFolder ?? cwd, file) ?? fromRoot(cwd, file))
        : (fromRoot(settings.root, file) ?? fromRoot(promptFolder ?? cwd, file))
    return (promptFolder) =>
      files.flatMap(({ path: file, lines }) => {
        const place = placeOf(path.resolve(cwd, file), promptFolder)
        return place === undefined ? [] : { path: place, lines, pipeline: matcher?.pipelineFor(rules, place) }
      })
  })
