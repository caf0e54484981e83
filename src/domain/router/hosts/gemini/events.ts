import type { Activity } from "../Activity.js"
import { numberAt, type RawEvent, textAt, valueAt } from "../RawEvent.js"

/** An edit, or the result of a subagent, which has no event of its own here. A tool that failed fires too. */
export const readToolResult = (raw: RawEvent): Activity | undefined => {
  if (valueAt(raw, "tool_response", "error")) return undefined
  const shown = valueAt(raw, "tool_response", "returnDisplay")
  switch (textAt(raw, "tool_name")) {
    case "write_file":
    case "replace": {
      const path = textAt(shown, "filePath") ?? textAt(raw, "tool_input", "file_path")
      const lines =
        numberAt(shown, "diffStat", "model_added_lines") + numberAt(shown, "diffStat", "model_removed_lines")
      return path ? { _tag: "Edit", files: [{ path, lines }] } : undefined
    }
    case "invoke_agent":
      return {
        _tag: "Subagent",
        agent: textAt(raw, "tool_input", "agent_name") ?? "",
        reply: textAt(shown, "result") ?? "",
      }
    default:
      return undefined
  }
}
