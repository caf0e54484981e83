/** The list of hosts, each under the name of its command. Outside it and the adapters' own folders, no code names one. */
import type { Adapter } from "./Adapter.js"
import { claude } from "./claude/adapter.js"
import { codex } from "./codex/adapter.js"
import { copilot } from "./copilot/adapter.js"
import { gemini } from "./gemini/adapter.js"
import { opencode } from "./opencode/adapter.js"
import { qwen } from "./qwen/adapter.js"

export const hosts = { claude, codex, gemini, copilot, opencode, qwen } satisfies Record<string, Adapter>

export type HostId = keyof typeof hosts

export const hostIds = Object.keys(hosts) as ReadonlyArray<HostId>

/** The keyword rules keep their stats in this host's folder, where other tools read them. */
export const rulesStatsHost: HostId = "claude"
