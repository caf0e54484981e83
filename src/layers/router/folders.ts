import * as path from "node:path"
import type { Paths } from "../../services/router/Paths.js"

/** The user-level folders under an environment. Free of Effect, since the launcher needs them before any bundle loads. */
export const foldersIn = (env: NodeJS.ProcessEnv): Paths["Type"] => {
  const home = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || process.getBuiltinModule("os").homedir()
  return {
    turnout: path.resolve(env.TURNOUT_HOME || path.join(home, ".turnout")),
    claude: path.resolve(env.CLAUDE_CONFIG_DIR || path.join(home, ".claude")),
    codex: path.resolve(env.CODEX_HOME || path.join(home, ".codex")),
    gemini: path.resolve(env.GEMINI_CLI_HOME || home, ".gemini"),
  }
}
