/** The parts of the hook protocol that most hosts share, for adapters to build on. */

import { subagents } from "../install/subagent.js"
import type { SessionId } from "../pipeline/SessionId.js"
import type { ContextChange } from "./Activity.js"
import type { Hook } from "./Adapter.js"
import { type RawEvent, textAt } from "./RawEvent.js"

type Tell = NonNullable<Hook["tell"]>

export const asContext: Tell = (additionalContext, { event }) => ({
  hookSpecificOutput: { hookEventName: event, additionalContext },
})

/** Refuses a stop, so that the agent goes on with the reason. */
export const asBlock: Tell = (reason) => ({ decision: "block", reason })

/** Despite its name, this field is shown to the user and never to the model. */
export const asSystemMessage = (systemMessage: string): object => ({ systemMessage })

/** The prompt without the contents of its `@file` mentions, which some hosts put after it. */
export const withoutMentionedFiles = (prompt: string): string =>
  prompt.split("--- Content from referenced files ---", 1)[0] ?? ""

const changes: Readonly<Record<string, ContextChange["change"]>> = {
  resume: "resumed",
  fork: "resumed",
  compact: "compacted",
  clear: "cleared",
}

export const sessionStart: Hook = {
  read: ({ source }) => ({ _tag: "Context", change: changes[source ?? ""] ?? "started" }),
  tell: asContext,
}

/**
 * For a host that forks sessions, and starts a fork with `forkSource`. No event names a fork's parent, so `parentIn`
 * finds it in the transcript.
 */
export const sessionStartWith = (
  parentIn: (transcript: Iterable<string>, raw: RawEvent) => SessionId | undefined,
  forkSource: "fork" | "resume" = "fork",
): Hook => ({
  ...sessionStart,
  read: (raw, transcript) =>
    raw.source === forkSource
      ? { _tag: "Context", change: "resumed", isFork: true, parentId: parentIn(transcript, raw) }
      : sessionStart.read(raw, transcript),
})

export const sessionEnd: Hook = {
  read: (raw) => ({ _tag: "End", reason: textAt(raw, "reason") === "clear" ? "cleared" : "closed" }),
}

export const subagentStop: Hook = {
  matcher: `(${Object.values(subagents).join("|")})$`,
  read: (raw) => ({
    _tag: "Subagent",
    // A plugin's subagent is named `plugin:name`.
    agent: textAt(raw, "agent_type")?.split(":").at(-1) ?? "",
    reply: raw.last_assistant_message ?? "",
  }),
}
