import * as Context from "effect/Context"

/** The folders that turnout and the three hosts keep their user-level files in. */
export class Paths extends Context.Tag("turnout/Paths")<
  Paths,
  {
    /** `TURNOUT_HOME`, else `~/.turnout`. */
    readonly turnout: string
    /** `CLAUDE_CONFIG_DIR`, else `~/.claude`. */
    readonly claude: string
    /** `CODEX_HOME`, else `~/.codex`. */
    readonly codex: string
    /** `.gemini` under `GEMINI_CLI_HOME`, else under the home. */
    readonly gemini: string
  }
>() {}
