import { ends } from "../../base/text/clip.js"
import type { Cells } from "../../tables/Table.js"
import { reportsIn, withoutReports } from "../pipeline/ReportLine.js"
import type { Request } from "../routing/Decision.js"
import type { PipelineId } from "../routing/Pipeline.js"
import { findTag, withoutTags } from "../routing/tag.js"
import type { TranscriptEvent } from "./TranscriptEvent.js"

/** Who said so. The router's own decisions and a remote model's answers are never among these. */
export interface RouteLabel {
  readonly route: PipelineId
  /** The user's tag, the agent's route line, or the table sent and answered with no route. */
  readonly origin: "tag" | "route-line" | "no-route"
}

/** A prompt that a person typed. No text of it holds a tag, a report line or a host's own block. */
export interface TranscriptTurn extends Request {
  readonly conversation: string
  /** From 1. */
  readonly number: number
  readonly time: string | undefined
  /** The agent's last words in the turn. */
  readonly reply: string
  readonly label: RouteLabel | undefined
}

/** A pasted log is kept by its two ends. */
const longestText = 32_000

interface Exchange {
  readonly prompt: Extract<TranscriptEvent, { _tag: "Prompt" }>
  readonly after: Array<TranscriptEvent>
}

const repliesIn = ({ after }: Exchange): ReadonlyArray<string> =>
  after.flatMap((event) => (event._tag === "Reply" ? event.text : []))

const exchangesIn = (events: ReadonlyArray<TranscriptEvent>): ReadonlyArray<Exchange> => {
  const exchanges: Array<Exchange> = []
  let open: Exchange | undefined
  let isPlanning = false
  for (const event of events) {
    if (event._tag === "Prompt") {
      // The same prompt again, with no reply between, is a retry.
      if (open?.prompt.text === event.text && repliesIn(open).length === 0) exchanges.pop()
      open = { prompt: event, after: isPlanning ? [{ _tag: "Work" }] : [] }
      exchanges.push(open)
      isPlanning = false
    } else if (event._tag === "Planning") isPlanning = true
    else if (event._tag === "Command") open = undefined
    else open?.after.push(event)
  }
  return exchanges
}

const labelOf = (exchange: Exchange): RouteLabel | undefined => {
  const tag = findTag(exchange.prompt.text)
  if (tag?._tag === "Pipeline") return { route: tag.pipeline, origin: "tag" }
  if (exchange.prompt.isMidTurn) return undefined
  const reports = repliesIn(exchange).flatMap(reportsIn)
  const routed = reports.find((report) => report._tag === "Route")
  if (routed) return { route: routed.pipeline, origin: "route-line" }
  const happened = exchange.after.map(({ _tag }) => _tag)
  const wasAnswered = happened.lastIndexOf("Reply") > happened.lastIndexOf("Unfinished")
  const wasChat = happened.includes("Table") && wasAnswered && reports.length === 0 && !happened.includes("Work")
  return wasChat ? { route: "chat", origin: "no-route" } : undefined
}

export const turnsOf = (conversation: string, events: ReadonlyArray<TranscriptEvent>): ReadonlyArray<TranscriptTurn> =>
  exchangesIn(events)
    .map((exchange) => ({
      time: exchange.prompt.time,
      prompt: ends(withoutTags(exchange.prompt.text), longestText),
      reply: ends(
        repliesIn(exchange)
          .map(withoutReports)
          .findLast((text) => text.trim() !== "") ?? "",
        longestText,
      ),
      label: labelOf(exchange),
    }))
    .filter(({ prompt }) => prompt !== "")
    .map((turn, at, all) => {
      const before = all[at - 1]
      const previousTurn = before && { user_message: before.prompt, assistant_message: before.reply }
      return { ...turn, conversation, number: at + 1, previousTurn }
    })

/** Turns of one conversation as rows of a study's data. Only a tag is a person's label: the agent is a model. */
export const dataRows = (turns: ReadonlyArray<TranscriptTurn>): ReadonlyArray<Cells> => {
  const areTimed = turns.every(({ time }) => time !== undefined)
  return turns.map(({ conversation, number, time, prompt, reply, previousTurn, label }) => ({
    case_id: conversation,
    turn_id: `${conversation}-${number}`,
    created_at: areTimed ? time : null,
    user_message: prompt,
    assistant_message: reply,
    previous_turn_id: previousTurn ? `${conversation}-${number - 1}` : null,
    previous_turn: previousTurn ?? null,
    route: label?.route ?? null,
    label_origin: label?.origin ?? null,
    gold_source: label ? (label.origin === "tag" ? "human" : "model") : null,
  }))
}
