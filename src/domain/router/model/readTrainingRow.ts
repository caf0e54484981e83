import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { checkedAt, type InputError } from "../../base/files/InputError.js"
import { cellAt, cellText, isBlank, labelReader } from "../../tables/cells.js"
import type { TableRow } from "../../tables/Table.js"
import { ownPreviousTurn } from "../../tables/Turn.js"
import type { Source } from "../routing/Decision.js"
import { type PipelineId, pipelineIds, pipelineNamed } from "../routing/Pipeline.js"
import { screen } from "../routing/screen.js"
import { withoutTags } from "../routing/tag.js"
import type { TrainingRow } from "./TrainingRow.js"

const conversationColumns = ["conversation", "case_id", "session_id"]

export const trainingColumns: ReadonlyArray<string> = [
  "prompt",
  "route",
  "also_ok",
  "previous_turn",
  "previous_user_message",
  "previous_assistant_message",
  "source",
  ...conversationColumns,
]

/** A decision from one of these is a guess that nobody confirmed, and may be Jev's. */
const unconfirmed: ReadonlySet<unknown> = new Set<Source>(["model", "regex", "llm", "pending-llm"])

const readName = labelReader([...pipelineIds, "none"])

const readRoute = (cell: unknown): Either.Either<PipelineId, string> =>
  Either.map(readName(cell), (name) => pipelineNamed(name) ?? "chat")

const listIn = (cell: unknown): ReadonlyArray<unknown> =>
  Array.isArray(cell)
    ? cell
    : cellText(cell)
        .split(/[,;]/)
        .filter((name) => !isBlank(name))

/** A row of a labelled file. None where it has no label, no words of a person, or only the router's own guess. */
export const readTrainingRow = (
  file: string,
  { line, cells }: TableRow,
): Either.Either<Option.Option<TrainingRow>, InputError> =>
  Either.gen(function* () {
    const cell = (column: string): unknown => cellAt(cells, column)
    const checked = <A>(field: string, result: Either.Either<A, string>): Either.Either<A, InputError> =>
      checkedAt({ file, line, field }, result)

    if (cell("prompt") === undefined) return yield* checked("prompt", Either.left("is missing"))
    // A tag gives the answer away, and a tagged prompt never reaches the model.
    const prompt = withoutTags(screen(cellText(cell("prompt"))).text)
    if (isBlank(prompt) || isBlank(cell("route")) || unconfirmed.has(cell("source"))) return Option.none()
    return Option.some({
      prompt,
      previousTurn: (yield* checked("previous_turn", ownPreviousTurn(cells))) ?? undefined,
      route: yield* checked("route", readRoute(cell("route"))),
      alsoOk: yield* checked("also_ok", Either.all(listIn(cell("also_ok")).map(readRoute))),
      // Without a conversation, at least the copies of a prompt stay together.
      conversation: cellText(
        conversationColumns.map(cell).find((id) => !isBlank(id)) ?? prompt.normalize().trim().toLowerCase(),
      ),
    })
  })
