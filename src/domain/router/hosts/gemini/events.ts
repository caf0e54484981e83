import type { Activity } from "../Activity.js"
import { editOf, filesWithDiffStat } from "../edits.js"
import { type RawEvent, textAt, valueAt } from "../RawEvent.js"

/** An edit, or the result of a subagent, which has no event of its own here. A tool that failed fires too. */
export const readToolResult = (raw: RawEvent): Activity | undefined => {
  if (valueAt(raw, "tool_response", "error")) return undefined
  switch (textAt(raw, "tool_name")) {
    case "write_file":
    case "replace":
      return editOf(filesWithDiffStat(raw))
    case "invoke_agent":
      return {
        _tag: "Subagent",
        agent: textAt(raw, "tool_input", "agent_name") ?? "",
        reply: textAt(raw, "tool_response", "returnDisplay", "result") ?? "",
      }
    default:
      return undefined
  }
}
