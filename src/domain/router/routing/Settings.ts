import type { Language } from "../../base/text/Language.js"
import type { RemoteBackend } from "../../classifier/remote/RemoteBackend.js"
import type { Processes } from "../pipeline/Process.js"
import type { Strategy } from "./Decision.js"

export interface Remote {
  readonly backend: RemoteBackend
  readonly model?: string | undefined
  readonly baseUrl?: string | undefined
  readonly apiKeyEnv?: string | undefined
  /** Fields for the request's body. They replace ours, and null takes one out. */
  readonly request?: Readonly<Record<string, unknown>> | undefined
}

/** How the router is set up, once flags, environment and files have had their say. */
export interface Settings {
  readonly strategy: Strategy
  /** `auto` follows each prompt. */
  readonly language: Language | "auto"
  /** A fixed threshold for a strategy, in place of its adaptive one. */
  readonly thresholds: { readonly rules?: number | undefined; readonly cascade?: number | undefined }
  readonly remote: Remote | undefined
  readonly processes: Processes
  /** The team's `check` commands, and the folder of the file that names them. */
  readonly check: { readonly commands: ReadonlyArray<string>; readonly folder: string } | undefined
  /** The project's top folder: the root of its repository, else the folder of its `.turnout.json`. */
  readonly root: string | undefined
}

export const defaultSettings: Settings = {
  strategy: "cascade",
  language: "auto",
  thresholds: {},
  remote: undefined,
  processes: [],
  check: undefined,
  root: undefined,
}
