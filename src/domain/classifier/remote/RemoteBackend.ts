export const remoteBackends = ["jev", "anthropic", "openai"] as const
export type RemoteBackend = (typeof remoteBackends)[number]

/** Where each backend's server is named, unless a setting names it. */
export const serverVariables: Readonly<Record<RemoteBackend, string>> = {
  jev: "TYPESAFE_BASE_URL",
  anthropic: "ANTHROPIC_BASE_URL",
  openai: "OPENAI_BASE_URL",
}
