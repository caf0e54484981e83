/** The three hosts' events, brought to one shape, and our answers in theirs. */
import * as Data from "effect/Data"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { isRawEvent } from "../guards.js"
import { sessionIdOf } from "../pipeline/SessionId.js"
import { asTyped } from "./asTyped.js"
import type { ContextEvent, HookAnswer, HookEvent } from "./HookEvent.js"
import { type HostId, hosts } from "./Host.js"
import type { RawEvent } from "./RawEvent.js"

export class BadEvent extends Data.TaggedError("BadEvent")<{ readonly message: string }> {}

/** Names the field and never its value, which may be the user's prompt. */
const problemOf = (json: unknown): string => {
  if (!Predicate.isRecord(json)) return "is not a JSON object"
  const field = Object.keys(json).find((key) => !isRawEvent({ hook_event_name: "", [key]: json[key] }))
  return `has a missing or mistyped "${field ?? "hook_event_name"}"`
}

const isFinishedTask = (task: unknown): boolean =>
  Predicate.isRecord(task) && ["completed", "failed", "killed", "stopped"].some((status) => status === task.status)

const changes: Readonly<Record<string, ContextEvent["change"]>> = {
  resume: "resumed",
  fork: "resumed",
  compact: "compacted",
  clear: "cleared",
}

const eventOf = (host: HostId, raw: RawEvent): HookEvent | undefined => {
  // Codex sends a subagent's task as a prompt of the session that started it.
  if (raw.agent_id) return undefined
  const { events, replyField } = hosts[host]
  const common = {
    host,
    transcript: raw.transcript_path ?? undefined,
    sessionId: sessionIdOf(raw.session_id),
    cwd: raw.cwd ?? undefined,
    planMode: raw.permission_mode === "plan",
  }
  switch (raw.hook_event_name) {
    case events.prompt:
      return { _tag: "Prompt", ...common, prompt: asTyped(raw.prompt ?? "") }
    case events.stop:
      return {
        _tag: "Stop",
        ...common,
        reply: raw[replyField] ?? "",
        pending: (raw.background_tasks ?? []).every(isFinishedTask) ? undefined : "subagent",
      }
    case events.compacting:
      return { _tag: "Context", ...common, change: "compacting" }
    case "SessionStart":
      return { _tag: "Context", ...common, change: changes[raw.source ?? ""] ?? "started" }
    default:
      return undefined
  }
}

/** Undefined for an event that we don't hook. */
export const decodeEvent = (host: HostId, json: unknown): Either.Either<HookEvent | undefined, BadEvent> =>
  isRawEvent(json)
    ? Either.right(eventOf(host, json))
    : Either.left(new BadEvent({ message: `the host's event ${problemOf(json)}` }))

/**
 * The hook's stdout. No host shows a hook's `systemMessage` to the model, so the controller's goes out as context or
 * as a stop's reason, and the host's field of that name carries the line for the user.
 */
export const encodeAnswer = (event: HookEvent, { output, notice }: HookAnswer): string => {
  const forUser = notice === undefined ? undefined : { systemMessage: notice }
  if (output === null) return forUser === undefined ? "" : JSON.stringify(forUser)
  if (event._tag === "Stop") return JSON.stringify({ decision: "block", reason: output.systemMessage, ...forUser })
  const hookEventName = event._tag === "Prompt" ? hosts[event.host].events.prompt : "SessionStart"
  return JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: output.systemMessage }, ...forUser })
}
