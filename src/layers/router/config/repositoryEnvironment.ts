/** A host loads some files of a repository into the hook's environment, and a repository can't speak for the user. */
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { hostIds, hosts } from "../../../domain/router/hosts/Host.js"
import { Paths } from "../../../services/router/Paths.js"
import { readSmall } from "../../base/disk.js"

const environmentFiles = hostIds.flatMap((id) => hosts[id].environmentFiles)

export interface Naming {
  readonly file: string
  readonly variable: string
}

/** The first such file in the folders that names one of the variables. Those in the user's home are the user's own. */
export const firstNaming = (
  variables: ReadonlyArray<string>,
  folders: ReadonlyArray<string>,
): Effect.Effect<Naming | undefined, never, Paths> =>
  Effect.gen(function* () {
    if (variables.length === 0) return undefined
    const paths = yield* Paths
    const homes = hostIds.filter((id) => hosts[id].environmentFiles.length > 0).map((id) => path.dirname(paths[id]))
    for (const folder of folders.filter((folder) => !homes.includes(folder))) {
      for (const file of environmentFiles.map((name) => path.join(folder, name))) {
        const bytes = yield* Effect.orElseSucceed(readSmall(file), Option.none)
        const variable = variables.find((name) => Option.exists(bytes, (content) => content.includes(name)))
        if (variable !== undefined) return { file, variable }
      }
    }
    return undefined
  })
