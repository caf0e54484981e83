/** Copilot CLI: `session-state/<session>/events.jsonl`. A subagent's rows lie among its parent's. */

import * as Schema from "effect/Schema"
import { anyName, type History, shape } from "../../transcripts/History.js"
import { context, reply, said, saidMidTurn, type TranscriptEvent } from "../../transcripts/TranscriptEvent.js"

const Text = Schema.optional(Schema.String)

const UserMessage = Schema.Struct({
  type: Schema.Literal("user.message"),
  id: Text,
  timestamp: Text,
  data: Schema.Struct({
    content: Schema.String,
    /** What the model was sent, with a hook's context. */
    transformedContent: Text,
    /** Names a skill or an agent that sent it. */
    source: Text,
    delivery: Text,
    agentMode: Text,
    isAutopilotContinuation: Schema.optional(Schema.Boolean),
  }),
})

const AgentMessage = Schema.Struct({
  type: Schema.Literal("assistant.message"),
  data: Schema.Struct({
    content: Schema.String,
    toolRequests: Schema.optional(Schema.Array(Schema.Struct({ name: Schema.String }))),
  }),
})

const Rewind = Schema.Struct({
  type: Schema.Literal("session.snapshot_rewind"),
  data: Schema.Struct({ upToEventId: Schema.String }),
})

const Bookkeeping = Schema.Struct({ type: Schema.String, data: Schema.Object })

const workTools = /^(create|edit|apply_patch|str_replace_editor|exit_plan_mode)$/

function* fromUser({ data, timestamp }: typeof UserMessage.Type): Iterable<TranscriptEvent> {
  if (data.isAutopilotContinuation || (data.source ?? "user") !== "user") return
  yield* (data.delivery === "steering" ? saidMidTurn : said)(data.content, timestamp)
  yield* context(data.transformedContent?.replace(data.content, "") ?? "")
  if (data.agentMode === "plan") yield { _tag: "Work" }
}

const fromAgent = ({ data: { content, toolRequests = [] } }: typeof AgentMessage.Type): Iterable<TranscriptEvent> => {
  const tools = toolRequests.map(({ name }) => name)
  return reply(content, tools, workTools)
}

export const history: History = {
  places: [[/^session-state$/, anyName, /^events\.jsonl$/]],
  isNamedByFolder: true,
  shapes: [
    shape(Schema.Struct({ agentId: Schema.String })),
    shape(UserMessage, (line) => [{ _tag: "Events", key: line.id, events: [...fromUser(line)] }]),
    shape(AgentMessage, fromAgent),
    shape(Rewind, ({ data }) => [{ _tag: "RewindTo", key: data.upToEventId }]),
    shape(Schema.Struct({ type: Schema.Literal("abort") }), () => [{ _tag: "Unfinished" }]),
    shape(Bookkeeping),
  ],
}
