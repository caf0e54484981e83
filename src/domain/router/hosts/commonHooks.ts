/** The parts of the hook protocol that most hosts share, for adapters to build on. */
import type { ContextChange } from "./Activity.js"
import type { Hook } from "./Adapter.js"

type Tell = NonNullable<Hook["tell"]>

export const asContext: Tell = (additionalContext, { event }) => ({
  hookSpecificOutput: { hookEventName: event, additionalContext },
})

/** Refuses a stop, so that the agent goes on with the reason. */
export const asBlock: Tell = (reason) => ({ decision: "block", reason })

/** Despite its name, this field is shown to the user and never to the model. */
export const asSystemMessage = (systemMessage: string): object => ({ systemMessage })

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
