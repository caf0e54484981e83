/** How each real host is started with no sign-in, and what its tools are called. */
import { join, resolve } from "node:path"
import type { ToolCall } from "./protocols.js"

export const hostIds = ["claude", "codex", "gemini", "copilot", "opencode", "qwen"] as const
export type HostId = (typeof hostIds)[number]

/** `.ci/run` installs the hosts and Node 22 here. */
const cache = resolve(import.meta.dirname, "../../../.cache")
const modules = join(process.env.TURNOUT_TEST_HOSTS ?? join(cache, "hosts"), "node_modules")
const node22 = process.env.TURNOUT_TEST_NODE22 ?? join(cache, "node22/bin/node")
const platform = `${process.platform}-${process.arch}`

export const claudePath = join(modules, `@anthropic-ai/claude-code-${platform}/claude`)
export const opencodePath = join(modules, `opencode-${platform}/bin/opencode`)

export const modelPort = "18080"
const url = `http://127.0.0.1:${modelPort}`

export interface Tools {
  readonly shell: (command: string) => ToolCall
  readonly background: (command: string) => ToolCall
  readonly read: (path: string) => ToolCall
  readonly create: (path: string, content: string) => ToolCall
  readonly replace: (path: string, before: string, after: string) => ToolCall
  readonly subagent: (prompt: string, name?: string) => ToolCall
}

export interface Driver {
  /** Files that an empty home needs. */
  readonly files: (project: string) => Record<string, string>
  readonly env: Record<string, string>
  readonly command: (prompt: string, resume: boolean) => ReadonlyArray<string>
  /** Its terminal interface, and what that shows once it takes a prompt. */
  readonly terminal: { readonly command: ReadonlyArray<string>; readonly ready: string }
  /** The flags that let the agent use every tool without asking. */
  readonly allowAll: ReadonlyArray<string>
  readonly tools: Tools
}

const json = (value: object) => JSON.stringify(value, null, 2)
const description = "A step of the task"

const patch = (...lines: Array<string>): ToolCall => ({
  tool: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n"),
})
const signed = (sign: string, text: string) =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => sign + line)

const codex = [
  ...[join(modules, ".bin/codex"), "--dangerously-bypass-hook-trust", "-c", "model_provider=mock"],
  ...["-c", `model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses"}`],
]
const gemini = [join(modules, ".bin/gemini"), "-m", "gemini-2.5-flash"]
const copilot = join(modules, `@github/copilot-${platform}/copilot`)
const qwen = [node22, join(modules, ".bin/qwen"), "--auth-type", "openai"]

