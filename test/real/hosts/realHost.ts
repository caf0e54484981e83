import { mkdirSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { projectRoot, type Sandbox } from "../../support/sandbox.js"
import { type Script, scriptedModel } from "./scriptedModel.js"

export const hostIds = ["claude", "codex", "gemini"] as const
export type HostId = (typeof hostIds)[number]

/** `.ci/run` installs the hosts here. */
const modules = join(process.env.TURNOUT_TEST_HOSTS ?? join(projectRoot, ".cache/hosts"), "node_modules")
export const claudePath = join(modules, `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`)

const port = "18080"
const url = `http://127.0.0.1:${port}`

const invocations = {
  claude: (prompt: string, resume: boolean) => ({
    command: [claudePath, "-p", prompt, ...(resume ? ["--continue"] : [])],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "made-up",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),
  codex: (prompt: string, resume: boolean) => ({
    command: [
      join(modules, ".bin/codex"),
      ...["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "-c", "model_provider=mock"],
      ...["-c", `model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses"}`],
      ...(resume ? ["resume", "--last"] : []),
      prompt,
    ],
    env: {},
  }),
  gemini: (prompt: string, resume: boolean) => ({
    command: [
      join(modules, ".bin/gemini"),
      "-m",
      "gemini-2.5-flash",
      "-p",
      prompt,
      ...(resume ? ["--resume", "latest"] : []),
    ],
    env: { GEMINI_API_KEY: "made-up", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" },
  }),
}

/** What a host needs in an empty home to run with no sign-in. Call it before `turnout install`. */
export const prepareHost = (box: Sandbox, host: HostId) => {
  mkdirSync(box.path(`~/.${host}`), { recursive: true })
  if (host !== "gemini") return
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
  }
  box.write("~/.gemini/settings.json", JSON.stringify(settings, null, 2))
}

export interface TurnOptions {
  /** Carries on the latest session. */
  readonly resume?: boolean
  readonly args?: ReadonlyArray<string>
  readonly env?: Record<string, string>
}

/** Types one prompt into a real host, in a namespace with loopback only, and gives the calls that the model got. */
export const runTurn = async (
  box: Sandbox,
  host: HostId,
  prompt: string,
  script: Script,
  options: TurnOptions = {},
) => {
  const socketPath = join(box.root, "model.sock")
  const model = await scriptedModel(socketPath, script)
  const { command, env } = invocations[host](prompt, options.resume ?? false)
  const relay = [process.execPath, join(import.meta.dirname, "relay.mjs"), socketPath, port]
  const isolate = [process.getuid?.() === 0 ? "-n" : "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
  const exit = await box
    .exec("unshare", [...isolate, ...relay, ...command, ...(options.args ?? [])], { env: { ...env, ...options.env } })
    .finally(model.close)
  expect(exit.code, exit.stderr).toBe(0)
  return { calls: model.calls, ...exit }
}
