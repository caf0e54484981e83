import { InputError, type ReadError } from "../../base/files/InputError.js"
import type { Strategy } from "../routing/Decision.js"
import { defaultSettings, type Remote, type Settings } from "../routing/Settings.js"
import { parseThreshold } from "../routing/threshold.js"
import type { RepositoryConfig, UserConfig } from "./ConfigFile.js"
import { decodeUserConfig } from "./decodeConfig.js"
import type { Decoded } from "./salvageConfig.js"

export type Environment = Readonly<Record<string, string | undefined>>

export interface Sources {
  readonly strategy: Strategy | undefined
  readonly environment: Environment
  readonly repository: Decoded<RepositoryConfig>
  /** Where the repository's file lies, if there is one. */
  readonly folder: string | undefined
  readonly root: string | undefined
  readonly user: Decoded<UserConfig>
}

/** Each has a variable: `remote_model` is `TURNOUT_REMOTE_MODEL`. */
const variableKeys = ["strategy", "language", "threshold", "remote", "remote_model", "remote_base_url"] as const
const variableOf = (key: string | number | undefined): string => `TURNOUT_${String(key).toUpperCase()}`

const valueOf = (key: (typeof variableKeys)[number], text: string): unknown => {
  if (key === "threshold") return Number.isNaN(Number(text)) ? text : Number(text)
  return key.startsWith("remote_") ? text : text.toLowerCase()
}

/** A blank variable counts as unset. */
const fromEnvironment = (environment: Environment): Decoded<UserConfig> => {
  const entries = variableKeys.flatMap((key) => {
    const text = environment[variableOf(key)]?.trim()
    return text ? [[key, valueOf(key, text)] as const] : []
  })
  return decodeUserConfig(Object.fromEntries(entries), ([key]) => ({ file: variableOf(key) }))
}

/** The file's server, model and key belong to the file's backend, and don't follow a switch to another. */
const remoteOf = (variables: UserConfig | undefined, user: UserConfig | undefined): Remote | undefined => {
  const backend = variables?.remote ?? user?.remote ?? "off"
  if (backend === "off") return undefined
  const file = (user?.remote ?? "off") === "off" || user?.remote === backend ? user : undefined
  return {
    backend,
    model: variables?.remote_model ?? file?.remote_model,
    baseUrl: variables?.remote_base_url ?? file?.remote_base_url,
    apiKeyEnv: file?.remote_api_key_env,
    request: file?.remote_request,
  }
}

const rulesVariable = "VIBE_CLASSIFIER_THRESHOLD"

export const resolveSettings = (sources: Sources): Settings & { readonly problems: ReadonlyArray<ReadError> } => {
  const { environment, repository, folder, root, user } = sources
  const commands = repository.config?.check
  const variables = fromEnvironment(environment)
  const rules = parseThreshold(environment[rulesVariable])
  const isRulesUnreadable = rules === undefined && Boolean(environment[rulesVariable]?.trim())
  return {
    strategy: sources.strategy ?? variables.config?.strategy ?? user.config?.strategy ?? defaultSettings.strategy,
    language:
      variables.config?.language ?? repository.config?.language ?? user.config?.language ?? defaultSettings.language,
    thresholds: { rules, cascade: variables.config?.threshold ?? user.config?.threshold },
    remote: remoteOf(variables.config, user.config),
    processes: [repository.config, user.config].filter((config) => config !== undefined),
    check: commands && folder !== undefined ? { commands: [commands].flat(), folder } : undefined,
    root,
    problems: [
      ...user.problems,
      ...repository.problems,
      ...variables.problems,
      ...(isRulesUnreadable ? [new InputError({ file: rulesVariable, problem: "expected a number from 0 to 1" })] : []),
    ],
  }
}