export const drivers: Record<HostId, Driver> = {
  claude: {
    files: (project) => ({
      "~/.claude.json": json({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ["made-up"] },
        projects: { [project]: { hasTrustDialogAccepted: true } },
      }),
    }),
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "made-up",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false",
      DISABLE_AUTOUPDATER: "1",
    },
    command: (prompt, resume) => [claudePath, "-p", prompt, ...(resume ? ["--continue"] : [])],
    terminal: { command: [claudePath, "--permission-mode", "default"], ready: "❯" },
    allowAll: ["--allowedTools=Bash,Edit,Write"],
    tools: {
      shell: (command) => ({ tool: "Bash", input: { command } }),
      background: (command) => ({ tool: "Bash", input: { command, run_in_background: true } }),
      read: (file_path) => ({ tool: "Read", input: { file_path } }),
      create: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
      replace: (file_path, old_string, new_string) => ({ tool: "Edit", input: { file_path, old_string, new_string } }),
      subagent: (prompt, subagent_type = "general-purpose") => ({
        tool: "Agent",
        input: { subagent_type, description, prompt },
      }),
    },
  },
  codex: {
    // The sandbox would open all of /tmp, where the test's home lies. A user's home is closed to it.
    files: (project) => ({
      "~/.codex/config.toml": `[sandbox_workspace_write]\nexclude_slash_tmp = true\n\n[projects.${JSON.stringify(project)}]\ntrust_level = "trusted"\n`,
    }),
    env: {},
    command: (prompt, resume) => [...codex.toSpliced(1, 0, "exec"), ...(resume ? ["resume", "--last"] : []), prompt],
    terminal: { command: codex, ready: "›" },
    allowAll: [],
    tools: {
      shell: (cmd) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
      background: (cmd) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 250 } }),
      read: (path) => ({ tool: "exec_command", input: { cmd: `cat '${path}'` } }),
      create: (path, content) => patch(`*** Add File: ${path}`, ...signed("+", content)),
      replace: (path, before, after) =>
        patch(`*** Update File: ${path}`, "@@", ...signed("-", before), ...signed("+", after)),
      subagent: (message) => ({
        tool: "collaboration.spawn_agent",
        input: { task_name: "helper", fork_turns: "none", message },
      }),
    },
  },
  gemini: {
    files: () => ({
      "~/.gemini/settings.json": json({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        tools: { shell: { enableInteractiveShell: false } },
      }),
    }),
    env: {
      GEMINI_API_KEY: "made-up",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
    command: (prompt, resume) => [...gemini, "-p", prompt, ...(resume ? ["--resume", "latest"] : [])],
    terminal: { command: gemini, ready: "Type your message" },
    allowAll: ["--approval-mode", "yolo"],
    tools: {
      shell: (command) => ({ tool: "run_shell_command", input: { command } }),
      background: (command) => ({ tool: "run_shell_command", input: { command, is_background: true } }),
      read: (file_path) => ({ tool: "read_file", input: { file_path } }),
      create: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
      replace: (file_path, old_string, new_string) => ({
        tool: "replace",
        input: { file_path, old_string, new_string, instruction: description },
      }),
      subagent: (prompt, agent_name = "generalist") => ({ tool: "invoke_agent", input: { agent_name, prompt } }),
    },
  },
  copilot: {
    files: (project) => ({ "~/.copilot/config.json": json({ trustedFolders: [project] }) }),
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: "made-up",
      COPILOT_MODEL: "mock",
      // Otherwise it unpacks 235 MB into each home.
      COPILOT_PKG_CACHE_HOME: join(cache, "copilot"),
    },
    command: (prompt, resume) => [copilot, "--silent", "-p", prompt, ...(resume ? ["--continue"] : [])],
    terminal: { command: [copilot], ready: "? help" },
    allowAll: ["--allow-all-tools"],
    tools: {
      shell: (command) => ({ tool: "bash", input: { command, description } }),
      background: (command) => ({ tool: "bash", input: { command, description, mode: "async" } }),
      read: (path) => ({ tool: "view", input: { path } }),
      create: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
      replace: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
      subagent: (prompt, agent_type = "general-purpose") => ({
        tool: "task",
        input: { agent_type, name: "helper", description, prompt },
      }),
    },
  },
  opencode: {
    files: () => ({ "~/.config/opencode/.keep": "" }),
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      npm_config_offline: "true",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "mock/m",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "made-up" },
            models: { m: {} },
          },
        },
      }),
    },
    command: (prompt, resume) => [opencodePath, "run", "--title", "A test", prompt, ...(resume ? ["--continue"] : [])],
    terminal: { command: [opencodePath], ready: "Ask anything" },
    allowAll: [],
    tools: {
      shell: (command) => ({ tool: "bash", input: { command, description } }),
      background: (command) => ({ tool: "bash", input: { command: `(${command}) >/dev/null 2>&1 &`, description } }),
      read: (filePath) => ({ tool: "read", input: { filePath } }),
      create: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
      replace: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
      subagent: (prompt, subagent_type = "general") => ({
        tool: "task",
        input: { subagent_type, description, prompt },
      }),
    },
  },
  qwen: {
    files: () => ({
      "~/.qwen/settings.json": json({
        // Each of these would ask the model something between turns.
        ui: { enableFollowupSuggestions: false },
        memory: { enableManagedAutoMemory: false },
        privacy: { usageStatisticsEnabled: false },
        tools: { shell: { enableInteractiveShell: false } },
      }),
    }),
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "made-up", OPENAI_MODEL: "mock" },
    command: (prompt, resume) => [...qwen, "-p", prompt, ...(resume ? ["--continue"] : [])],
    terminal: { command: qwen, ready: "Type your message" },
    allowAll: ["--approval-mode", "yolo"],
    tools: {
      shell: (command) => ({ tool: "run_shell_command", input: { command, is_background: false } }),
      background: (command) => ({ tool: "run_shell_command", input: { command, is_background: true } }),
      read: (file_path) => ({ tool: "read_file", input: { file_path } }),
      create: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
      replace: (file_path, old_string, new_string) => ({ tool: "edit", input: { file_path, old_string, new_string } }),
      subagent: (prompt, subagent_type = "general-purpose") => ({
        tool: "agent",
        input: { subagent_type, description, prompt },
      }),
    },
  },
}
