/** OpenCode has no hooks that run commands. Our plugin makes these events, and acts on the answers. */
import { sessionIdOf } from "../../pipeline/SessionId.js"
import type { Adapter, Hook } from "../Adapter.js"
import { sessionEnd } from "../commonHooks.js"
import { editOf } from "../edits.js"
import { textAt } from "../RawEvent.js"
import { asTyped, editedFiles } from "./events.js"

const tell: Hook["tell"] = (text) => ({ text })

export const opencode: Adapter = {
  name: "OpenCode",
  folder: ({ XDG_CONFIG_HOME }, home) => (XDG_CONFIG_HOME ? [XDG_CONFIG_HOME, "opencode"] : [home, ".config/opencode"]),
  hookFile: { user: "plugins/turnout.js", project: ".opencode/plugins/turnout.js" },
  environmentFiles: [".env", ".env.local"],
  // The plugin sets it.
  sessionVariable: "OPENCODE_SESSION_ID",
  projectVariable: undefined,
  hooks: {
    Prompt: { read: ({ prompt }) => ({ _tag: "Prompt", prompt: asTyped(prompt ?? "") }), tell },
    Stop: { read: (raw) => ({ _tag: "Stop", reply: raw.last_assistant_message ?? "" }), tell },
    Resume: {
      read: (raw) => ({ _tag: "Context", change: "resumed", parentId: sessionIdOf(textAt(raw, "parent_id")) }),
      tell,
    },
    Compact: { read: () => ({ _tag: "Context", change: "compacting" }) },
    Edit: { read: (raw) => editOf(editedFiles(raw)) },
    End: sessionEnd,
  },
  notify: (notice) => ({ notice }),
  repliesAccumulate: false,
  blockCap: Number.POSITIVE_INFINITY,
  toolCallResetsCap: true,
  tableLifetime: Number.POSITIVE_INFINITY,
  planModeIn: "event",
  askTool: "question",
  hasSubagents: false,
  setup: () => import("./setup.js"),
  history: () => import("./history.js"),
}
