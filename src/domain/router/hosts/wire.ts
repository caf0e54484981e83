/** Turns a host's event into ours, and our answer into the host's, through that host's adapter. */
import * as Data from "effect/Data"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { isRawEvent } from "../guards.js"
import { sessionIdOf } from "../pipeline/SessionId.js"
import type { EventReading, Variables } from "./Adapter.js"
import type { HookAnswer, HookEvent } from "./HookEvent.js"
import { type HostId, hostIds, hosts } from "./Host.js"
import type { RawEvent } from "./RawEvent.js"

export class BadEvent extends Data.TaggedError("BadEvent")<{ readonly message: string }> {}

/** Names the field and never its value, which may be the user's prompt. */
const problemOf = (json: unknown): string => {
  if (!Predicate.isRecord(json)) return "is not a JSON object"
  const field = Object.keys(json).find((key) => !isRawEvent({ hook_event_name: "", [key]: json[key] }))
  return `has a missing or mistyped "${field ?? "hook_event_name"}"`
}

export const decodeEvent = (json: unknown): Either.Either<RawEvent, BadEvent> =>
  isRawEvent(json) ? Either.right(json) : Either.left(new BadEvent({ message: `the host's event ${problemOf(json)}` }))

/** Whether another host ran this host's hook, having loaded its settings. */
export const isFromAnotherHost = (host: HostId, raw: RawEvent, variables: Variables): boolean =>
  hostIds.some((other) => other !== host && hosts[other].isSenderOf?.(raw, variables))

/** Undefined for an event that is none of the router's business. */
export const readEvent = (
  host: HostId,
  raw: RawEvent,
  transcript: Iterable<string>,
): (HookEvent & EventReading) | undefined => {
  const reading = hosts[host].hooks[raw.hook_event_name]?.read?.(raw, transcript)
  // Some hosts send a subagent's task as a prompt of the session that started it.
  if (reading === undefined || (raw.agent_id && reading._tag !== "Edit" && reading._tag !== "Subagent"))
    return undefined
  return {
    host,
    sessionId: sessionIdOf(raw.session_id),
    cwd: raw.cwd ?? undefined,
    planMode: raw.permission_mode === "plan",
    ...reading,
  }
}

/** The hook's stdout: a JSON object, or nothing. A host that takes the user's line apart gets that first. */
export const encodeAnswer = (host: HostId, event: string, { output, notice }: HookAnswer): string => {
  const { hooks, notify, notifiesApart } = hosts[host]
  const forAgent = {
    ...(output && hooks[event]?.tell?.(output.systemMessage, { event, insists: output.insists ?? false })),
  }
  const forUser = { ...(notice && notify?.(notice)) }
  return (notifiesApart ? [forUser, forAgent] : [{ ...forAgent, ...forUser }])
    .filter((fields) => Object.keys(fields).length > 0)
    .map((fields) => JSON.stringify(fields))
    .join("\n")
}
