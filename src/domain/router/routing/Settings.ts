import type { Language } from "../../base/text/Language.js"
import type { Processes } from "../pipeline/Process.js"
import type { Strategy } from "./Decision.js"

export const remoteBackends = ["jev", "anthropic", "openai"] as const

export interface Remote {
  readonly backend: (typeof remoteBackends)[number]
  readonly model?: string | undefined
  readonly baseUrl?: string | undefined
  readonly apiKeyEnv?: string | undefined
}

/** Where each backend's server is named, unless a setting names it. */
export const serverVariables: Readonly<Record<Remote["backend"], string>> = {
  jev: "TYPESAFE_BASE_URL",
  anthropic: "ANTHROPIC_BASE_URL",
  openai: "OPENAI_BASE_URL",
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
}

export const defaultSettings: Settings = {
  strategy: "cascade",
  language: "auto",
  thresholds: {},
  remote: undefined,
  processes: [],
}
