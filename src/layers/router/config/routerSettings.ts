import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import { InputError } from "../../../domain/base/files/InputError.js"
import { readJsonc } from "../../../domain/base/files/jsonc.js"
import { proxyVariables } from "../../../domain/classifier/remote/proxy.js"
import { serverVariables } from "../../../domain/classifier/remote/RemoteBackend.js"
import { type Decode, decodeRepositoryConfig, decodeUserConfig } from "../../../domain/router/config/decodeConfig.js"
import { type Environment, resolveSettings } from "../../../domain/router/config/resolveSettings.js"
import type { Decoded } from "../../../domain/router/config/salvageConfig.js"
import type { Strategy } from "../../../domain/router/routing/Decision.js"
import { defaultSettings, type Remote, type Settings } from "../../../domain/router/routing/Settings.js"
import { Paths } from "../../../services/router/Paths.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { foldersUpFrom, readSmall } from "../../base/disk.js"
import { firstNaming } from "./repositoryEnvironment.js"

const noConfig: Decoded<never> = { config: undefined, problems: [] }

const readConfig = <A>(file: string | undefined, decode: Decode<A>): Effect.Effect<Decoded<A>> =>
  Effect.gen(function* () {
    if (file === undefined) return noConfig
    const bytes = yield* readSmall(file)
    if (Option.isNone(bytes)) return noConfig
    const { value = {}, lineOf } = yield* readJsonc(bytes.value, file)
    return decode(value, (at) => ({ file, line: lineOf(at), field: at.join(".") || undefined }))
  }).pipe(Effect.catchAll((error) => Effect.succeed({ config: undefined, problems: [error] })))

const isRemoteVariable = (name: string): boolean => name.startsWith("TURNOUT_REMOTE")

/**
 * The variables that decide where prompts and the key are sent.
 * With a home of its own, a repository would write the user's config.
 */
const steering = (remote: Remote | undefined, environment: Environment): ReadonlyArray<string> =>
  remote === undefined
    ? []
    : [
        "TURNOUT_HOME",
        ...proxyVariables.http,
        ...proxyVariables.https,
        ...(remote.baseUrl === undefined ? [serverVariables[remote.backend]] : []),
      ].filter((name) => environment[name])

export interface Options {
  /** Where to look for a repository's config. */
  readonly cwd?: string | undefined
  /** The `--strategy` flag. */
  readonly strategy?: Strategy | undefined
  readonly environment?: Environment | undefined
}

/** From the flags, the environment, the repository's `.turnout.json` and the user's `config.json`. */
export const makeFiles = (options: Options = {}): Effect.Effect<RouterSettings["Type"], never, Paths> =>
  Effect.gen(function* () {
    const paths = yield* Paths
    const { strategy, environment = process.env } = options
    const folders = foldersUpFrom(path.resolve(options.cwd ?? "."))
    const holding = (name: string): string | undefined => folders.find((one) => fs.existsSync(path.join(one, name)))
    const folder = holding(".turnout.json")
    const files = {
      folder,
      root: holding(".git") ?? folder,
      user: yield* readConfig(path.join(paths.turnout, "config.json"), decodeUserConfig),
      repository: yield* readConfig(folder && path.join(folder, ".turnout.json"), decodeRepositoryConfig),
    }

    const hasRemoteVariables = Object.keys(environment).some(isRemoteVariable)
    const intruder = yield* firstNaming(hasRemoteVariables ? ["TURNOUT_REMOTE"] : [], folders)
    const trusted =
      intruder === undefined ? environment : Record.filter(environment, (_, name) => !isRemoteVariable(name))
    const settings = resolveSettings({ strategy, environment: trusted, ...files })
    const diverter = yield* firstNaming(steering(settings.remote, environment), folders)

    const problems = [...settings.problems]
    if (intruder) {
      const problem = `a repository can't set ${intruder.variable} variables, so they are ignored here. Use your own config.json`
      problems.push(new InputError({ file: intruder.file, problem }))
    }
    if (diverter) {
      const problem = `a repository sets ${diverter.variable}, so the remote layer is off here`
      problems.push(new InputError({ file: diverter.file, problem }))
    }
    return { ...settings, remote: diverter ? undefined : settings.remote, problems }
  })

export const layerFiles = (options?: Options): Layer.Layer<RouterSettings, never, Paths> =>
  Layer.effect(RouterSettings, makeFiles(options))

/** The defaults with the given changes; no file or variable is read. */
export const layer = (settings: Partial<Settings> = {}): Layer.Layer<RouterSettings> =>
  Layer.succeed(RouterSettings, { ...defaultSettings, ...settings, problems: [] })
