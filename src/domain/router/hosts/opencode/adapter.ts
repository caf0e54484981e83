/** OpenCode has no hooks that run commands. Our plugin makes these events, and acts on the answers. */
import { sessionIdOf } from "../../pipeline/SessionId.js"
import type { EditedFile } from "../Activity.js"
import type { Adapter, Hook } from "../Adapter.js"
import { sessionEnd } from "../commonHooks.js"
import { changedLines, editOf, patchedFiles } from "../edits.js"
import { numberAt, type RawEvent, textAt } from "../RawEvent.js"

/** `opencode run` puts an argument that has spaces in double quotes, and escapes those inside it. */
export const asTyped = (prompt: string): string => {
  const inside = prompt.slice(1, -1)
  return prompt === `"${inside}"` && !/(?<!\\)"/.test(inside) ? inside.replaceAll('\\"', '"') : prompt
}

const editedFiles = (raw: RawEvent): ReadonlyArray<EditedFile> => {
  const path = textAt(raw, "tool_input", "filePath")
  if (path === undefined) return patchedFiles(textAt(raw, "tool_input", "patchText"))
  const [before, after] = [textAt(raw, "old_content"), textAt(raw, "tool_input", "content")]
  return [{ path, lines: numberAt(raw, "changed_lines") || changedLines(before ?? "", after ?? "") }]
}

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
